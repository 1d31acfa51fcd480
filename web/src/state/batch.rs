//! Runs that are wanted only for their outcomes: a lesson's sweep, and its rows.

use std::sync::Arc;

use fabricscope_lesson::{Program, Settings};
use fabricscope_model::Outcome;
use leptos::prelude::*;

use super::crew::Crew;
use super::{Attempt, Runner};

#[derive(Clone, Copy, Default)]
pub struct Batch {
    /// Those that have come so far.
    pub outcomes: RwSignal<Vec<Outcome>>,
    /// The variant and program that it is about, and who works on it.
    asked: StoredValue<Option<(Subject, Crew)>, LocalStorage>,
}

type Subject = (Option<usize>, Arc<Program>);

/// An effect that calls one of these keeps its batch up to date.
impl Runner {
    pub fn sweep(self) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        // The run in view goes first.
        let is_free = || self.attempt.get() == Attempt::Built && self.ending.read().is_some();
        if let Some(sweep) = lesson.sweep.as_ref().filter(|_| is_free()) {
            self.run_batch(self.swept, sweep.settings(variant).collect());
        }
    }

    pub fn test_rows(self) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        let rows = lesson.rows_of(variant).iter().map(|row| Some(row.name.clone()));
        let each = rows.map(|row| Settings { row, variant, ..Settings::default() });
        if self.attempt.get() != Attempt::Crashed {
            self.run_batch(self.tested, each.collect());
        }
    }

    fn run_batch(self, batch: Batch, each: Vec<Settings>) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        let subject = (variant, lesson.program(variant));
        if batch.asked.read_value().as_ref().is_some_and(|(asked, _)| *asked == subject) {
            return;
        }
        batch.outcomes.set(Vec::new());
        let hear = move |outcome| match outcome {
            Some(outcome) => batch.outcomes.write().push(outcome),
            None => {
                batch.asked.set_value(None);
                self.attempt.set(Attempt::Crashed);
            }
        };
        let jobs = each.iter().map(|it| lesson.job(it)).collect();
        batch.asked.set_value(Some((subject, Crew::start(&self.host(), jobs, Box::new(hear)))));
    }
}
