//! Where the Tensix chip's panes join the page. All but this file is fetched on demand.

mod core;
mod host;
mod kit;
mod patterns;
mod strip;
mod toolbar;

use leptos::prelude::*;

use crate::on_demand::{Pane, fetch, once};
use crate::state::App;
use crate::state::tensix::Part;

pub fn equip(app: App) {
    once(app, |app| app.is_tensix.get(), || fetch!(tensix, kit::assemble, fn(App)));
}

/// Nothing, while the program is for the wafer.
pub fn pane(app: App, part: Part) -> AnyView {
    or(app, part, |_| ().into_any())
}

pub fn or(app: App, part: Part, wafers: Pane) -> AnyView {
    let chosen = move || match app.is_tensix.get() {
        true => app.kit.get().map(|kit| untrack(|| kit.pane(part))),
        false => Some(untrack(|| wafers(app))),
    };
    chosen.into_any()
}
