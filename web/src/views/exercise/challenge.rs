//! The goal of an exercise in breaking, repairing or tuning, held against each run.

use fabricscope_lesson::{Challenge, Condition};
use leptos::prelude::*;

use super::mark;
use crate::command::Command;
use crate::panes::Pane;
use crate::state::App;
use crate::state::quiz::{QuizCommand, Standing};
use crate::state::work::WorkCommand;
use crate::views::widgets::{Button, group, sentence, span};

/// The last one stays while the next run is on its way, so that typing does not make it flicker.
pub fn standing(app: App, challenge: Challenge) -> Memo<Standing> {
    Memo::new(move |last: Option<&Standing>| match (app.standing(&challenge), last) {
        (Standing::Unknown, Some(last)) if app.work.is_hushed.get() => last.clone(),
        (fresh, _) => fresh,
    })
}

pub fn goal(app: App, challenge: &Challenge, standing: Memo<Standing>) -> AnyView {
    let condition = |condition: &Condition| {
        let (statement, condition) = (sentence(&condition.statement()), condition.clone());
        let result = Memo::new(move |_| {
            let outcome = app.runner.conclusion()?;
            Some((condition.holds(&outcome), condition.finding(&outcome)))
        });
        let sign = move || mark(result.read().as_ref().map(|it| it.0), ["Met:", "Not met:"]);
        let finding = move || result.get()?.1.map(|it| span("note", format!(" (now: {it})")));
        view! { <li>{sign} <span>{statement} {finding}</span></li> }
    };
    let remark = move || match (standing.get(), app.runs_solution()) {
        (Standing::Foul(foul), _) if app.is_on_step() => sentence(&foul),
        (Standing::Foul(foul), _) => {
            let restore = Button::new(app, Command::RestoreStep).class("link").text("Restore");
            (sentence(&foul), " ", restore).into_any()
        }
        (_, true) => {
            let back = Button::new(app, QuizCommand::RunSolution(false).into()).class("link");
            ("This run is the solution’s. ", back.text("Back to my attempt")).into_any()
        }
        (Standing::Met, false) => span("solved", "Solved."),
        (Standing::Missed | Standing::Unknown, false) => span("", ""),
    };
    let open = challenge.may_change.as_ref().map(|names| {
        group("note", vec![sentence(&format!("You may change `{}`.", names.join("`, `")))])
    });
    view! {
        <ul class="goal" aria-label="Goal">{challenge.goal.iter().map(condition).collect::<Vec<_>>()}</ul>
        {open} <div class="remark" aria-live="polite">{remark}</div>
    }
    .into_any()
}

pub fn buttons(app: App) -> Vec<AnyView> {
    let edit = Button::new(app, Command::Work(WorkCommand::Edit(None)));
    let solution = Button::new(app, QuizCommand::ToggleSolution.into())
        .pressed(move || app.quiz.shows_solution.get());
    // A demo without the panels has no other room for it.
    let own_room = move || {
        let is_wanted = app.quiz.shows_solution.get() && !app.panes.has(Pane::Panels);
        is_wanted.then(|| super::solution(app))
    };
    let edit = app.panes.is_editable.then(|| edit.text("Edit code"));
    edit.into_iter().chain([solution.text("Solution"), own_room.into_any()]).collect()
}
