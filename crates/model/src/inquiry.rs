//! What can be asked about a run. An answer comes from replaying it, which may take several slices.

use serde::{Deserialize, Serialize};

use crate::tensix::ChipRequest;
use crate::{
    Cycle, Finding, Journey, Pe, Profile, ProfileRequest, Search, Subject, Timeline,
    TimelineRequest, Traffic, Wait, WaveletAt,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// What keeps a thread or a wavelet from going on as a cycle begins.
    Why(Subject, Cycle),
    Follow(WaveletAt),
    /// One sentence on what happens in a cycle, on a PE for preference.
    Narrate(Cycle, Option<Pe>),
    Search(Search),
    Timeline(TimelineRequest),
    Profile(ProfileRequest),
    /// Before a cycle.
    Traffic(Cycle),
    Chip(ChipRequest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// From the subject to the root of its wait. Empty if it does not wait.
    Why(Vec<Wait>),
    /// Absent if there is no such wavelet.
    Follow(Option<Journey>),
    Narrate(String),
    Search(Option<Finding>),
    Timeline(Timeline),
    Profile(Profile),
    Traffic(Traffic),
    /// A [`ChipView`](crate::tensix::ChipView), still encoded, so that only a page that shows the
    /// chip needs the code to read it.
    Chip(Vec<u8>),
}

/// Who in a page asks. A question replaces its asker's last one, if that is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub asker: u32,
    /// Counts the asker's questions.
    pub number: u32,
}
