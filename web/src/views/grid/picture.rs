//! The scene that the page's state makes.

use std::sync::Arc;

use fabricscope_model::Window;
use fabricscope_model::protocol::Generation;
use fabricscope_scene::{Overlay, Scene, Shape, Size};
use leptos::prelude::*;

use crate::state::App;

/// A time, and a window that holds it.
#[derive(Clone)]
pub struct Instant {
    pub generation: Generation,
    window: Arc<Window>,
    time: f64,
}

impl PartialEq for Instant {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time && Arc::ptr_eq(&self.window, &other.window)
    }
}

impl Instant {
    /// Absent until the window has come.
    pub fn now(app: App) -> Option<Self> {
        let (generation, time) = (app.runner.run.get()?.generation, app.time());
        let window = app.runner.feed.read().best(app.grid_need())?.clone();
        // From far out, nothing moves within a cycle.
        let time = if window.covers.detail.has_wavelets() { time } else { time.floor() };
        Some(Self { generation, window, time })
    }

    pub fn is_of_this_run(&self, app: App) -> bool {
        app.runner.run.get().is_some_and(|run| run.generation == self.generation)
    }
}

/// The grid as it is on the screen.
pub fn sheet(app: App) -> (Size, Vec<Shape>) {
    let shapes = look(app, Instant::now(app).as_ref(), &|scene| scene.shapes());
    (app.focus.screen.get(), shapes.unwrap_or_else(|| chip_shapes(app)))
}

pub fn chip_shapes(app: App) -> Vec<Shape> {
    app.kit.get().map(|kit| kit.shapes()).unwrap_or_default()
}

/// Lends the scene, if there is a run on the wafer.
pub fn look<T>(app: App, instant: Option<&Instant>, read: &dyn Fn(Scene) -> T) -> Option<T> {
    let mut result = None;
    lend(app, instant, &mut |scene| result = Some(read(scene)));
    result
}

fn lend(app: App, instant: Option<&Instant>, read: &mut dyn FnMut(Scene)) {
    let App { explain, focus, runner, .. } = app;
    let Some(run) = runner.run.get().filter(|run| !run.layout.plan.is_tensix) else { return };
    let files = &run.layout.plan.files;
    let text = |name: &String| run.program.files.iter().find(|file| file.name == *name);
    let sources: Vec<&str> =
        files.iter().map(|name| text(name).map_or("", |it| &it.text)).collect();
    let isolated = focus.isolated.get().and_then(|name| run.layout.channel_named(&name));
    let field = app.field_on_grid().zip(explain.shader.get());

    let scene = Scene {
        shading: field.as_ref().map(|(field, shader)| shader(field, app.scale_of(field))),
        sources: &sources,
        window: instant.map(|it| &*it.window),
        time: instant.map_or(0.0, |it| it.time),
        selection: app.selection(),
        is_bold: app.presenter.is_on.get(),
        isolated: isolated.map(|channel| channel.color),
        ..Scene::overlaid(&run.layout, app.camera(), Overlay::ABSENT)
    };
    match explain.overlayer.get() {
        Some(overlay) => overlay(app, scene, read),
        None => read(scene),
    }
}
