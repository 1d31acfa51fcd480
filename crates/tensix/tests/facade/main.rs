//! Programs that are run through a session or a device.

mod accuracy;
mod device;
mod mistakes;
mod movement;
mod project;
mod questions;
mod verdicts;
