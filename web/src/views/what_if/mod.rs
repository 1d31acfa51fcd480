//! The panel for trying other hardware and other values.

mod comparison;
mod hardware;
mod naming;
mod pair;
mod sweep;

use fabricscope_model::WhatIf;
use leptos::prelude::*;

use super::grid::grid;
use super::tensix;
use super::widgets::group;
use crate::on_demand::lazy;
use crate::state::{App, study};

pub fn what_if(app: App) -> AnyView {
    let section = |title: &'static str, content: AnyView| {
        view! { <section aria-label=title><h2>{title}</h2> {content}</section> }.into_any()
    };
    let has_axes = Memo::new(move |_| !study::axes(app).is_empty());
    let hardware = move || section("Other hardware", untrack(|| hardware::knobs(app)));
    let sweep = move || section("Sweep", untrack(|| sweep::sweep(app)));
    let sections = vec![
        (move || (!app.is_tensix.get()).then(hardware)).into_any(),
        section("Side by side", comparison::comparison(app)),
        (move || has_axes.get().then(sweep)).into_any(),
    ];
    group("what-if", sections)
}

/// What stands on the stage: the grid, and beside it that of the run to compare with, if any.
pub fn grids(app: App) -> AnyView {
    tensix::equip(app);
    let is_comparing = Memo::new(move |_| app.trial.rival.read().is_some());
    let is_turned = Memo::new(move |_| app.runner.settings.read().what_if != WhatIf::default());
    let notice = move || is_turned.get().then(|| lazy!(trial, hardware::notice, app));
    let grids = move || if is_comparing.get() { lazy!(trial, pair::pair, app) } else { grid(app) };
    (notice, grids).into_any()
}
