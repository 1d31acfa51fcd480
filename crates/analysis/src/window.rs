//! Replays a stretch of a run under observation.

use std::collections::{BTreeMap, VecDeque};

use fabricscope_model::{
    Activity, Area, Buffer, Cycle, Detail, Doing, Hop, Machine, Observer, Pe, Port, Shade,
    SourceLine, SwitchState, Switching, Thread, ThreadState, Window, WindowRequest,
};
use fabricscope_source::Sources;

/// A window ends early once it has this many hops and activities,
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
    let area = request.area.intersection(machine.area());
    let from = machine.cycle();
    let mut recorder = Recorder {
        area,
        detail: request.detail,
        hops: Vec::new(),
        staying: BTreeMap::new(),
        activities: BTreeMap::new(),
        activity_count: 0,
        switchings: Vec::new(),
        shades: Vec::new(),
    };
    for pe in area.pes().filter(|_| request.detail != Detail::Shades) {
        machine.wavelets(pe, &mut |hop| recorder.entered(hop, false));
        machine.moved_switches(pe, &mut |color, state| {
            recorder.switchings.push(Switching { pe, color, from, state })
        });
    }
    let most_cycles = MAX_PE_CYCLES / area.count().max(1);
    let last = request.to.min(end + 1).min(from + most_cycles as u32).max(from + 1);
    let mut cycle = from;
    while cycle < last
        && (cycle == from || recorder.hops.len() + recorder.activity_count < MAX_RECORDS)
    {
        recorder.begin_cycle();
        if cycle < end {
            machine.step(&mut recorder);
        }
        area.pes().for_each(|pe| recorder.sample(machine, pe, cycle, sources));
        cycle = cycle + 1;
    }
    Window {
        covers: WindowRequest { from, to: cycle, area, detail: request.detail },
        hops: recorder.hops,
        activities: recorder.activities.into_values().flatten().collect(),
        switchings: recorder.switchings,
        shades: recorder.shades,
    }
}

struct Recorder {
    area: Area,
    detail: Detail,
    hops: Vec<Hop>,
    /// For each buffer, the hops that have not left it, oldest first.
    staying: BTreeMap<(Pe, Buffer), VecDeque<usize>>,
    activities: BTreeMap<(Pe, Thread), Vec<Activity>>,
    activity_count: usize,
    switchings: Vec<Switching>,
    shades: Vec<Shade>,
}

impl Recorder {
    fn begin_cycle(&mut self) {
        if self.detail == Detail::Shades {
            self.shades.resize(self.shades.len() + self.area.count(), Shade::Quiet);
        }
    }

    /// Of a PE's shades in one cycle, the liveliest shows.
    fn shade(&mut self, pe: Pe, shade: Shade) {
        if let Some(index) = self.area.index(pe) {
            let at = self.shades.len() - self.area.count() + index;
            self.shades[at] = shade.max(self.shades[at]);
        }
    }

    fn sample(&mut self, machine: &impl Machine, pe: Pe, cycle: Cycle, sources: &Sources) {
        machine.threads(pe, &mut |ThreadState { thread, doing, at }| {
            if self.detail == Detail::Shades {
                return self.shade(pe, shade_of(doing));
            }
            let line = at.map(|(span, _)| SourceLine::of(span, sources));
            let headway = at.map(|(_, headway)| headway).filter(|_| self.detail == Detail::CloseUp);
            let track = self.activities.entry((pe, thread)).or_default();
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
    fn entered(&mut self, hop: Hop, _full: bool) {
        if self.detail == Detail::Shades {
            self.shade(hop.pe, Shade::Communicating);
        } else if self.area.contains(hop.pe) {
            self.staying.entry((hop.pe, whole(hop.buffer))).or_default().push_back(self.hops.len());
            self.hops.push(hop);
        }
    }

    fn switched(&mut self, switching: Switching, _before: SwitchState) {
        if self.detail != Detail::Shades && self.area.contains(switching.pe) {
            self.switchings.push(switching);
        }
    }

    fn left(&mut self, pe: Pe, buffer: Buffer, cycle: Cycle) {
        if let Some(hop) = self.staying.get_mut(&(pe, whole(buffer))).and_then(VecDeque::pop_front)
        {
            self.hops[hop].leaves = cycle;
        }
    }
}

/// A lane is one buffer, whichever ports its wavelets came by.
fn whole(buffer: Buffer) -> Buffer {
    match buffer {
        Buffer::Lane { color, .. } => Buffer::Lane { color, from: Port::Core },
        queue => queue,
    }
}

fn shade_of(doing: Doing) -> Shade {
    match doing {
        Doing::Starting | Doing::WaitingForArms | Doing::Idle | Doing::Ended => Shade::Quiet,
        Doing::WaitingForRoom { .. } | Doing::WaitingForData { .. } => Shade::Blocked,
        Doing::Scheduling | Doing::Sending { .. } | Doing::Receiving { .. } => Shade::Communicating,
        Doing::Computing => Shade::Computing,
    }
}
