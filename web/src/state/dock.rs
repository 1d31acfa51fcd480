//! What the dock shows below the transport.

use std::ops::Range;

use fabricscope_lesson::View;
use fabricscope_model::Cycle;
use fabricscope_scene::{Shape, Size};
use leptos::prelude::*;

use super::App;

/// What can be opened below the transport, one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    Timeline,
    Timing,
    Breakpoints,
}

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
    /// The cycles that the reader has marked. Without any, figures are for the whole run.
    pub interval: RwSignal<Option<Range<Cycle>>>,
    /// Whether the source shows the cycles spent on each line.
    pub line_costs: RwSignal<bool>,
    /// Draws the timeline, while that is open.
    pub draughtsman: StoredValue<Option<Callback<(), Option<Sheet>>>>,
}

impl Dock {
    pub fn adopt(self, view: &View) {
        if view.timing || self.shows(Drawer::Timing) {
            self.drawer.set(view.timing.then_some(Drawer::Timing));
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
