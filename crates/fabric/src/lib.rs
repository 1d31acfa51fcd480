//! The cycle-level simulator of routers and cores. Knows nothing of parsers or pictures.
//!
//! A cycle has two phases: every router moves wavelets, and then every core works. Within a phase
//! nothing that one PE does is visible to another, so the order of visits cannot matter, and only
//! PEs that may have something to do are visited.

mod activity;
mod buffering;
mod core;
mod costs;
mod fabric;
mod hash;
mod inspection;
mod machine;
mod network;
mod notices;
mod packing;
mod parts;
mod repetition;
mod schedule;
mod stall;

pub use buffering::BufferingTrial;
pub use costs::Costs;
pub use fabric::Fabric;
pub use network::Crossing;
pub use packing::Packed;

use fabricscope_model::{Cycle, Observer};

/// A PE's position in the fabric's flat arrays, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PeId(u32);

impl PeId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// What routers and cores share while one cycle is simulated.
struct Tick<'a> {
    now: Cycle,
    schedule: &'a mut schedule::Schedule,
    notices: &'a mut notices::Notices,
    observer: Option<&'a mut dyn Observer>,
}
