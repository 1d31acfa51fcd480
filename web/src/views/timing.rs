//! The intervals that the lesson measures: PE by PE in this run, and across its sweep.

use fabricscope_lesson::{Spread, Sweep, with_commas};
use fabricscope_model::{Interval, Outcome, Pe, Sample};
use leptos::prelude::*;

use super::chart::{Chart, Series, interval_ink};
use super::tensix;
use super::widgets::{Button, group, inked, note, span, swatch};
use crate::command::Command;
use crate::state::App;
use crate::state::tensix::{Part, survey};

/// More bars than this tell no more than the spread does.
const MOST_BARS: usize = 64;
const CHART_SIZE: (u32, u32) = (500, 170);

pub fn timing(app: App) -> AnyView {
    let has_patterns = Memo::new(move |_| app.is_tensix.get() && survey::is_possible(app));
    let pane = move || match has_patterns.get() {
        true => tensix::pane(app, Part::Patterns),
        false => untrack(|| intervals(app)),
    };
    pane.into_any()
}

fn intervals(app: App) -> AnyView {
    Effect::new(move || app.runner.sweep());
    let mut parts = vec![(move || per_pe(app)).into_any()];
    if let Some(sweep) = untrack(|| app.lesson().sweep.clone()) {
        parts.push((move || across_sweep(app, &sweep)).into_any());
    }
    group("timing", parts)
}

fn per_pe(app: App) -> AnyView {
    let outcome = app.runner.outcome.get();
    let intervals = outcome.as_ref().map_or(&[][..], |outcome| &outcome.intervals);
    let title = if app.is_tensix.get() { "Cycles of each command" } else { "Cycles on each PE" };
    let mut heading = vec![span("title", title)];
    for (index, interval) in intervals.iter().enumerate() {
        let spread = Spread::of(interval).map(|spread| spread.to_string()).unwrap_or_default();
        heading.push(meaning(app, index, format!("{} {spread}", interval.name)));
    }
    let body = match (intervals, &outcome) {
        ([], None) => note("The timing is read once the run has ended."),
        ([], Some(_)) => note("This run did not get as far as measuring its timing."),
        _ => bars(app, intervals),
    };
    group("per-pe", vec![group("heading", heading), body])
}

fn meaning(app: App, interval: usize, text: String) -> AnyView {
    group("meaning", vec![swatch(app, interval_ink(interval)), span("", text)])
}

fn bars(app: App, intervals: &[Interval]) -> AnyView {
    let longest: u32 = intervals.iter().filter_map(Spread::of).map(|spread| spread.max).sum();
    let row = |pe: Pe| {
        let (mut parts, mut figures) = (Vec::new(), Vec::new());
        for (index, interval) in intervals.iter().enumerate() {
            if let Some(&Sample { cycles, .. }) = interval.samples.iter().find(|it| it.pe == pe) {
                let share = format!("--cycles:{cycles};--longest:{}", longest.max(1));
                parts.push(inked(app, "part", interval_ink(index), share));
                figures.push(with_commas(cycles.into()));
            }
        }
        let content =
            vec![span("", app.name_of(pe)), group("bar", parts), span("", figures.join(" + "))];
        Button::new(app, Command::Select(Some(pe)))
            .class("pe-bar")
            .pressed(move || app.selection() == Some(pe))
            .with(content.into_any())
    };
    // A PE may be timed more than once, and its bar is for the first time.
    let mut pes: Vec<_> =
        intervals.iter().take(1).flat_map(|it| &it.samples).map(|it| it.pe).collect();
    pes.dedup();
    let mut rows: Vec<_> = pes.iter().take(MOST_BARS).map(|&pe| row(pe)).collect();
    if pes.len() > MOST_BARS {
        let others = with_commas((pes.len() - MOST_BARS) as u64);
        rows.push(note(format!("The ranges above also cover the other {others} PEs.")));
    }
    group("bars", rows)
}

fn across_sweep(app: App, sweep: &Sweep) -> AnyView {
    let (theme, swept) = (app.looks.theme(), app.runner.swept.outcomes.read());
    let slowest = |outcome: &Outcome, name: &str| Some(Spread::named(outcome, name)?.max.into());
    let current = app.runner.run.get().and_then(|run| {
        let value = app.lesson().value(&run.settings, &sweep.variable)?.parse::<u32>().ok()?;
        Some((value, app.runner.outcome.get()?))
    });
    let measured = swept.iter().map(|outcome| &outcome.intervals).find(|it| !it.is_empty());
    let series: Vec<Series> = (measured.into_iter().flatten().enumerate())
        .map(|(index, Interval { name, .. })| Series {
            name: name.clone(),
            rgb: theme.rgb(interval_ink(index)),
            points: (sweep.values.iter().zip(swept.iter()))
                .filter_map(|(&value, outcome)| Some((value, slowest(outcome, name)?)))
                .collect(),
            current: current.as_ref().and_then(|(value, it)| Some((*value, slowest(it, name)?))),
        })
        .collect();

    let title = format!("Cycles against {}", sweep.variable);
    let heading =
        group("heading", vec![span("title", &title), span("meaning", caption(app, sweep, &swept))]);
    let runs = sweep.values.iter().zip(swept.iter());
    let unfinished =
        runs.filter(|(_, it)| it.intervals.is_empty()).map(|(&value, _)| value).collect();
    let (variable, values) = (&sweep.variable, &sweep.values);
    let chart = Chart { size: CHART_SIZE, series, variable, values, unfinished };
    group("sweep", vec![heading, chart.view(title, theme)])
}

fn caption(app: App, sweep: &Sweep, swept: &[Outcome]) -> String {
    if swept.len() < sweep.values.len() {
        return format!("run {} of {}", swept.len() + 1, sweep.values.len());
    }
    let measured = swept.iter().filter(|outcome| !outcome.intervals.is_empty()).count();
    let mut caption = match app.is_tensix.get() {
        true => format!("{measured} runs"),
        false => format!("slowest PE in {measured} runs"),
    };
    for (name, value) in &sweep.set {
        caption += &format!(", {name}={value}");
    }
    if measured < swept.len() {
        caption += &format!("; {} more did not finish", swept.len() - measured);
    }
    caption
}
