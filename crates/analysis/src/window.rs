//! Replays a stretch of a run under observation.

use std::collections::VecDeque;

use fabricscope_model::{
    Activity, Area, Buffer, Cycle, Detail, Entry, Exit, Headway, Hop, Machine, Observer, Pe,
    Reading, Sampling, SourceLine, SwitchState, Switching, Thread, ThreadState, Window,
    WindowRequest,
};
use fabricscope_source::Sources;

/// A window ends early once it has this many hops, activities and readings,
const MAX_RECORDS: usize = 60_000;
/// or once it has looked at this many PEs, counting each cycle.
const MAX_PE_CYCLES: usize = 2_000_000;

/// Records from the machine's present cycle. The run's last cycle is `end`, which is not stepped.
pub fn record(
    machine: &mut impl Machine,
    request: WindowRequest,
    end: Cycle,
    sources: &Sources,
) -> Window {
    let (area, from) = (request.area.intersection(machine.area()), machine.cycle());
    let (detail, sampling) = (request.detail, Sampling::of(area));
    let most_cycles = MAX_PE_CYCLES / sampling.count().max(1);
    let to = request.to.min(end + 1).min(from + most_cycles as u32).max(from + 1);
    let covers = WindowRequest { from, to, area, detail };
    if detail.has_wavelets() {
        return follow_wavelets(machine, covers, end, sources);
    }
    let mut glances = Vec::new();
    for cycle in from.0..to.0 {
        if cycle < end.0 {
            machine.run(Cycle(cycle + 1), u64::MAX);
        }
        glances.extend(sampling.pes().map(|pe| machine.glance(pe)));
    }
    Window { glances, stride: sampling.stride, ..Window::empty(covers) }
}

fn follow_wavelets(
    machine: &mut impl Machine,
    covers: WindowRequest,
    end: Cycle,
    sources: &Sources,
) -> Window {
    let WindowRequest { from, to, area, detail } = covers;
    let mut recorder = Recorder::new(area, detail);
    for pe in area.pes() {
        machine.wavelets(pe, &mut |hop, _| recorder.add(hop));
        machine.moved_switches(pe, &mut |color, state| {
            recorder.switchings.push(Switching { pe, color, from, state })
        });
    }
    let mut cycle = from;
    while cycle < to && (cycle == from || recorder.count() < MAX_RECORDS) {
        area.pes().for_each(|pe| recorder.read_meters(machine, pe, cycle));
        recorder.begin_cycle(machine);
        if cycle < end {
            machine.step(&mut recorder);
        }
        area.pes().for_each(|pe| recorder.sample(machine, pe, cycle, sources));
        cycle = cycle + 1;
    }
    Window {
        hops: recorder.hops,
        activities: recorder.tracks.into_iter().flat_map(|it| it.threads).flatten().collect(),
        switchings: recorder.switchings,
        readings: recorder.readings,
        ..Window::empty(WindowRequest { to: cycle, ..covers })
    }
}

struct Recorder {
    area: Area,
    detail: Detail,
    hops: Vec<Hop>,
    /// For each PE of the area.
    tracks: Vec<Tracks>,
    /// How far each thread had come when the cycle began, in a close-up.
    headways: Vec<(Pe, Thread, Headway)>,
    activity_count: usize,
    switchings: Vec<Switching>,
    readings: Vec<Reading>,
}

#[derive(Clone, Default)]
struct Tracks {
    /// For each buffer, the hops that have not left it, oldest first.
    staying: Vec<(Buffer, VecDeque<usize>)>,
    /// The main thread's activities, and then each microthread's.
    threads: Vec<Vec<Activity>>,
    /// For each meter, its latest reading.
    readings: Vec<usize>,
}

impl Tracks {
    fn staying(&mut self, buffer: Buffer) -> &mut VecDeque<usize> {
        let buffer = buffer.whole();
        let index =
            self.staying.iter().position(|(known, _)| *known == buffer).unwrap_or_else(|| {
                self.staying.push((buffer, VecDeque::new()));
                self.staying.len() - 1
            });
        &mut self.staying[index].1
    }

