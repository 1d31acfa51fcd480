//! The selected PE's rule for each color.

use fabricscope_model::{Pe, Port};
use fabricscope_sandbox::{Edit, MOST_POSITIONS, Rule, RuleEdit};
use leptos::prelude::*;

use super::{color_name, part_of, rows};
use crate::state::App;
use crate::views::widgets::{Button, Icon, group, named_choice, span};

/// In the order of [`Port::ALL`].
const SIDES: [&str; 5] = ["left", "right", "above", "below", "core"];
const ARROWS: [&str; 5] = ["←", "→", "↑", "↓", "core"];

pub fn router(app: App, pe: Pe, colors: Memo<Vec<char>>) -> AnyView {
    let rules =
        move || colors.get().into_iter().map(|color| rule(app, pe, color)).collect::<Vec<_>>();
    let heading = move || (!colors.read().is_empty()).then(|| span("eyebrow", "Its router"));
    group("section", vec![heading.into_any(), rules.into_any()])
}

fn rule(app: App, pe: Pe, color: char) -> AnyView {
    let rule = part_of(app, move |it| it.rules.get(&(color, pe)).cloned().unwrap_or_default());
    let count = Memo::new(move |_| rule.read().positions.len());
    let button = move |edit, name: &str| {
        Button::new(app, Edit::Rule(color, pe, edit).into())
            .class("link")
            .named(format!("Color {color}: {name}"))
    };
    let add = button(RuleEdit::AddPosition, "add a position")
        .enabled(move || count.get() < MOST_POSITIONS)
        .with((move || if count.get() == 0 { "Add a rule" } else { "Add a position" }).into_any());
    let is_switch = Memo::new(move |_| count.get() > 1);
    let ring = move || {
        let ring = button(RuleEdit::ToggleRing, "ring, from the last position back to the first");
        is_switch
            .get()
            .then(|| ring.class("chip").pressed(move || rule.read().is_ring).text("Ring"))
    };
    let heading = group(
        "buttons rule",
        vec![group("meaning", vec![color_name(app, color)]), ring.into_any(), add],
    );
    group(
        "",
        vec![
            heading,
            rows(count, MOST_POSITIONS, move |index| position(app, (color, pe), index, rule)),
        ],
    )
}

fn position(app: App, (color, pe): (char, Pe), index: usize, rule: Memo<Rule>) -> AnyView {
    let position = move || rule.read().positions.get(index).copied();
    let button = |edit, name: &str| {
        Button::new(app, Edit::Rule(color, pe, edit).into())
            .named(format!("Color {color}, position {index}: {name}"))
    };
    let chosen = Signal::derive(move || position().map(|it| it.input as usize));
    let take =
        move |side: usize| Edit::Rule(color, pe, RuleEdit::Input(index, Port::ALL[side])).into();
    let outputs = Port::ALL.map(|port| {
        button(RuleEdit::ToggleOutput(index, port), &format!("to {}", SIDES[port as usize]))
            .class("button output")
            .pressed(move || position().is_some_and(|it| it.outputs.contains(port)))
            .text(ARROWS[port as usize])
    });
    let mut parts = vec![
        named_choice(app, "From", SIDES.map(String::from).into(), chosen, Box::new(take)),
        span("note", "to"),
    ];
    parts.extend(outputs);
    parts.push(button(RuleEdit::RemovePosition(index), "remove it").icon(Icon::CROSS));
    group("action position", parts)
}
