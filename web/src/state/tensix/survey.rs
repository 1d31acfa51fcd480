//! The program's throughput with each of several patterns, on one core and on all.

use std::sync::Arc;

use fabricscope_lesson::{Program, Settings};
use fabricscope_model::tensix::{CORES, CommandFigures};
use fabricscope_model::{Outcome, VerdictKind};
use leptos::prelude::*;

use crate::state::crew::Crew;
use crate::state::{App, Attempt};

const PATTERN: &str = "PATTERN";
const GROUP: &str = "CORES";
/// From all for mover A to all for mover B.
const PATTERNS: [&str; 6] = ["A", "AAAB", "AAAAABBB", "AB", "BBBA", "B"];
pub const GROUPS: [u32; 2] = [1, CORES];

#[derive(Clone, PartialEq)]
pub struct Trial {
    pub pattern: String,
    pub cores: u32,
    /// Those of its largest command, or why there are none.
    pub figures: Result<CommandFigures, String>,
}

#[derive(Clone, Copy)]
pub struct Survey {
    app: App,
    /// Those that have come so far.
    pub trials: RwSignal<Vec<Trial>>,
    /// The settings but for the two that are varied, and the program.
    subject: StoredValue<Option<(Settings, Arc<Program>)>>,
    asked: StoredValue<Vec<String>>,
    crew: StoredValue<Option<Crew>, LocalStorage>,
}

/// Whether the program has the variables that a survey varies.
pub fn is_possible(app: App) -> bool {
    [PATTERN, GROUP].into_iter().all(|name| value(app, name).is_some())
}

fn value(app: App, name: &str) -> Option<String> {
    app.lesson().value(&app.runner.settings.get(), name)
}

fn varied(settings: Settings, pattern: &str, cores: u32) -> Settings {
    settings.with(PATTERN, pattern).with(GROUP, cores)
}

impl Survey {
    pub fn new(app: App) -> Self {
        let (trials, subject, asked) = Default::default();
        Self { app, trials, subject, asked, crew: StoredValue::new_local(None) }
    }

    /// With the reader's own last, if it is none of the usual.
    pub fn patterns(self) -> Vec<String> {
        let own = value(self.app, PATTERN).filter(|own| !PATTERNS.contains(&own.as_str()));
        PATTERNS.into_iter().map(String::from).chain(own).collect()
    }

    pub fn is_shown(self, pattern: &str, cores: u32) -> bool {
        let is = |name, wanted: &str| value(self.app, name).as_deref() == Some(wanted);
        is(PATTERN, pattern) && is(GROUP, &cores.to_string()) && !self.app.runner.is_replaying()
    }

    pub fn show(self, pattern: &str, cores: u32) {
        self.app.choose(varied(self.app.runner.settings.get(), pattern, cores));
    }

    /// An effect that calls this keeps the trials up to date. The run in view goes first.
    pub fn keep_up(self) {
        let Self { app, trials, .. } = self;
        let (lesson, mut settings) = (app.lesson(), app.runner.settings.get());
        settings.set.retain(|(name, _)| name != PATTERN && name != GROUP);
        let subject = Some((settings.clone(), app.program()));
        if self.subject.get_value() != subject {
            self.subject.set_value(subject);
            self.asked.set_value(Vec::new());
            self.crew.set_value(None);
            trials.set(Vec::new());
        }
        let patterns = self.patterns();
        if app.runner.conclusion().is_none() || self.asked.get_value() == patterns {
            return;
        }
        self.asked.set_value(patterns.clone());
        let mut open: Vec<(String, u32)> = GROUPS
            .iter()
            .flat_map(|&cores| patterns.iter().map(move |it| (it.clone(), cores)))
            .collect();
        let known = trials.get_untracked();
        open.retain(|(pattern, cores)| {
            !known.iter().any(|it| (&it.pattern, it.cores) == (pattern, *cores))
        });
        let job = |(pattern, cores): &(String, u32)| {
            lesson.job(&varied(settings.clone(), pattern, *cores))
        };
        let jobs = open.iter().map(job).collect();
        let hear = move |outcome: Option<Outcome>| {
            let Some(outcome) = outcome else {
                self.asked.set_value(Vec::new());
                return app.runner.attempt.set(Attempt::Crashed);
            };
            let mut trials = trials.write();
            let (pattern, cores) = open[trials.len() - known.len()].clone();
            trials.push(Trial { pattern, cores, figures: figures(outcome) });
        };
        self.crew.set_value(Some(Crew::start(&app.host(), jobs, Box::new(hear))));
    }
}

fn figures(Outcome { verdict, commands, .. }: Outcome) -> Result<CommandFigures, String> {
    let largest = commands.into_iter().max_by_key(|it| it.read_bytes + it.written_bytes);
    largest.filter(|_| verdict.kind == VerdictKind::Finished).ok_or(verdict.message)
}
