//! The engine as its users meet it: sources in, reports out.

mod compiler;
mod halo;
mod inspection;
mod layout;
mod project;
mod routers;
mod time_travel;
mod verdicts;
