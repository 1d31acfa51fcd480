//! What is drawn over the grid to explain a run. Its code is fetched when there first is any.

use std::sync::Arc;

use fabricscope_model::{Course, Cycle, ProfileRequest, Question};
use fabricscope_scene::{Heat, Overlay, Scene};
use leptos::prelude::*;

use super::App;
use super::explain::Latest;
use crate::on_demand::{fetch, once};

/// Lends a scene on, with its overlay.
pub type Overlayer = fn(App, Scene, &mut dyn FnMut(Scene));

pub fn drive(app: App) {
    once(app, is_wanted, || fetch!(overlays, keep_answers, fn(App)));
    once(app, may_have_course, || fetch!(courses, keep_course, fn(App)));
}

fn may_have_course(app: App) -> bool {
    app.focus.isolated.get().is_some() || app.focus.line.get().is_some()
}

fn keep_course(app: App) {
    let planned = RwSignal::new(None);
    Effect::new(move || planned.set(course(app).map(Arc::new)));
    // Until the next window has come, what the last one told stands.
    let is_outdated = Memo::new(move |last: Option<&bool>| {
        let is_outdated = |course: Arc<Course>| {
            let window = app.runner.feed.read().best(app.grid_need())?.clone();
            let run = app.runner.run.get()?;
            Some(course.is_rewritten(&run.layout.plan, &window.switchings, app.cycle.get()))
        };
        planned.get().is_some_and(|it| is_outdated(it).unwrap_or(last == Some(&true)))
    });
    Effect::new(move || app.explain.course.set(planned.get().filter(|_| !is_outdated.get())));
}

fn is_wanted(app: App) -> bool {
    let App { explain, runner, .. } = app;
    explain.thread.get().is_some()
        || explain.followed.get().is_some()
        || explain.heat.get().is_some()
        || !explain.warnings.get().is_empty()
        || may_have_course(app)
        || runner.outcome.get().is_some_and(|it| !it.telling_verdict().waits.is_empty())
}

fn keep_answers(app: App) {
    let App { explain, runner, .. } = app;
    let keep = |latest: Latest, question: fn(App) -> Option<Question>| {
        let asker = runner.ask(move || question(app));
        Effect::new(move || latest.set(asker.latest.get()));
    };
    keep(explain.chain, |app| Some(Question::Why(app.subject()?, app.cycle.get())));
    keep(explain.journey, |app| app.explain.followed.get().map(Question::Follow));
    keep(explain.profile, |app| {
        app.explain.heat.get().filter(|it| !it.is_gauge() && !app.is_tensix.get())?;
        let is_vast = app.runner.run.get()?.layout.plan.is_vast;
        let area = is_vast.then(|| app.region_in_view(0)).flatten();
        let whole = || Cycle(0)..app.runner.horizon.get().settled();
        let cycles = app.dock.interval.get().unwrap_or_else(whole);
        Some(Question::Profile(ProfileRequest {
            from: cycles.start,
            to: cycles.end,
            pe: None,
            area,
        }))
    });
    explain.overlayer.set(Some(overlay));
}

/// That of the isolated color, or else of the rule on the selected line.
fn course(app: App) -> Option<Course> {
    let run = app.runner.run.get()?;
    let plan = &run.layout.plan;
    let color = match app.focus.isolated.get() {
        Some(name) => run.layout.channel_named(&name)?.color,
        None => {
            let line = app.focus.line.get()?.in_plan(plan)?;
            let mut rules = plan.tiles.iter().flat_map(|tile| tile.routes.iter().zip(&tile.rules));
            run.layout.channel(rules.find(|(_, rule)| **rule == line)?.0.0)?.color
        }
    };
    let through = |pe| Course::of(plan, color, Some(pe));
    let course = app.selection().and_then(through).or_else(|| {
        // Of routes that are equally long, one that serves only scenery says the least.
        let longest = Course::of(plan, color, None)?;
        let own = app.pe_in_focus().and_then(through);
        Some(own.filter(|it| it.hops >= longest.hops).unwrap_or(longest))
    });
    // A step that shows one link may mean the one into its PE, and not the one out of it.
    let is_staged = app.lesson().steps[app.step.get()].view.isolate == app.focus.isolated.get();
    course.filter(|it| it.hops > 1 || !is_staged || app.focus.isolated.read().is_none())
}

fn overlay(app: App, scene: Scene, read: &mut dyn FnMut(Scene)) {
    let App { explain, focus, runner, .. } = app;
    let (outcome, course, warnings) =
        (runner.outcome.get(), explain.course.get(), explain.warnings.get());
    let [chain, journey, profile] =
        [explain.chain, explain.journey, explain.profile].map(|it| it.get());
    let verdict = outcome.as_ref().and_then(|outcome| outcome.verdict_at(app.cycle.get()));
    let waits = match chain.as_ref().and_then(|it| it.chain()).filter(|waits| !waits.is_empty()) {
        Some(waits) => Overlay { waits, waits_last: verdict.is_some(), ..Overlay::default() },
        None => verdict.map(Overlay::of_verdict).unwrap_or_default(),
    };
    let measure = explain.heat.get();
    let heat =
        measure.filter(|it| !it.is_gauge()).zip(profile.as_ref().and_then(|it| it.profile()));
    let line = focus.line.get().and_then(|line| line.in_plan(&scene.layout.plan));
    let overlay = Overlay {
        warnings: &warnings,
        heat: heat.map(|(measure, profile)| Heat { measure, profile }),
        gauge: measure.filter(|it| it.is_gauge()),
        journey: journey.as_ref().and_then(|it| it.journey()),
        course: course.as_deref(),
        line,
        ..waits
    };
    // From far out, the shades of activity would pass for the heat that has yet to come.
    let awaits_heat = measure.is_some() && overlay.gauge.is_none() && overlay.heat.is_none();
    let window = scene.window.filter(|_| !awaits_heat || scene.camera.level().shows_routes());
    read(Scene { overlay, window, ..scene });
}
