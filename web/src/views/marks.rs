//! What the open file's lines have to do with the step, the link and the run.

use fabricscope_model::{Pe, Thread, Verdict, with_commas};
use leptos::prelude::*;

use super::widgets::span;
use crate::state::App;

/// A long circle of waits may pass one line many times, and its numbers would hide the code.
const MOST_BADGES: usize = 3;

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
    /// How many PEs are stuck on it, in words.
    Stuck(String),
    /// It paints the selected PE's route for the color of this name.
    Rule(String),
}

pub fn thread_tag(thread: Thread, blocked: bool) -> AnyView {
    span(tag_class(blocked), thread.to_string())
}

pub fn tag_class(blocked: bool) -> &'static str {
    if blocked { "tag blocked" } else { "tag" }
}

/// The marks worth scrolling to, the most pressing first.
pub fn standing(app: App) -> Vec<Mark> {
    let (file, is_current) = (app.open_name(), app.run_of_open_file().is_some());
    let outcome = app.runner.outcome.get().filter(|_| is_current);
    let mut marks = Vec::new();
    if let Some(line) = app.focus.line.get().filter(|line| line.file == file) {
        marks.push(Mark { line: line.number, kind: Kind::Linked });
    }
    if let Some(verdict) = outcome.as_ref().and_then(|it| it.verdict_at(app.cycle.get())) {
        marks.extend(waits(verdict, &file, if app.is_tensix.get() { "core" } else { "PE" }));
    }
    // A rule goes ahead of the step's lines only once the reader has chosen a PE of their own.
    let rules = rules(app, &file).unwrap_or_default();
    let is_own = app.selection() != app.lesson().steps[app.step.get()].view.select;
    let (ahead, behind) = if is_own { (rules, Vec::new()) } else { (Vec::new(), rules) };
    marks.extend(ahead);
    let taught =
        app.taught.get().into_iter().filter(|it| it.0 == file).flat_map(|(_, lines)| lines);
    marks.extend(taught.map(|line| Mark { line, kind: Kind::Taught }).chain(behind));
    marks
}

fn waits(verdict: &Verdict, file: &str, noun: &str) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    for (wait, number) in verdict.waits.iter().zip(1..).filter(|(wait, _)| wait.file == file) {
        if marks.iter().filter(|mark| mark.line == wait.line).count() < MOST_BADGES {
            marks.push(Mark { line: wait.line, kind: Kind::Wait(number) });
        }
    }
    let waits = verdict.waits.iter().map(|it| (&it.file, it.line, it.pe()));
    let bystanders = verdict.bystanders.iter().map(|it| (&it.file, it.line, it.pe()));
    let unlisted = verdict.unlisted.by_line.iter().filter(|it| it.0 == file);
    let mut stuck: Vec<(u32, u32, Vec<Pe>)> = unlisted.map(|it| (it.1, it.2, Vec::new())).collect();
    for (_, line, pe) in waits.chain(bystanders).filter(|(name, ..)| *name == file) {
        match stuck.iter_mut().find(|it| it.0 == line) {
            Some((.., pes)) => pes.extend((!pes.contains(&pe)).then_some(pe)),
            None => stuck.push((line, 0, vec![pe])),
        }
    }
    for (line, unlisted, pes) in stuck {
        let words = match u64::from(unlisted) + pes.len() as u64 {
            1 => format!("1 {noun} waits"),
            count => format!("{} {noun}s wait", with_commas(count)),
        };
        marks.push(Mark { line, kind: Kind::Stuck(words) });
    }
    marks
}

/// Those of the selected PE, and while a color is isolated only that one's.
fn rules(app: App, file: &str) -> Option<Vec<Mark>> {
    let run = app.run_of_open_file()?;
    let (layout, tile) = (&run.layout, run.layout.plan.tile(app.selection()?)?);
    let isolated = app.focus.isolated.get().and_then(|name| layout.channel_named(&name));
    let mut marks = Vec::new();
    for (&(color, _), rule) in tile.routes.iter().zip(&tile.rules) {
        let is_wanted = isolated.is_none() || isolated == layout.channel(color);
        if is_wanted && layout.plan.files[rule.file as usize] == file {
            marks.push(Mark { line: rule.line, kind: Kind::Rule(layout.plan.color_name(color)) });
        }
    }
    Some(marks)
}

pub fn running(app: App) -> Vec<Mark> {
    let (file, Some(run)) = (app.open_name(), app.run_of_open_file()) else { return Vec::new() };
    (app.selected_state.read().threads.iter())
        .filter_map(|activity| {
            let at = activity.line?;
            let kind =
                Kind::Running { thread: activity.thread, blocked: activity.doing.is_stall() };
            let here = run.layout.plan.files.get(at.file as usize) == Some(&file);
            here.then_some(Mark { line: at.line, kind })
        })
        .collect()
}
