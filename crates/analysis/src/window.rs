//! Replays a stretch of a run under observation.

use std::collections::{BTreeMap, VecDeque};

use fabricscope_model::{
    Activity, Area, Buffer, Cycle, Detail, Doing, Hop, Machine, Observer, Pe, Port, Shade,
    SourceLine, Thread, Window, WindowRequest,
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
        shades: Vec::new(),
    };
    if request.detail == Detail::Wavelets {
        area.pes().for_each(|pe| machine.wavelets(pe, &mut |hop| recorder.entered(hop, false)));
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
        machine.threads(pe, &mut |thread, doing, span| {
            if self.detail == Detail::Shades {
                return self.shade(pe, shade_of(doing));
            }
            let line = span.map(|span| SourceLine { file: span.file.0, line: sources.line(span) });
            let track = self.activities.entry((pe, thread)).or_default();
            match track.last_mut() {
                Some(last) if (last.to, last.doing, last.line) == (cycle, doing, line) => {
                    last.to = cycle + 1
                }
                _ => {
                    track.push(Activity { pe, thread, from: cycle, to: cycle + 1, doing, line });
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
