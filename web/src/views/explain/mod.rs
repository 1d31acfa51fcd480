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
    let item = |(wait, number): (&Wait, usize)| {
        let place = Place::from(wait);
        let line = visit(app, place.clone())
            .class("link mono")
            .text(format!("{}:{}", wait.file, wait.line));
        let links = group("links", vec![pe_link(app, Place { line: None, ..place }), line]);
        entry(span("badge", number.to_string()), vec![sentence(&wait.reason), links])
    };
    let mut items: Vec<_> = waits.iter().zip(1..).take(LISTED).map(item).collect();
    if let Some(more) = waits.len().checked_sub(LISTED).filter(|&more| more > 0) {
        items.push(entry(span("", "…"), vec![span("note", format!("and {more} more"))]));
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
