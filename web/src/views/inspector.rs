//! The panels below the source.

use fabricscope_lesson::Panel;
use fabricscope_model::{Check, Pe, Wait};
use fabricscope_source::{LocatedDiagnostic, Severity};
use leptos::prelude::*;

use super::budget::budget;
use super::listing::listing;
use super::memory::memory;
use super::pe::pe;
use super::rows::rows;
use super::widgets::{Button, group, line_link, note, sentence, span};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::{App, Attempt};

pub fn inspector(app: App) -> AnyView {
    let tab = |panel, label: AnyView| {
        Button::new(app, Command::ShowPanel(panel))
            .class("tab")
            .pressed(move || app.focus.panel.get() == panel)
            .with(label)
    };
    let pe_label = move || app.selection().map_or_else(|| "PE".to_owned(), |pe| pe.to_string());
    let tabs = vec![
        tab(Panel::Pe, pe_label.into_any()),
        tab(Panel::Why, span("", "Why")),
        tab(Panel::Memory, span("", "Memory")),
        tab(Panel::Listing, span("", "Listing")),
        tab(Panel::Budget, span("", "Budget")),
        tab(Panel::Checks, span("", "Checks")),
        tab(Panel::Rows, span("", "Rows")),
        tab(Panel::WhatIf, span("", "What if")),
    ];
    let panel = move || match app.focus.panel.get() {
        Panel::Pe => pe(app),
        Panel::Why | Panel::Wavelet => lazy!(panels, why, app),
        Panel::WhatIf => lazy!(trial, super::what_if::what_if, app),
        Panel::Memory => memory(app),
        Panel::Listing => lazy!(panels, listing, app),
        Panel::Rows => lazy!(panels, rows, app),
        Panel::Budget => lazy!(panels, budget, app),
        Panel::Checks => lazy!(panels, checks, app),
    };
    view! {
        <section class="inspector" aria-label="Inspector">
            {group("tabs", tabs)} <div class="panel" tabindex="0">{panel}</div>
        </section>
    }
    .into_any()
}

fn why(app: App) -> AnyView {
    let Some(outcome) = app.runner.outcome.get() else {
        return note("The run has no verdict yet.");
    };
    if outcome.verdict.waits.is_empty() {
        return group("", vec![sentence(&outcome.verdict.message), note("No thread is stuck.")]);
    }
    let item = |(wait, number): (&Wait, usize)| {
        let pe = Pe::new(wait.x, wait.y);
        let links = vec![
            Button::new(app, Command::Select(Some(pe))).class("link").text(pe.to_string()),
            line_link(app, &wait.file, wait.line),
        ];
        entry(
            span("badge", number.to_string()),
            vec![sentence(&wait.reason), group("links", links)],
        )
    };
    entries("waits", outcome.verdict.waits.iter().zip(1..).map(item).collect())
}

fn checks(app: App) -> AnyView {
    let outcome = match app.runner.attempt.get() {
        Attempt::Rejected(outcome) => Some(outcome),
        _ => app.runner.outcome.get(),
    };
    let Some(outcome) = outcome else { return note("The checks run once the run has a verdict.") };
    let check = |Check { passed, message }: &Check| {
        let sign = if *passed { span("sign passed", "pass") } else { span("sign failed", "fail") };
        entry(sign, vec![sentence(message)])
    };
    let printed = |line: &String| entry(span("sign", "print"), vec![span("mono", line)]);
    let checks = |passed| outcome.checks.iter().filter(move |it| it.passed == passed).map(check);
    let diagnostics = |severity| {
        outcome
            .diagnostics
            .iter()
            .filter(move |it| it.severity == severity)
            .map(|it| diagnostic(app, it))
    };
    // What needs attention comes first.
    let mut items: Vec<_> = diagnostics(Severity::Error).chain(checks(false)).collect();
    items.extend(diagnostics(Severity::Warning).chain(outcome.printed.iter().map(printed)));
    items.extend(checks(true).chain(diagnostics(Severity::Note)));
    if items.is_empty() { note("This run has no checks.") } else { entries("checks", items) }
}

fn diagnostic(app: App, diagnostic: &LocatedDiagnostic) -> AnyView {
    let sign = match diagnostic.severity {
        Severity::Error => span("sign failed", "error"),
        Severity::Warning => span("sign warned", "warning"),
        Severity::Note => span("sign", "note"),
    };
    let mut links = vec![span("mono", &diagnostic.code)];
    let place = diagnostic.file.as_ref().zip(diagnostic.line);
    links.extend(place.map(|(file, line)| line_link(app, file, line)));
    let mut body = vec![sentence(&diagnostic.message), group("links", links)];
    body.extend(diagnostic.hint.as_deref().map(|hint| group("note", vec![sentence(hint)])));
    entry(sign, body)
}

fn entries(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <ol class=format!("entries {class}")>{items}</ol> }.into_any()
}

fn entry(sign: AnyView, body: Vec<AnyView>) -> AnyView {
    view! { <li>{sign} {group("", body)}</li> }.into_any()
}
