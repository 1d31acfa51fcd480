//! The choices of a prediction. The run's outcome says which is right.

use fabricscope_lesson::Choice;
use leptos::prelude::*;

use super::mark;
use crate::state::App;
use crate::state::quiz::QuizCommand;
use crate::views::widgets::{Button, group, sentence, span};

pub fn choices(app: App, choices: &[Choice]) -> AnyView {
    let (quiz, all) = (app.quiz, choices.to_vec());
    let judged = Memo::new(move |last: Option<&Option<Vec<bool>>>| {
        let outcome = app.runner.conclusion().filter(|_| app.is_on_step());
        let fresh = outcome.map(|outcome| all.iter().map(|it| it.is_right(&outcome)).collect());
        // Once it is answered, the reader may go on to other runs.
        last.cloned().flatten().filter(|_| quiz.is_revealed.get()).or(fresh)
    });
    let shown = move || judged.get().filter(|_| quiz.is_revealed.get());
    let button = |(index, choice): (usize, &Choice)| {
        let is_picked = move || quiz.picked.get() == Some(index);
        let sign = move || match shown().map(|all| all[index]).filter(|&it| it || is_picked()) {
            None => span("mark", char::from(b'A' + (index % 26) as u8)),
            is_right => mark(is_right, ["Right:", "Wrong:"]),
        };
        Button::new(app, QuizCommand::Pick(index).into())
            .class("choice")
            .enabled(move || judged.read().is_some())
            .pressed(is_picked)
            .with((sign, sentence(&choice.text)).into_any())
    };
    let remark = move || {
        let all = shown()?;
        Some(match quiz.picked.get().map(|index| all[index]) {
            _ if !all.contains(&true) => "None of these is true of this run.",
            Some(true) => "Right.",
            Some(false) => "Not this time. The tick shows what the run does.",
            None => return None,
        })
    };
    let buttons = choices.iter().enumerate().map(button).collect();
    view! { {group("choices", buttons)} <div class="remark" aria-live="polite">{remark}</div> }
        .into_any()
}
