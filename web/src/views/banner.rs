//! One line above the grid on how the run stands.

use std::sync::Arc;

use fabricscope_lesson::{Panel, with_commas};
use fabricscope_model::{Outcome, Progress, VerdictKind};
use fabricscope_source::Severity;
use leptos::prelude::*;

use super::widgets::{Button, group, sentence, span};
use crate::command::Command;
use crate::panes::Pane;
use crate::state::explain::ExplainCommand;
use crate::state::{App, Attempt};

#[derive(Clone, PartialEq)]
struct Notice {
    tone: Tone,
    title: String,
    text: String,
    action: Option<(&'static str, Command)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Busy,
    Asking,
    Good,
    Bad,
    /// There is no run of the program, though an older one may be in view.
    Trouble,
}

pub fn banner(app: App) -> AnyView {
    let fresh = Memo::new(move |_| {
        let mut notice = notice(app);
        notice.action.take_if(|(_, command)| is_in_effect(app, command));
        notice
    });
    let notice = Memo::new(move |last: Option<&Notice>| match (fresh.get(), last) {
        (Notice { tone: Tone::Busy, .. }, Some(last)) if app.work.is_hushed.get() => last.clone(),
        (fresh, _) => fresh,
    });
    let content = move || {
        let Notice { title, text, action, .. } = notice.get();
        let action = action.map(|(label, command)| Button::new(app, command).text(label));
        (group("message", vec![span("title", title), sentence(&text)]), action)
    };
    let is_withheld = Memo::new(move |_| {
        let is_ahead = |it: Arc<Outcome>| app.cycle.get() < it.telling_verdict().cycle;
        app.presenter.is_on.get()
            && (app.runner.is_veiled() || app.runner.outcome.get().is_some_and(is_ahead))
    });
    let class = move || match notice.read().tone {
        Tone::Trouble if app.runner.run.read().is_some() && app.complaint.read().is_none() => {
            "banner bad stale"
        }
        Tone::Trouble if app.runner.run.read().is_none() => "banner bad runless",
        Tone::Trouble => "banner bad",
        // A demo without this pane still says what is wrong, or slow.
        Tone::Busy if !app.panes.has(Pane::Verdict) => "banner busy late",
        _ if !app.panes.has(Pane::Verdict) => "banner unwanted",
        // A class is to watch for the verdict, and not to read it beforehand.
        Tone::Busy if app.presenter.is_on.get() => "banner busy late",
        Tone::Asking | Tone::Good | Tone::Bad if is_withheld.get() => "banner withheld",
        Tone::Asking => "banner asking",
        Tone::Busy => "banner busy",
        Tone::Good => "banner good",
        Tone::Bad => "banner bad",
    };
    let busy = move || (fresh.read().tone == Tone::Busy).to_string();
    view! { <div class=class role="status" aria-busy=busy>{content}</div> }.into_any()
}

/// Whether a button for the command would have nothing left to do.
fn is_in_effect(app: App, command: &Command) -> bool {
    let shown = app.focus.panel.get();
    let is_covered = app.quiz.shows_solution.get()
        || app.presenter.is_on.get() && !app.presenter.shows_code.get();
    match command {
        _ if is_covered => false,
        Command::ShowPanel(panel) => *panel == shown || !app.panes.has(Pane::Panels),
        Command::ShowRejection => !app.panes.has(Pane::Source) && !app.panes.has(Pane::Panels),
        Command::Explain(ExplainCommand::ShowWhy) => {
            let is_reached = app
                .runner
                .outcome
                .get()
                .is_some_and(|it| it.telling_verdict().cycle <= app.cycle.get());
            shown == Panel::Why
                && app.explain.thread.get().is_none()
                && is_reached
                && app.camera().is_close()
        }
        _ => false,
    }
}

fn notice(app: App) -> Notice {
    let plain = |tone, title: &str, text| Notice { tone, title: title.into(), text, action: None };
    let offering = |label, command, notice| Notice { action: Some((label, command)), ..notice };
    let stoppable =
        |title, text| offering("Stop", Command::StopRun(true), plain(Tone::Busy, title, text));
    let lost = |title, text: &str| {
        offering("Run again", Command::RunAgain, plain(Tone::Trouble, title, text.into()))
    };
    if let Some((_, complaint)) = app.complaint.get() {
        return plain(Tone::Trouble, "That value cannot be used", complaint);
    }
    match (app.runner.attempt.get(), app.runner.ending.get()) {
        (Attempt::Building, _) => stoppable("Building", "Compiling the program.".into()),
        (Attempt::Crashed, _) => lost(
            "The engine stopped",
            "It did not load, or ran out of memory. The sources are as you left them.",
        ),
        (Attempt::Abandoned, _) => lost("Stopped", "The program had not been built yet."),
        (Attempt::Rejected(outcome), _) => rejection(&outcome),
        (Attempt::Built, Some(_)) if app.runner.is_veiled() => plain(
            Tone::Asking,
            "Over to you",
            "How this run ends is hidden until you answer.".into(),
        ),
        (Attempt::Built, Some(outcome)) if would_answer(app, &outcome) => plain(
            Tone::Asking,
            "Over to you",
            "Think first. Then play the run, or reveal the answer.".into(),
        ),
        (Attempt::Built, Some(_)) if app.sandbox.sketch.get().is_some_and(|it| it.is_empty()) => {
            plain(Tone::Asking, "Nothing is drawn yet", "Drag from one PE to another.".into())
        }
        (Attempt::Built, Some(outcome))
            if outcome.passes()
                && let Some(failure) = app.kit.get().and_then(|kit| kit.script_failure()) =>
        {
            let notice = plain(Tone::Bad, "The script failed", failure);
            offering("Details", Command::ShowPanel(Panel::Host), notice)
        }
        (Attempt::Built, Some(outcome)) if is_idle_chip(app, &outcome) => {
            plain(Tone::Asking, "No program is loaded", outcome.verdict.message.clone())
        }
        (Attempt::Built, Some(outcome)) => verdict(app, &outcome),
        (Attempt::Built, None) => {
            let text = match app.runner.progress.get() {
                Progress::Filling => "Filling the inputs.".to_owned(),
                Progress::Running(cycle) => format!("At cycle {}.", with_commas(cycle.0.into())),
                Progress::Checking | Progress::Done => "Checking the results.".to_owned(),
            };
            match app.runner.is_stopped.get() {
                true => {
                    offering("Go on", Command::StopRun(false), plain(Tone::Bad, "Stopped", text))
                }
                false => stoppable("Running", text),
            }
        }
    }
}

/// As it is until a script has been run.
fn is_idle_chip(app: App, outcome: &Outcome) -> bool {
    let has_no_kernel = app.runner.run.get().is_some_and(|run| run.layout.plan.kernels.is_empty());
    app.is_tensix.get() && has_no_kernel && outcome.passes()
}

/// Whether the verdict, told before its cycle, would give away what the step keeps hidden.
fn would_answer(app: App, outcome: &Outcome) -> bool {
    app.panes.has(Pane::Guide)
        && app.has_secret()
        && app.current_step().exercise.is_none()
        && app.is_on_step()
        && app.lesson().draft(app.variant()).is_none()
        && app.cycle.get() < outcome.telling_verdict().cycle
}

fn rejection(outcome: &Outcome) -> Notice {
    let error = outcome.diagnostics.iter().find(|it| it.severity == Severity::Error);
    let text = as_sentence(error.map_or(&outcome.verdict.message, |error| &error.message));
    let mut title = "The program was rejected".to_owned();
    if let Some((file, line)) = error.and_then(|it| it.file.as_ref().zip(it.line)) {
        title += &format!(" at {file}:{line}");
    }
    Notice { tone: Tone::Trouble, title, text, action: Some(("Details", Command::ShowRejection)) }
}

fn verdict(app: App, outcome: &Outcome) -> Notice {
    let is_reached = app.outcome_reached().is_some();
    let verdict = outcome.telling_verdict();
    let failed = outcome.checks.iter().find(|check| !check.passed);
    let what = match verdict.kind {
        VerdictKind::Finished if is_reached => "The run finished",
        VerdictKind::Finished => "This run finishes",
        VerdictKind::Rejected => "Rejected",
        VerdictKind::Deadlock => "Deadlock",
        VerdictKind::Starved => "Starved",
        VerdictKind::Livelock => "Livelock",
        VerdictKind::Fault => "Fault",
        VerdictKind::CycleCap => "Stopped by the cycle cap",
    };
    let cycle = with_commas(verdict.cycle.0.into());
    let title = match verdict.kind == outcome.verdict.kind {
        true if failed.is_some() && verdict.kind == VerdictKind::Finished => {
            format!("A check fails, though the run finishes at cycle {cycle}")
        }
        true => format!("{what} at cycle {cycle}"),
        false => format!("{what} by cycle {cycle}, while other PEs run on"),
    };
    let checks = Some(("Checks", Command::ShowPanel(Panel::Checks)));
    if verdict.kind != VerdictKind::Finished {
        let action = if verdict.waits.is_empty() {
            checks
        } else {
            Some(("Show why", ExplainCommand::ShowWhy.into()))
        };
        return Notice { tone: Tone::Bad, title, text: verdict.message.clone(), action };
    }
    // The checks of values come first, and say the most.
    let text = match (failed, &outcome.checks[..]) {
        (Some(check), _) | (None, [check] | [check, _]) => check.message.clone(),
        (None, []) => verdict.message.clone(),
        (None, all) => format!("All {} checks pass", all.len()),
    };
    let tone = if failed.is_some() { Tone::Bad } else { Tone::Good };
    let warnings =
        match outcome.diagnostics.iter().filter(|it| it.severity == Severity::Warning).count() {
            // It would be the answer.
            0 if app.is_before_prediction() => String::new(),
            0 if outcome.diagnostics.iter().any(|it| it.code == "relies-on-buffering") => {
                " It finishes only because the buffers are large enough.".to_owned()
            }
            0 => String::new(),
            1 => " There is a warning.".to_owned(),
            count => format!(" There are {count} warnings."),
        };
    Notice { tone, title, text: as_sentence(&text) + &warnings, action: checks }
}

/// A name such as `grid.u` keeps its case.
fn as_sentence(message: &str) -> String {
    let mut sentence = format!("{}.", message.trim_end_matches('.'));
    let is_word =
        message.split(' ').next().is_some_and(|it| it.bytes().all(|it| it.is_ascii_alphabetic()));
    if let Some(first) = sentence.get_mut(..1).filter(|_| is_word) {
        first.make_ascii_uppercase();
    }
    sentence
}
