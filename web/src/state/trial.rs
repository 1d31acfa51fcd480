//! Other hardware, sweeps, and a second run to compare with.

use fabricscope_model::Knob;

use super::App;

#[derive(Clone, Debug, PartialEq)]
pub enum TrialCommand {
    Turn(Knob, Option<u32>),
}

impl TrialCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Turn(knob, _) => knob.meaning(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Trial {}

pub fn drive(_app: App) {}

pub fn obey(app: App, command: TrialCommand) {
    use leptos::prelude::*;
    let mut settings = app.runner.settings.get();
    match command {
        TrialCommand::Turn(knob, value) => settings.what_if = settings.what_if.with(knob, value),
    }
    app.choose(settings);
}
