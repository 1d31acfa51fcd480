//! The panes that a demo's author chose, one below the other.

use std::sync::Arc;

use fabricscope_lesson::Panel;
use fabricscope_model::Outcome;
use leptos::prelude::*;

use super::widgets::{group, release_focus};
use super::{banner, dock, explain, guide, header, inspector, source, steps, toolbar, what_if};
use crate::on_demand::{self, lazy};
use crate::panes::Pane;
use crate::state::{App, Attempt};

pub fn demo(app: App) -> AnyView {
    tell_host(app);
    let pane = |pane, view: on_demand::Pane| app.panes.has(pane).then(|| view(app));
    let has_guide = !untrack(|| app.lesson().is_blank());
    let stage = [
        Some(banner::banner(app)),
        Some(what_if::grids(app)),
        pane(Pane::Legend, toolbar::toolbar),
        pane(Pane::Panels, steps::steps),
    ];
    let panels = pane(Pane::Panels, inspector::inspector);
    let lone_why = panels.is_none().then(|| lone_why(app));
    let details = [pane(Pane::Source, source::source), panels];
    let url = move || app.work.link.get();
    let open = view! { <a class="link open" href=url target="_blank">"Open in Fabricscope"</a> };
    let parts = [
        pane(Pane::Settings, header::settings),
        pane(Pane::Guide, |app| guide::guide(app, &[])).filter(|_| has_guide),
        Some(group("stage", stage.into_iter().flatten().collect())),
        Some(dock::dock(app)),
        lone_why,
        Some(group("details", details.into_iter().flatten().collect())),
        Some(open.into_any()),
    ];
    let theme = move || app.looks.theme().name();
    view! {
        <div class="workspace demo" tabindex="0" role="group" aria-label="Fabricscope demo"
            data-theme=theme on:click=release_focus>
            {parts.into_iter().flatten().collect::<Vec<_>>()}
        </div>
    }
    .into_any()
}

/// Without the panels, "Show why" would number its arrows and say nothing of them.
fn lone_why(app: App) -> AnyView {
    let is_asked = Memo::new(move |_| {
        let has_waits = |it: Arc<Outcome>| !it.telling_verdict().waits.is_empty();
        app.focus.panel.get() == Panel::Why && app.runner.outcome.get().is_some_and(has_waits)
    });
    let panel = move || {
        view! { <div class="panel lone" tabindex="0">{lazy!(panels, explain::why, app)}</div> }
    };
    (move || is_asked.get().then(panel)).into_any()
}

fn tell_host(app: App) {
    Effect::new(move || match (app.runner.conclusion(), app.runner.attempt.get()) {
        (Some(outcome), _) => {
            let verdict = &outcome.verdict;
            app.host().concluded(verdict.kind.name(), verdict.cycle.0, &verdict.message);
        }
        (None, Attempt::Crashed | Attempt::Abandoned) => app.host().concluded("lost", 0, ""),
        (None, _) => app.host().concluded("pending", 0, ""),
    });
    let is_playing = app.is_playing;
    Effect::new(move || {
        let is_at_end = app.outcome_reached().is_some();
        app.host().stands(app.cycle.get().0, app.is_settled(), is_playing.get(), is_at_end);
    });
}