    fn thread(&mut self, thread: Thread) -> &mut Vec<Activity> {
        let index = match thread {
            Thread::Main => 0,
            Thread::Micro(id) => 1 + usize::from(id),
            Thread::Cpu(cpu) => cpu as usize,
        };
        self.threads.resize_with(self.threads.len().max(index + 1), Vec::new);
        &mut self.threads[index]
    }
}

impl Recorder {
    fn new(area: Area, detail: Detail) -> Self {
        let (hops, headways, activity_count, switchings, readings) = Default::default();
        let tracks = vec![Tracks::default(); area.count()];
        Self { area, detail, hops, tracks, headways, activity_count, switchings, readings }
    }

    fn count(&self) -> usize {
        self.hops.len() + self.activity_count + self.readings.len()
    }

    fn tracks(&mut self, pe: Pe) -> Option<&mut Tracks> {
        self.tracks.get_mut(self.area.index(pe)?)
    }

    fn add(&mut self, hop: Hop) {
        let number = self.hops.len();
        if let Some(tracks) = self.tracks(hop.pe) {
            tracks.staying(hop.buffer).push_back(number);
            self.hops.push(hop);
        }
    }

    fn begin_cycle(&mut self, machine: &impl Machine) {
        self.headways.clear();
        for pe in self.area.pes().take_while(|_| self.detail == Detail::CloseUp) {
            machine.threads(pe, &mut |state| {
                self.headways.extend(state.at.map(|(_, it)| (pe, state.thread, it)))
            });
        }
    }

    fn read_meters(&mut self, machine: &impl Machine, pe: Pe, cycle: Cycle) {
        let Some(index) = self.area.index(pe) else { return };
        let (latest, readings, mut next) =
            (&mut self.tracks[index].readings, &mut self.readings, 0);
        machine.meters(pe, &mut |meter| {
            if latest.get(next).is_none_or(|&last| readings[last].meter != meter) {
                latest.resize(latest.len().max(next + 1), 0);
                latest[next] = readings.len();
                readings.push(Reading { pe, from: cycle, to: cycle, meter });
            }
            readings[latest[next]].to = cycle + 1;
            next += 1;
        });
    }

    /// A picture shows memory as a cycle begins, and a progress bar must agree with it.
    fn at_start_of_cycle(&self, pe: Pe, thread: Thread, after: Headway) -> Headway {
        let order = |pe: Pe, thread| (pe.y, pe.x, thread);
        let found = self.headways.binary_search_by_key(&order(pe, thread), |it| order(it.0, it.1));
        let before = found.ok().map(|index| self.headways[index].2);
        let same = before.filter(|it| it.instruction == after.instruction && it.done <= after.done);
        Headway { done: same.map_or(0, |before| before.done), ..after }
    }

    fn sample(&mut self, machine: &impl Machine, pe: Pe, cycle: Cycle, sources: &Sources) {
        machine.threads(pe, &mut |ThreadState { thread, doing, at }| {
            let line = at.map(|(span, _)| SourceLine::of(span, sources));
            let headway = at.map(|(_, headway)| headway).filter(|_| self.detail == Detail::CloseUp);
            let headway = headway.map(|after| self.at_start_of_cycle(pe, thread, after));
            let Some(track) = self.tracks(pe).map(|tracks| tracks.thread(thread)) else { return };
            match track.last_mut() {
                Some(last)
                    if (last.to, last.doing, last.line, last.headway)
                        == (cycle, doing, line, headway) =>
                {
                    last.to = cycle + 1
                }
                _ => {
                    track.push(Activity {
                        pe,
                        thread,
                        from: cycle,
                        to: cycle + 1,
                        doing,
                        line,
                        headway,
                    });
                    self.activity_count += 1;
                }
            }
        });
    }
}

impl Observer for Recorder {
    fn entered(&mut self, entry: Entry) {
        self.add(entry.hop);
    }

    fn left(&mut self, Exit { pe, buffer, cycle, .. }: Exit) {
        if let Some(hop) = self.tracks(pe).and_then(|tracks| tracks.staying(buffer).pop_front()) {
            self.hops[hop].leaves = cycle;
        }
    }

    fn switched(&mut self, switching: Switching, _before: SwitchState) {
        if self.tracks(switching.pe).is_some() {
            self.switchings.push(switching);
        }
    }
}
