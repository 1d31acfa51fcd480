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
    let programs = Some(lesson.listed(untrack(|| app.variant()))).filter(|all| all.len() > 1);
    let mut rivals = vec![None, Some(Rival::Pinned)];
    rivals.extend((!app.is_tensix.get_untracked()).then_some(Some(Rival::RealHardware)));
    rivals.extend(programs.into_iter().flatten().map(|variant| Some(Rival::Program(variant))));
    let name = |rival: &Option<Rival>| match *rival {
        None => "Nothing",
        Some(Rival::Pinned) => "This run, pinned",
        Some(Rival::RealHardware) => "The real hardware",
        Some(Rival::Program(variant)) => lesson.program_title(variant),
    };
    let (names, known) = (rivals.iter().map(|it| name(it).to_owned()).collect(), rivals.clone());
    let chosen = Signal::derive(move || known.iter().position(|&it| it == app.trial.rival.get()));
    let choose = move |index: usize| Command::Trial(TrialCommand::Compare(rivals[index]));
    let figures = move || app.trial.twin.get().map(|twin| figures(app, twin.runner));
    group("", vec![choice(app, names, chosen, choose), figures.into_any()])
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
