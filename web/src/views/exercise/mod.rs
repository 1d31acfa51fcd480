//! What a step asks, with its hints and its answer.

mod challenge;
mod prediction;
mod solution;

use fabricscope_lesson::{Exercise, Step};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

pub use self::solution::{differences, solution};
use super::prose::prose;
use super::widgets::{Button, Icon, group, span};
use crate::state::App;
use crate::state::quiz::{QuizCommand, Standing};

/// That of the step at which it is built.
pub fn exercise(app: App) -> AnyView {
    let Step { exercise, hints, answer, .. } = untrack(|| app.current_step());
    let (quiz, count) = (app.quiz, hints.len());
    let hint = (count > 0).then(|| {
        let label = move || match quiz.hints.get() {
            0 => "Hint",
            given if given < count => "Another hint",
            _ => "No more hints",
        };
        let button = Button::new(app, QuizCommand::Hint.into()).class("button give-hint");
        button.enabled(move || quiz.hints.get() < count).with(label.into_any())
    });
    let reveal = (exercise.is_none() && !answer.is_empty()).then(|| {
        Button::new(app, QuizCommand::Reveal.into())
            .enabled(move || !quiz.is_revealed.get())
            .text("Reveal the answer")
    });
    let mut is_answered: Signal<bool> = quiz.is_revealed.into();
    let (task, mut buttons) = match exercise.as_ref() {
        None => (None, Vec::from_iter(reveal)),
        Some(Exercise::Predict(choices)) => (Some(prediction::choices(app, choices)), Vec::new()),
        Some(Exercise::Change(challenge)) => {
            let standing = challenge::standing(app, challenge.clone());
            is_answered = Memo::new(move |_| standing.get() == Standing::Met).into();
            Effect::new(move || {
                if is_answered.get() && !untrack(|| app.runs_solution()) {
                    app.note_solved();
                }
            });
            (Some(challenge::goal(app, challenge, standing)), challenge::buttons(app))
        }
    };
    buttons.splice(0..0, hint);
    let hints = hints.into_iter().enumerate().map(|(index, blocks)| {
        let is_given = Memo::new(move |_| index < quiz.hints.get());
        let title = format!("Hint {} of {count}", index + 1);
        move || is_given.get().then(|| aside("hint", &title, prose(app, blocks.clone())))
    });
    let answer = move || {
        (is_answered.get() && !answer.is_empty())
            .then(|| aside("answer", "Answer", prose(app, answer.clone())))
    };
    let task = exercise
        .zip(task)
        .map(|(it, task)| group("exercise", vec![span("eyebrow", it.name()), task]));
    view! {
        {task} {group("buttons aids", buttons)}
        <div aria-live="polite">{hints.collect::<Vec<_>>()} {answer}</div>
    }
    .into_any()
}

fn aside(class: &'static str, title: &str, text: AnyView) -> AnyView {
    brought_into_view(class, vec![span("eyebrow", title), text])
}

fn brought_into_view(class: &'static str, children: Vec<AnyView>) -> AnyView {
    let node = NodeRef::<Div>::new();
    node.on_load(|node| {
        request_animation_frame(move || {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            node.scroll_into_view_with_scroll_into_view_options(&options);
        });
    });
    view! { <div class=class node_ref=node>{children}</div> }.into_any()
}

/// A tick or a cross, which a screen reader reads as the word for it.
fn mark(is_good: Option<bool>, [good, bad]: [&'static str; 2]) -> AnyView {
    let (class, icon, word) = match is_good {
        Some(true) => ("mark good", Icon::CHECK, good),
        Some(false) => ("mark bad", Icon::CROSS, bad),
        None => return span("mark", ""),
    };
    view! { <span class=class role="img" aria-label=word>{icon.view()}</span> }.into_any()
}
