//! A run's checks, warnings and printed lines.

use fabricscope_model::{Check, Cycle, Pe};
use fabricscope_source::{LocatedDiagnostic, Severity};
use leptos::prelude::*;

use super::explain::{in_cycle, pe_link, visit};
use super::widgets::{entries, entry, group, line_link, note, sentence, span};
use crate::command::Line;
use crate::state::App;
use crate::state::explain::Place;

pub fn checks(app: App) -> AnyView {
    let outcome = app.runner.conclusion();
    let Some(outcome) = outcome else {
        let run = app.runner.run.get();
        let lints = run.iter().flat_map(|run| &run.lints).map(|it| diagnostic(app, it));
        let waiting = note("The checks run once the run has a verdict.");
        return group("explanation", vec![waiting, entries("checks", lints.collect())]);
    };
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

pub fn diagnostic(app: App, diagnostic: &LocatedDiagnostic) -> AnyView {
    let sign = match diagnostic.severity {
        Severity::Error => span("sign failed", "error"),
        Severity::Warning => span("sign warned", "warning"),
        Severity::Note => span("sign", "note"),
    };
    let mut links = vec![span("mono", &diagnostic.code)];
    let place = diagnostic.file.as_ref().zip(diagnostic.line);
    links.extend(place.map(|(file, line)| line_link(app, file, line)));
    let first = diagnostic.spots.first().map(|spot| Pe::new(spot.x, spot.y));
    links.extend(first.map(|pe| pe_link(app, Place { pe, line: None, cycle: None })));
    links.extend(first.zip(diagnostic.cycle).map(|(pe, cycle)| {
        let line = place.map(|(file, number)| Line { file: file.clone(), number });
        let moment = Place { pe, line, cycle: Some(Cycle(cycle) + 1) };
        visit(app, moment).text(in_cycle(Cycle(cycle)))
    }));
    let mut body = vec![sentence(&diagnostic.message), group("links", links)];
    body.extend(diagnostic.related.iter().map(|related| {
        group(
            "related",
            vec![line_link(app, &related.file, related.line), sentence(&related.message)],
        )
    }));
    body.extend(diagnostic.hint.as_deref().map(|hint| group("note", vec![sentence(hint)])));
    entry(sign, body)
}
