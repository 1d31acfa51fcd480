//! Below the chip: its legend, and what it shows.

use fabricscope_model::tensix::{Cpu, Noc};
use fabricscope_scene::tensix::{noc_ink, noc_name};
use fabricscope_scene::{Ink, Measure};
use leptos::prelude::*;

use super::kit::isolating;
use crate::command::Command;
use crate::state::App;
use crate::state::explain::ExplainCommand;
use crate::views::toolbar::zoom_buttons;
use crate::views::widgets::{Button, choice, group, inked, span, swatch};

const SHOWN: [(Option<Measure>, &str); 2] =
    [(None, "Packets"), (Some(Measure::LinkUse), "Link heat")];

pub fn toolbar(app: App) -> AnyView {
    let shows_heat = Memo::new(move |_| app.explain.heat.get().is_some());
    let chosen = Signal::derive(move || Some(shows_heat.get().into()));
    let names = SHOWN.map(|(_, name)| name.to_owned()).into();
    let menu = choice(app, names, chosen, |index| ExplainCommand::ShowHeat(SHOWN[index].0).into());
    let key = move || match shows_heat.get() {
        true => {
            let steps = [1, 33, 67, 100].map(|percent| swatch(app, Ink::Heat(percent)));
            let parts = vec![span("", "0"), group("ramp", steps.into()), span("", "100%")];
            vec![group("meaning", parts)]
        }
        false => {
            Vec::from([("packet", "tile"), ("packet hollow", "request")].map(|(class, name)| {
                group(
                    "meaning",
                    vec![inked(app, class, Ink::FaintText, String::new()), span("", name)],
                )
            }))
        }
    };
    view! {
        <div class="toolbar">
            <div class="legend" role="group" aria-label="Legend">
                {noc(app, Noc::Zero, "→↑")} {noc(app, Noc::One, "↓←")} {key}
            </div>
            {group("buttons", vec![menu, zoom_buttons(app)])}
        </div>
    }
    .into_any()
}

fn noc(app: App, noc: Noc, arrows: &str) -> AnyView {
    let content = vec![swatch(app, noc_ink(noc)), span("", noc_name(noc)), span("way", arrows)];
    let mover = Cpu::ALL[noc as usize].name();
    Button::new(app, Command::Isolate(isolating(noc)))
        .class("chip")
        .named(format!("Show only {}, which is {mover}’s", noc_name(noc)))
        .pressed(move || app.focus.isolated.get() == Some(isolating(noc)))
        .with(content.into_any())
}
