//! Where the cycles of a stretch go, by PE and by source line.

use std::collections::BTreeMap;
use std::ops::Range;

use fabricscope_model::{
    Answer, Area, Buffer, Cycle, Doing, Entry, LineCost, Machine, Observer, Pe, PeUse, Plan, Port,
    Profile, ProfileRequest, SourceLine,
};

use crate::buckets::entry;
use crate::inquiry::{Next, Program, Study};
use crate::limit::limit;
use crate::sampler::{Sampler, Spell};

/// On a large fabric, lines are counted on so many of the PEs of each kernel, evenly spread.
const PES_WITH_LINES: usize = 4096;

pub struct Profiling {
    request: ProfileRequest,
    area: Area,
    sampler: Sampler,
    /// Present once the pass is planned.
    cycles: Option<Range<Cycle>>,
    tally: Tally,
}

struct Tally {
    uses: Vec<PeUse>,
    /// For each PE whose lines are counted.
    lines: BTreeMap<usize, CyclesByLine>,
}

/// The cycles of work and of waiting on each line.
type CyclesByLine = Vec<(SourceLine, (u32, u32))>;

impl Profiling {
    pub fn new(request: ProfileRequest, area: Area, plan: &Plan) -> Self {
        let counted = match request.pe {
            Some(pe) => area.index(pe).into_iter().collect(),
            None => spread_over_kernels(area, plan),
        };
        let lines = counted.into_iter().map(|index| (index, Vec::new())).collect();
        let tally = Tally { uses: vec![PeUse::default(); area.count()], lines };
        Self { request, area, sampler: Sampler::new(area, None), cycles: None, tally }
    }

    fn use_of(&mut self, pe: Pe) -> Option<&mut PeUse> {
        self.tally.uses.get_mut(self.area.index(pe)?)
    }
}

fn spread_over_kernels(area: Area, plan: &Plan) -> Vec<usize> {
    let mut by_kernel = vec![Vec::new(); plan.kernels.len()];
    for (index, pe) in area.pes().enumerate() {
        if let Some(kernel) = plan.tile(pe).and_then(|tile| tile.kernel) {
            by_kernel[usize::from(kernel)].push(index);
        }
    }
    let spread = |pes: Vec<usize>| {
        let stride = pes.len().div_ceil(PES_WITH_LINES).max(1);
        pes.into_iter().step_by(stride)
    };
    by_kernel.into_iter().flat_map(spread).collect()
}

impl Tally {
    fn add(&mut self, index: usize, spell: &Spell, to: Cycle, program: Program) {
        let (cycles, used) = (to.0 - spell.since.0, &mut self.uses[index]);
        match spell.leader().map(|leader| leader.doing) {
            Some(Doing::Computing) => used.computing += cycles,
            Some(Doing::Scheduling) => used.scheduling += cycles,
            Some(Doing::Sending { .. } | Doing::Receiving { .. }) => used.transferring += cycles,
            Some(Doing::WaitingForRoom { .. } | Doing::WaitingForFifo { is_full: true, .. }) => {
                used.waiting_for_room += cycles
            }
            Some(Doing::WaitingForData { .. } | Doing::WaitingForFifo { .. }) => {
                used.waiting_for_data += cycles
            }
            _ => {}
        }
        let Some(lines) = self.lines.get_mut(&index).filter(|_| cycles > 0) else { return };
        for sample in spell.threads.iter().filter(|it| it.doing.is_work() || it.doing.is_stall()) {
            let Some(span) = sample.at else { continue };
            let (working, waiting) = entry(lines, program.line(span));
            let spent = if sample.doing.is_work() { working } else { waiting };
            *spent = spent.saturating_add(cycles);
        }
    }

    fn dearest_lines(&self) -> Vec<LineCost> {
        let mut dearest = BTreeMap::new();
        for &(line, (working, waiting)) in self.lines.values().flatten() {
            let total = |cost: &LineCost| u64::from(cost.working) + u64::from(cost.waiting);
            let cost = LineCost { line, working, waiting };
            let known = dearest.entry(line).or_insert(cost);
            *known = std::cmp::max_by_key(cost, *known, total);
        }
        dearest.into_values().collect()
    }
}

impl<M: Machine> Study<M> for Profiling {
    fn plan(&mut self, end: Cycle, program: Program) -> Next {
        let Some(Range { start, end }) = self.cycles else {
            let to = self.request.to.min(end);
            return Next::Pass(self.cycles.insert(self.request.from.min(to)..to).clone());
        };
        for (index, spell) in self.sampler.finish().iter().enumerate() {
            self.tally.add(index, spell, end, program);
        }
        let (cycles, uses) = (end.0 - start.0, std::mem::take(&mut self.tally.uses));
        let candidates =
            self.area.pes().zip(&uses).filter(|&(pe, _)| self.request.pe.is_none_or(|it| it == pe));
        let limit = limit(candidates, cycles);
        Next::Answer(Answer::Profile(Profile {
            cycles,
            area: self.area,
            uses,
            lines: self.tally.dearest_lines(),
            limit,
        }))
    }

    fn begin(&mut self, machine: &mut M, _program: Program) {
        self.sampler.begin(machine);
    }

    fn step(&mut self, machine: &mut M, program: Program) -> u64 {
        let (cycle, work) = (machine.cycle(), machine.step(self));
        self.sampler.update(machine, &mut |_, index, spell, _| {
            self.tally.add(index, spell, cycle, program)
        });
        // Sampling a core takes about as long as simulating it.
        2 * work
    }
}

impl Observer for Profiling {
    fn entered(&mut self, Entry { hop, source, .. }: Entry) {
        let Some(sender) = source.and_then(|(pe, _)| self.use_of(pe)) else { return };
        match hop.buffer {
            Buffer::Lane { from: Port::Core, .. } => sender.injected += 1,
            Buffer::Lane { from, .. } => sender.routed[from.opposite() as usize] += 1,
            _ => sender.routed[Port::Core as usize] += 1,
        }
    }

    fn visited(&mut self, pe: Pe) {
        self.sampler.visited(pe);
    }
}
