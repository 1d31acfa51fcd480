//! The engine as its users meet it: sources in, reports out.

mod accuracy;
mod closed_loop;
mod compiler;
mod courses;
mod exchange;
mod halo;
mod halo_variants;
mod inspection;
mod layout;
mod lints;
mod project;
mod regions;
mod routers;
mod switches;
mod time_travel;
mod tutorial;
mod vector_step;
mod verdicts;
