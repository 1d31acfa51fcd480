//! What the dock shows below the transport.

use std::ops::Range;

use fabricscope_lesson::View;
use fabricscope_model::Cycle;
use leptos::prelude::*;

use super::App;

#[derive(Clone, Debug, PartialEq)]
pub enum DockCommand {
    ToggleTimeline,
    ToggleTiming,
}

impl DockCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::ToggleTimeline => "Show or hide the timeline",
            Self::ToggleTiming => "Show or hide the timing",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Dock {
    pub timeline: RwSignal<bool>,
    pub timing: RwSignal<bool>,
    /// The cycles that the reader has marked. Without any, figures are for the whole run.
    pub interval: RwSignal<Option<Range<Cycle>>>,
}

impl Dock {
    pub fn adopt(self, view: &View) {
        self.timing.set(view.timing);
        self.interval.set(None);
    }
}

pub fn obey(app: App, command: DockCommand) {
    let shown = match command {
        DockCommand::ToggleTimeline => app.dock.timeline,
        DockCommand::ToggleTiming => app.dock.timing,
    };
    shown.update(|shown| *shown = !*shown);
}
