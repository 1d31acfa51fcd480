//! How a run has ended, and why.

use serde::{Deserialize, Serialize};

use crate::Cycle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub kind: VerdictKind,
    pub cycle: Cycle,
    /// One or two plain sentences.
    pub message: String,
    /// For a deadlock, its cycle in order; for starvation, the way to its cause.
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictKind {
    Rejected,
    Finished,
    Deadlock,
    Starved,
    Livelock,
    Fault,
    CycleCap,
}

impl VerdictKind {
    pub const ALL: [VerdictKind; 7] = [
        Self::Rejected,
        Self::Finished,
        Self::Deadlock,
        Self::Starved,
        Self::Livelock,
        Self::Fault,
        Self::CycleCap,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Rejected => "rejected",
            Self::Finished => "finished",
            Self::Deadlock => "deadlock",
            Self::Starved => "starved",
            Self::Livelock => "livelock",
            Self::Fault => "fault",
            Self::CycleCap => "cycle-cap",
        }
    }
}

/// A thread that cannot go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub x: u16,
    pub y: u16,
    pub file: String,
    pub line: u32,
    pub reason: String,
}
