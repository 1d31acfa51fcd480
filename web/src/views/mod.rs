//! The panes. Each asks the state afresh, so that no two can disagree.

mod banner;
mod budget;
mod chart;
mod checks;
mod demo;
mod dock;
mod explain;
mod export;
mod gesture;
mod grid;
mod guide;
mod header;
mod heat;
mod inspector;
mod language;
mod listing;
mod marks;
mod memory;
mod menus;
mod pe;
mod rows;
mod size;
mod source;
mod steps;
mod timing;
mod toolbar;
mod what_if;
mod widgets;

use leptos::prelude::*;

pub use self::demo::demo;
use self::widgets::release_focus;
use crate::state::App;

pub fn page(app: App, catalog: Vec<(String, String)>) -> AnyView {
    let has_guide = !untrack(|| app.lesson().is_blank());
    let class = move || match (has_guide, app.work.is_wide.get()) {
        (false, _) => "workspace page unguided",
        (true, true) => "workspace page wide",
        (true, false) => "workspace page",
    };
    view! {
        <div class=class data-theme=move || app.looks.theme().name() on:click=release_focus>
            {header::header(app, catalog)}
            {has_guide.then(|| guide::guide(app))}
            <main class="stage">
                {banner::banner(app)} {what_if::grids(app)} {toolbar::toolbar(app)}
                {steps::steps(app)}
            </main>
            {dock::dock(app)}
            <aside class="details">{source::source(app)} {inspector::inspector(app)}</aside>
        </div>
    }
    .into_any()
}
