//! `move`, which works in passes. In each it issues a block of every stream that can go on, waits
//! once, and then pushes or pops those blocks.

use fabricscope_cpp::{Reply, Stream};
use fabricscope_model::tensix::Cpu;
use fabricscope_model::{Cycle, Doing, counted};
use fabricscope_source::Diagnostic;

use super::calls::{check_mover, declared};
use super::processor::Step;
use super::transfer::Errand;
use super::{Chip, CpuId};
use crate::buffer::{Layout, Side};
use crate::pattern::Pattern;
use crate::program::Program;

pub struct Move {
    lanes: Vec<Lane>,
    phase: Phase,
}

/// One mover's share of a stream.
struct Lane {
    stream: Stream,
    pattern: Pattern,
    tensor: usize,
    /// Its half, among the program's layouts.
    buffer: usize,
    repetition: u32,
    /// The next to be moved, if any is left.
    block: Option<u32>,
    /// The block's first slot in the half, if it is in this pass.
    slot: Option<u32>,
    traced: Option<usize>,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Looking for a lane that can go on, from this one.
    Choosing(usize),
    /// A tile is to be paid for, and then to be sent.
    Preparing {
        lane: usize,
        tile: u32,
    },
    Sending {
        lane: usize,
        tile: u32,
    },
    Waiting,
    /// The block of this lane, if it has one, is to be paid for, and then to be pushed or popped.
    Closing(usize),
    Passing(usize),
    /// Waiting for the acknowledgements.
    Draining,
}

