//! One wavelet, from the line that sent it to the lines that took it.

use serde::{Deserialize, Serialize};

use crate::{Buffer, Cycle, Hop, Pe, SourceLine, Thread};

/// Names a wavelet by one of its stays, since the hardware gives it no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaveletAt {
    pub pe: Pe,
    pub buffer: Buffer,
    /// It has a slot of the buffer as this cycle begins,
    pub cycle: Cycle,
    /// behind so many others.
    pub behind: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Thread(Pe, Thread),
    /// The wavelet in a buffer that is behind so many others.
    Wavelet(Pe, Buffer, u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub sent_by: SourceLine,
    /// In order of time. The first is the stay in the sender's output queue.
    pub legs: Vec<Leg>,
    /// Whether the wavelet goes on past the last of `legs`.
    pub is_cut_short: bool,
    /// The whole of it in a sentence or two.
    pub summary: String,
}

/// One stay in one buffer. Legs with the same `previous` are the copies of a fork.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub hop: Hop,
    /// An index into [`Journey::legs`].
    pub previous: Option<u32>,
    /// How many wavelets it found in the buffer.
    pub behind: u8,
    /// The cycles in which those left.
    pub moves_up: Vec<Cycle>,
    /// For a stay in an input queue, the line that ended it.
    pub taken_by: Option<SourceLine>,
}

impl Journey {
    /// Of the stays that go on as a cycle begins, the one that lasts longest.
    pub fn leg_at(&self, cycle: Cycle) -> Option<&Leg> {
        let current = self.legs.iter().filter(|leg| leg.behind_at(cycle).is_some());
        current.max_by_key(|leg| leg.hop.leaves)
    }
}

impl Leg {
    /// How many wavelets are ahead of it as a cycle begins, if it is in the buffer then.
    pub fn behind_at(&self, cycle: Cycle) -> Option<u8> {
        let gone = self.moves_up.iter().filter(|&&left| left < cycle).count();
        (self.hop.sent < cycle && cycle <= self.hop.leaves).then(|| self.behind - gone as u8)
    }

    /// The cycles that it stayed after it could have gone on, up to `end`.
    pub fn waited(&self, end: Cycle) -> u32 {
        self.hop.leaves.min(end).0.saturating_sub(self.hop.arrives.0)
    }
}
