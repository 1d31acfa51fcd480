//! The form for a sweep, and its runs as a chart and a table.

use fabricscope_model::{Measure, Outcome, VerdictKind, counted, with_commas};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition, SubmitEvent};

use super::naming;
use crate::command::Command;
use crate::state::App;
use crate::state::study::{self, Stage, Study};
use crate::state::trial::TrialCommand;
use crate::views::chart::{Chart, Series, interval_ink};
use crate::views::widgets::{Button, choice, group, note, sentence, span, table};

const CHART_SIZE: (u32, u32) = (390, 170);

pub fn sweep(app: App) -> AnyView {
    // The menu must not be made afresh for each run that comes in, or it would close.
    let plots =
        Memo::new(move |_| app.trial.study.with(|it| it.as_ref().map(plots).unwrap_or_default()));
    let chosen =
        Memo::new(move |_| app.trial.plotted.get().min(plots.read().len().saturating_sub(1)));
    let menu = move || {
        let names: Vec<_> = plots.read().iter().map(|(name, _)| name.clone()).collect();
        let chosen = Signal::derive(move || Some(chosen.get()));
        (!names.is_empty())
            .then(|| choice(app, names, chosen, |it| Command::Trial(TrialCommand::Plot(it))))
    };
    let of_study = |view: fn(App, &Study, &[Measure]) -> AnyView| {
        let view = move || {
            Some(view(app, app.trial.study.read().as_ref()?, &plots.read().get(chosen.get())?.1))
        };
        view.into_any()
    };
    let heading = group("fields", vec![menu.into_any(), of_study(standing)]);
    let plot = NodeRef::<Div>::new();
    reveal_first_result(app, plot);
    view! { <div node_ref=plot>{form(app)} {heading} {of_study(chart)}</div> {of_study(runs)} }
        .into_any()
}

/// The chart would appear below the panel's edge, where nobody would look for it.
fn reveal_first_result(app: App, plot: NodeRef<Div>) {
    let has_result =
        Memo::new(move |_| app.trial.study.read().iter().any(|study| !study.runs.is_empty()));
    let reveal = move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(plot) = plot.try_get_untracked().flatten() {
            plot.scroll_into_view_with_scroll_into_view_options(&options);
        }
    };
    Effect::new(move |had_result: Option<bool>| {
        if has_result.get() && had_result == Some(false) {
            request_animation_frame(reveal);
        }
        has_result.get()
    });
}

fn form(app: App) -> AnyView {
    let names = untrack(|| study::axes(app)).into_iter().map(|(_, it)| it.name).collect();
    let chosen = Signal::derive(move || Some(app.trial.axis.get()));
    let complaint = Memo::new(move |_| study::planned(app).err());
    let run = move |command| app.run(Command::Trial(command));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        run(TrialCommand::Sweep);
    };
    view! {
        <form class="fields" on:submit=submit>
            {choice(app, names, chosen, |index| Command::Trial(TrialCommand::ChooseAxis(index)))}
            <label class="field swept" title="Such as 1, 4..8, 10..50+10, 64..512*2">
                {span("", "Values")}
                <input
                    type="text"
                    aria-invalid=move || complaint.read().is_some().to_string()
                    prop:value=move || study::typed_values(app)
                    on:input=move |event| run(TrialCommand::TypeValues(event_target_value(&event)))
                />
            </label>
            <button class="button" title=TrialCommand::Sweep.label() disabled=move || complaint.read().is_some()>
                "Sweep"
            </button>
        </form>
        <div class="blocked" aria-live="polite">{move || complaint.get().map(|it| sentence(&it))}</div>
    }
    .into_any()
}

/// What can be plotted, by name: all the intervals together, and then each measure alone.
fn plots(study: &Study) -> Vec<(String, Vec<Measure>)> {
    let measures = Measure::all_of(study.runs.iter().map(|(_, outcome)| outcome));
    let intervals: Vec<_> =
        measures.iter().filter(|it| matches!(it, Measure::Interval(_))).cloned().collect();
    let together = (intervals.len() > 1).then(|| ("All intervals".to_owned(), intervals));
    together
        .into_iter()
        .chain(measures.into_iter().map(|it| (naming::measure(&it), vec![it])))
        .collect()
}

fn standing(app: App, study: &Study, _: &[Measure]) -> AnyView {
    let (done, all) = (study.runs.len(), study.values.len());
    match study.stage {
        Stage::Running => {
            let stop = Button::new(app, Command::Trial(TrialCommand::StopSweep)).class("link");
            group("fields", vec![note(format!("Run {} of {all}", done + 1)), stop.text("Stop")])
        }
        Stage::Done => note(counted(all, "run")),
        Stage::Stopped => note(format!("Stopped after {done} of {all} runs")),
        Stage::Crashed => span("blocked", format!("The engine stopped in run {}", done + 1)),
    }
}

fn chart(app: App, study: &Study, measures: &[Measure]) -> AnyView {
    let (lesson, theme, settings) = (app.lesson(), app.looks.theme(), app.runner.settings.get());
    let (finished, stuck): (Vec<_>, Vec<_>) =
        study.runs.iter().partition(|(_, outcome)| outcome.verdict.kind == VerdictKind::Finished);
    let series = |(index, measure): (usize, &Measure)| {
        let points: Vec<_> =
            finished.iter().filter_map(|(value, it)| Some((*value, measure.of(it)?))).collect();
        let current =
            points.iter().copied().find(|it| lesson.same_run(&study.settings(it.0), &settings));
        Series {
            name: naming::measure(measure),
            rgb: theme.rgb(interval_ink(index)),
            points,
            current,
        }
    };
    let chart = Chart {
        size: CHART_SIZE,
        series: measures.iter().enumerate().map(series).collect(),
        variable: study.axis.name(),
        values: &study.values,
        unfinished: stuck.iter().map(|(value, _)| *value).collect(),
    };
    let common =
        naming::traits(&lesson, &study.base).into_iter().filter(|it| it.0 != study.axis.name());
    let mut caption = common.map(|(_, words)| words).collect::<Vec<_>>().join(", ") + ".";
    if measures.iter().any(|it| matches!(it, Measure::Interval(_))) {
        caption += if app.is_tensix.get() { "" } else { " Cycles on the slowest PE." };
    }
    if !stuck.is_empty() {
        caption += " A cross is a run that did not finish.";
    }
    group("", vec![chart.view(format!("The sweep of {}", study.axis.name()), theme), note(caption)])
}

fn runs(app: App, study: &Study, measures: &[Measure]) -> AnyView {
    let name = study.axis.name();
    let row = |(value, outcome): &(u32, Outcome)| {
        let show = Button::new(app, Command::Trial(TrialCommand::ShowSwept(*value)))
            .class("link")
            .named(format!("Show the run with {name}={value}"));
        let figures = measures.iter().map(|it| naming::figure(it.of(outcome).map(with_commas)));
        [show.text(value.to_string()), naming::verdict(outcome)]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let headings = [name.to_owned(), "Verdict".to_owned()]
        .into_iter()
        .chain(measures.iter().map(naming::measure));
    table(headings.collect(), study.runs.iter().map(row).collect())
}
