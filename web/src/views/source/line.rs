//! One line of source, with all that stands beside it.

use leptos::prelude::*;
use web_sys::MouseEvent;

use super::costs::{self, Costs};
use super::gutter;
use crate::address::Address;
use crate::command::{Command, Line};
use crate::state::App;
use crate::views::marks::{Kind, Mark, thread_tag};
use crate::views::widgets::{group, span};

/// What the open file's lines may have beside them.
#[derive(Clone, Copy)]
pub struct Margins {
    pub marks: Memo<Vec<Mark>>,
    pub costs: Memo<Option<Costs>>,
    /// The lines that were compiled to instructions.
    pub statements: Memo<Vec<u32>>,
}

pub fn line(app: App, line: Line, pieces: Vec<AnyView>, margins: Margins) -> AnyView {
    let number = line.number;
    let kinds = Memo::new(move |_| {
        let marks = margins.marks.read();
        marks.iter().filter(|it| it.line == number).map(|it| it.kind.clone()).collect::<Vec<_>>()
    });
    let class =
        move || ["line"].into_iter().chain(kinds.read().iter().map(class)).collect::<String>();
    let tags = move || {
        let cost = margins.costs.read().as_ref().and_then(|all| costs::bar(all, number));
        group("tags", kinds.get().into_iter().filter_map(tag).chain(cost).collect())
    };
    let line = StoredValue::new(line);
    let stop = move || {
        margins.statements.read().contains(&number).then(|| gutter::stop(app, line.get_value()))
    };
    let href = move || {
        Address { step: app.step.get(), line: Some(line.get_value()) }.fragment(&app.lesson().id)
    };
    let follow = move |event: MouseEvent| {
        let is_plain = !(event.ctrl_key() || event.meta_key() || event.shift_key());
        if is_plain && !event.default_prevented() {
            event.prevent_default();
            app.run(Command::ShowLine(line.get_value()));
        }
    };
    view! {
        <div class=class on:click=follow>
            {stop}
            <a href=href tabindex="-1">{number.to_string()}</a>
            {group("pieces", pieces)}
            {tags}
        </div>
    }
    .into_any()
}

fn class(kind: &Kind) -> &'static str {
    match kind {
        Kind::Taught => " taught",
        Kind::Linked => " linked",
        Kind::Running { .. } | Kind::Rule(_) => " running",
        Kind::Wait(_) => " waiting",
        Kind::Stuck(_) => "",
    }
}

fn tag(kind: Kind) -> Option<AnyView> {
    match kind {
        Kind::Wait(number) => Some(span("badge", number.to_string())),
        Kind::Stuck(words) => Some(span("stuck", words)),
        Kind::Running { thread, blocked } => Some(thread_tag(thread, blocked)),
        Kind::Rule(color) => Some(span("tag", color)),
        Kind::Taught | Kind::Linked => None,
    }
}
