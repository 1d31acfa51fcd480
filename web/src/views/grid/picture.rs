//! The scene that the page's state makes.

use std::sync::Arc;

use fabricscope_model::protocol::Generation;
use fabricscope_model::{SourceLine, Window};
use fabricscope_scene::{Heat, Overlay, Scene, Shape, Size};
use leptos::prelude::*;

use crate::state::App;

/// A time, and a window that holds it.
pub struct Instant {
    generation: Generation,
    window: Arc<Window>,
    time: f64,
}

impl Instant {
    /// Absent until the window has come.
    pub fn now(app: App) -> Option<Self> {
        let (generation, time) = (app.runner.run.get()?.generation, app.time());
        let window = app.runner.feed.read().best(app.grid_need())?.clone();
        Some(Self { generation, window, time })
    }

    pub fn is_of_this_run(&self, app: App) -> bool {
        app.runner.run.get().is_some_and(|run| run.generation == self.generation)
    }
}

/// The grid as it is on the screen.
pub fn sheet(app: App) -> (Size, Vec<Shape>) {
    let shapes = look(app, Instant::now(app).as_ref(), &|scene| scene.shapes());
    (app.focus.screen.get(), shapes.unwrap_or_default())
}

/// Lends the scene, if there is a run.
pub fn look<T>(app: App, instant: Option<&Instant>, read: &dyn Fn(Scene) -> T) -> Option<T> {
    let mut result = None;
    lend(app, instant, &mut |scene| result = Some(read(scene)));
    result
}

fn lend(app: App, instant: Option<&Instant>, read: &mut dyn FnMut(Scene)) {
    let App { explain, focus, runner, .. } = app;
    let Some(run) = runner.run.get() else { return };
    let files = &run.layout.plan.files;
    let text = |name: &String| run.files.iter().find(|file| file.name == *name);
    let sources: Vec<&str> =
        files.iter().map(|name| text(name).map_or("", |it| &it.text)).collect();
    let isolated = focus.isolated.get().and_then(|name| run.layout.channel_named(&name));

    let (outcome, course, warnings) =
        (runner.outcome.get(), explain.course.get(), explain.warnings.get());
    let [chain, journey, profile] =
        [explain.chain, explain.journey, explain.profile].map(|it| it.get());
    let verdict = outcome.as_ref().and_then(|outcome| outcome.verdict_at(app.cycle.get()));
    let waits = match chain.as_ref().and_then(|it| it.chain()).filter(|waits| !waits.is_empty()) {
        Some(waits) => Overlay { waits, ..Overlay::default() },
        None => verdict.map(Overlay::of_verdict).unwrap_or_default(),
    };
    let heat = explain.heat.get().zip(profile.as_ref().and_then(|it| it.profile()));
    let line = focus.line.get().and_then(|line| {
        let file = files.iter().position(|name| *name == line.file)?;
        Some(SourceLine { file: file as u32, line: line.number })
    });
    read(Scene {
        sources: &sources,
        window: instant.map(|it| &*it.window),
        time: instant.map_or(0.0, |it| it.time),
        selection: app.selection(),
        isolated: isolated.map(|channel| channel.color),
        overlay: Overlay {
            warnings: &warnings,
            heat: heat.map(|(measure, profile)| Heat { measure, profile }),
            journey: journey.as_ref().and_then(|it| it.journey()),
            course: course.as_deref(),
            line,
            ..waits
        },
        ..Scene::still(&run.layout, app.camera())
    });
}
