//! Other hardware, sweeps, and a second run to compare with.

use fabricscope_lesson::Settings;
use fabricscope_model::{Knob, WhatIf};
use leptos::prelude::*;

use super::App;
use super::crew::Crew;
use super::study::{self, Study};
use crate::on_demand::{fetch, obey_later};

#[derive(Clone, Debug, PartialEq)]
pub enum TrialCommand {
    /// With the text that was typed for it.
    Turn(Knob, String),
    RealHardware,
    Compare(Option<Rival>),
    SwapRuns,
    /// By its place among [`study::axes`].
    ChooseAxis(usize),
    TypeValues(String),
    Sweep,
    StopSweep,
    Plot(usize),
    /// By its value.
    ShowSwept(u32),
}

impl TrialCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Turn(knob, _) => knob.meaning(),
            Self::RealHardware => "Go back to the real hardware",
            Self::Compare(_) => "Compare with",
            Self::SwapRuns => "Swap the runs, so that the panels are about the other",
            Self::ChooseAxis(_) => "Vary",
            Self::TypeValues(_) => "Values",
            Self::Sweep => "Run the program once for each value",
            Self::StopSweep => "Stop the sweep",
            Self::Plot(_) => "Plot",
            Self::ShowSwept(_) => "Show this run",
        }
    }
}

/// The run to compare with. All but the first follow the reader's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    /// The run that was on the screen when this was chosen.
    Pinned,
    RealHardware,
    /// By its variant.
    Program(Option<usize>),
}

#[derive(Clone, Copy, Default)]
pub struct Trial {
    /// A knob whose box holds no usable value, and what is wrong with that.
    pub complaint: RwSignal<Option<(Knob, String)>>,
    pub rival: RwSignal<Option<Rival>>,
    pinned: RwSignal<Settings>,
    /// Shows the rival, while that is on the stage.
    pub twin: RwSignal<Option<App>>,
    pub axis: RwSignal<usize>,
    /// Absent until the reader changes the values that are offered.
    pub typed_values: RwSignal<Option<String>>,
    pub plotted: RwSignal<usize>,
    pub study: RwSignal<Option<Study>>,
    /// A sweep has a worker of its own, so that stopping it is instant and spares the run.
    pub(super) sweeper: StoredValue<Option<Crew>, LocalStorage>,
}

impl Trial {
    pub fn rival_settings(self, own: Settings) -> Option<Settings> {
        Some(match self.rival.get()? {
            Rival::Pinned => self.pinned.get(),
            Rival::RealHardware => Settings { what_if: WhatIf::default(), ..own },
            Rival::Program(variant) => Settings { variant, ..own },
        })
    }
}

/// These commands come from the panel, so its chunk has been fetched.
pub fn obey(app: App, command: TrialCommand) {
    obey_later(app, command, fetch!(trial, carry_out, fn(App, TrialCommand)));
}

fn carry_out(app: App, command: TrialCommand) {
    let (trial, settings) = (app.trial, app.runner.settings.get());
    let change_hardware = |what_if| {
        trial.complaint.set(None);
        app.choose(Settings { what_if, ..settings.clone() });
    };
    match command {
        TrialCommand::Turn(knob, typed) if typed.is_empty() => {
            change_hardware(settings.what_if.with(knob, None))
        }
        TrialCommand::Turn(knob, typed) => match knob.check(typed.parse().ok()) {
            Ok(value) => change_hardware(settings.what_if.with(knob, Some(value))),
            Err(complaint) => trial.complaint.set(Some((knob, complaint))),
        },
        TrialCommand::RealHardware => change_hardware(WhatIf::default()),
        TrialCommand::Compare(rival) => {
            trial.pinned.set(settings);
            trial.rival.set(rival);
        }
        TrialCommand::SwapRuns => {
            if let Some(other) = trial.rival_settings(settings) {
                carry_out(app, TrialCommand::Compare(Some(Rival::Pinned)));
                app.choose(other);
            }
        }
        TrialCommand::ChooseAxis(index) => {
            trial.axis.set(index);
            trial.typed_values.set(None);
        }
        TrialCommand::TypeValues(text) => trial.typed_values.set(Some(text)),
        TrialCommand::Sweep => study::start(app),
        TrialCommand::StopSweep => study::end(trial, study::Stage::Stopped),
        TrialCommand::Plot(index) => trial.plotted.set(index),
        TrialCommand::ShowSwept(value) => {
            if let Some(settings) = trial.study.with(|it| Some(it.as_ref()?.settings(value))) {
                app.choose(settings);
            }
        }
    }
}
