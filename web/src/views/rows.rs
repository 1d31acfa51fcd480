//! Every row of `test.rc`, run with the program that is on the screen.

use fabricscope_lesson::{Row, Spread, with_commas};
use fabricscope_model::{Outcome, VerdictKind};
use leptos::prelude::*;

use super::widgets::{Button, group, note, span, table};
use crate::command::Command;
use crate::state::App;

pub fn rows(app: App) -> AnyView {
    Effect::new(move || app.runner.test_rows());
    (move || {
        let (lesson, tested) = (app.lesson(), app.runner.tested.outcomes.read());
        let rows = lesson.rows_of(app.variant());
        let each =
            rows.iter().enumerate().map(|(index, it)| row(app, index, it, tested.get(index)));
        let headings = ["Row", "Result", "Cycles"].map(String::from).into();
        let passed = tested.iter().filter(|outcome| outcome.passes()).count();
        let summary = match rows.len() {
            0 => return note("There are no rows. They are the lines of a file `test.rc`."),
            all if tested.len() < all => format!("Running row {} of {all}…", tested.len() + 1),
            all => format!("{passed} of {all} rows pass."),
        };
        group("rows", vec![note(summary), table(headings, each.collect())])
    })
    .into_any()
}

fn row(app: App, index: usize, row: &Row, outcome: Option<&Outcome>) -> Vec<AnyView> {
    let lesson = app.lesson();
    let values = lesson
        .parameters
        .iter()
        .filter_map(|it| Some(format!("{}={}", it.name, row.get(&it.name)?)));
    let name = Button::new(app, Command::ChooseRow(index))
        .class("link")
        .named(format!("Show row {}", row.name));
    let heading = two_lines(name.text(&row.name), values.collect::<Vec<_>>().join(" "));
    let Some(outcome) = outcome else { return vec![heading, span("absent", "…"), span("", "")] };

    let sign =
        if outcome.passes() { span("sign passed", "pass") } else { span("sign failed", "fail") };
    let cycles = match outcome.verdict.kind {
        VerdictKind::Rejected => span("absent", "–"),
        _ => span("", with_commas(outcome.verdict.cycle.0.into())),
    };
    let intervals = outcome
        .intervals
        .iter()
        .filter_map(|it| Some(format!("{}\u{a0}{}", it.name, Spread::of(it)?)));
    vec![
        heading,
        two_lines(sign, outcome.verdict.kind.name().to_owned()),
        two_lines(cycles, intervals.collect::<Vec<_>>().join(", ")),
    ]
}

fn two_lines(first: AnyView, second: String) -> AnyView {
    group("", vec![first, note(second)])
}
