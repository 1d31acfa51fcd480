//! The menu of what can be saved.

mod download;
mod saver;

use fabricscope_lesson::Drawer;
use fabricscope_model::{counted, with_commas};
use leptos::prelude::*;

use self::saver::{Saver, shown_cycle, traced};
use super::widgets::{Button, choice, group, note, span};
use crate::command::Command;
use crate::state::App;
use crate::state::export::{ExportCommand, Picture};

pub fn menu(app: App) -> AnyView {
    let saver = Saver::new(app);
    let picture = move |title, picture| {
        let cycle = move || with_commas(shown_cycle(app, picture).0.into());
        let in_view = move || note(format!("As you see it, at cycle {}", cycle()));
        let formats = [("SVG", ExportCommand::Svg(picture)), ("PNG", ExportCommand::Png(picture))];
        entry(app, title, in_view.into_any(), &formats)
    };
    let other = move || app.trial.twin.get().map(|_| picture("The other run", Picture::OtherGrid));
    let timeline = move || {
        app.dock.shows(Drawer::Timeline).then(|| picture("The timeline", Picture::Timeline))
    };
    let has_sweep = Memo::new(move |_| app.trial.study.read().is_some());
    let sweep = move || {
        let about = note("A row for each run");
        has_sweep.get().then(|| entry(app, "The sweep", about, &[("CSV", ExportCommand::Sweep)]))
    };
    let trace = (move || trace_extent(app)).into_any();
    let formats = [(".npy", ExportCommand::Npy), ("CSV", ExportCommand::Csv)];
    let values = move || {
        entry(app, "Values in this cycle", (move || symbols(app, saver)).into_any(), &formats)
    };
    let parts = vec![
        picture("The grid", Picture::Grid),
        other.into_any(),
        timeline.into_any(),
        entry(app, "A trace for Perfetto", trace, &[("JSON", ExportCommand::Trace)]),
        (move || (!app.is_tensix.get()).then(values)).into_any(),
        sweep.into_any(),
        view! { <div class="outcome" aria-live="polite">{move || news(saver)}</div> }.into_any(),
    ];
    group("exports", parts)
}

fn entry(app: App, title: &str, about: AnyView, formats: &[(&str, ExportCommand)]) -> AnyView {
    let button = |&(text, command): &(&str, ExportCommand)| {
        Button::new(app, Command::Export(command))
            .named(command.label().to_owned())
            .enabled(move || app.runner.begun().is_some())
            .text(text)
    };
    let buttons = group("buttons", formats.iter().map(button).collect());
    group("export", vec![group("", vec![span("title", title), about]), buttons])
}

fn trace_extent(app: App) -> AnyView {
    let (area, cycles) = traced(app);
    let [first, last] = [cycles.start, cycles.end - 1].map(|cycle| with_commas(cycle.0.into()));
    let what = match app.is_tensix.get() {
        true => app.name_of(area.middle()),
        false => counted(area.count(), "PE") + " in view",
    };
    note(format!("{what}, cycles {first} to {last}"))
}

fn symbols(app: App, saver: Saver) -> AnyView {
    let run = app.runner.run.get();
    let names: Vec<_> =
        run.iter().flat_map(|run| &run.layout.plan.symbols).map(|it| it.name.clone()).collect();
    if names.is_empty() {
        return note("This run has no symbols");
    }
    let chosen = Signal::derive(move || Some(saver.symbol_index()));
    choice(app, names, chosen, |index| Command::Export(ExportCommand::ChooseSymbol(index)))
}

fn news(saver: Saver) -> Option<AnyView> {
    Some(match saver.news.get()? {
        Ok(news) => span("note", news),
        Err(refusal) => span("blocked", refusal),
    })
}
