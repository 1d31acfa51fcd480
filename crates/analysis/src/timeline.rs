//! Tracks of what some PEs' threads do and their buffers hold.

use fabricscope_model::{
    Answer, Area, Buffer, Cycle, Entry, Exit, Machine, Observer, Pe, PeTracks, Stretch, Thread,
    Timeline, TimelineRequest,
};
use fabricscope_source::sort_by_key;

use crate::buckets::{Buckets, Gauge, Track, entry};
use crate::inquiry::{Next, Program, Study};
use crate::sampler::{Sample, Sampler, Spell};

pub struct Tracking {
    request: TimelineRequest,
    sampler: Sampler,
    /// Present once the pass is planned.
    buckets: Option<Buckets>,
    /// In the sampler's order.
    pes: Vec<Tracks>,
}

#[derive(Clone, Default)]
struct Tracks {
    core: Track,
    threads: Vec<(Thread, Track)>,
    buffers: Vec<(Buffer, Gauge)>,
}

impl Tracks {
    fn add(&mut self, spell: &Spell, to: Cycle, buckets: Buckets, program: Program) {
        let stretch = |Sample { doing, at, .. }| Stretch {
            from: spell.since,
            to,
            doing,
            line: at.map(|it| program.line(it)),
        };
        if let Some(leader) = spell.leader() {
            self.core.add(stretch(leader), buckets);
        }
        for &sample in &spell.threads {
            entry(&mut self.threads, sample.thread).add(stretch(sample), buckets);
        }
    }

    fn finish(mut self, pe: Pe, buckets: Buckets) -> PeTracks {
        sort_by_key(&mut self.threads, |&(thread, _)| thread);
        sort_by_key(&mut self.buffers, |&(buffer, _)| buffer);
        let buffers =
            self.buffers.into_iter().map(|(buffer, gauge)| (buffer, gauge.finish(buckets)));
        let threads = self.threads.into_iter().map(|(thread, track)| (thread, track.finish()));
        let threads = threads.filter(|(_, stretches)| !stretches.is_empty());
        PeTracks {
            pe,
            circular: Vec::new(),
            core: self.core.finish(),
            threads: threads.collect(),
            buffers: buffers.collect(),
        }
    }
}

impl Tracking {
    pub fn new(request: TimelineRequest, area: Area) -> Self {
        let sampler = Sampler::new(area, Some(request.pes.clone()));
        Self { pes: vec![Tracks::default(); sampler.pes().len()], request, sampler, buckets: None }
    }

    fn change(&mut self, pe: Pe, buffer: Buffer, cycle: Cycle, by: i8) {
        if let Some((index, buckets)) = self.sampler.index(pe).zip(self.buckets) {
            entry(&mut self.pes[index].buffers, buffer.whole()).change(cycle, by, buckets);
        }
    }
}

impl<M: Machine> Study<M> for Tracking {
    fn plan(&mut self, end: Cycle, program: Program) -> Next {
        let Some(buckets) = self.buckets else {
            let to = self.request.to.min(end);
            let from = self.request.from.min(to);
            let cycles = (to.0 - from.0).div_ceil(self.request.buckets.max(1)).max(1);
            self.buckets = Some(Buckets { from, to, cycles });
            return Next::Pass(from..to);
        };
        for (tracks, spell) in self.pes.iter_mut().zip(self.sampler.finish()) {
            tracks.add(&spell, buckets.to, buckets, program);
        }
        let pes =
            self.request.pes.iter().filter_map(|&pe| {
                Some(self.pes[self.sampler.index(pe)?].clone().finish(pe, buckets))
            });
        let Buckets { from, to, cycles: cycles_per_bucket } = buckets;
        Next::Answer(Answer::Timeline(Timeline { from, to, cycles_per_bucket, pes: pes.collect() }))
    }

    fn begin(&mut self, machine: &mut M, _program: Program) {
        self.sampler.begin(machine);
        for pe in self.sampler.pes() {
            machine.wavelets(pe, &mut |hop, _| self.change(pe, hop.buffer, machine.cycle(), 1));
        }
    }

    fn step(&mut self, machine: &mut M, program: Program) -> u64 {
        let (cycle, work) = (machine.cycle(), machine.step(self));
        if let Some(buckets) = self.buckets {
            self.sampler.update(machine, &mut |_, index, spell, _| {
                self.pes[index].add(spell, cycle, buckets, program)
            });
        }
        work
    }
}

impl Observer for Tracking {
    fn entered(&mut self, Entry { hop, .. }: Entry) {
        self.change(hop.pe, hop.buffer, hop.sent, 1);
    }

    fn left(&mut self, exit: Exit) {
        self.change(exit.pe, exit.buffer, exit.cycle, -1);
    }

    fn visited(&mut self, pe: Pe) {
        self.sampler.visited(pe);
    }
}
