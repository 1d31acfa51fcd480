//! What the CPUs do and the buffers hold over time: windows, timelines and the traffic.

use std::ops::Range;

use fabricscope_analysis::{Buckets, Track};
use fabricscope_model::tensix::{Cpu, core_at, core_place};
use fabricscope_model::{
    Activity, Circular, Cycle, Level, PeTracks, Stretch, Thread, Timeline, TimelineRequest,
    Traffic, Window, WindowRequest,
};

use super::past::{Past, rank};

/// A request for more cycles is cut short, as `covers` then says.
const LONGEST_WINDOW: u32 = 4096;

impl Past<'_> {
    pub fn window(self, request: WindowRequest) -> Window {
        let (from, area) = (request.from.min(self.end), request.area.intersection(self.plan.area));
        let to = request
            .to
            .min(from + LONGEST_WINDOW)
            .min(self.end + 1)
            .min(Cycle(self.trace.cycles.end));
        let covers = WindowRequest { from, to: to.max(from + 1), area, ..request };
        let cores = self.cores.iter().filter(|&&core| area.contains(core_place(core)));
        let activities =
            cores.flat_map(|&core| Cpu::ALL.map(|cpu| (core, cpu))).flat_map(|(core, cpu)| {
                let (pe, thread) = (core_place(core), Thread::Cpu(cpu));
                let stretches = self.trace.stretches(core, cpu, from..covers.to);
                stretches.map(move |Stretch { from, to, doing, line }| Activity {
                    pe,
                    thread,
                    from,
                    to,
                    doing,
                    line,
                    headway: None,
                })
            });
        Window { activities: activities.collect(), ..Window::empty(covers) }
    }

    pub fn timeline(self, request: &TimelineRequest) -> Timeline {
        let Range { start: from, end: to } = self.known(request.from..request.to);
        let cycles = (to.0 - from.0).div_ceil(request.buckets.max(1)).max(1);
        let cores = request.pes.iter().filter_map(|&pe| core_at(pe));
        let pes = cores.map(|core| self.tracks(core, Buckets { from, to, cycles })).collect();
        Timeline { from, to, cycles_per_bucket: cycles, pes }
    }

    pub fn traffic(self, before: Cycle) -> Traffic {
        let mut traffic = self.chip.traffic.clone();
        let cycles = before.min(self.end).0;
        // A run that is quiet for long at its end has made no buckets for that.
        while cycles / traffic.cycles_per_bucket > 2 * traffic.hops.len().max(512) as u32 {
            traffic.hops = traffic.hops.chunks(2).map(|it| it.iter().sum()).collect();
            traffic.cycles_per_bucket *= 2;
        }
        traffic.hops.resize(cycles.div_ceil(traffic.cycles_per_bucket) as usize, 0);
        traffic
    }

    fn tracks(self, core: u32, buckets: Buckets) -> PeTracks {
        let stretches = |cpu| self.trace.stretches(core, cpu, buckets.from..buckets.to);
        let threads = Cpu::ALL.map(|cpu| (Thread::Cpu(cpu), bucketed(stretches(cpu), buckets)));
        let mut cpus = Cpu::ALL.map(|cpu| stretches(cpu).peekable());
        let mut from = buckets.from;
        let leaders = std::iter::from_fn(|| {
            let to = cpus.iter_mut().filter_map(|it| Some(it.peek()?.to)).min()?;
            let leader = cpus
                .iter_mut()
                .filter_map(|it| it.peek().copied())
                .min_by_key(|it| rank(it.doing))?;
            cpus.iter_mut().for_each(|it| _ = it.next_if(|it| it.to == to));
            Some(Stretch { from: std::mem::replace(&mut from, to), to, ..leader })
        });
        PeTracks {
            pe: core_place(core),
            core: bucketed(leaders, buckets),
            threads: threads.into(),
            buffers: Vec::new(),
            circular: self.levels(core, buckets),
        }
    }

    /// Programs that are loaded in turn share the track of a buffer that they declare alike.
    fn levels(self, core: u32, buckets: Buckets) -> Vec<(Circular, Vec<Level>)> {
        let mut tracks: Vec<(Circular, Vec<Level>)> = Vec::new();
        let ends = self.trace.loads.iter().skip(1).map(|load| load.from).chain([Cycle::NEVER]);
        for (load, end) in self.trace.loads.iter().zip(ends) {
            let cycles = load.from.max(buckets.from)..end.min(buckets.to);
            for (layout, buffer) in
                load.layouts.iter().zip(&load.buffers[core as usize]).filter(|_| !cycles.is_empty())
            {
                let circular = Circular { index: layout.index, pages: layout.pages as u16 };
                let track = tracks.iter().position(|it| it.0 == circular).unwrap_or_else(|| {
                    tracks.push((circular, Vec::new()));
                    tracks.len() - 1
                });
                let fills = buffer.during(cycles.clone()).iter();
                let levels = fills.map(|fill| Level {
                    from: fill.from.max(cycles.start),
                    used: fill.pushed as u16,
                });
                tracks[track].1.extend(
                    levels.chain((end < buckets.to).then_some(Level { from: end, used: 0 })),
                );
            }
        }
        tracks.into_iter().map(|(circular, levels)| (circular, highest(&levels, buckets))).collect()
    }
}

fn bucketed(stretches: impl Iterator<Item = Stretch>, buckets: Buckets) -> Vec<Stretch> {
    let mut track = Track::default();
    stretches.for_each(|stretch| track.add(stretch, buckets));
    track.finish()
}

/// Each bucket gets the highest level that holds in any of its cycles.
fn highest(levels: &[Level], buckets: Buckets) -> Vec<Level> {
    let floor = |cycle: Cycle| cycle - (cycle.0 - buckets.from.0) % buckets.cycles;
    let (mut kept, mut before) = (Vec::<Level>::new(), 0);
    for bucket in levels.chunk_by(|a, b| floor(a.from) == floor(b.from)) {
        let from = floor(bucket[0].from);
        let earlier = if bucket[0].from > from { before } else { 0 };
        before = bucket[bucket.len() - 1].used;
        kept.pop_if(|level| level.from == from);
        kept.push(Level { from, used: bucket.iter().map(|it| it.used).fold(earlier, u16::max) });
        kept.push(Level { from: from + buckets.cycles, used: before });
    }
    kept.retain(|level| level.from < buckets.to);
    kept.dedup_by_key(|level| level.used);
    kept
}
