//! Moving through a run by what happens in it.

use fabricscope_model::Breakpoint;
use leptos::prelude::*;

use super::App;

#[derive(Clone, Debug, PartialEq)]
pub enum TravelCommand {
    PreviousEvent,
    NextEvent,
    ToggleBreakpoint(Breakpoint),
    /// To the first time in the run that something happens.
    ToFirst(Breakpoint),
}

impl TravelCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::PreviousEvent => "To the previous event",
            Self::NextEvent => "To the next event",
            Self::ToggleBreakpoint(_) => "Stop here, or no longer",
            Self::ToFirst(_) => "Go to that cycle",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Travel {
    pub breakpoints: RwSignal<Vec<Breakpoint>>,
}

pub fn drive(_app: App) {}

pub fn obey(_app: App, _command: TravelCommand) {}
