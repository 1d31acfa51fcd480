//! The choice of a second run, and the figures of both.

use fabricscope_model::{Measure, with_commas};
use leptos::prelude::*;

use super::naming;
use crate::command::Command;
use crate::state::trial::{Rival, TrialCommand};
use crate::state::{App, Runner};
use crate::views::widgets::{choice, group, note, span, table};

pub fn comparison(app: App) -> AnyView {
    let lesson = app.lesson();
    let programs = if lesson.variants.is_empty() { 0 } else { 1 + lesson.variants.len() };
    let name = |index| match rival(index) {
        None => "Nothing".to_owned(),
        Some(Rival::Pinned) => "This run, pinned".to_owned(),
        Some(Rival::RealHardware) => "The real hardware".to_owned(),
        Some(Rival::Program(variant)) => naming::program(&lesson, variant),
    };
    let count = FIRST_PROGRAM + programs;
    let chosen = Signal::derive(move || (0..count).find(|&it| rival(it) == app.trial.rival.get()));
    let choose = |index| Command::Trial(TrialCommand::Compare(rival(index)));
    let figures = move || app.trial.twin.get().map(|twin| figures(app, twin.runner));
    group("", vec![choice(app, (0..count).map(name).collect(), chosen, choose), figures.into_any()])
}

const FIRST_PROGRAM: usize = 3;

/// By its place in the menu.
fn rival(index: usize) -> Option<Rival> {
    match index {
        0 => None,
        1 => Some(Rival::Pinned),
        2 => Some(Rival::RealHardware),
        _ => Some(Rival::Program((index - FIRST_PROGRAM).checked_sub(1))),
    }
}

fn figures(app: App, twin: Runner) -> AnyView {
    if app.lesson().same_run(&app.runner.settings.get(), &twin.settings.get()) {
        return note("Both runs are the same. Change a parameter, the program or the hardware.");
    }
    let Some((own, other)) = app.runner.conclusion().zip(twin.conclusion()) else {
        return note("The figures come once both runs have ended.");
    };
    // A run that is stuck early is not the faster for it.
    let end_alike = own.verdict.kind == other.verdict.kind;
    let row = |measure: Measure| {
        let (own, other) = (measure.of(&own), measure.of(&other));
        let difference =
            own.zip(other).filter(|_| end_alike).map(|(own, other)| {
                match with_commas(own.abs_diff(other)) {
                    size if own > other => format!("+{size}"),
                    size if own < other => format!("−{size}"),
                    size => size,
                }
            });
        let cells = [
            Some(naming::measure(&measure)),
            own.map(with_commas),
            other.map(with_commas),
            difference,
        ];
        Vec::from(cells.map(naming::figure))
    };
    let mut rows = vec![vec![
        span("", "Verdict"),
        naming::verdict(&own),
        naming::verdict(&other),
        span("", ""),
    ]];
    rows.extend(Measure::all_of([&*own, &*other]).into_iter().map(row));
    table(["Figure", "This run", "The other", "Difference"].map(String::from).into(), rows)
}