/// A reason to give up, and what to change.
type Objection = (&'static str, String, String);

impl Lane {
    fn side(&self) -> Side {
        Side::of(self.stream.is_write)
    }

    fn blocks(&self) -> u32 {
        self.stream.tiles.div_ceil(self.stream.block_tiles)
    }

    /// The block's place in the stream, counting all repetitions.
    fn position(&self) -> u64 {
        u64::from(self.repetition) * u64::from(self.blocks()) + u64::from(self.block.unwrap_or(0))
    }

    /// Each repetition begins the pattern afresh.
    fn step(&mut self, mover: Cpu) {
        let from = self.block.map_or(0, |block| block + 1);
        self.block = self.pattern.next_block(mover, from, self.blocks());
        if self.block.is_none() && from > 0 && self.repetition + 1 < self.stream.repetitions {
            self.repetition += 1;
            self.step(mover);
        }
    }
}

impl Move {
    /// The buffer, the side and the pages that each unfinished stream needs next.
    pub fn needs(&self) -> impl Iterator<Item = (usize, Side, u32)> {
        let unfinished = self.lanes.iter().filter(|lane| lane.block.is_some());
        unfinished.map(|lane| (lane.buffer, lane.side(), lane.stream.block_tiles))
    }
}

impl Chip {
    /// There is no move if it gives up.
    pub(super) fn begin_move(
        &mut self,
        id: CpuId,
        streams: &[Stream],
        program: &Program,
    ) -> Result<Option<Box<Move>>, Diagnostic> {
        check_mover(id)?;
        let mut lanes = Vec::new();
        for (number, &stream) in (1..).zip(streams) {
            let tensor = self.dram.find(stream.tensor)?;
            let (buffer, layout) = declared(stream.halves[id.cpu() as usize], program)?;
            check_page_sizes(stream, layout)?;
            match self.open_lane(id, stream, (tensor, buffer), layout) {
                Ok(lane) => lanes.push(lane),
                Err((code, why, hint)) => {
                    let kind = Side::of(stream.is_write).word("read", "write");
                    let which = match streams.len() {
                        1 => format!("its {kind} stream"),
                        _ => format!("stream {number}, a {kind}"),
                    };
                    let span = self.processors[id.0].span(program, id.cpu());
                    let grievance =
                        Diagnostic::error(code, span, format!("gives up on {which}: {why}"));
                    self.processors[id.0].grievance = Some(grievance.with_hint(hint));
                    return Ok(None);
                }
            }
        }
        for lane in &mut lanes {
            self.cores[id.core()].rings[lane.buffer].is_streamed = true;
            let (now, command) = (self.now(), self.command_of(id));
            lane.traced =
                self.trace.join(now, (id.core(), id.cpu()), command, (lane.stream, lane.pattern));
        }
        Ok(Some(Box::new(Move { lanes, phase: Phase::Choosing(0) })))
    }

    fn open_lane(
        &mut self,
        id: CpuId,
        stream: Stream,
        (tensor, buffer): (usize, usize),
        layout: &Layout,
    ) -> Result<Lane, Objection> {
        let pattern = Pattern::of(stream.pattern).ok_or_else(|| {
            let why = format!("{:#x} is not the word of a pattern", stream.pattern);
            let hint = format!(
                "pass `km.Pattern(LETTERS).word`, for 1 to {} letters that are each A or B",
                Pattern::LONGEST
            );
            ("invalid-pattern", why, hint)
        })?;
        check_blocks(stream, layout)?;
        check_end(stream, self.dram.tensors[tensor].pages.len())?;
        let mut lane = Lane {
            stream,
            pattern,
            tensor,
            buffer,
            repetition: 0,
            block: None,
            slot: None,
            traced: None,
        };
        if stream.repetitions > 0 {
            lane.step(id.cpu());
        }
        if lane.block.is_some() {
            let claim = self.claim(id, buffer, lane.side(), layout);
            claim.map_err(|(why, hint)| ("half-changes-hands", why, hint))?;
        }
        Ok(lane)
    }

    pub(super) fn go_on_moving(&mut self, id: CpuId, moving: &mut Move, program: &Program) -> Step {
        loop {
            let outstanding = self.processors[id.0].outstanding;
            moving.phase = match moving.phase {
                Phase::Choosing(from) => match self.choose(id, moving, from, program) {
                    Ok(step) => return step,
                    Err(phase) => phase,
                },
                Phase::Preparing { lane, tile } => {
                    let is_write = moving.lanes[lane].stream.is_write;
                    let cycles =
                        if is_write { self.costs.issue_write } else { self.costs.issue_read };
                    moving.phase = Phase::Sending { lane, tile };
                    return Step::Spend(cycles, Doing::Issuing { is_write });
                }
                Phase::Sending { lane: number, tile } => {
                    let lane = &moving.lanes[number];
                    let Stream { is_write, first_tile, tiles, block_tiles, .. } = lane.stream;
                    let within = lane.block.unwrap_or(0) * block_tiles + tile;
                    let address =
                        program.layouts[lane.buffer].address_of(lane.slot.unwrap_or(0) + tile);
                    let errand = Errand {
                        is_write,
                        tensor: lane.tensor,
                        page: first_tile + within,
                        address,
                    };
                    if !self.try_to_issue(id, errand) {
                        return Step::Sleep(Doing::WaitingForNoc { is_write });
                    }
                    match tile + 1 < block_tiles && within + 1 < tiles {
                        true => Phase::Preparing { lane: number, tile: tile + 1 },
                        false => Phase::Choosing(number + 1),
                    }
                }
                Phase::Waiting if outstanding.reads + outstanding.unflushed > 0 => {
                    return Step::Sleep(Doing::WaitingForNoc { is_write: outstanding.reads == 0 });
                }
                Phase::Waiting => Phase::Closing(0),
                Phase::Closing(number) => match moving.lanes.get(number) {
                    None => Phase::Choosing(0),
                    Some(Lane { slot: None, .. }) => Phase::Closing(number + 1),
                    Some(_) => {
                        moving.phase = Phase::Passing(number);
                        return Step::Spend(self.costs.end_block, Doing::Computing);
                    }
                },
                Phase::Passing(number) => {
                    self.pass_block(id, &mut moving.lanes[number], program);
                    Phase::Closing(number + 1)
                }
                Phase::Draining if outstanding.writes > 0 => {
                    return Step::Sleep(Doing::WaitingForNoc { is_write: true });
                }
                Phase::Draining => {
                    for stream in moving.lanes.iter().filter_map(|lane| lane.traced) {
                        self.trace.leave(self.now(), id.core(), stream);
                    }
                    return Step::Return(Reply::Value(1));
                }
            };
        }
    }

    /// Takes the next block into the pass, or sleeps if the pass would be empty, or else gives
    /// the phase that follows.
    fn choose(
        &mut self,
        id: CpuId,
        moving: &mut Move,
        from: usize,
        program: &Program,
    ) -> Result<Step, Phase> {
        let (now, has_begun) = (self.now(), from > 0);
        for number in from..moving.lanes.len() {
            let lane = &moving.lanes[number];
            let (buffer, side, layout) = (lane.buffer, lane.side(), &program.layouts[lane.buffer]);
            // Streams may share a half, and then their blocks lie one after another.
            let is_ahead =
                |it: &&Lane| it.slot.is_some() && (it.buffer, it.side()) == (buffer, side);
            let ahead: u32 =
                moving.lanes.iter().filter(is_ahead).map(|it| it.stream.block_tiles).sum();
            let (ring, pages) =
                (&mut self.cores[id.core()].rings[buffer], ahead + lane.stream.block_tiles);
            if lane.block.is_none() || ring.available(side, layout) < pages {
                continue;
            }
            let slot = ring.slot(side, layout) + ahead;
            if side == Side::Filling {
                ring.reserved = pages;
                self.trace_ring(id, buffer);
            }
            if let Some(block) = self.trace.block(id.core(), lane.traced, lane.position()) {
                block.begun = Cycle(now);
            }
            moving.lanes[number].slot = Some(slot);
            moving.phase = Phase::Preparing { lane: number, tile: 0 };
            let switch = if has_begun { self.costs.switch_stream } else { 0.0 };
            return Ok(Step::Spend(self.costs.begin_block + switch, Doing::Computing));
        }
        match moving.needs().next() {
            _ if has_begun => Err(Phase::Waiting),
            None => Err(Phase::Draining),
            Some((buffer, side, _)) => Ok(Step::Sleep(Doing::WaitingForPages {
                buffer: program.layouts[buffer].index,
                is_full: side == Side::Filling,
            })),
        }
    }

    /// A short last block takes as many pages of the half as any other.
    fn pass_block(&mut self, id: CpuId, lane: &mut Lane, program: &Program) {
        let (now, layout) = (self.now(), &program.layouts[lane.buffer]);
        self.advance_ring(id, lane.buffer, lane.side(), lane.stream.block_tiles, layout);
        if let Some(block) = self.trace.block(id.core(), lane.traced, lane.position()) {
            block.done = Cycle(now);
        }
        lane.slot = None;
        lane.step(id.cpu());
    }
}

fn check_page_sizes(stream: Stream, layout: &Layout) -> Result<(), Diagnostic> {
    let (tile, Layout { index, page_bytes, .. }) = (stream.tensor.page_bytes, *layout);
    if tile <= page_bytes {
        return Ok(());
    }
    let message = format!(
        "moves tiles of {tile} bytes through buffer {index}, whose pages have {page_bytes}"
    );
    Err(Diagnostic::error("page-too-small", None, message)
        .with_hint("declare the pair with the tensor's `page_bytes`"))
}

fn check_blocks(stream: Stream, &Layout { index, pages, .. }: &Layout) -> Result<(), Objection> {
    let block = stream.block_tiles;
    if block == 0 {
        let hint = format!("give a block from 1 to {pages} tiles");
        return Err(("half-not-whole-blocks", "its blocks have no tiles".into(), hint));
    } else if pages.is_multiple_of(block) {
        return Ok(());
    }
    let [has, tiles] = [counted(pages as usize, "page"), counted(block as usize, "tile")];
    let why = format!("buffer {index} has {has}, which is not a whole number of blocks of {tiles}");
    let enough = u64::from(pages).next_multiple_of(block.into());
    let hint = format!(
        "give each half a multiple of {block} pages, such as {enough}, or choose a block that divides {pages}"
    );
    Err(("half-not-whole-blocks", why, hint))
}

fn check_end(stream: Stream, pages: usize) -> Result<(), Objection> {
    let (first, end) = (stream.first_tile, u64::from(stream.first_tile) + u64::from(stream.tiles));
    if stream.tiles == 0 || end <= pages as u64 {
        return Ok(());
    }
    let why = format!(
        "tiles {first} to {} run past the end of a tensor of {}",
        end - 1,
        counted(pages, "tile")
    );
    Err((
        "past-tensor",
        why,
        format!("begin earlier, move fewer tiles, or give the tensor {end} tiles"),
    ))
}
