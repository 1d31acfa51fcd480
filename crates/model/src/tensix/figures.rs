//! What is measured of a command.

use serde::{Deserialize, Serialize};

use super::HERTZ;
use crate::Cycle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandFigures {
    pub handler: String,
    pub cores: u32,
    /// When the host submits it, and when the host learns that it has ended.
    pub from: Cycle,
    pub to: Cycle,
    pub read_bytes: u64,
    pub written_bytes: u64,
    /// The tiles' bytes that each NoC carried.
    pub noc_bytes: [u64; 2],
    /// For each NoC, the share of the command's cycles in which its busiest link carried a flit.
    pub busiest_link: [f32; 2],
    /// The share in which the busiest DRAM bank was serving.
    pub busiest_bank: f32,
    pub gave_up: bool,
}

impl CommandFigures {
    pub fn microseconds(&self) -> f64 {
        f64::from(self.to.0 - self.from.0) / HERTZ * 1e6
    }

    /// Of the reads and the writes together.
    pub fn gigabytes_a_second(&self) -> f64 {
        (self.read_bytes + self.written_bytes) as f64 / self.microseconds() / 1e3
    }
}
