//! The panels that say why something waits.

mod chain;
mod verdict;
mod wavelet;

use fabricscope_model::{Cycle, Wait, with_commas};
use leptos::prelude::*;

pub use self::wavelet::wavelet;
use super::widgets::{Button, entries, entry, group, sentence, span};
use crate::state::App;
use crate::state::explain::{ExplainCommand, Place};

pub fn why(app: App) -> AnyView {
    let is_asked = Memo::new(move |_| app.explain.thread.get().and(app.selection()).is_some());
    (move || if is_asked.get() { chain::of_thread(app) } else { verdict::verdict(app) }).into_any()
}

/// Numbered as the arrows on the grid are.
fn waits(app: App, waits: &[Wait]) -> AnyView {
    /// A circle may run round a whole wafer, and then says the same again and again.
    const LISTED: usize = 100;
    /// Of more waits in a row at one line, only the first two and the last are listed.
    const ALIKE: usize = 12;
    let item = |(wait, number): (&Wait, usize)| {
        let place = Place::from(wait);
        let line = visit(app, place.clone())
            .class("link mono")
            .text(format!("{}:{}", wait.file, wait.line));
        let links = group("links", vec![pe_link(app, Place { line: None, ..place }), line]);
        entry(span("badge", number.to_string()), vec![sentence(&wait.reason), links])
    };
    let gap = |words: String| entry(span("", "…"), vec![span("note", words)]);
    let (mut items, mut told) = (Vec::new(), 0);
    for run in waits.chunk_by(|one, next| (&one.file, one.line) == (&next.file, next.line)) {
        if items.len() >= LISTED {
            items.push(gap(format!("and {} more", waits.len() - told)));
            break;
        }
        let numbered = run.iter().zip(told + 1..);
        told += run.len();
        if run.len() <= ALIKE {
            items.extend(numbered.map(item));
        } else {
            items.extend(numbered.take(2).map(item));
            items.push(gap(format!("{} more at the same line", run.len() - 3)));
            items.push(item((&waits[told - 1], told)));
        }
    }
    entries("waits", items)
}

pub fn visit(app: App, place: Place) -> Button {
    Button::new(app, ExplainCommand::Visit(place).into()).class("link")
}

pub fn pe_link(app: App, place: Place) -> AnyView {
    let name = app.name_of(place.pe);
    visit(app, place).text(name)
}

pub fn in_cycle(cycle: Cycle) -> String {
    format!("cycle {}", with_commas(cycle.0.into()))
}

fn heading(text: impl Into<String>, action: Option<AnyView>) -> AnyView {
    group("heading", [span("eyebrow", text)].into_iter().chain(action).collect())
}
