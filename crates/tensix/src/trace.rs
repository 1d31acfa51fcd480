//! What is kept of a run, within a budget, for looking back at it.

use std::ops::Range;

use fabricscope_cpp::Stream;
use fabricscope_model::tensix::{
    BlockMove, CORES, Cpu, Fill, Noc, PacketKind, StreamView, bank_place, core_place, path,
};
use fabricscope_model::{Cycle, Doing, Pe, SourceLine, Stretch};

use crate::buffer::{Layout, Ring};
use crate::pattern::Pattern;

/// A trace begins so long before its first cycle, to know the packets that are then under way,
const LEAD: u32 = 1 << 15;
/// and goes on for at least so long, whatever that takes.
const SHORTEST: u32 = 1 << 13;

/// The most streams that are kept of one core's command, and blocks of one stream and of all.
const STREAMS: usize = 64;
const STREAM_BLOCKS: u64 = 4096;
const BLOCKS: usize = 1 << 20;

/// What a CPU does from a cycle until its next mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub from: Cycle,
    pub doing: Doing,
    pub line: Option<SourceLine>,
}

impl Mark {
    /// How a CPU stands before anything is loaded.
    pub const IDLE: Self = Self { from: Cycle(0), doing: Doing::Idle, line: None };
}

#[derive(Clone, Copy, Debug)]
pub struct PacketTrace {
    pub kind: PacketKind,
    pub noc: Noc,
    pub core: u8,
    pub bank: u8,
    pub page: u32,
    pub bytes: u32,
    /// When its sender hands it over.
    pub sent: Cycle,
    pub lands: Cycle,
    /// Its first in the network's passages.
    pub passages: u32,
}

impl PacketTrace {
    pub fn is_request(&self) -> bool {
        matches!(self.kind, PacketKind::ReadRequest | PacketKind::WriteData)
    }

    pub fn ends(&self) -> (Pe, Pe) {
        let (core, bank) = (core_place(self.core.into()), bank_place(self.bank.into(), self.noc));
        if self.is_request() { (core, bank) } else { (bank, core) }
    }

    pub fn links(&self) -> impl Iterator<Item = (Pe, bool)> + use<> {
        let (from, to) = self.ends();
        path(self.noc, from, to)
    }
}

/// The buffers of one program, from its load until the next.
pub struct LoadTrace {
    pub from: Cycle,
    pub layouts: Vec<Layout>,
    /// For each core, for each of `layouts`.
    pub buffers: Vec<Vec<BufferTrace>>,
}

#[derive(Clone)]
pub struct BufferTrace {
    pub owners: [Option<Cpu>; 2],
    pub fills: Vec<Fill>,
}

pub struct StreamTrace {
    pub command: Option<u32>,
    stream: Stream,
    /// For each mover, whether it has been given the stream, and how many are still at it.
    is_joined: [bool; 2],
    movers: u8,
    pub view: StreamView,
}

pub struct Trace {
    /// The cycles that it tells all about. They end where the budget does.
    pub cycles: Range<u32>,
    room: usize,
    blocks: usize,
    /// For each CPU of each core.
    marks: Vec<Vec<Mark>>,
    pub loads: Vec<LoadTrace>,
    /// In the order in which they were sent.
    packets: Vec<PacketTrace>,
    /// The longest that any has taken to land, and the first that may not have.
    slowest: u32,
    oldest: usize,
    /// For each core.
    pub streams: Vec<Vec<StreamTrace>>,
}

impl Trace {
    /// A trace that begins at a multiple of this is sure to hold all cycles up to the next.
    pub const ALIGNMENT: u32 = SHORTEST;

    /// One without `bytes` keeps nothing.
    pub fn new(from: u32, bytes: usize) -> Self {
        Self {
            cycles: from..if bytes == 0 { 0 } else { u32::MAX },
            room: bytes,
            blocks: 0,
            marks: vec![vec![Mark::IDLE]; CORES as usize * Cpu::ALL.len()],
            loads: Vec::new(),
            packets: Vec::new(),
            slowest: 0,
            oldest: 0,
            streams: (0..CORES).map(|_| Vec::new()).collect(),
        }
    }

