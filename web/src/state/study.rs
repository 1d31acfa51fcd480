//! A sweep that the reader has set up.

use fabricscope_lesson::{Parameter, Settings};
use fabricscope_model::{Knob, Outcome, Varied, swept_values};
use leptos::prelude::*;

use super::App;
use super::crew::Crew;
use super::trial::Trial;

/// The values that are offered stop here, so that a first sweep is quick.
const LARGEST_OFFERED: u32 = 32;

pub struct Study {
    /// What all its runs have in common.
    pub base: Settings,
    pub axis: Varied,
    pub values: Vec<u32>,
    /// The first of `values`, each with its outcome.
    pub runs: Vec<(u32, Outcome)>,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Running,
    Done,
    Stopped,
    Crashed,
}

impl Study {
    pub fn settings(&self, value: u32) -> Settings {
        let base = self.base.clone();
        match &self.axis {
            Varied::Variable(name) => base.with(name, value),
            Varied::Knob(knob) => {
                Settings { what_if: base.what_if.with(*knob, Some(value)), ..base }
            }
        }
    }
}

/// What can be swept, each with its meaning and its bounds.
pub fn axes(app: App) -> Vec<(Varied, Parameter)> {
    let parameters = app.parameters().into_iter().filter(|(_, it)| it.letters.is_empty());
    let variables = parameters.map(|(_, it)| (Varied::Variable(it.name.clone()), it));
    let knobs = Knob::ALL.map(|knob| {
        let (name, meaning, (min, max)) =
            (knob.name().into(), knob.meaning().into(), knob.range().into_inner());
        (Varied::Knob(knob), Parameter { name, meaning, min, max, letters: String::new() })
    });
    variables.chain(knobs.into_iter().filter(|_| !app.is_tensix.get())).collect()
}

/// An edit may have taken away the one that was chosen.
pub fn chosen_axis(app: App) -> (Varied, Parameter) {
    let mut axes = axes(app);
    axes.truncate(app.trial.axis.get() + 1);
    axes.pop().unwrap_or((Varied::Variable(String::new()), Parameter::default()))
}

/// What the box of values holds.
pub fn typed_values(app: App) -> String {
    app.trial.typed_values.get().unwrap_or_else(|| {
        let (_, Parameter { min, max, .. }) = chosen_axis(app);
        let (first, last) = (min.max(1), max.min(LARGEST_OFFERED.max(min.saturating_mul(8))));
        if last <= 8 { format!("{min}..{last}") } else { format!("{first}..{last}*2") }
    })
}

/// The sweep that the form describes, or what is wrong with it.
pub fn planned(app: App) -> Result<(Varied, Vec<u32>), String> {
    let (axis, bounds) = chosen_axis(app);
    let values = swept_values(&typed_values(app)).map_err(|why| why + ".")?;
    values.iter().try_for_each(|value| bounds.parse(&value.to_string()).map(drop))?;
    Ok((axis, values))
}

pub fn start(app: App) {
    let (Ok((axis, values)), trial, lesson) = (planned(app), app.trial, app.lesson()) else {
        return;
    };
    let base = app.runner.settings.get();
    let study = Study { base, axis, values, runs: Vec::new(), stage: Stage::Running };
    let jobs = study.values.iter().map(|&value| lesson.job(&study.settings(value))).collect();
    trial.study.set(Some(study));
    let crew = Crew::start(&app.host(), jobs, Box::new(move |outcome| hear(trial, outcome)));
    trial.sweeper.set_value(Some(crew));
}

pub fn end(trial: Trial, stage: Stage) {
    trial.sweeper.set_value(None);
    trial.study.write().iter_mut().for_each(|study| study.stage = stage);
}

fn hear(trial: Trial, outcome: Option<Outcome>) {
    let Some(outcome) = outcome else { return end(trial, Stage::Crashed) };
    let is_done = trial.study.write().as_mut().is_some_and(|study| {
        study.runs.push((study.values[study.runs.len()], outcome));
        study.runs.len() == study.values.len()
    });
    if is_done {
        end(trial, Stage::Done);
    }
}
