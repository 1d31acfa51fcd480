//! Gives each virtual register a real one, or else a frame slot in memory.
//!
//! All tasks share one set of registers, so a value that is live when a task starts was left by
//! another, and must wait in memory.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use fabricscope_isa::Register;
use fabricscope_source::sort_by_key;

use crate::ir::{BlockId, Graph, Step, Virtual, reads, register};

/// Kept free for fetching the offsets and the length of one instruction from frame slots.
pub const SCRATCH: Range<u8> = Register::COUNT - 4..Register::COUNT;

#[derive(Clone, Copy)]
pub enum Home {
    Register(Register),
    /// The words from the start of the frame.
    Slot(u32),
}

pub struct Homes {
    homes: Vec<Home>,
    pub frame_words: u32,
}

impl Homes {
    pub fn of(&self, value: Virtual) -> Home {
        self.homes[value.0]
    }
}

/// Step `n` reads at position `2n` and writes at `2n + 1`, so its result can reuse a source's home.
#[derive(Clone, Default)]
struct Life {
    positions: Option<RangeInclusive<usize>>,
    needs_memory: bool,
    written_in: Vec<BlockId>,
    /// The blocks that read it before they write it.
    live_into: Vec<BlockId>,
}

impl Life {
    fn cover(&mut self, at: usize) {
        let (first, last) = self.positions.clone().map_or((at, at), RangeInclusive::into_inner);
        self.positions = Some(first.min(at)..=last.max(at));
    }
}

/// Short lives choose first: they are the temporaries of inner loops, and gain the most.
pub fn assign(graph: &Graph) -> Homes {
    let mut lives: Vec<_> = (lives(graph).into_iter().enumerate())
        .filter_map(|(value, life)| Some((value, life.positions?, life.needs_memory)))
        .collect();
    sort_by_key(&mut lives, |(_, positions, _)| positions.end() - positions.start());

    let mut homes = Homes { homes: vec![Home::Slot(0); graph.values.len()], frame_words: 0 };
    let mut bookings = vec![BTreeMap::<usize, usize>::new(); SCRATCH.start.into()];
    for (value, positions, needs_memory) in lives {
        let words = graph.values[value].words();
        let is_free = |booked: &BTreeMap<usize, usize>| {
            let before = booked.range(..=positions.end()).next_back();
            before.is_none_or(|(_, last)| last < positions.start())
        };
        let mut groups = bookings.chunks_mut(words as usize).zip((0..).step_by(words as usize));
        let free =
            groups.find(|(group, _)| !needs_memory && words <= 2 && group.iter().all(is_free));
        homes.homes[value] = if let Some((group, first)) = free {
            for booked in group {
                booked.insert(*positions.start(), *positions.end());
            }
            Home::Register(Register(first))
        } else {
            homes.frame_words += words;
            Home::Slot(homes.frame_words - words)
        };
    }
    homes
}

fn lives(graph: &Graph) -> Vec<Life> {
    let mut lives = vec![Life::default(); graph.values.len()];
    let mut extents = vec![0..0; graph.blocks.len()];
    let mut predecessors = vec![Vec::new(); graph.blocks.len()];
    let mut at = 0;
    for &id in &graph.order {
        let (block, start) = (&graph.blocks[id.0], at);
        for (step, _) in &block.steps {
            if let Step::Compute(compute) = step {
                for life in reads(compute).map(|value| value.0) {
                    let life = &mut lives[life];
                    life.cover(at);
                    if life.written_in.last() != Some(&id) {
                        life.live_into.push(id);
                    }
                }
                if let Some(written) = register(&compute.destination) {
                    let life = &mut lives[written.0];
                    life.cover(at + 1);
                    life.written_in.push(id);
                    life.needs_memory |= compute.launch.is_some();
                }
            }
            at += 2;
        }
        extents[id.0] = start..at;
        at += 2;
        block.exit.targets().for_each(|target| predecessors[target.0].push(id));
    }

    let mut is_entry = vec![false; graph.blocks.len()];
    graph.tasks.iter().for_each(|task| is_entry[task.entry.0] = true);
    let mut last_visitor = vec![usize::MAX; graph.blocks.len()];
    let mut last_writer = last_visitor.clone();
    for (value, life) in lives.iter_mut().enumerate() {
        life.written_in.iter().for_each(|block| last_writer[block.0] = value);
        while let Some(block) = life.live_into.pop() {
            if std::mem::replace(&mut last_visitor[block.0], value) == value {
                continue;
            }
            life.needs_memory |= is_entry[block.0];
            life.cover(extents[block.0].start);
            for &before in &predecessors[block.0] {
                life.cover(extents[before.0].end);
                if last_writer[before.0] != value {
                    life.live_into.push(before);
                }
            }
        }
    }
    lives
}
