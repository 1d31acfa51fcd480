//! The panels below the source.

use fabricscope_lesson::Panel;
use leptos::prelude::*;

use super::budget::budget;
use super::checks::checks;
use super::explain;
use super::listing::listing;
use super::memory::memory;
use super::pe::{invitation, pe};
use super::rows::rows;
use super::widgets::{Button, group, span};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::App;

pub fn inspector(app: App) -> AnyView {
    let tab = move |panel, label: AnyView| {
        Button::new(app, Command::ShowPanel(panel))
            .class("tab")
            .pressed(move || app.focus.panel.get() == panel)
            .with(label)
    };
    let pe_label = move || app.selection().map_or_else(|| "PE".to_owned(), |pe| pe.to_string());
    // A wavelet that is followed takes the place of the verdict.
    let why = move || {
        let panel = if app.explain.followed.get().is_some() { Panel::Wavelet } else { Panel::Why };
        Button::new(app, Command::ShowPanel(panel))
            .class("tab")
            .pressed(move || matches!(app.focus.panel.get(), Panel::Why | Panel::Wavelet))
            .text("Why")
    };
    let tabs = vec![
        tab(Panel::Pe, pe_label.into_any()),
        why.into_any(),
        tab(Panel::Memory, span("", "Memory")),
        tab(Panel::Listing, span("", "Listing")),
        tab(Panel::Budget, span("", "Budget")),
        tab(Panel::Checks, span("", "Checks")),
        tab(Panel::Rows, span("", "Rows")),
        tab(Panel::WhatIf, span("", "What if")),
    ];
    let has_selection = Memo::new(move |_| app.selection().is_some());
    let panel = move || match app.focus.panel.get() {
        Panel::Pe if !has_selection.get() => invitation(),
        Panel::Pe => lazy!(inside, pe, app),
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
            {group("tabs", tabs)} <div class="panel" tabindex="0">{panel}</div>
        </section>
    }
    .into_any()
}
