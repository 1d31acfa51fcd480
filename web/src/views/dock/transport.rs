//! Play, step and scrub.

use fabricscope_lesson::{SPEEDS, with_commas};
use fabricscope_model::{Answer, Cycle, Question};
use fabricscope_scene::timeline::traffic_outline;
use leptos::prelude::*;

use crate::command::Command;
use crate::panes::Pane;
use crate::state::App;
use crate::state::travel::TravelCommand;
use crate::views::widgets::{Button, Icon, cell, choice, group};

pub fn transport(app: App) -> AnyView {
    let last = move || app.runner.horizon.get().last;
    let back = |command| Button::new(app, command).enabled(move || app.cycle.get() > Cycle(0));
    let on = |command| Button::new(app, command).enabled(move || app.cycle.get() < last());
    let playing = app.is_playing;
    let play = Button::new(app, Command::TogglePlay)
        .class("button primary play")
        .enabled(move || app.runner.run.read().is_some())
        .with((move || if playing.get() { "Pause" } else { "Play" }).into_any());
    if !app.panes.has(Pane::Transport) {
        return group("transport", vec![play]);
    }
    let buttons = vec![
        back(Command::ToStart).icon(Icon::START),
        back(Command::Travel(TravelCommand::PreviousEvent)).icon(Icon::PREVIOUS),
        back(Command::CycleBack).icon(Icon::BACK),
        play,
        on(Command::CycleForward).icon(Icon::FORWARD),
        on(Command::Travel(TravelCommand::NextEvent)).icon(Icon::NEXT),
        on(Command::ToEnd).icon(Icon::END),
    ];
    let counted = |cycle: Cycle| with_commas(cycle.0.into());
    // As wide as the last cycle, so that the scrubber holds still.
    let digits = move || format!("min-width:{}ch", counted(last()).len());
    view! {
        <div class="transport">
            {group("buttons", buttons)}
            <div class="counter mono">
                "cycle " <b prop:style=digits>{move || counted(app.cycle.get())}</b>
                {move || format!(" / {}", counted(last()))}
            </div>
            {scrubber(app)}
            {speed(app)}
        </div>
    }
    .into_any()
}

/// A slider over the run's traffic.
fn scrubber(app: App) -> AnyView {
    let last = move || app.runner.horizon.get().last.0;
    let seek = move |event| {
        if let Ok(cycle) = event_target_value(&event).parse() {
            app.run(Command::Seek(Cycle(cycle)));
        }
    };
    let places = move || {
        let marked = app.dock.interval.get().unwrap_or_default();
        let (at, from, to) = (app.cycle.get(), marked.start, marked.end);
        format!("--at:{at};--from:{from};--to:{to};--last:{}", last().max(1))
    };
    view! {
        <div class="scrubber" prop:style=places title="Traffic on the links, over the whole run">
            {traffic(app)}
            <input
                type="range"
                aria-label=Command::Seek(Cycle(0)).label()
                max=move || last().to_string()
                prop:value=move || app.cycle.get().0.min(last()).to_string()
                on:input=seek
            />
        </div>
    }
    .into_any()
}

fn traffic(app: App) -> AnyView {
    let asker = app.runner.ask(move || Some(Question::Traffic(app.runner.horizon.get().last)));
    let outline = move || {
        let latest = asker.latest.get()?;
        let (&Question::Traffic(last), Answer::Traffic(traffic)) =
            (&latest.question, &latest.answer)
        else {
            return None;
        };
        let corners: Vec<_> = (traffic_outline(traffic, last).into_iter())
            .map(|at| format!("{:.2}% {:.0}%", 100.0 * at.x, 100.0 * at.y))
            .collect();
        Some(cell(
            "traffic",
            String::new(),
            String::new(),
            format!("clip-path:polygon({})", corners.join(",")),
        ))
    };
    outline.into_any()
}

fn speed(app: App) -> AnyView {
    let name = |speed: u32| match speed {
        1 => "1 cycle/s".to_owned(),
        _ => format!("{} cycles/s", with_commas(speed.into())),
    };
    let chosen = Memo::new(move |_| SPEEDS.iter().position(|&it| it == app.clock.get().speed));
    choice(app, SPEEDS.map(name).into(), chosen.into(), |index| Command::SetSpeed(SPEEDS[index]))
}
