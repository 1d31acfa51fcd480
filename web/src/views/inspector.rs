//! The panels below the source.

use fabricscope_lesson::Panel;
use fabricscope_model::Pe;
use fabricscope_sandbox::is_drawn;
use leptos::prelude::*;

use super::budget::budget;
use super::checks::checks;
use super::listing::listing;
use super::memory::memory;
use super::pe::{invitation, pe};
use super::rows::rows;
use super::widgets::{Button, group, span, veiled};
use super::{exercise, explain, sandbox, tensix};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::App;
use crate::state::tensix::Part;

fn is_shown(app: App, panel: Panel) -> bool {
    app.focus.panel.get() == panel && !app.quiz.shows_solution.get()
}

pub fn tab(app: App, panel: Panel, label: AnyView) -> AnyView {
    Button::new(app, Command::ShowPanel(panel))
        .class("tab")
        .pressed(move || is_shown(app, panel))
        .with(label)
}

/// Without a lesson's text, the sandbox has that column.
fn can_draw(app: App) -> Memo<bool> {
    Memo::new(move |_| {
        !app.lesson().is_blank() && app.panes.is_editable && is_drawn(&app.program())
    })
}

fn wafer_tabs(app: App) -> AnyView {
    let named = move |panel, name| tab(app, panel, span("", name));
    // Long coordinates would push the last tab to a row of its own.
    let pe_label = move || match app.selection() {
        None => "PE".to_owned(),
        Some(Pe { x, y }) if x.max(y) > 99 => format!("{x}, {y}"),
        Some(pe) => pe.to_string(),
    };
    // A wavelet that is followed takes the place of the verdict.
    let why = move || {
        let panel = if app.explain.followed.get().is_some() { Panel::Wavelet } else { Panel::Why };
        Button::new(app, Command::ShowPanel(panel))
            .class("tab")
            .pressed(move || is_shown(app, Panel::Why) || is_shown(app, Panel::Wavelet))
            .text("Why")
    };
    let can_draw = can_draw(app);
    let tabs = vec![
        (move || can_draw.get().then(|| named(Panel::Sandbox, "Sandbox"))).into_any(),
        tab(app, Panel::Pe, pe_label.into_any()),
        why.into_any(),
        named(Panel::Memory, "Memory"),
        named(Panel::Listing, "Listing"),
        named(Panel::Budget, "Budget"),
        named(Panel::Checks, "Checks"),
        named(Panel::Rows, "Rows"),
        named(Panel::WhatIf, "What if"),
    ];
    group("tabs", tabs)
}

pub fn inspector(app: App) -> AnyView {
    let can_draw = can_draw(app);
    let has_selection = Memo::new(move |_| app.selection().is_some());
    let is_veiled = Memo::new(move |_| app.runner.is_veiled());
    let shown = Memo::new(move |_| app.focus.panel.get());
    let shows_solution = Memo::new(move |_| app.quiz.shows_solution.get());
    let panel = move || match shown.get() {
        _ if shows_solution.get() => lazy!(exercises, exercise::solution, app),
        Panel::Why | Panel::Wavelet | Panel::Checks | Panel::Rows | Panel::WhatIf
            if is_veiled.get() =>
        {
            veiled()
        }
        Panel::Pe | Panel::Sandbox | Panel::Host | Panel::Memory | Panel::Budget
            if app.is_tensix.get() =>
        {
            tensix::pane(app, Part::Panel)
        }
        Panel::Sandbox if can_draw.get() => lazy!(drawing, sandbox::sandbox, app),
        Panel::Pe | Panel::Sandbox | Panel::Host if !has_selection.get() => invitation(),
        Panel::Pe | Panel::Sandbox | Panel::Host => lazy!(inside, pe, app),
        Panel::Why => lazy!(panels, explain::why, app),
        Panel::Wavelet => lazy!(panels, explain::wavelet, app),
        Panel::WhatIf => lazy!(trial, super::what_if::what_if, app),
        Panel::Memory => memory(app),
        Panel::Listing => lazy!(panels, listing, app),
        Panel::Rows => lazy!(panels, rows, app),
        Panel::Budget => lazy!(panels, budget, app),
        Panel::Checks => lazy!(panels, checks, app),
    };
    view! {
        <section class="inspector" aria-label="Inspector">
            {tensix::or(app, Part::Tabs, wafer_tabs)} <div class="panel" tabindex="0">{panel}</div>
        </section>
    }
    .into_any()
}
