//! Carries out the searches behind breakpoints and jumps. It is fetched when the first is wanted.

use fabricscope_model::{Answer, Cycle, Event, Finding, Question, Search};
use leptos::prelude::*;

use super::{Errand, News, Travel};
use crate::command::Command;
use crate::state::App;
use crate::state::asker::Asker;
use crate::state::clock::Horizon;

/// Play looks for breakpoints this many seconds ahead at a time.
const LOOKAHEAD: u32 = 8;

pub fn drive(app: App) {
    let Travel { errand, news, .. } = app.travel;
    let scout = Scout::new(app);
    app.travel.scout.set_value(Some(Callback::new(move |seconds| scout.tick(seconds))));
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
            app.run(Command::ShowLine(run.line(line)));
        }
    }
    let heading = format!("{heading} {}", fabricscope_model::with_commas(cycle.0.into()));
    app.travel.news.set(Some(News { playhead: app.cycle.get(), heading, sentence }));
}

/// Searches ahead of Play, so that it stops exactly at a breakpoint however fast it goes.
#[derive(Clone, Copy)]
struct Scout {
    app: App,
    asker: Asker,
}

impl Scout {
    fn new(app: App) -> Self {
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

    fn tick(self, seconds: f64) {
        let Self { app, asker } = self;
        let (clock, breakpoints) = (app.clock.get(), app.travel.breakpoints.get());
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
