//! A stretch of a run in full detail, from which a page draws any instant without the engine.

use fabricscope_source::{Sources, Span};
use serde::{Deserialize, Serialize};

use crate::tensix::Cpu;
use crate::{
    Area, Color, Cycle, Glance, Pe, Port, Ports, Position, Reading, Route, Sampling, Scalar,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowRequest {
    pub from: Cycle,
    /// The first cycle that is not wanted.
    pub to: Cycle,
    pub area: Area,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// Hops and activities.
    Wavelets,
    /// The same, and each activity has its [`Headway`]. For a few PEs at a time.
    CloseUp,
    /// A glance at each PE in each cycle, for a view from far out.
    Shades,
    /// The same for so many PEs that a sample of them, and of the cycles, will do.
    Overview,
}

impl Detail {
    pub fn has_wavelets(self) -> bool {
        matches!(self, Self::Wavelets | Self::CloseUp)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// What the window covers. It ends early where more would be too large, but holds at least one
    /// cycle. The last cycle of a run, in which nothing moves, is its verdict's.
    pub covers: WindowRequest,
    /// Every wavelet that is in a buffer of the area at some time. Those of one buffer are in the
    /// order in which they leave it.
    pub hops: Vec<Hop>,
    /// Ordered by PE as in [`Area::pes`], then by thread and time. A main thread has one in every cycle.
    pub activities: Vec<Activity>,
    /// The switches that are not as the plan has them when the window starts, and then every
    /// change, in order of time. There are none among shades.
    pub switchings: Vec<Switching>,
    /// In order of their first cycles. Each FIFO and filter has one in every cycle, but not among shades.
    pub readings: Vec<Reading>,
    /// Cycle by cycle, the PEs of [`Window::sampling`]. The last stand for any further cycles.
    #[serde(with = "crate::overview::as_bytes")]
    pub glances: Vec<Glance>,
    pub stride: u16,
}

impl Window {
    pub fn empty(covers: WindowRequest) -> Self {
        let (hops, activities, switchings, readings, glances) = Default::default();
        Self { covers, hops, activities, switchings, readings, glances, stride: 1 }
    }

    pub fn sampling(&self) -> Sampling {
        Sampling { area: self.covers.area, stride: self.stride }
    }

    pub fn glances_at(&self, cycle: Cycle) -> Option<&[Glance]> {
        let mut cycles = self.glances.chunks(self.sampling().count().max(1));
        let last = cycles.len().checked_sub(1)?;
        cycles.nth(last.min(cycle.0.checked_sub(self.covers.from.0)? as usize))
    }
}

/// A wavelet's move into a buffer, and its stay there.
///
/// A value goes from a core into an output queue, from there into a lane of the PE's router, from
/// lane to lane across links, into an input queue, and into a core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hop {
    pub wavelet: Wavelet,
    pub pe: Pe,
    pub buffer: Buffer,
    /// The cycle in which it left the place before, and took up a slot here.
    pub sent: Cycle,
    /// The first cycle in which it can go on.
    pub arrives: Cycle,
    /// The cycle in which it goes on, or [`Cycle::NEVER`] if it outstays the window.
    pub leaves: Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Buffer {
    /// By [`QueueInfo::id`](crate::QueueInfo::id).
    Output(u8),
    /// A router's buffer for one color, with the port by which the wavelet came.
    Lane {
        color: Color,
        from: Port,
    },
    Input(u8),
}

impl Buffer {
    /// One name for a lane, whichever port its wavelets came by.
    pub const fn whole(self) -> Buffer {
        match self {
            Buffer::Lane { color, .. } => Buffer::Lane { color, from: Port::Core },
            queue => queue,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wavelet {
    pub bits: u32,
    pub kind: WaveletKind,
    /// The type of the values that its sender put in. The hardware does not know it.
    pub scalar: Scalar,
}

/// How one color's switch in one router stands from a cycle on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switching {
    pub pe: Pe,
    pub color: Color,
    pub from: Cycle,
    pub state: SwitchState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwitchState {
    /// The first `count` are used. They differ from the plan's if the program has rewritten them.
    pub positions: [Position; Route::MAX_POSITIONS],
    pub count: u8,
    /// The position whose input is live. It moves as a control wavelet enters,
    pub input_at: u8,
    /// and this one, whose outputs are live, as the wavelet leaves.
    pub output_at: u8,
    /// In teardown: it takes nothing in.
    pub closed: bool,
}

impl SwitchState {
    /// As a run begins. A color without a rule is closed, and has no input.
    pub fn initial(route: Option<&Route>) -> Self {
        let positions = route.map_or(&[][..], |route| &route.positions);
        let start = route.map_or(0, |route| route.start);
        Self {
            positions: std::array::from_fn(|at| positions.get(at).copied().unwrap_or_default()),
            count: positions.len().max(1) as u8,
            input_at: start,
            output_at: start,
            closed: route.is_none_or(|route| route.closed),
        }
    }

    /// The position that says what is taken in.
    #[inline]
    pub fn intake(&self) -> Position {
        self.positions[usize::from(self.input_at)]
    }

    #[inline]
    pub fn outputs(&self) -> Ports {
        self.positions[usize::from(self.output_at)].outputs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaveletKind {
    /// Two words of data.
    Full,
    /// One word of data, in the low half.
    Half,
    Control,
    /// A core's request to move its own input switch. It crosses no link.
    Flip,
}

/// What a thread does for a stretch of cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub pe: Pe,
    pub thread: Thread,
    pub from: Cycle,
    /// The first cycle after it.
    pub to: Cycle,
    pub doing: Doing,
    pub line: Option<SourceLine>,
    /// Only in a close-up, and only while the thread is at an instruction.
    pub headway: Option<Headway>,
}

/// How far a thread has come with an instruction. An activity has it as its cycle begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headway {
    /// As in [`ListingLine::instruction`](crate::ListingLine::instruction).
    pub instruction: u16,
    pub done: u32,
    /// Its elements: 1 unless it is a vector instruction.
    pub total: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Thread {
    Main,
    Micro(u8),
    /// On a Tensix core.
    Cpu(Cpu),
}

/// Queues are named by [`QueueInfo::id`](crate::QueueInfo::id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    /// The core has not begun its program yet.
    Starting,
    Computing,
    /// Starting microthreads, or running the tasks that join them.
    Scheduling,
    Sending {
        output: u8,
    },
    Receiving {
        input: u8,
    },
    WaitingForRoom {
        output: u8,
    },
    WaitingForData {
        input: u8,
    },
    WaitingForFifo {
        /// An index into [`Tile::fifos`](crate::Tile::fifos).
        fifo: u8,
        /// Otherwise it is empty.
        is_full: bool,
    },
    /// A microthread lacks only its turn, since a core runs one thread at a time.
    WaitingForCore,
    /// The main thread has nothing to do until a microthread ends.
    WaitingForArms,
    /// Waiting for a handler's wavelet, or at the first receive of an endless loop.
    Idle,
    Ended,
    /// A mover hands requests to its NoC.
    Issuing {
        is_write: bool,
    },
    /// A mover is at a barrier.
    WaitingForNoc {
        is_write: bool,
    },
    WaitingForPages {
        /// A circular buffer's index.
        buffer: u8,
        /// Otherwise it waits for pages to be pushed.
        is_full: bool,
    },
}

impl Doing {
    pub const fn is_work(self) -> bool {
        matches!(
            self,
            Self::Computing
                | Self::Scheduling
                | Self::Sending { .. }
                | Self::Receiving { .. }
                | Self::Issuing { .. }
        )
    }

    /// Whether it has work, and lacks the data, the room or the core for it.
    pub const fn is_stall(self) -> bool {
        matches!(
            self,
            Self::WaitingForRoom { .. }
                | Self::WaitingForData { .. }
                | Self::WaitingForFifo { .. }
                | Self::WaitingForCore
                | Self::WaitingForNoc { .. }
                | Self::WaitingForPages { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SourceLine {
    /// An index into [`Plan::files`](crate::Plan::files).
    pub file: u32,
    pub line: u32,
}

impl SourceLine {
    pub fn of(span: Span, sources: &Sources) -> Self {
        Self { file: span.file.0, line: sources.line(span) }
    }
}
