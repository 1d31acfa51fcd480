//! Looking through a run for the next or the last time that something happens.

use serde::{Deserialize, Serialize};

use crate::{Cycle, Event, Pe, SourceLine};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub event: Event,
    /// Where it counts; anywhere if absent.
    pub pe: Option<Pe>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub breakpoints: Vec<Breakpoint>,
    /// A search forwards starts with this cycle, and one backwards with the cycle before.
    pub from: Cycle,
    /// How many cycles to look through, at most.
    pub within: u32,
    pub backwards: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The cycle in which it happens. Its effect shows as the next begins.
    pub cycle: Cycle,
    pub pe: Pe,
    /// An index into [`Search::breakpoints`].
    pub breakpoint: u32,
    /// The line that does it, where a core does.
    pub line: Option<SourceLine>,
    pub sentence: String,
}
