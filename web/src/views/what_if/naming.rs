//! Words that tell runs apart.

use fabricscope_lesson::{Lesson, Settings};
use fabricscope_model::{Knob, Measure, Outcome, VerdictKind, WhatIf};
use leptos::prelude::*;

use crate::views::widgets::span;

/// A run's program, and then its variables and knobs, each with the name that a sweep has for it.
pub fn traits(lesson: &Lesson, settings: &Settings) -> Vec<(String, String)> {
    let mut traits = vec![(String::new(), lesson.program_title(settings.variant).to_owned())];
    for name in lesson.parameters.iter().map(|it| &it.name) {
        traits
            .extend(lesson.value(settings, name).map(|it| (name.clone(), format!("{name}={it}"))));
    }
    traits.extend(knobs(settings.what_if));
    traits
}

/// The same for just the knobs that are turned.
pub fn knobs(what_if: WhatIf) -> impl Iterator<Item = (String, String)> {
    Knob::ALL.into_iter().filter_map(move |knob| {
        Some((knob.name().to_owned(), format!("{}={}", knob.name(), what_if.get(knob)?)))
    })
}

/// What sets one run apart from another, if anything does.
pub fn difference(lesson: &Lesson, own: &Settings, other: &Settings) -> Option<String> {
    let others = traits(lesson, other);
    let differing = traits(lesson, own).into_iter().filter(|it| !others.contains(it));
    let mut words: Vec<_> = differing.map(|(_, words)| words).collect();
    if own.what_if != other.what_if && own.what_if == WhatIf::default() {
        words.push("real hardware".into());
    }
    if words.is_empty() && lesson.row(own) != lesson.row(other) {
        words.extend(lesson.row(own).map(|row| format!("row {}", row.name)));
    }
    (!words.is_empty()).then(|| words.join(", "))
}

pub fn measure(measure: &Measure) -> String {
    match measure {
        Measure::End => "Last cycle",
        Measure::LastWrite => "Last write",
        Measure::Hops => "Hops",
        Measure::Interval(name) => name,
    }
    .to_owned()
}

pub fn verdict(outcome: &Outcome) -> AnyView {
    match outcome.verdict.kind {
        VerdictKind::Finished if !outcome.passes() => span("blocked", "a check fails"),
        VerdictKind::Finished => span("", "finished"),
        kind => span("blocked", kind.name()),
    }
}

pub fn figure(text: Option<String>) -> AnyView {
    text.map_or_else(|| span("absent", "–"), |text| span("", text))
}
