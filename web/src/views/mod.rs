//! The panes. Each asks the state afresh, so that no two can disagree.

mod banner;
mod budget;
mod channels;
mod chart;
mod checks;
mod course;
mod demo;
mod dock;
mod exercise;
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
mod presenter;
mod prose;
mod rows;
mod sandbox;
mod size;
mod source;
mod steps;
mod tensix;
mod timing;
mod toolbar;
mod what_if;
mod widgets;

use fabricscope_sandbox::is_drawn;
use leptos::prelude::*;

pub use self::demo::demo;
use self::widgets::release_focus;
use crate::on_demand::lazy;
use crate::state::App;

pub fn page(app: App, catalog: Vec<(String, String)>) -> AnyView {
    let has_guide = !untrack(|| app.lesson().is_blank());
    let is_drawing = Memo::new(move |_| !has_guide && is_drawn(&app.program()));
    let class = move || {
        let presenter = app.presenter;
        let modes = [
            (" unguided", !has_guide && !is_drawing.get()),
            (" wide", app.work.is_wide.get() && !presenter.is_on.get()),
            (" presenting", presenter.is_on.get()),
            (" with-code", presenter.shows_code.get()),
            (" blanked", presenter.is_blanked.get()),
        ];
        modes.into_iter().filter(|it| it.1).fold("workspace page".to_owned(), |all, it| all + it.0)
    };
    let tools = move || {
        is_drawing.get().then(|| {
            let tools = lazy!(drawing, sandbox::sandbox, app);
            view! { <section class="guide drawing" aria-label="Sandbox">{tools}</section> }
        })
    };
    view! {
        <div class=class data-theme=move || app.looks.theme().name() on:click=release_focus>
            {header::header(app, catalog.clone())}
            {has_guide.then(|| guide::guide(app, &catalog))} {tools}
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
