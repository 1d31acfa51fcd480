//! What drives the chip: the script with its output, and the commands of the run.

use fabricscope_model::tensix::CommandFigures;
use leptos::prelude::*;

use crate::command::Command;
use crate::panes::Pane;
use crate::state::App;
use crate::state::tensix::script::{Failure, Script, Stage};
use crate::views::widgets::{Button, group, line_link, note, sentence, span, table, veiled};

/// A script may submit thousands.
const LISTED: usize = 100;

pub fn file_action(app: App, script: Script) -> AnyView {
    let is_offered =
        Memo::new(move |_| app.open_name().ends_with(".py") && app.panes.has(Pane::Panels));
    (move || is_offered.get().then(|| run_button(script, "Run".to_owned()))).into_any()
}

fn run_button(script: Script, label: String) -> AnyView {
    let is_running = move || script.stage.get() == Stage::Running;
    let click = move |_| untrack(|| if is_running() { script.stop() } else { script.run() });
    view! {
        <button class="button primary run-script" on:click=click>
            {move || if is_running() { "Stop".to_owned() } else { label.clone() }}
        </button>
    }
    .into_any()
}

pub fn host(app: App, script: Script) -> AnyView {
    let name = Memo::new(move |_| script.name());
    let bar = move || match name.get() {
        Some(name) => {
            let standing = move || note(standing(script));
            group("bar", vec![run_button(script, format!("Run {name}")), standing.into_any()])
        }
        None => note("Add a file that ends in .py to drive the chip from Python."),
    };
    let has_output = Memo::new(move |_| !script.output.read().is_empty());
    let output = move || {
        has_output
            .get()
            .then(|| view! { <pre class="output" role="log">{move || script.output.get()}</pre> })
    };
    let failure = move || match script.stage.get() {
        Stage::Failed(it) => Some(failure(app, it)),
        _ => None,
    };
    let commands = move || commands(app, script);
    group(
        "tensix-host",
        vec![bar.into_any(), output.into_any(), failure.into_any(), commands.into_any()],
    )
}

fn standing(script: Script) -> &'static str {
    match script.stage.get() {
        Stage::NotRun => {
            "Python is fetched at the first run, about 11 MB. It runs shut off from this page and the network."
        }
        Stage::Running if script.output.read().is_empty() => "Starting Python…",
        Stage::Running => "Running…",
        Stage::Stopped => "You stopped it.",
        _ if script.is_outdated() => "The program has changed since it ran.",
        Stage::Ended => "It has ended.",
        Stage::Failed(_) => "It has failed.",
    }
}

fn failure(app: App, Failure { message, file, line }: Failure) -> AnyView {
    let place = file.zip(line).filter(|(file, _)| app.program().text(file).is_some());
    let link = place.map(|(file, line)| line_link(app, &file, line));
    view! { <div class="failure" role="alert"><pre>{message}</pre> {link}</div> }.into_any()
}

fn commands(app: App, script: Script) -> AnyView {
    if app.runner.is_veiled() {
        return veiled();
    }
    let source = match (app.runner.is_replaying(), script.has_host_file()) {
        (true, has_file) => {
            let leave = move |_| untrack(|| script.leave());
            let back = view! { <button class="link" on:click=leave>"Back to host.toml"</button> };
            vec![
                span("", "The picture replays the script’s commands. "),
                has_file.then_some(back).into_any(),
            ]
        }
        (false, true) => {
            vec![sentence("The picture shows the commands of `host.toml`, which needs no Python.")]
        }
        (false, false) => return ().into_any(),
    };
    let row = |it: &CommandFigures| {
        let seek = Button::new(app, Command::Seek(it.from)).class("link mono");
        vec![
            seek.named(format!("Go to where {} begins", it.handler)).text(&it.handler),
            span("", it.cores.to_string()),
            span("", format!("{:.1}", it.microseconds())),
            match it.gave_up {
                true => span("blocked", "gave up"),
                false => span("", format!("{:.1}", it.gigabytes_a_second())),
            },
        ]
    };
    let outcome = app.runner.outcome.get();
    let all = outcome.as_ref().map_or(&[][..], |outcome| &outcome.commands);
    let headings = ["Command", "Cores", "Microseconds", "GB/s"].map(String::from).into();
    let listed =
        (!all.is_empty()).then(|| table(headings, all.iter().take(LISTED).map(row).collect()));
    let more = (all.len() > LISTED).then(|| note(format!("and {} more", all.len() - LISTED)));
    group("commands", vec![group("note", source), listed.into_any(), more.into_any()])
}
