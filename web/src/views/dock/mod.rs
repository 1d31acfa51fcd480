//! The strip along the bottom: the transport, and what it can open.

mod breakpoints;
mod narration;
mod timeline;
mod transport;

use fabricscope_lesson::Drawer;
use leptos::prelude::*;

use super::presenter;
use super::timing::timing;
use super::widgets::{Button, group, span, veiled};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::panes::Pane;
use crate::state::App;
use crate::state::dock::DockCommand;

pub fn dock(app: App) -> AnyView {
    let tab = |drawer, label| {
        Button::new(app, Command::Dock(DockCommand::Toggle(drawer)))
            .class("tab")
            .pressed(move || app.dock.shows(drawer))
            .with(label)
    };
    let breakpoints = move || match app.travel.breakpoints.read().len() {
        0 => span("", "Breakpoints"),
        count => span("", format!("Breakpoints ({count})")),
    };
    let tabs = vec![
        tab(Drawer::Timeline, span("", "Timeline")),
        tab(Drawer::Timing, span("", "Timing")),
        tab(Drawer::Breakpoints, breakpoints.into_any()),
    ];
    let open = Memo::new(move |_| app.dock.drawer.get());
    let is_veiled = Memo::new(move |_| app.runner.is_veiled());
    let drawer = move || {
        open.get().map(|drawer| match drawer {
            Drawer::Timeline => lazy!(time, timeline::timeline, app),
            Drawer::Timing if is_veiled.get() => veiled(),
            Drawer::Timing => lazy!(charts, timing, app),
            Drawer::Breakpoints => lazy!(time, breakpoints::breakpoints, app),
        })
    };
    let (narrates, has_drawers) = (app.panes.has(Pane::Narration), app.panes.has(Pane::Timeline));
    let bar = narrates.then(|| narration::narration(app)).into_iter();
    let bar = bar.chain(has_drawers.then(|| group("drawers", tabs))).collect();
    view! {
        <section class="dock" aria-label="Time">
            {transport::transport(app)} {group("dock-bar", bar)} {has_drawers.then_some(drawer)}
            {move || app.presenter.is_on.get().then(|| lazy!(presenting, presenter::bar, app))}
        </section>
    }
    .into_any()
}
