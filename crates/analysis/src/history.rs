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
pub struct History<M: Machine> {
    head: M,
    start: Option<M>,
    /// In order of time.
    checkpoints: Vec<Checkpoint<M>>,
    /// Where the last replay ended, from which the next one usually goes on.
    cursor: Option<M>,
    /// The run is known to go on to here, though the head may not have been taken so far.
    promised: Cycle,
    budget: usize,
    /// The bytes of checkpoints for which the heap has been grown.
    reserved: usize,
    spacing: u64,
    work_since_checkpoint: u64,
    work: u64,
    meter: Meter,
}

struct Checkpoint<M: Machine> {
    cycle: Cycle,
    bytes: usize,
    state: M::Packed,
}

impl<M: Machine> History<M> {
    /// There is no going back until [`History::keep_from_here`] is called.
    pub fn new(start: M) -> Self {
        Self {
            spacing: LEAST_SPACING.max((start.footprint() / BYTES_PER_WORK_UNIT) as u64),
            head: start,
            start: None,
            checkpoints: Vec::new(),
            cursor: None,
            promised: Cycle(0),
            budget: 0,
            reserved: 0,
            work_since_checkpoint: 0,
            work: 0,
            meter: Meter::default(),
        }
    }

    /// Makes the head the start. It and the checkpoints may take `budget` bytes.
    pub fn keep_from_here(&mut self, budget: usize) {
        self.start = Some(self.head.clone());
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

    /// Those that are not packed.
    pub fn machines(&mut self) -> impl Iterator<Item = &mut M> {
        self.start.iter_mut().chain([&mut self.head]).chain(&mut self.cursor)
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
        let Some(start) = &self.start else { return };
        let (state, bytes) = self.head.pack(start);
        self.checkpoints.push(Checkpoint { cycle: self.head.cycle(), bytes, state });
        let room = self.budget.saturating_sub(start.footprint());
        while self.checkpoint_bytes() > room {
            // The newest stays, unless it is the only one.
            let mut keep = self.checkpoints.len() == 1 || self.checkpoints.len().is_multiple_of(2);
            self.checkpoints.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
        // A browser collects its garbage whenever wasm's memory grows, so let that be seldom.
        let taken = self.checkpoint_bytes();
        if taken > self.reserved {
            self.reserved = room.min(taken + taken / 4);
            std::hint::black_box(Vec::<u8>::with_capacity(self.reserved - taken));
        }
    }

    /// What they take together, without the start.
    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|it| it.bytes).sum()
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
        let start = self.start.as_ref().filter(|it| it.cycle() <= cycle)?;
        let whole = if cycle >= self.head.cycle() { &self.head } else { start };
        let saved =
            self.checkpoints.iter().rfind(|it| (whole.cycle() + 1..=cycle).contains(&it.cycle));
        let nearest = saved.map_or(whole.cycle(), |it| it.cycle);
        self.cursor.take_if(|cursor| !(nearest..=cycle).contains(&cursor.cycle()));
        let cursor = self.cursor.get_or_insert_with(|| match saved {
            Some(saved) => M::unpack(&saved.state, start),
            None => whole.clone(),
        });
        cursor.run(cycle, work);
        Some(cursor)
    }
}
