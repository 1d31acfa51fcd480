//! Where the cycles of a stretch go, and what limits it.

use serde::{Deserialize, Serialize};

use crate::{Area, Cycle, Pe, SourceLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProfileRequest {
    pub from: Cycle,
    /// The first cycle that is not wanted.
    pub to: Cycle,
    /// The PE whose lines are counted and whose limit is sought. All count if there is none.
    pub pe: Option<Pe>,
    /// Without a `pe`, those that count. A vast fabric counts only some even if this is absent.
    pub area: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// How many cycles of the run the request covered.
    pub cycles: u32,
    pub area: Area,
    /// In the order of [`Area::pes`].
    pub uses: Vec<PeUse>,
    /// In the order of their files and lines.
    pub lines: Vec<LineCost>,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeUse {
    /// The wavelets that left the router by each [`Port`](crate::Port), the core's included.
    pub routed: [u32; 5],
    /// The wavelets that the router took from the core.
    pub injected: u32,
    pub computing: u32,
    pub scheduling: u32,
    pub transferring: u32,
    /// The cycles in which every thread with work to do waited for room,
    pub waiting_for_room: u32,
    /// and those in which they all waited, but none of them for room.
    pub waiting_for_data: u32,
}

/// The cycles that threads spent on a line, on the PE that spent the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCost {
    pub line: SourceLine,
    pub working: u32,
    pub waiting: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub kind: LimitKind,
    /// Where it shows most.
    pub pe: Option<Pe>,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LimitKind {
    /// The one port between a core and its router.
    Port,
    Link,
    Computing,
    /// Starting microthreads and joining them.
    Scheduling,
    /// The instructions that send and receive, though the port has room.
    Transferring,
    /// Senders wait for receivers that are not reading.
    BackPressure,
    /// Nothing is busy, and receivers wait for wavelets to come.
    Latency,
    /// Nothing happens.
    Nothing,
}
