//! What a few PEs do over a stretch of a run of any length.

use serde::{Deserialize, Serialize};

use crate::{Buffer, Cycle, Doing, Pe, SourceLine, Thread};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineRequest {
    pub from: Cycle,
    /// The first cycle that is not wanted.
    pub to: Cycle,
    pub pes: Vec<Pe>,
    /// The most buckets that a track is cut into, such as one for each pixel.
    pub buckets: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub from: Cycle,
    /// Earlier than was asked if the run ends first.
    pub to: Cycle,
    /// With more than one, a bucket shows what took most of it, and a buffer's highest fill.
    pub cycles_per_bucket: u32,
    pub pes: Vec<PeTracks>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeTracks {
    pub pe: Pe,
    /// The core as a whole: in each cycle, the thread that says the most about it.
    pub core: Vec<Stretch>,
    /// The main thread, and each microthread that runs. A microthread's track has gaps.
    pub threads: Vec<(Thread, Vec<Stretch>)>,
    /// Each queue and lane that is used. A lane is named as if its wavelets came from the core.
    pub buffers: Vec<(Buffer, Vec<Level>)>,
    /// The pages that are pushed into each of a Tensix core's buffers.
    pub circular: Vec<(Circular, Vec<Level>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circular {
    pub index: u8,
    pub pages: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: Cycle,
    /// The first cycle after it.
    pub to: Cycle,
    pub doing: Doing,
    pub line: Option<SourceLine>,
}

/// The slots of a buffer that are in use, from the end of a cycle until the next level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub from: Cycle,
    pub used: u16,
}

/// How many wavelets cross links, over the whole run so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub cycles_per_bucket: u32,
    /// From cycle 0. The last bucket may be partly filled.
    pub hops: Vec<u64>,
}
