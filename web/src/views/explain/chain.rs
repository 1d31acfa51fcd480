//! From one thread or wavelet, along the back-pressure, to its root.

use fabricscope_model::{Question, Subject, Thread};
use leptos::prelude::*;

use super::{heading, in_cycle, waits};
use crate::state::App;
use crate::state::explain::ExplainCommand;
use crate::views::widgets::{Button, group, note};

pub fn of_thread(app: App) -> AnyView {
    let title = move || {
        let who = match (app.selection()?, app.explain.thread.get()?) {
            (pe, Thread::Main) => app.name_of(pe),
            (pe, thread) => format!("{thread} of {}", app.name_of(pe)),
        };
        let is_stuck =
            app.runner.outcome.get().is_some_and(|it| !it.telling_verdict().waits.is_empty());
        let back = is_stuck.then(|| {
            Button::new(app, ExplainCommand::ShowWhy.into())
                .class("link")
                .text("Back to the verdict")
        });
        Some(heading(format!("Why {who} waits"), back))
    };
    group("explanation", vec![title.into_any(), answer(app)])
}

/// For whichever subject the open panel has.
pub fn answer(app: App) -> AnyView {
    let is_playing = app.is_playing;
    (move || {
        if is_playing.get() {
            return Some(note("Pause to see why it waits."));
        }
        let answered = app.explain.chain.get()?;
        let Question::Why(subject, cycle) = answered.question else { return None };
        Some(match (answered.chain()?, subject) {
            ([], Subject::Thread(..)) => note(format!("It does not wait in {}.", in_cycle(cycle))),
            ([], Subject::Wavelet(..)) => note("It is moving, and waits for nothing."),
            (chain, _) => {
                let is_stuck =
                    app.runner.outcome.get().is_some_and(|it| it.verdict_at(cycle).is_some());
                group(if is_stuck { "" } else { "passing" }, vec![waits(app, chain)])
            }
        })
    })
    .into_any()
}