    /// Whether it wants to hear of each line that a CPU runs from about this cycle on.
    pub fn is_close(&self, cycle: u32) -> bool {
        cycle < self.cycles.end && cycle + LEAD >= self.cycles.start
    }

    #[inline]
    pub fn mark(&mut self, cpu: usize, mark: Mark) {
        if mark.from.0 >= self.cycles.end {
            return;
        }
        let is_close = self.is_close(mark.from.0);
        let marks = &mut self.marks[cpu];
        marks.pop_if(|last| last.from >= mark.from || !is_close);
        if marks.last().is_none_or(|last| (last.doing, last.line) != (mark.doing, mark.line)) {
            marks.push(mark);
            self.spend(size_of::<Mark>(), mark.from.0);
        }
    }

    pub fn load(&mut self, now: u32, layouts: &[Layout]) {
        let empty = Fill { from: Cycle(now), front: 0, pushed: 0, reserved: 0 };
        let buffer = BufferTrace { owners: [None; 2], fills: vec![empty] };
        if now < self.cycles.end {
            let buffers = vec![vec![buffer; layouts.len()]; CORES as usize];
            self.loads.push(LoadTrace { from: Cycle(now), layouts: layouts.to_vec(), buffers });
        }
    }

    pub fn fill(&mut self, now: u32, core: usize, buffer: usize, ring: Ring) {
        let is_close = self.is_close(now);
        let Some(load) = self.loads.last_mut().filter(|_| now < self.cycles.end) else { return };
        let Ring { front, pushed, reserved, owners, .. } = ring;
        let trace = &mut load.buffers[core][buffer];
        trace.owners = owners;
        trace.fills.pop_if(|last| last.from.0 == now || !is_close);
        trace.fills.push(Fill { from: Cycle(now), front, pushed, reserved });
        self.spend(size_of::<Fill>(), now);
    }

    /// Gives the packet's number if it is kept, and makes room for it in `passages`.
    pub fn send(
        &mut self,
        packet: PacketTrace,
        hops: usize,
        passages: &mut Vec<u32>,
    ) -> Option<u32> {
        if !self.is_close(packet.sent.0) {
            return None;
        }
        self.packets.push(packet);
        passages.resize(passages.len() + hops, Cycle::NEVER.0);
        self.spend(size_of::<PacketTrace>() + hops * size_of::<u32>(), packet.sent.0);
        Some(self.packets.len() as u32 - 1)
    }

    pub fn land(&mut self, number: Option<u32>, cycle: u32) {
        let Some(packet) = number.map(|it| &mut self.packets[it as usize]) else { return };
        packet.lands = Cycle(cycle);
        self.slowest = self.slowest.max(cycle - packet.sent.0);
        while self.packets.get(self.oldest).is_some_and(|it| it.lands != Cycle::NEVER) {
            self.oldest += 1;
        }
    }

    pub fn has_packets_under_way(&self) -> bool {
        self.oldest < self.packets.len()
    }

    /// Gives the stream's number among its core's, if it is kept. The other mover may have it too.
    pub fn join(
        &mut self,
        now: u32,
        (core, mover): (usize, Cpu),
        command: Option<u32>,
        (stream, pattern): (Stream, Pattern),
    ) -> Option<usize> {
        let streams = &mut self.streams[core];
        let first =
            streams.len() - streams.iter().rev().take_while(|it| it.command == command).count();
        let is_same = |it: &StreamTrace| it.stream == stream && !it.is_joined[mover as usize];
        let number =
            streams[first..].iter().position(is_same).map_or(streams.len(), |it| first + it);
        if number == streams.len() {
            if now >= self.cycles.end || number - first == STREAMS || self.blocks > BLOCKS {
                return None;
            }
            let view = stream_view(now, stream, pattern);
            self.blocks += view.blocks.len() + STREAMS;
            streams.push(StreamTrace { command, stream, is_joined: [false; 2], movers: 0, view });
        }
        let trace = &mut streams[number];
        trace.is_joined[mover as usize] = true;
        trace.movers += 1;
        trace.view.to = Cycle::NEVER;
        Some(number)
    }

