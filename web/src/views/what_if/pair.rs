//! Two grids on one playhead.

use fabricscope_model::{VerdictKind, with_commas};
use leptos::prelude::*;

use super::naming;
use crate::command::Command;
use crate::state::trial::TrialCommand;
use crate::state::{App, Attempt, Runner};
use crate::views::grid::grid;
use crate::views::tensix;
use crate::views::widgets::{Button, group, span};

pub fn pair(app: App) -> AnyView {
    let other = app.twin();
    let twin = other.runner;
    tensix::equip(other);
    app.trial.twin.set(Some(other));
    on_cleanup(move || _ = app.trial.twin.try_set(None));
    Effect::new(move || {
        // An edit may be to its program too.
        app.lesson();
        if let Some(settings) = app.trial.rival_settings(app.runner.settings.get()) {
            untrack(|| twin.choose(settings));
        }
    });
    Effect::new(move || twin.fetch(&other.grid_needs()));

    let close = Button::new(app, Command::Trial(TrialCommand::Compare(None)))
        .class("link")
        .named("Close the other run".into())
        .text("Close");
    let swap = Button::new(app, Command::Trial(TrialCommand::SwapRuns)).class("link").text("Swap");
    let side = |title, own: App, other: Runner| {
        group("side", vec![(move || caption(own, title, other)).into_any(), grid(own)])
    };
    let (first, second) = (side("This run", app, twin), side("The other run", other, app.runner));
    group("pair", vec![first, second, group("actions", vec![swap, close])])
}

fn caption(own: App, title: &str, other: Runner) -> AnyView {
    let difference =
        naming::difference(&own.lesson(), &own.runner.settings.get(), &other.settings.get());
    let title = difference.map_or_else(|| title.to_owned(), |words| format!("{title}: {words}"));
    let standing = match (own.runner.attempt.get(), own.runner.outcome.get()) {
        (Attempt::Rejected(outcome), _) => span("blocked", &outcome.verdict.message),
        (Attempt::Crashed, _) => span("blocked", "its engine stopped"),
        (Attempt::Built, Some(outcome)) => {
            let (kind, cycle) = (outcome.verdict.kind, with_commas(outcome.verdict.cycle.0.into()));
            let class = if kind == VerdictKind::Finished { "note" } else { "blocked" };
            span(class, format!("{} at cycle {cycle}", kind.name()))
        }
        _ => span("note", "running…"),
    };
    group("caption", vec![span("title", title), standing])
}
