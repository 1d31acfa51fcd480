//! Moving through a run by what happens in it.
//!
//! The picture shows the start of a cycle, so every journey ends one cycle after its event, where
//! the effect can be seen.

mod search;

use fabricscope_model::{Breakpoint, Cycle, Event, Pe, Search};
use leptos::prelude::*;

use super::App;
use crate::command::Command;
use crate::on_demand::{fetch, once};

#[derive(Clone, Debug, PartialEq)]
pub enum TravelCommand {
    PreviousEvent,
    NextEvent,
    ToggleBreakpoint(Breakpoint),
    /// Makes the breakpoint with this index count on one PE, or on any.
    Confine(usize, Option<Pe>),
    /// To the next time after the playhead.
    ToNext(Breakpoint),
    /// To the time before the one that the playhead shows.
    ToPrevious(Breakpoint),
    /// To the write that gave a variable or an element the value that it has at the playhead.
    ToWriter(Breakpoint),
}

impl TravelCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::PreviousEvent => "To the previous event",
            Self::NextEvent => "To the next event",
            Self::ToggleBreakpoint(_) => "Set or remove this breakpoint",
            Self::Confine(_, Some(_)) => "Stop only on the selected PE",
            Self::Confine(_, None) => "Stop on any PE",
            Self::ToNext(_) => "To the next time that this happens",
            Self::ToPrevious(_) => "To the previous time that this happened",
            Self::ToWriter(_) => "Go to the cycle and the line that wrote this value",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Travel {
    pub breakpoints: RwSignal<Vec<Breakpoint>>,
    /// The search that the reader is waiting for.
    pub errand: RwSignal<Option<Errand>>,
    /// How the last search ended, while the playhead is where that left it.
    pub news: RwSignal<Option<News>>,
    /// Plays for some seconds, as far as the way is known to be clear of breakpoints.
    scout: StoredValue<Option<Callback<f64>>>,
}

#[derive(Clone, PartialEq)]
pub struct Errand {
    search: Search,
    /// What to say if it finds nothing.
    apology: &'static str,
}

#[derive(Clone, PartialEq)]
pub struct News {
    playhead: Cycle,
    pub heading: String,
    pub sentence: String,
}

pub fn obey(app: App, command: TravelCommand) {
    let (breakpoints, here) = (app.travel.breakpoints, app.cycle.get());
    let change = Breakpoint { event: Event::Change, pe: app.selection() };
    let set_out = |breakpoint, from, backwards, apology| {
        let search = Search { breakpoints: vec![breakpoint], from, within: u32::MAX, backwards };
        app.run(Command::Seek(here));
        app.travel.errand.set(Some(Errand { search, apology }));
    };
    match command {
        TravelCommand::PreviousEvent => {
            set_out(change, here - 1, true, "There is no earlier event.")
        }
        TravelCommand::NextEvent => set_out(change, here, false, "There is no later event."),
        TravelCommand::ToNext(it) => set_out(it, here, false, "That does not happen after this."),
        TravelCommand::ToPrevious(it) => {
            set_out(it, here - 1, true, "That does not happen before this.")
        }
        TravelCommand::ToWriter(it) => {
            set_out(
                it,
                here,
                true,
                "No core has written this yet: it has its value from the start.",
            );
        }
        TravelCommand::ToggleBreakpoint(breakpoint) => {
            let mut all = breakpoints.write();
            match all.iter().position(|known| *known == breakpoint) {
                Some(index) => _ = all.remove(index),
                None => all.push(breakpoint),
            }
        }
        TravelCommand::Confine(index, pe) => {
            if let Some(breakpoint) = breakpoints.write().get_mut(index) {
                breakpoint.pe = pe;
            }
        }
    }
}

pub fn drive(app: App) {
    let is_wanted =
        |app: App| app.travel.errand.read().is_some() || !app.travel.breakpoints.read().is_empty();
    once(app, is_wanted, || fetch!(travel, search::drive, fn(App)));
}

/// Lets time pass, though not past a breakpoint.
pub fn tick(app: App, seconds: f64) {
    let (clock, horizon) = (app.clock.get(), app.runner.horizon.get());
    if !clock.is_playing()
        || app.travel.breakpoints.read().is_empty()
        || clock.cycle() >= horizon.last
    {
        app.clock.write().tick(seconds, horizon);
    } else if let Some(scout) = app.travel.scout.get_value() {
        scout.run(seconds);
    }
}

impl Travel {
    /// For a new run, or a move of the reader's own.
    pub(super) fn abandon(self) {
        self.errand.set(None);
        self.news.set(None);
    }
}
