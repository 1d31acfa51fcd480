//! What presenter mode adds to the page. The style sheet takes the rest away.

use std::ops::RangeInclusive;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::exercise::differences;
use super::language::{Language, colored};
use super::size::watch_size;
use super::widgets::{Button, Icon, group, span};
use crate::command::Command;
use crate::state::App;
use crate::state::present::{Click, PresentCommand};

/// More could not be read from the back of a room. The source has them all.
const MOST_LINES: usize = 10;
/// In percent of the usual size. The text takes the first at which it fits.
const SIZES: [u32; 10] = [112, 106, 100, 95, 90, 85, 80, 75, 70, 65];

pub fn bar(app: App) -> AnyView {
    let button = |command: PresentCommand| Button::new(app, command.into());
    let click = Memo::new(move |_| app.next_click());
    let label = move || match click.get() {
        Click::Finish => "Skip",
        Click::Reveal => "Reveal",
        Click::Play => "Run",
        Click::Next => "Next",
    };
    let has_more =
        move || click.get() != Click::Next || app.step.get() + 1 < app.lesson().steps.len();
    let mut buttons = vec![
        button(PresentCommand::ToggleCode)
            .pressed(move || app.presenter.shows_code.get())
            .text("Code"),
        button(PresentCommand::Leave).icon(Icon::CROSS),
    ];
    if !untrack(|| app.lesson().is_blank()) {
        let back = Button::new(app, Command::PreviousStep).enabled(move || app.step.get() > 0);
        let on = button(PresentCommand::Advance).class("button advance").enabled(has_more);
        buttons.splice(0..0, [back.text("Back"), on.with(label.into_any())]);
    }
    group("buttons presenter-bar", buttons)
}

/// The code that the step speaks of, or once it is revealed what its solution changes.
pub fn excerpt(app: App) -> AnyView {
    let content = move || match app.challenge().filter(|_| app.quiz.shows_solution.get()) {
        Some(challenge) => differences(app, &challenge, 0),
        None => {
            let around = |line: u32| line.saturating_sub(2).max(1)..=line.saturating_add(2);
            let linked = || app.focus.line.get().map(|it| (it.file, around(it.number)));
            let mut ranges = app.taught.get();
            if ranges.is_empty() {
                ranges.extend(linked());
            }
            group(
                "",
                ranges.into_iter().filter_map(|(file, lines)| quote(app, file, lines)).collect(),
            )
        }
    };
    let node = NodeRef::<Div>::new();
    node.on_load(move |node| _ = keep_fitted(app, &node));
    view! { <div class="excerpt" node_ref=node>{content}</div> }.into_any()
}

fn quote(app: App, file: String, range: RangeInclusive<u32>) -> Option<AnyView> {
    let program = app.program();
    let all = Language::of(&file).lines(program.text(&file)?);
    let count = range.clone().count();
    let mut lines: Vec<_> =
        all.into_iter().skip(*range.start() as usize - 1).take(count.min(MOST_LINES)).collect();
    let indent = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let common = lines.iter().filter_map(|line| Some(indent(line.first()?.1))).min()?;
    lines.iter_mut().filter_map(|line| line.first_mut()).for_each(|it| it.1 = &it.1[common..]);
    let mut rows: Vec<_> = lines.iter().map(|line| colored(line)).collect();
    rows.extend((count > MOST_LINES).then(|| span("note", "…")));
    Some(group("snippet mono", vec![span("file-name", file.clone()), group("rows-of-code", rows)]))
}

/// A clicker cannot scroll, so the step's text shrinks until all of it is on the screen.
fn keep_fitted(app: App, inside: &HtmlElement) -> Option<()> {
    let step = inside.parent_element()?;
    let column: HtmlElement = step.parent_element()?.unchecked_into();
    let size = RwSignal::default();
    watch_size(step, size);
    Effect::new(move || {
        size.track();
        app.step.track();
        app.focus.screen.track();
        let column = column.clone();
        request_animation_frame(move || {
            SIZES.into_iter().any(|percent| {
                _ = HtmlElement::style(&column).set_property("--fit", &percent.to_string());
                column.scroll_height() <= column.client_height()
            });
        });
    });
    Some(())
}
