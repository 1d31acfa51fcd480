//! The panes. Each asks the state afresh, so that no two can disagree.

mod banner;
mod budget;
mod chart;
mod checks;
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
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use crate::state::App;

pub fn workspace(app: App, catalog: Vec<(String, String)>) -> impl IntoView {
    view! {
        <div class="workspace" data-theme=move || app.looks.theme().name() on:click=release_focus>
            {header::header(app, catalog)}
            {guide::guide(app)}
            <main class="stage">
                {banner::banner(app)} {what_if::grids(app)} {toolbar::toolbar(app)}
                {steps::steps(app)}
            </main>
            {dock::dock(app)}
            <aside class="details">{source::source(app)} {inspector::inspector(app)}</aside>
        </div>
    }
}

/// A button that kept the focus after a click of the mouse would take Space away from Play.
fn release_focus(event: MouseEvent) {
    let by_mouse = event.detail() > 0;
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    if let Some(button) = target.filter(|_| by_mouse).and_then(|it| it.closest("button").ok()?) {
        _ = button.unchecked_ref::<HtmlElement>().blur();
    }
}
