//! Panning, zooming and drawing by mouse and finger.

use fabricscope_model::Pe;
use fabricscope_scene::Point;
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent};

use crate::state::App;
use crate::state::sandbox::SandboxCommand;
use crate::views::gesture::{self, CLICK_SLACK};

/// A route enters a PE only this near to its middle, so that a wavering hand adds no detour.
const REACH: f64 = 0.38;

/// In the picture's own pixels.
pub fn place(app: App, event: &MouseEvent) -> Point {
    gesture::place(event) * (1.0 / untrack(|| app.presenter.magnification()))
}

fn pe_near(app: App, pixel: Point) -> Option<Pe> {
    let at = app.camera().to_fabric(pixel);
    let pe = Pe::new(at.x.round() as u16, at.y.round() as u16);
    let off = at - pe.into();
    Some(pe).filter(|&pe| app.fabric().contains(pe) && off.x.abs().max(off.y.abs()) <= REACH)
}

/// The pointers that are down: one pans, or in the sandbox draws from a PE, and two also zoom.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Point)>,
    dragging: bool,
    drawing_from: Option<Pe>,
}

impl Gesture {
    pub fn press(&mut self, app: App, event: &PointerEvent) {
        if self.drawing_from.is_some() && self.dragging {
            app.run(SandboxCommand::Abandon.into());
        }
        self.dragging = !self.pointers.is_empty();
        let can_draw = !self.dragging && app.sandbox.sketch.read().is_some();
        self.drawing_from = pe_near(app, place(app, event)).filter(|_| can_draw);
        self.pointers.push((event.pointer_id(), place(app, event)));
    }

    pub fn drag(&mut self, app: App, event: &PointerEvent) {
        let moved = self.pointers.iter().position(|&(id, _)| id == event.pointer_id());
        let Some(moved) = moved else { return };
        let (from, to) = (self.pointers[moved].1, place(app, event));
        if let Some(start) = self.drawing_from {
            return self.draw(app, start, to);
        }
        self.dragging |= (to - from).length() >= CLICK_SLACK;
        if !self.dragging {
            return;
        }
        self.pointers[moved].1 = to;
        app.move_camera(|camera| match self.pointers[..] {
            [_, _] => {
                let other = self.pointers[1 - moved].1;
                let factor = (to - other).length() / (from - other).length().max(1.0);
                camera.panned((to - from) * 0.5).zoomed(factor, (to + other) * 0.5)
            }
            _ => camera.panned(to - from),
        });
    }

    /// Until it reaches a second PE, it is still a click.
    fn draw(&mut self, app: App, start: Pe, to: Point) {
        let Some(pe) = pe_near(app, to).filter(|&pe| pe != start || self.dragging) else { return };
        if !std::mem::replace(&mut self.dragging, true) {
            app.run(SandboxCommand::Abandon.into());
            app.run(SandboxCommand::Trace(start).into());
        }
        app.run(SandboxCommand::Trace(pe).into());
    }

    /// Whether it was a click.
    pub fn release(&mut self, app: App, event: &PointerEvent) -> bool {
        let count = self.pointers.len();
        self.pointers.retain(|&(id, _)| id != event.pointer_id());
        let is_lifted = event.type_() == "pointerup";
        if self.drawing_from.take().is_some() && self.dragging {
            app.run(
                if is_lifted { SandboxCommand::Finish } else { SandboxCommand::Abandon }.into(),
            );
        }
        is_lifted && self.pointers.len() < count && !self.dragging
    }
}
