//! The engine as its users meet it: sources in, reports out.

mod accuracy;
mod closed_loop;
mod compiler;
mod courses;
mod exchange;
mod explanations;
mod halo;
mod halo_variants;
mod inspection;
mod journeys;
mod layout;
mod lints;
mod profiles;
mod project;
mod regions;
mod remedies;
mod routers;
mod searches;
mod stalls;
mod switches;
mod time_travel;
mod tutorial;
mod vector_step;
mod verdicts;
mod warnings;
