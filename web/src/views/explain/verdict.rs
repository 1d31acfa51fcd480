//! Why a run is stuck: who waits for whom, what to change, and how it came about.

use fabricscope_model::{
    Answer, Breakpoint, Cycle, Event, Outcome, Question, Role, Search, Thread, Verdict, VerdictKind,
};
use fabricscope_source::Severity;
use leptos::prelude::*;

use super::{heading, in_cycle, visit, waits};
use crate::command::Command;
use crate::panes::Pane;
use crate::state::App;
use crate::state::explain::{ExplainCommand, Place};
use crate::views::checks::diagnostic;
use crate::views::widgets::{Button, entries, group, note, sentence, veiled};

pub fn verdict(app: App) -> AnyView {
    let Some(outcome) = app.runner.outcome.get() else {
        let why =
            if app.runner.is_veiled() { veiled() } else { note("The run has no verdict yet.") };
        return group("explanation", vec![why, invitation(app)]);
    };
    let verdict = outcome.telling_verdict();
    let when = when(app, verdict.cycle);
    if verdict.waits.is_empty() {
        return group("explanation", vec![when, sentence(&verdict.message), invitation(app)]);
    }
    // At the cap, only the message says who still runs.
    let message = (verdict.kind == VerdictKind::CycleCap).then(|| sentence(&verdict.message));
    let mut parts: Vec<_> = [when].into_iter().chain(message).collect();
    parts.push(waits(app, &verdict.waits));
    parts.extend(verdict.fix.as_deref().map(|text| fix(app, text)));
    parts.extend(verdict.circling.map(|wavelet| {
        Button::new(app, ExplainCommand::Follow(wavelet).into())
            .text("Follow the wavelet that keeps moving")
    }));
    parts.push(history(app, verdict));
    let others: Vec<_> = Role::ALL.into_iter().filter_map(|role| verdict.tell_of(role)).collect();
    if !others.is_empty() {
        parts.push(group("others", vec![sentence(&others.join(" "))]));
    }
    parts.extend(warnings(app, &outcome));
    group("explanation", parts)
}

/// It is folded away where finding it is the exercise.
fn fix(app: App, text: &str) -> AnyView {
    let fix = group("fix", vec![sentence(text)]);
    if untrack(|| app.current_step().exercise.is_none()) || !app.panes.has(Pane::Guide) {
        return fix;
    }
    view! { <details><summary>"A suggested fix"</summary> {fix}</details> }.into_any()
}

/// Says that what follows is not about the picture, while the playhead is before the verdict.
fn when(app: App, cycle: Cycle) -> AnyView {
    let is_earlier = Memo::new(move |_| app.cycle.get() < cycle);
    let go = move || Button::new(app, Command::Seek(cycle)).class("link").text("Go there");
    (move || {
        is_earlier.get().then(|| heading(format!("Later, in {}", in_cycle(cycle)), Some(go())))
    })
    .into_any()
}

fn invitation(app: App) -> AnyView {
    (move || match app.selection() {
        Some(pe) => Button::new(app, ExplainCommand::Why(pe, Thread::Main).into())
            .text(format!("Why does {} wait?", app.name_of(pe))),
        None if app.is_tensix.get() => note("Select a core, in any cycle, to ask why it waits."),
        None => note("Select a PE or click a wavelet, in any cycle, to ask why it waits."),
    })
    .into_any()
}

fn history(app: App, verdict: &Verdict) -> AnyView {
    let search = |event, pe, from, backwards| Search {
        breakpoints: vec![Breakpoint { event, pe }],
        from,
        within: u32::MAX,
        backwards,
    };
    let jam = search(Event::QueueFull { color: None }, None, Cycle(0), false);
    let halt = verdict.waits.first().map(|wait| {
        let event = Event::Wait { file: wait.file.clone(), line: wait.line };
        let search = search(event, Some(wait.pe()), verdict.cycle, true);
        milestone(app, format!("{} comes to a halt", app.name_of(wait.pe())), search)
    });
    let what = if app.is_tensix.get() { "The first buffer fills" } else { "The first queue fills" };
    let jam = (verdict.kind == VerdictKind::Deadlock).then(|| milestone(app, what.to_owned(), jam));
    let rows = jam.into_iter().chain(halt);
    group("history", [heading("How it came about", None)].into_iter().chain(rows).collect())
}

/// Shows nothing if the search finds nothing.
fn milestone(app: App, name: String, search: Search) -> AnyView {
    let asker = app.runner.ask(move || Some(Question::Search(search.clone())));
    (move || {
        let (answered, run) = (asker.latest.get()?, app.runner.run.get()?);
        let Answer::Search(Some(finding)) = &answered.answer else { return None };
        let line = finding.line.map(|line| run.line(line));
        let place = Place { pe: finding.pe, line, cycle: Some(finding.cycle + 1) };
        let link = visit(app, place).text(format!("{name} in {}", in_cycle(finding.cycle)));
        Some(group("milestone", vec![link, sentence(&finding.sentence)]))
    })
    .into_any()
}

/// A lint often names the very cause.
fn warnings(app: App, outcome: &Outcome) -> Option<AnyView> {
    let telling = outcome
        .diagnostics
        .iter()
        .filter(|it| it.severity == Severity::Warning && it.code != "stuck-group");
    let items: Vec<_> = telling.map(|it| diagnostic(app, it)).collect();
    (!items.is_empty())
        .then(|| group("", vec![heading("Warnings", None), entries("checks", items)]))
}
