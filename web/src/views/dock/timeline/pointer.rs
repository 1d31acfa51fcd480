//! What a pointer does on the timeline.

use fabricscope_scene::Point;
use fabricscope_scene::timeline::RULER_HEIGHT;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent, WheelEvent};

use super::sight::Sight;
use crate::command::Command;
use crate::state::App;
use crate::state::dock::DockCommand;
use crate::views::gesture::{CLICK_SLACK, place, tooltip_at, wheel_zoom};

#[derive(Clone, Copy)]
pub struct Pointer {
    app: App,
    sight: Sight,
    press: StoredValue<Option<Press>>,
    hover: RwSignal<Option<Point>>,
}

#[derive(Clone, Copy)]
struct Press {
    start: Point,
    /// Where it last was, once it has moved too far to be a click.
    dragged_to: Option<Point>,
}

impl Pointer {
    pub fn new(app: App, sight: Sight) -> Self {
        Self { app, sight, press: StoredValue::default(), hover: RwSignal::default() }
    }

    pub fn press(self, event: &PointerEvent) {
        if event.button() == 0 {
            _ = event_target::<Element>(event).set_pointer_capture(event.pointer_id());
            self.press.set_value(Some(Press { start: place(event), dragged_to: None }));
        }
    }

    /// The ruler is dragged along, and the tracks are marked.
    pub fn drag(self, event: &PointerEvent) {
        let (Self { sight, .. }, at) = (self, place(event));
        let Some(Press { start, dragged_to }) = self.press.get_value() else {
            return self.hover.set(Some(at));
        };
        if dragged_to.is_none() && (at.x - start.x).abs() < CLICK_SLACK {
            return;
        }
        self.leave();
        self.press.set_value(Some(Press { start, dragged_to: Some(at) }));
        if start.y < RULER_HEIGHT {
            self.pan(dragged_to.unwrap_or(start).x - at.x);
        } else {
            let (left, right) = (start.x.min(at.x), start.x.max(at.x));
            sight.draft.set(sight.look(|it| it.cycle_at(left)..it.cycle_at(right) + 1));
        }
    }

    pub fn release(self, event: &PointerEvent) {
        if let Some(cycles) = self.sight.draft.get() {
            self.app.run(Command::Dock(DockCommand::Mark(cycles)));
        } else if self.press.get_value().is_some_and(|press| press.dragged_to.is_none()) {
            self.click(place(event));
        }
        self.cancel();
    }

    pub fn cancel(self) {
        self.press.set_value(None);
        self.sight.draft.set(None);
    }

    pub fn leave(self) {
        self.hover.set(None);
    }

    /// Over the tracks, a plain turn is left to scroll them.
    pub fn turn_wheel(self, event: &WheelEvent) {
        let (at, sideways) = (place(event), event.delta_x().abs() > event.delta_y().abs());
        if sideways || event.shift_key() {
            self.pan(if sideways { event.delta_x() } else { event.delta_y() });
        } else if event.ctrl_key() || event.meta_key() || at.y < RULER_HEIGHT {
            let share = at.x / self.sight.size.get().width;
            self.sight.shift(|period| period.zoomed(wheel_zoom(event), share));
        } else {
            return;
        }
        event.prevent_default();
    }

    pub fn tooltip(self) -> Option<AnyView> {
        let at = self.hover.get()?;
        let lines = self.sight.look(|picture| picture.tooltip(at))??;
        Some(tooltip_at(at, self.sight.size.get().height, lines))
    }

    fn pan(self, pixels: f64) {
        self.sight.shift(|period| period.panned(pixels / self.sight.size.get().width));
    }

    /// Goes to the cycle, the PE and the line under the pointer.
    fn click(self, at: Point) {
        let commands = self.sight.look(|picture| {
            let pe =
                picture.row_at(at.y).map(|row| row.pe).filter(|&pe| Some(pe) != picture.selection);
            let line = picture.stretch_at(at).and_then(|stretch| stretch.line);
            [
                Some(Command::Seek(picture.cycle_at(at.x))),
                pe.map(|pe| Command::Select(Some(pe))),
                self.app
                    .runner
                    .run
                    .get()
                    .zip(line)
                    .map(|(run, line)| Command::ShowLine(run.line(line))),
            ]
        });
        commands.into_iter().flatten().flatten().for_each(|command| self.app.run(command));
    }
}
