//! A challenge's solution, as what it changes.

use fabricscope_lesson::Challenge;
use leptos::prelude::*;
use similar::{ChangeTag, TextDiff};

use crate::state::App;
use crate::state::quiz::QuizCommand;
use crate::views::language::{Language, colored};
use crate::views::widgets::{Button, Icon, group, note, span};

/// Lines that are shown on each side of a change.
const CONTEXT: usize = 2;
/// In bytes. The time that a comparison takes can grow with the square of this.
const LONGEST_COMPARED: usize = 100_000;

pub fn solution(app: App) -> AnyView {
    let button = move |command: QuizCommand| Button::new(app, command.into());
    let has_attempt =
        Memo::new(move |_| app.lesson().draft(app.current_step().settings.variant).is_some());
    let side = move |is_attempt, label| {
        button(QuizCommand::CompareAttempt(is_attempt))
            .pressed(move || app.quiz.compares_attempt.get() == is_attempt)
            .text(label)
    };
    let sides = move || {
        has_attempt.get().then(|| vec![side(false, "From the start"), side(true, "From mine")])
    };
    let run = button(QuizCommand::RunSolution(true)).enabled(move || !app.runs_solution());
    let close = button(QuizCommand::ToggleSolution).named("Hide the solution".into());
    let bar = vec![
        span("eyebrow", "Solution"),
        sides.into_any(),
        run.text("Run it"),
        close.icon(Icon::CROSS),
    ];
    let changes = move || app.challenge().map(|it| differences(app, &it, CONTEXT));
    // On a tablet it lies below the screen.
    group("solution", vec![super::brought_into_view("buttons", bar), changes.into_any()])
}

pub fn differences(app: App, challenge: &Challenge, context: usize) -> AnyView {
    let (lesson, start) = (app.lesson(), app.current_step().settings);
    let before = match app.quiz.compares_attempt.get() {
        true => lesson.program(start.variant),
        false => lesson.unedited(start.variant),
    };
    let (after, mut parts) = (lesson.unedited(challenge.solution.variant), Vec::new());
    for (name, value) in &challenge.solution.set {
        let old = lesson.value(&start, name).unwrap_or_default();
        let setting = |value: &str| format!("{name} = {value}\n");
        parts.extend(file("Parameter", &setting(&old), &setting(value), 0));
    }
    for it in &after.files {
        parts.extend(file(&it.name, before.text(&it.name).unwrap_or_default(), &it.text, context));
    }
    if parts.is_empty() {
        note("Your attempt is the same as the solution.")
    } else {
        group("", parts)
    }
}

fn file(name: &str, before: &str, after: &str, context: usize) -> Option<AnyView> {
    if before == after {
        return None;
    } else if before.len().max(after.len()) > LONGEST_COMPARED {
        return Some(note(format!("{name} differs, but is too long to compare.")));
    }
    let (diff, language) = (TextDiff::from_lines(before, after), Language::of(name));
    let (old, new) = (language.lines(before), language.lines(after));
    let mut rows = Vec::new();
    for (index, hunk) in diff.grouped_ops(context).iter().enumerate() {
        rows.extend((index > 0).then(|| span("note", "…")));
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let (class, sign, pieces) = match change.tag() {
                ChangeTag::Equal => ("", " ", new.get(change.new_index()?)),
                ChangeTag::Insert => ("added", "+", new.get(change.new_index()?)),
                ChangeTag::Delete => ("removed", "−", old.get(change.old_index()?)),
            };
            rows.push(group(
                class,
                vec![span("sign-of-change", sign), colored(pieces.map_or(&[], |it| it))],
            ));
        }
    }
    Some(group("snippet mono", vec![span("file-name", name), group("rows-of-code", rows)]))
}
