//! What the open file's lines have to do with the step, the link and the run.

use fabricscope_model::{Doing, Thread};
use leptos::prelude::*;

use super::widgets::span;
use crate::state::App;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub line: u32,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The step speaks of it.
    Taught,
    Linked,
    /// A thread of the selected PE is on it.
    Running {
        thread: Thread,
        blocked: bool,
    },
    /// One of the verdict's waits, by its number.
    Wait(usize),
}

pub fn thread_name(thread: Thread) -> String {
    match thread {
        Thread::Main => "main".to_owned(),
        Thread::Micro(number) => format!("µt{number}"),
    }
}

pub fn thread_tag(thread: Thread, blocked: bool) -> AnyView {
    span(if blocked { "tag blocked" } else { "tag" }, thread_name(thread))
}

pub fn is_blocked(doing: Doing) -> bool {
    matches!(doing, Doing::WaitingForRoom { .. } | Doing::WaitingForData { .. })
}

/// The marks worth scrolling to, the most pressing first.
pub fn standing(app: App) -> Vec<Mark> {
    let file = app.focus.file.get();
    let mut marks = Vec::new();
    if let Some(line) = app.focus.line.get().filter(|line| line.file == file) {
        marks.push(Mark { line: line.number, kind: Kind::Linked });
    }
    if let Some(outcome) = app.outcome_reached() {
        let waits = outcome.verdict.waits.iter().zip(1..).filter(|(wait, _)| wait.file == file);
        marks
            .extend(waits.map(|(wait, number)| Mark { line: wait.line, kind: Kind::Wait(number) }));
    }
    let taught =
        app.taught.get().into_iter().filter(|it| it.0 == file).flat_map(|(_, lines)| lines);
    marks.extend(taught.map(|line| Mark { line, kind: Kind::Taught }));
    marks
}

pub fn running(app: App) -> Vec<Mark> {
    let (file, Some(run)) = (app.focus.file.get(), app.runner.run.get()) else { return Vec::new() };
    (app.selected_state.read().threads.iter())
        .filter_map(|activity| {
            let at = activity.line?;
            let kind =
                Kind::Running { thread: activity.thread, blocked: is_blocked(activity.doing) };
            let here = run.layout.plan.files.get(at.file as usize) == Some(&file);
            here.then_some(Mark { line: at.line, kind })
        })
        .collect()
}
