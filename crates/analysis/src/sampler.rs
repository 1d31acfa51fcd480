//! Keeps up with what the threads of some PEs do, by looking only at cores that have had a turn.

use fabricscope_model::{Area, Cycle, Doing, Machine, Pe, Thread};
use fabricscope_source::{Span, sort_by_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub thread: Thread,
    pub doing: Doing,
    pub at: Option<Span>,
}

/// What a PE's threads have done since a cycle.
#[derive(Clone, Default)]
pub struct Spell {
    pub since: Cycle,
    /// The main thread first.
    pub threads: Vec<Sample>,
}

/// Takes a PE, its index, the spell that has ended and the samples that follow.
pub type SpellEnded<'a> = dyn FnMut(Pe, usize, &Spell, &[Sample]) + 'a;

pub struct Sampler {
    area: Area,
    /// The PEs in order, or none if all are wanted.
    chosen: Option<Vec<Pe>>,
    spells: Vec<Spell>,
    visited: Vec<Pe>,
}

impl Sampler {
    pub fn new(area: Area, mut chosen: Option<Vec<Pe>>) -> Self {
        if let Some(pes) = &mut chosen {
            sort_by_key(pes, |&it| it);
            pes.dedup();
        }
        Self { area, chosen, spells: Vec::new(), visited: Vec::new() }
    }

    /// A PE's place in [`Sampler::pes`], if it is wanted.
    pub fn index(&self, pe: Pe) -> Option<usize> {
        match &self.chosen {
            Some(pes) => pes.binary_search(&pe).ok(),
            None => self.area.index(pe),
        }
    }

    pub fn pes(&self) -> Vec<Pe> {
        self.chosen.clone().unwrap_or_else(|| self.area.pes().collect())
    }

    pub fn begin(&mut self, machine: &impl Machine) {
        self.spells = self.pes().into_iter().map(|pe| Spell::now(machine, pe)).collect();
    }

    pub fn visited(&mut self, pe: Pe) {
        self.visited.push(pe);
    }

    /// After a step, reports each spell that ended before it, and the samples that follow.
    pub fn update(&mut self, machine: &impl Machine, ended: &mut SpellEnded) {
        let mut visited = std::mem::take(&mut self.visited);
        for pe in visited.drain(..) {
            let Some(index) = self.index(pe) else { continue };
            let threads = samples(machine, pe);
            if threads != self.spells[index].threads {
                ended(pe, index, &self.spells[index], &threads);
                self.spells[index] = Spell { since: machine.cycle() - 1, threads };
            }
        }
        self.visited = visited;
    }

    /// Ends every spell.
    pub fn finish(&mut self) -> Vec<Spell> {
        std::mem::take(&mut self.spells)
    }
}

fn samples(machine: &impl Machine, pe: Pe) -> Vec<Sample> {
    let mut samples = Vec::new();
    machine.threads(pe, &mut |state| {
        samples.push(Sample {
            thread: state.thread,
            doing: state.doing,
            at: state.at.map(|it| it.0),
        })
    });
    samples
}

impl Spell {
    /// One that begins with the next cycle, and goes on as the last one was.
    pub fn now(machine: &impl Machine, pe: Pe) -> Self {
        Self { since: machine.cycle(), threads: samples(machine, pe) }
    }

    /// The thread that says the most about the core.
    pub fn leader(&self) -> Option<Sample> {
        let rank = |sample: &Sample| match sample.doing {
            Doing::Computing | Doing::Scheduling => 0,
            Doing::Sending { .. } => 1,
            Doing::Receiving { .. } => 2,
            Doing::WaitingForCore => 3,
            Doing::WaitingForRoom { .. } | Doing::WaitingForFifo { is_full: true, .. } => 4,
            Doing::WaitingForData { .. } | Doing::WaitingForFifo { .. } => 5,
            _ => 6,
        };
        self.threads.iter().copied().min_by_key(rank)
    }
}
