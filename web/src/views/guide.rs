//! The lesson's steps.

use fabricscope_lesson::Step;
use leptos::html::Div;
use leptos::prelude::*;

use super::course::{self, Catalog};
use super::prose::prose;
use super::widgets::{Button, group, manual, span};
use super::{exercise, presenter};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::{App, Attempt};

/// A demo has no catalog.
pub fn guide(app: App, catalog: &Catalog) -> AnyView {
    let lesson = untrack(|| app.lesson());
    let count = lesson.steps.len();
    Effect::new(move || app.runner.sweep());
    let marks: Vec<_> = (lesson.steps.iter().enumerate())
        .map(|(index, step)| {
            let title = step.title.clone();
            let tick = move || app.has_solved(&title).then(|| span("solved", ""));
            Button::new(app, Command::GoToStep(index))
                .class(if step.exercise.is_some() {
                    "step-mark exercise-mark"
                } else {
                    "step-mark"
                })
                .named(format!("Step {}: {}", index + 1, step.title))
                .pressed(move || app.step.get() == index)
                .with(tick.into_any())
        })
        .collect();
    // An edit makes a new lesson, but must not rebuild the text under the reader.
    let index = Memo::new(move |_| app.step.get());
    let step = Memo::new(move |_| lesson.steps[index.get()].clone());
    let page = NodeRef::<Div>::new();
    Effect::new(move || {
        step.track();
        if let Some(page) = page.get() {
            page.set_scroll_top(0);
        }
    });
    let excerpt =
        move || app.presenter.is_on.get().then(|| lazy!(presenting, presenter::excerpt, app));
    let exercise = move || {
        let Step { exercise, hints, answer, .. } = &*step.read();
        (exercise.is_some() || !hints.is_empty() || !answer.is_empty())
            .then(|| lazy!(exercises, exercise::exercise, app))
    };
    let back = Button::new(app, Command::PreviousStep).enabled(move || app.step.get() > 0);
    let is_last = Memo::new(move |_| app.step.get() + 1 == count);
    let next =
        Button::new(app, Command::NextStep).class("button primary").enabled(move || !is_last.get());
    let buttons =
        [back.text("Back"), next.text("Next")].into_iter().chain(course::onward(app)).collect();
    view! {
        <section class="guide" aria-label="Lesson" data-cue=move || app.cue().map(|it| it.to_string())>
            <div class="eyebrow">{move || format!("Step {} of {count}", app.step.get() + 1)}</div>
            {group("step-marks", marks)}
            <div class="prose" node_ref=page tabindex="0">
                <div class="step">
                    <h2 aria-live="polite">{move || step.read().title.clone()}</h2>
                    {course::prerequisites(app, catalog)}
                    <div class="text">{move || prose(app, step.read().prose.clone())}</div>
                    {excerpt} {exercise}
                    <details class="notes" hidden=move || step.read().notes.is_empty()>
                        <summary>"Notes for the lecturer"</summary>
                        {move || prose(app, step.read().notes.clone())}
                    </details>
                </div>
            </div>
            {move || departure(app)} {group("step-buttons", buttons)}
            <div class="colophon">
                "An independent project, not affiliated with Cerebras or Tenstorrent. "
                <a class="link" href="#/?q=" target="_blank">"Search"</a> " · " {manual("index", "Manual")}
            </div>
        </section>
    }
    .into_any()
}

/// Says so when the step's prose may not be true of the run on the screen.
fn departure(app: App) -> Option<AnyView> {
    let parts = if app.challenge().is_some() || app.runner.is_replaying() {
        return None;
    } else if !app.is_on_step() {
        let restore = Button::new(app, Command::RestoreStep).class("link").text("Restore");
        vec![span("", "You changed the run, so the text may not fit."), restore]
    } else if app.lesson().draft(app.variant()).is_some() {
        vec![span("", "The program is edited, so the text may not fit.")]
    } else if app.runner.attempt.get() == Attempt::Built && app.moment_found() == Some(None) {
        vec![span("", "This run never comes to the moment that the step names.")]
    } else {
        return None;
    };
    Some(group("departure", parts))
}
