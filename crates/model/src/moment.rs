use serde::{Deserialize, Serialize};

use crate::{Cycle, Pe};

/// A cycle named by what happens in it, so that it survives edits and new costs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub event: Event,
    /// Where it happens; anywhere if absent.
    pub pe: Option<Pe>,
    /// Which of the cycles with such an event, from 1.
    pub occurrence: u32,
}

/// Colors go by their names in the layout, and stand for any color if absent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Start,
    /// The cycle of the verdict.
    End,
    /// A core starts an instruction of this line, having come from another.
    Line {
        file: String,
        line: u32,
    },
    /// A core puts a wavelet into an output queue.
    Send {
        color: Option<String>,
    },
    /// A wavelet sets out across a link, towards the PE.
    Hop {
        color: Option<String>,
    },
    /// A core takes a wavelet from an input queue.
    Receive {
        color: Option<String>,
    },
    /// An input or output queue's last slot is taken.
    QueueFull {
        color: Option<String>,
    },
    /// An input switch moves to another position.
    Switch {
        color: Option<String>,
    },
    /// A program opens a color that was closed.
    Open {
        color: Option<String>,
    },
    /// A core begins a step of a vector-step loop.
    Step,
    /// A core writes to a variable, or to one of its elements in the order of memory.
    Write {
        variable: String,
        element: Option<u32>,
    },
    /// A thread takes up something else, such as to wait or to send, or a switch moves.
    Change,
    /// A thread begins to wait for a queue at this line, or falls idle.
    Wait {
        file: String,
        line: u32,
    },
}

impl Event {
    /// For those that need no search, in a run with this end.
    pub fn fixed_cycle(&self, end: Cycle) -> Option<Cycle> {
        match self {
            Self::Start => Some(Cycle(0)),
            Self::End => Some(end),
            _ => None,
        }
    }
}
