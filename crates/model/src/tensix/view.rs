//! A stretch of a run on the chip, from which a page draws any instant in it.

use serde::{Deserialize, Serialize};

use super::{Cpu, Noc};
use crate::{Cycle, Pe, Stretch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChipRequest {
    pub from: Cycle,
    /// The first cycle that is not wanted.
    pub to: Cycle,
    /// The core whose streams are wanted.
    pub focus: Pe,
}

impl ChipRequest {
    /// Half a second at a page's highest speed.
    pub const CYCLES: u32 = 2048;

    /// For the stretch that holds `cycle`, in a run that has come as far as `last`.
    pub fn around(cycle: Cycle, last: Cycle, focus: Pe) -> Self {
        let from = cycle - cycle.0 % Self::CYCLES;
        Self { from, to: (from + Self::CYCLES).min(last + 1), focus }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChipView {
    pub covers: ChipRequest,
    /// Every packet that is under way at some time of the stretch.
    pub packets: Vec<Packet>,
    /// The links that carry anything in the run.
    pub links: Vec<LinkLoad>,
    /// The cores that get a command in the run.
    pub cores: Vec<CoreView>,
    /// The focus's streams, of the commands that overlap the stretch, or else of the nearest.
    pub streams: Vec<StreamView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PacketKind {
    ReadRequest,
    ReadData,
    WriteData,
    WriteAck,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    pub noc: Noc,
    pub kind: PacketKind,
    pub from: Pe,
    pub to: Pe,
    /// The tensor's page that it is about.
    pub page: u32,
    pub bytes: u32,
    /// One for each link of its [`path`](super::path).
    pub passages: Vec<Passage>,
    /// When its last byte has arrived.
    pub lands: Cycle,
}

/// A packet's use of one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// When its first flit sets out, and when its last has.
    pub head: Cycle,
    pub tail: Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkLoad {
    pub noc: Noc,
    pub from: Pe,
    pub is_vertical: bool,
    /// The share of the stretch's cycles in which it carried a flit, and that of the whole run's.
    pub lately: f32,
    pub overall: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoreView {
    pub place: Pe,
    /// For each of [`Cpu::ALL`], what overlaps the stretch.
    pub cpus: [Vec<Stretch>; 3],
    pub buffers: Vec<HalfView>,
}

/// A circular buffer, which may be one half of a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HalfView {
    pub index: u8,
    /// For a half, its mover.
    pub mover: Option<Cpu>,
    pub pages: u32,
    /// The first holds as the stretch begins.
    pub fills: Vec<Fill>,
}

/// How a circular buffer stands, from a cycle until the next fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fill {
    pub from: Cycle,
    /// The slot of the oldest page.
    pub front: u32,
    /// Pages that are pushed and not yet popped,
    pub pushed: u32,
    /// and those after them that are reserved and not yet pushed.
    pub reserved: u32,
}

/// A stream that a core's movers were given, with the blocks of both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StreamView {
    pub is_write: bool,
    /// From the first call of `move` with it to the last return, or [`Cycle::NEVER`].
    pub from: Cycle,
    pub to: Cycle,
    pub pattern: String,
    pub block_tiles: u32,
    /// In the stream's order.
    pub blocks: Vec<BlockMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockMove {
    pub mover: Cpu,
    /// When its first tile is asked for, and when it is pushed or popped; or [`Cycle::NEVER`].
    pub begun: Cycle,
    pub done: Cycle,
}
