//! The knobs of the hardware.

use fabricscope_lesson::{Panel, Spread};
use fabricscope_model::{Knob, Plan, WhatIf};
use leptos::prelude::*;

use super::naming;
use crate::command::Command;
use crate::state::App;
use crate::state::trial::TrialCommand;
use crate::views::widgets::{Button, group, sentence, span};

pub fn knobs(app: App) -> AnyView {
    let complaint = move || app.trial.complaint.get().map(|(_, why)| sentence(&format!("{why}.")));
    let reset = move || {
        let button = Button::new(app, Command::Trial(TrialCommand::RealHardware)).class("link");
        (app.runner.settings.read().what_if != WhatIf::default())
            .then(|| button.text("Back to the real hardware"))
    };
    view! {
        {group("knobs", Knob::ALL.map(|it| knob(app, it)).into())}
        <div class="blocked" aria-live="polite">{complaint}</div>
        {reset}
    }
    .into_any()
}

/// So that nobody takes the figures of changed hardware for those of the real one.
pub fn notice(app: App) -> AnyView {
    let text = move || {
        let knobs = naming::knobs(app.runner.settings.read().what_if).map(|(_, words)| words);
        format!("Other hardware: {}", Vec::from_iter(knobs).join(", "))
    };
    Button::new(app, Command::ShowPanel(Panel::WhatIf)).class("chip turned").with(text.into_any())
}

fn knob(app: App, knob: Knob) -> AnyView {
    let turned = move || app.runner.settings.read().what_if.get(knob);
    let built = move || built_with(&app.runner.run.get()?.layout.plan, knob);
    // Queues of several depths leave the box empty, with their range behind it.
    let value = move || turned().or_else(|| built().filter(|it| it.min == it.max).map(|it| it.min));
    let invalid = move || app.trial.complaint.get().is_some_and(|(about, _)| about == knob);
    let turn =
        move |event| app.run(Command::Trial(TrialCommand::Turn(knob, event_target_value(&event))));
    view! {
        <label class=move || if turned().is_some() { "field turned" } else { "field" }>
            <input
                type="number"
                aria-invalid=move || invalid().to_string()
                min=knob.range().start().to_string()
                max=knob.range().end().to_string()
                placeholder=move || built().map(|it| it.to_string()).unwrap_or_default()
                prop:value=move || value().map(|it| it.to_string()).unwrap_or_default()
                on:change=turn
            />
            {span("", knob.meaning())}
        </label>
    }
    .into_any()
}

/// What a run's hardware has, if it uses that part at all.
fn built_with(plan: &Plan, knob: Knob) -> Option<Spread> {
    let tiles = plan.tiles.iter();
    let values: Vec<u8> = match knob {
        Knob::Hop => vec![plan.hop_cycles],
        Knob::RouterDepth => vec![plan.lane_depth],
        Knob::InputDepth => tiles.flat_map(|it| &it.inputs).map(|it| it.depth).collect(),
        Knob::OutputDepth => tiles.flat_map(|it| &it.outputs).map(|it| it.depth).collect(),
    };
    Some(Spread { min: (*values.iter().min()?).into(), max: (*values.iter().max()?).into() })
}
