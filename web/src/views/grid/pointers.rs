//! Panning and zooming by mouse and finger.

use fabricscope_scene::Point;
use web_sys::PointerEvent;

use crate::state::App;
use crate::views::gesture::{CLICK_SLACK, place};

/// The pointers that are down: one pans, and two also zoom.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Point)>,
    dragging: bool,
}

impl Gesture {
    pub fn press(&mut self, event: &PointerEvent) {
        self.dragging = !self.pointers.is_empty();
        self.pointers.push((event.pointer_id(), place(event)));
    }

    pub fn drag(&mut self, app: App, event: &PointerEvent) {
        let moved = self.pointers.iter().position(|&(id, _)| id == event.pointer_id());
        let Some(moved) = moved else { return };
        let (from, to) = (self.pointers[moved].1, place(event));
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

    /// Whether it was a click.
    pub fn release(&mut self, event: &PointerEvent) -> bool {
        let count = self.pointers.len();
        self.pointers.retain(|&(id, _)| id != event.pointer_id());
        self.pointers.len() < count && !self.dragging
    }
}