    pub fn block(
        &mut self,
        core: usize,
        stream: Option<usize>,
        block: u64,
    ) -> Option<&mut BlockMove> {
        self.streams[core][stream?].view.blocks.get_mut(usize::try_from(block).ok()?)
    }

    pub fn leave(&mut self, now: u32, core: usize, stream: usize) {
        let trace = &mut self.streams[core][stream];
        trace.movers -= 1;
        if trace.movers == 0 {
            trace.view.to = Cycle(now);
        }
    }

    fn spend(&mut self, bytes: usize, now: u32) {
        if self.is_close(now) {
            self.room = self.room.saturating_sub(bytes);
        }
        if self.room == 0 {
            self.cycles.end = self.cycles.end.min((now + 1).max(self.cycles.start + SHORTEST));
        }
    }

    pub fn marks(&self, core: u32, cpu: Cpu) -> &[Mark] {
        &self.marks[core as usize * Cpu::ALL.len() + cpu as usize]
    }

    pub fn mark_at(&self, core: u32, cpu: Cpu, cycle: Cycle) -> Mark {
        let marks = self.marks(core, cpu);
        marks[marks.partition_point(|it| it.from <= cycle).saturating_sub(1)]
    }

    /// What a CPU does in some cycles, cut to them.
    pub fn stretches(
        &self,
        core: u32,
        cpu: Cpu,
        cycles: Range<Cycle>,
    ) -> impl Iterator<Item = Stretch> {
        let marks = self.marks(core, cpu);
        let marks = &marks[marks.partition_point(|it| it.from <= cycles.start).saturating_sub(1)..];
        let ends = marks[1..].iter().map(|it| it.from).chain([Cycle::NEVER]);
        let cut = move |(&Mark { from, doing, line }, to): (&Mark, Cycle)| Stretch {
            from: from.max(cycles.start),
            to: to.min(cycles.end),
            doing,
            line,
        };
        marks.iter().zip(ends).map(cut).take_while(|it| it.from < it.to)
    }

    pub fn load_at(&self, cycle: Cycle) -> Option<&LoadTrace> {
        self.loads.get(self.loads.partition_point(|it| it.from <= cycle).saturating_sub(1))
    }

    /// Those that are under way, or land, in any of the cycles.
    pub fn packets(&self, cycles: Range<Cycle>) -> impl Iterator<Item = &PacketTrace> {
        let before = |cycle| self.packets.partition_point(|it| it.sent < cycle);
        let end = before(cycles.end);
        let start = before(cycles.start - self.slowest).min(self.oldest).min(end);
        self.packets[start..end].iter().filter(move |it| it.lands >= cycles.start)
    }
}

impl BufferTrace {
    /// The one that holds in the first of the cycles, and those that follow in them.
    pub fn during(&self, cycles: Range<Cycle>) -> &[Fill] {
        let first = self.fills.partition_point(|it| it.from <= cycles.start).saturating_sub(1);
        &self.fills[first..self.fills.partition_point(|it| it.from < cycles.end).max(first + 1)]
    }
}

fn stream_view(now: u32, stream: Stream, pattern: Pattern) -> StreamView {
    let Stream { is_write, tiles, block_tiles, repetitions, .. } = stream;
    let blocks = u64::from(tiles.div_ceil(block_tiles));
    let blocks = (0..STREAM_BLOCKS.min(blocks * u64::from(repetitions))).map(|block| BlockMove {
        mover: pattern.mover((block % blocks) as u32),
        begun: Cycle::NEVER,
        done: Cycle::NEVER,
    });
    StreamView {
        is_write,
        from: Cycle(now),
        to: Cycle::NEVER,
        pattern: pattern.to_string(),
        block_tiles,
        blocks: blocks.collect(),
    }
}
