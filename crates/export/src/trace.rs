//! A timeline in the Trace Event Format, which Perfetto opens.
//!
//! A PE is a process, its threads are threads, and its buffers are counters. The format has no
//! cycles, so a microsecond stands for one.

use std::io::{self, Write};
use std::ops::Range;

use fabricscope_model::{
    Area, Buffer, Cycle, Doing, PeTracks, Plan, QueueInfo, Stretch, Thread, Tile, Timeline,
    TimelineRequest, Verdict, with_commas,
};
use serde::Serialize;

/// The version of the tracks' names and arguments.
const TRACE_FORMAT: u32 = 1;
/// A viewer shows each as a group of tracks.
const MAX_PES: usize = 4096;

/// Asks for every cycle of some PEs, unless those are more than `limit` in all.
pub fn trace_request(
    area: Area,
    cycles: Range<Cycle>,
    limit: u64,
) -> Result<TimelineRequest, String> {
    let length = cycles.end.0.saturating_sub(cycles.start.0);
    if area.count() > MAX_PES || area.count() as u64 * u64::from(length) > limit {
        let [pes, length, most_pes, limit] =
            [area.count() as u64, length.into(), MAX_PES as u64, limit].map(with_commas);
        return Err(format!(
            "{pes} PEs over {length} cycles are too many for a trace, \
             which holds up to {most_pes} PEs and {limit} PEs × cycles"
        ));
    }
    let (from, to) = (cycles.start, cycles.end);
    Ok(TimelineRequest { from, to, pes: area.pes().collect(), buckets: length })
}

pub fn write_trace(
    out: &mut dyn Write,
    plan: &Plan,
    timeline: &Timeline,
    verdict: Option<&Verdict>,
) -> io::Result<()> {
    write!(
        out,
        r#"{{"otherData":{{"format":{TRACE_FORMAT},"microsecond":"cycle"}},"traceEvents":["#
    )?;
    let mut trace = Trace { out, plan, separator: "\n" };
    for (pid, tracks) in (1..).zip(&timeline.pes) {
        trace.process(pid, tracks)?;
    }
    if let Some(verdict) = verdict.filter(|it| (timeline.from..=timeline.to).contains(&it.cycle)) {
        let args = Args::Verdict { message: &verdict.message };
        let common = Event::new(verdict.kind.name(), "i", 1, args);
        trace.event(Event { ts: verdict.cycle, s: Some("g"), ..common })?;
    }
    writeln!(out, "\n]}}")
}

struct Trace<'a> {
    out: &'a mut dyn Write,
    plan: &'a Plan,
    separator: &'static str,
}

/// The fields have the format's names.
#[derive(Serialize)]
struct Event<'a> {
    name: &'a str,
    ph: &'static str,
    pid: u32,
    tid: u32,
    ts: Cycle,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    s: Option<&'static str>,
    args: Args<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Args<'a> {
    Name { name: &'a str },
    Source { file: &'a str, line: u32 },
    Fill { slots: u16 },
    Verdict { message: &'a str },
    None {},
}

impl<'a> Event<'a> {
    fn new(name: &'a str, ph: &'static str, pid: u32, args: Args<'a>) -> Self {
        Self { name, ph, pid, tid: tid(pid, Thread::Main), ts: Cycle(0), dur: None, s: None, args }
    }
}

impl Trace<'_> {
    fn process(&mut self, pid: u32, tracks: &PeTracks) -> io::Result<()> {
        let plan = self.plan;
        let Some(tile) = plan.tile(tracks.pe) else { return Ok(()) };
        let kernel = tile.kernel.map_or("router", |it| &plan.kernels[usize::from(it)].name);
        let name = format!("{} {kernel}", plan.name_of(tracks.pe));
        self.event(Event::new("process_name", "M", pid, Args::Name { name: &name }))?;
        for (thread, stretches) in &tracks.threads {
            let (tid, name) = (tid(pid, *thread), thread.to_string());
            self.event(Event {
                tid,
                ..Event::new("thread_name", "M", pid, Args::Name { name: &name })
            })?;
            // A viewer draws every slice as a bar, which would make an idle PE look busy.
            let is_shown = |it: &&Stretch| !matches!(it.doing, Doing::Idle | Doing::Ended);
            for &Stretch { from, to, doing, line } in stretches.iter().filter(is_shown) {
                let args = line.map_or(Args::None {}, |it| Args::Source {
                    file: &plan.files[it.file as usize],
                    line: it.line,
                });
                let name = doing.describe(tile);
                self.event(Event {
                    tid,
                    ts: from,
                    dur: Some(to.0 - from.0),
                    ..Event::new(&name, "X", pid, args)
                })?;
            }
        }
        let queues =
            tracks.buffers.iter().map(|(it, levels)| (buffer_name(*it, tile, plan), levels));
        let rings =
            tracks.circular.iter().map(|(it, levels)| (format!("buffer {}", it.index), levels));
        for (name, levels) in queues.chain(rings) {
            for level in levels {
                let args = Args::Fill { slots: level.used };
                self.event(Event { ts: level.from, ..Event::new(&name, "C", pid, args) })?;
            }
        }
        Ok(())
    }

    fn event(&mut self, event: Event) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut self.out, &event)?)
    }
}

/// Viewers expect no two processes to share a thread's id, and take a process's own for its main one.
fn tid(pid: u32, thread: Thread) -> u32 {
    match thread {
        Thread::Main => pid,
        Thread::Micro(number) => pid + (u32::from(number) + 1) * 10_000,
        Thread::Cpu(cpu) => pid + (cpu as u32 + 1) * 10_000,
    }
}

fn buffer_name(buffer: Buffer, tile: &Tile, plan: &Plan) -> String {
    let socket = |queues: &[QueueInfo], id: u8| {
        queues.iter().find(|it| it.id == id).map_or_else(|| id.to_string(), |it| it.socket.clone())
    };
    match buffer {
        Buffer::Output(id) => format!("output queue {}", socket(&tile.outputs, id)),
        Buffer::Input(id) => format!("input queue {}", socket(&tile.inputs, id)),
        Buffer::Lane { color, .. } => format!("router {}", plan.color_name(color)),
    }
}
