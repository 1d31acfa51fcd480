//! Ties the sandbox to the grid, for as long as its pane is there.

use std::sync::Arc;

use fabricscope_sandbox::{Action, Pen, Sketch};
use fabricscope_scene::{Level, Scene, Shape};
use leptos::prelude::*;

use crate::state::App;
use crate::state::sandbox::{Easel, SandboxCommand, carry_out};

pub fn set_up(app: App, read: Memo<Result<Sketch, String>>) {
    let state = app.sandbox;
    Effect::new(move || {
        let sketch = read.get().ok();
        if let Pen::Branch(color) | Pen::Turn(color) = state.pen.get_untracked()
            && sketch.as_ref().is_some_and(|it| !it.colors().contains(&color))
        {
            state.pen.set(Pen::NewColor);
        }
        state.sketch.set(sketch.map(Arc::new));
        state.easel.set(Some(Easel { carry_out, shapes }));
    });
    on_cleanup(move || {
        state.easel.try_set(None);
        state.sketch.try_set(None);
        state.trail.try_set(None);
    });
    Effect::new(move || {
        let selection = app.focus.selection.get();
        if state.trail.read_untracked().is_some() {
            app.run(selection.map_or(SandboxCommand::Abandon, SandboxCommand::Trace).into());
        }
    });
}

/// Before the run, each card lists what its core is to do.
fn shapes(app: App, scene: Scene) -> Vec<Shape> {
    let is_before = scene.time == 0.0 && scene.camera.level() == Level::Full;
    let sketch = app.sandbox.sketch.get().filter(|_| is_before);
    let mut shapes = Scene { is_sketch: sketch.is_some(), ..scene }.shapes();
    for (&pe, script) in sketch.iter().flat_map(|it| &it.scripts) {
        let line = |(index, action): (usize, &Action)| {
            let label = format!("{} {}", turn(script, index), action.deed.label());
            (label, action.deed.color().map(String::from))
        };
        scene.draw_script(
            pe,
            &script.iter().enumerate().map(line).collect::<Vec<_>>(),
            &mut shapes,
        );
    }
    if let Some(trail) = &*app.sandbox.trail.read() {
        scene.draw_trail(trail.pes(), &mut shapes);
    }
    shapes
}

/// Counted from 1. Actions that run in parallel have the same.
pub fn turn(script: &[Action], index: usize) -> usize {
    script.iter().take(index + 1).filter(|it| !it.is_joined).count()
}
