//! What the dock shows below the transport.

use std::ops::Range;

use fabricscope_lesson::{Drawer, View};
use fabricscope_model::Cycle;
use fabricscope_scene::{Shape, Size};
use leptos::prelude::*;

use super::App;

#[derive(Clone, Debug, PartialEq)]
pub enum DockCommand {
    Toggle(Drawer),
    Mark(Range<Cycle>),
    MarkFromHere,
    MarkToHere,
    Unmark,
    ToggleLineCosts,
}

impl DockCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Toggle(Drawer::Timeline) => "Show or hide the timeline",
            Self::Toggle(Drawer::Timing) => "Show or hide the timing",
            Self::Toggle(Drawer::Breakpoints) => "Show or hide the breakpoints",
            Self::Mark(_) => "Mark these cycles",
            Self::MarkFromHere => "Mark the cycles from here",
            Self::MarkToHere => "Mark the cycles up to here",
            Self::Unmark => "Mark no cycles",
            Self::ToggleLineCosts => "Show or hide the cycles spent on each line",
        }
    }
}

/// A picture that stands alone, for saving.
pub type Sheet = (Size, Vec<Shape>);

#[derive(Clone, Copy, Default)]
pub struct Dock {
    pub drawer: RwSignal<Option<Drawer>>,
    of_step: StoredValue<Option<Drawer>>,
    /// The cycles that the reader has marked. Without any, figures are for the whole run.
    pub interval: RwSignal<Option<Range<Cycle>>>,
    /// Whether the source shows the cycles spent on each line.
    pub line_costs: RwSignal<bool>,
    /// Draws the timeline, while that is open.
    pub draughtsman: StoredValue<Option<Callback<(), Option<Sheet>>>>,
}

impl Dock {
    pub fn adopt(self, view: &View) {
        // A drawer that the reader opened stays, and one that a step opened goes with it.
        let earlier = std::mem::replace(&mut *self.of_step.write_value(), view.drawer);
        if view.drawer.is_some() || self.drawer.get() == earlier {
            self.drawer.set(view.drawer);
        }
        self.interval.set(None);
    }

    pub fn shows(self, drawer: Drawer) -> bool {
        self.drawer.get() == Some(drawer)
    }

    pub fn sheet(self) -> Option<Sheet> {
        self.draughtsman.get_value()?.try_run(())?
    }
}

pub fn obey(app: App, command: DockCommand) {
    let (dock, here, last) = (app.dock, app.cycle.get(), app.runner.horizon.get().last);
    let marked = dock.interval.get();
    let mark = |cycles: Range<Cycle>| {
        dock.interval.set(Some(cycles).filter(|cycles| !cycles.is_empty()));
        dock.drawer.set(Some(Drawer::Timeline));
    };
    match command {
        DockCommand::Toggle(drawer) => dock.drawer.set((!dock.shows(drawer)).then_some(drawer)),
        DockCommand::Mark(cycles) => mark(cycles.start..cycles.end.min(last)),
        DockCommand::MarkFromHere => {
            mark(here..marked.map(|it| it.end).filter(|&end| end > here).unwrap_or(last));
        }
        DockCommand::MarkToHere => {
            mark(marked.map(|it| it.start).filter(|&start| start < here).unwrap_or_default()..here);
        }
        DockCommand::Unmark => dock.interval.set(None),
        DockCommand::ToggleLineCosts => dock.line_costs.update(|shown| *shown = !*shown),
    }
}
