//! Time travel by checkpoint and replay.

use fabricscope_model::{Cycle, Machine, Traffic};

use crate::traffic::Meter;

/// The bytes that checkpoints may take together.
pub const CHECKPOINT_BUDGET: usize = 256 << 20;

/// Checkpoints are spaced by work and not by cycles, since work is what a seek waits for.
const LEAST_SPACING: u64 = 400_000;
/// Copying this many bytes to fresh memory takes a tenth as long as a unit of work.
const BYTES_PER_WORK_UNIT: usize = 3;

/// A run, and the means to go back to any cycle of it.
pub struct History<M> {
    head: M,
    /// In order of time. The first is the start, and is never dropped.
    checkpoints: Vec<M>,
    /// Where the last replay ended, from which the next one usually goes on.
    cursor: Option<M>,
    /// The run is known to go on to here, though the head may not have been taken so far.
    promised: Cycle,
    budget: usize,
    spacing: u64,
    work_since_checkpoint: u64,
    work: u64,
    meter: Meter,
}

impl<M: Machine> History<M> {
    /// There is no going back until [`History::keep_from_here`] is called.
    pub fn new(start: M) -> Self {
        Self {
            spacing: LEAST_SPACING.max((start.footprint() / BYTES_PER_WORK_UNIT) as u64),
            head: start,
            checkpoints: Vec::new(),
            cursor: None,
            promised: Cycle(0),
            budget: 0,
            work_since_checkpoint: 0,
            work: 0,
            meter: Meter::default(),
        }
    }

    /// Makes the head the first checkpoint, and lets them all take `budget` bytes.
    pub fn keep_from_here(&mut self, budget: usize) {
        self.checkpoints = vec![self.head.clone()];
        self.budget = budget;
    }

    /// The machine at the furthest cycle that has been simulated.
    pub fn head(&mut self) -> &mut M {
        &mut self.head
    }

    pub fn end(&self) -> Cycle {
        self.head.cycle().max(self.promised)
    }

    /// For a run that has been made before. Its cycles are simulated only when they are asked for.
    pub fn promise(&mut self, end: Cycle) {
        self.promised = end;
    }

    pub fn machines(&mut self) -> impl Iterator<Item = &mut M> {
        self.checkpoints.iter_mut().chain([&mut self.head]).chain(&mut self.cursor)
    }

    /// The units that simulating up to the end has taken.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn traffic(&self, before: Cycle) -> Traffic {
        self.meter.traffic(before.min(self.end()), self.head.hops())
    }

    /// Simulates up to `until`, or until the machine stops or about `work` units are spent.
    pub fn advance(&mut self, until: Cycle, mut work: u64) {
        while work > 0 && self.head.cycle() < until && !self.head.has_stopped() {
            let reading = self.meter.next_reading();
            let slice = work.min(self.spacing - self.work_since_checkpoint);
            let spent = self.head.run(until.min(reading), slice);
            if self.head.cycle() == reading {
                self.meter.note(self.head.hops());
            }
            self.work += spent;
            work = work.saturating_sub(spent);
            self.work_since_checkpoint += spent;
            if self.work_since_checkpoint >= self.spacing {
                self.work_since_checkpoint = 0;
                self.save();
            }
        }
    }

    /// Over the budget, every other checkpoint goes and new ones come half as often.
    fn save(&mut self) {
        let capacity = self.budget / self.head.footprint();
        if capacity < 2 {
            return;
        } else if self.checkpoints.len() >= capacity {
            let mut keep = false;
            self.checkpoints.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing *= 2;
        } else if self.checkpoints.len() == self.checkpoints.capacity() {
            // A browser collects its garbage whenever wasm's memory grows, so let that be seldom.
            // Once some have been dropped, the list has room, and new ones fill the gaps.
            let more = self.checkpoints.len().min(capacity - self.checkpoints.len());
            std::hint::black_box(Vec::<u8>::with_capacity(more * self.head.footprint()));
        }
        self.checkpoints.push(self.head.clone());
    }

    /// A copy of the machine at a cycle, or at the end if that is earlier, which may be stepped.
    pub fn at(&mut self, cycle: Cycle) -> Option<&mut M> {
        self.towards(cycle, u64::MAX)
    }

    /// The same, but it falls short of the cycle if that takes more than about `work` units.
    pub fn towards(&mut self, cycle: Cycle, work: u64) -> Option<&mut M> {
        let (mut cycle, reached) = (cycle.min(self.end()), self.head.cycle());
        if self.cursor.as_ref().is_none_or(|it| !(reached..=cycle).contains(&it.cycle())) {
            self.advance(cycle, work);
            cycle = cycle.min(self.head.cycle());
        }
        let saved = self.checkpoints.iter().rfind(|checkpoint| checkpoint.cycle() <= cycle)?;
        let nearest = if cycle >= self.head.cycle() { &self.head } else { saved };
        self.cursor.take_if(|cursor| !(nearest.cycle()..=cycle).contains(&cursor.cycle()));
        let cursor = self.cursor.get_or_insert_with(|| nearest.clone());
        cursor.run(cycle, work);
        Some(cursor)
    }
}
