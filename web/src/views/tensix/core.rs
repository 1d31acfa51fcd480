//! The core in focus, in words: its CPUs, its buffers and its streams.

use fabricscope_model::tensix::{BlockMove, CoreView, Cpu, HalfView, StreamView};
use fabricscope_model::{Cycle, Pe, Stretch, Thread, with_commas};
use fabricscope_scene::tensix::{buffer_name, cpus_at, describe, fill_at, mover_ink};
use leptos::prelude::*;

use crate::state::App;
use crate::state::explain::ExplainCommand;
use crate::state::tensix::reel::Reel;
use crate::views::widgets::{Button, group, line_link, note, span, swatch, table};

pub fn core(app: App, reel: Reel) -> AnyView {
    let of_core = move |read: &mut dyn FnMut(&CoreView, &[StreamView], Cycle)| {
        if let Some(frame) = reel.frame.get() {
            let (view, cycle) = (&frame.view, Cycle(frame.time as u32));
            let core = view.cores.iter().find(|core| core.place == view.covers.focus);
            core.inspect(|core| read(core, &view.streams, cycle));
        }
    };
    // Apart from the rest, so that a link is not rebuilt under the pointer in every cycle.
    let cpus = Memo::new(move |_| {
        let mut all = Vec::new();
        of_core(&mut |core, _, cycle| {
            all.extend(
                cpus_at(core, cycle).map(|(cpu, stretch)| (core.place, cpu, stretch.copied())),
            );
        });
        all
    });
    let threads = move || match &cpus.read()[..] {
        [] => note("Click a core that gets a command, to see its CPUs and buffers."),
        all => group(
            "threads",
            vec![headed(["CPU", "Doing", "Line"], all.iter().map(|it| cpu(app, it)))],
        ),
    };
    let holdings = move || {
        let mut tables = Vec::new();
        of_core(&mut |core, streams, cycle| {
            let rows = core.buffers.iter().map(|it| buffer(app, it, cycle));
            tables.push(headed(["Buffer", "Pushed", "Reserved", "Free"], rows));
            let under_way = streams.iter().filter(|it| (it.from..=it.to).contains(&cycle));
            let headings = ["Stream", "Pattern", "Blocks of A", "Blocks of B"];
            tables.push(headed(headings, under_way.map(|it| stream(it, cycle))));
        });
        tables
    };
    group("tensix-core", vec![threads.into_any(), holdings.into_any()])
}

/// Nothing, if there are no rows.
fn headed<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = Vec<AnyView>>,
) -> AnyView {
    let rows: Vec<_> = rows.collect();
    (!rows.is_empty()).then(|| table(headings.map(String::from).into(), rows)).into_any()
}

fn cpu(app: App, &(core, cpu, stretch): &(Pe, Cpu, Option<Stretch>)) -> Vec<AnyView> {
    let waits = stretch.is_some_and(|it| it.doing.is_stall());
    let ask = || Button::new(app, ExplainCommand::Why(core, Thread::Cpu(cpu)).into()).class("link");
    let doing = span(if waits { "blocked" } else { "" }, describe(stretch.as_ref()));
    let line =
        stretch.and_then(|it| it.line).zip(app.runner.run.get()).map(|(at, run)| run.line(at));
    vec![
        span("", cpu.name()),
        group("fill", [doing].into_iter().chain(waits.then(|| ask().text("Why?"))).collect()),
        line.map(|line| line_link(app, &line.file, line.number)).into_any(),
    ]
}

fn buffer(app: App, buffer: &HalfView, cycle: Cycle) -> Vec<AnyView> {
    let fill = fill_at(buffer, cycle);
    let name = match buffer.mover {
        Some(_) => format!("buffer {}, {}", buffer.index, buffer_name(buffer)),
        None => buffer_name(buffer),
    };
    let name = group("fill", vec![swatch(app, mover_ink(buffer.mover)), span("", name)]);
    let free = buffer.pages.saturating_sub(fill.pushed + fill.reserved);
    let counts = [fill.pushed, fill.reserved, free].map(|it| span("", with_commas(it.into())));
    [name].into_iter().chain(counts).collect()
}

fn stream(stream: &StreamView, cycle: Cycle) -> Vec<AnyView> {
    let progress = |mover| {
        let own = || stream.blocks.iter().filter(|it: &&BlockMove| it.mover == mover);
        let [done, all] = [own().filter(|it| it.done <= cycle).count(), own().count()];
        span("", format!("{} of {}", with_commas(done as u64), with_commas(all as u64)))
    };
    let name = if stream.is_write { "write" } else { "read" };
    vec![
        span("", name),
        span("mono", &stream.pattern),
        progress(Cpu::MoverA),
        progress(Cpu::MoverB),
    ]
}
