//! Moving through a run by what happens in it.
//!
//! The picture shows the start of a cycle, so every journey ends one cycle after its event, where
//! the effect can be seen.

use fabricscope_model::{Answer, Breakpoint, Cycle, Event, Finding, Pe, Question, Search};
use leptos::prelude::*;

use super::App;
use super::asker::Asker;
use super::clock::Horizon;
use crate::command::{Command, Line};

/// Play looks for breakpoints this many seconds ahead at a time.
const LOOKAHEAD: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum TravelCommand {
    PreviousEvent,
    NextEvent,
    ToggleBreakpoint(Breakpoint),
    /// Makes the breakpoint with this index count on one PE, or on any.
    Confine(usize, Option<Pe>),
    /// To the first time in the run that something happens.
    ToFirst(Breakpoint),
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
            Self::ToFirst(_) => "Go to that cycle",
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
        TravelCommand::ToFirst(it) => {
            set_out(it, Cycle(0), false, "That never happens in this run.")
        }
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
    let Travel { errand, news, .. } = app.travel;
    let asker = app.runner.ask(move || Some(Question::Search(errand.get()?.search)));
    Effect::new(move || {
        let Some((Errand { search, apology }, finding)) = errand.get().and_then(|errand| {
            let (_, finding) = answered(asker).filter(|(search, _)| *search == errand.search)?;
            Some((errand, finding))
        }) else {
            return;
        };
        errand.set(None);
        untrack(|| match finding {
            Some(finding) => arrive(app, &search, finding, "In cycle"),
            None => {
                let (playhead, sentence) = (app.cycle.get(), apology.to_owned());
                news.set(Some(News { playhead, heading: String::new(), sentence }));
            }
        });
    });
    Effect::new(move || {
        if news.read().as_ref().is_some_and(|news| news.playhead != app.cycle.get()) {
            news.set(None);
        }
    });
}

impl Travel {
    /// For a new run, or a move of the reader's own.
    pub(super) fn abandon(self) {
        self.errand.set(None);
        self.news.set(None);
    }
}

fn answered(asker: Asker) -> Option<(Search, Option<Finding>)> {
    let latest = asker.latest.get()?;
    match (&latest.question, &latest.answer) {
        (Question::Search(search), Answer::Search(found)) => Some((search.clone(), found.clone())),
        _ => None,
    }
}

fn arrive(app: App, search: &Search, finding: Finding, heading: &str) {
    let Finding { cycle, pe, line, sentence, .. } = finding;
    app.run(Command::Seek(cycle + 1));
    // Selecting a PE would confine the next step from event to event to it.
    if search.breakpoints.iter().all(|it| it.event != Event::Change) {
        app.focus.selection.set(Some(pe));
        app.move_camera(|camera| camera.showing(pe));
        if let Some((run, line)) = app.runner.run.get().zip(line) {
            app.run(Command::ShowLine(Line::of(line, &run.layout.plan)));
        }
    }
    let heading = format!("{heading} {}", fabricscope_model::with_commas(cycle.0.into()));
    app.travel.news.set(Some(News { playhead: app.cycle.get(), heading, sentence }));
}

/// Searches ahead of Play, so that it stops exactly at a breakpoint however fast it goes.
#[derive(Clone, Copy)]
pub(super) struct Scout {
    app: App,
    asker: Asker,
}

impl Scout {
    pub fn new(app: App) -> Self {
        let search = Memo::new(move |earlier: Option<&Option<Search>>| {
            let (clock, last) = (app.clock.get(), app.runner.horizon.get().last);
            let (from, breakpoints) = (clock.cycle(), app.travel.breakpoints.read());
            if !clock.is_playing() || breakpoints.is_empty() || from >= last {
                return None;
            }
            let within = (LOOKAHEAD * clock.speed).min(last.0 - from.0);
            let holds = |it: &&Search| it.breakpoints == *breakpoints && covers(it, from);
            let fresh =
                || Search { breakpoints: breakpoints.clone(), from, within, backwards: false };
            Some(earlier.and_then(Option::as_ref).filter(holds).cloned().unwrap_or_else(fresh))
        });
        Self { app, asker: app.runner.ask(move || search.get().map(Question::Search)) }
    }

    /// Lets time pass, as far as the way is known to be clear.
    pub fn tick(self, seconds: f64) {
        let Self { app, asker } = self;
        let (clock, horizon) = (app.clock.get(), app.runner.horizon.get());
        let breakpoints = app.travel.breakpoints.get();
        if !clock.is_playing() || breakpoints.is_empty() || clock.cycle() >= horizon.last {
            return app.clock.write().tick(seconds, horizon);
        }
        let is_current = |it: &Search| it.breakpoints == breakpoints && covers(it, clock.cycle());
        let Some((search, finding)) = answered(asker).filter(|(it, _)| is_current(it)) else {
            return;
        };
        let last = finding.as_ref().map_or(search.from + search.within, |it| it.cycle + 1);
        app.clock.write().tick(seconds, Horizon { last, is_final: false });
        if let Some(finding) = finding.filter(|_| app.clock.get().cycle() == last) {
            arrive(app, &search, finding, "Breakpoint in cycle");
        }
    }
}

fn covers(search: &Search, cycle: Cycle) -> bool {
    (search.from..search.from + search.within).contains(&cycle)
}
