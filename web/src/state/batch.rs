//! Runs that are wanted only for their outcomes: a lesson's sweep, and its rows.

use std::sync::Arc;

use fabricscope_lesson::{Program, Settings};
use fabricscope_model::Outcome;
use fabricscope_model::protocol::{Generation, Job, Request};
use leptos::prelude::*;

use super::{Attempt, Runner};

#[derive(Clone, Copy, Default)]
pub struct Batch {
    /// Those that have come so far.
    pub outcomes: RwSignal<Vec<Outcome>>,
    /// The request that the worker has, and the variant and program that it is about.
    asked: StoredValue<Option<(Generation, Subject)>>,
}

type Subject = (Option<usize>, Arc<Program>);

impl Batch {
    pub(super) fn is(self, generation: Generation) -> bool {
        self.asked.read_value().as_ref().is_some_and(|(asked, _)| *asked == generation)
    }

    pub(super) fn add(self, outcome: Outcome) {
        self.outcomes.write().push(outcome);
    }

    pub(super) fn forget(self) {
        self.asked.set_value(None);
    }
}

/// An effect that calls one of these keeps its batch up to date.
impl Runner {
    pub fn sweep(self) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        if let Some(sweep) = lesson.sweep.as_ref().filter(|_| self.attempt.get() == Attempt::Built)
        {
            self.run_batch(self.swept, sweep.settings(variant).collect(), Request::Sweep);
        }
    }

    pub fn test_rows(self) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        let rows = lesson.rows_of(variant).iter().map(|row| Some(row.name.clone()));
        let each = rows.map(|row| Settings { row, variant, ..Settings::default() });
        self.attempt.track();
        self.run_batch(self.tested, each.collect(), Request::Rows);
    }

    fn run_batch(self, batch: Batch, each: Vec<Settings>, request: fn(Vec<Job>) -> Request) {
        let (lesson, variant) = (self.lesson.get(), self.settings.get().variant);
        let subject = (variant, lesson.program(variant));
        if batch.asked.read_value().as_ref().is_some_and(|(_, asked)| *asked == subject) {
            return;
        }
        let generation = self.next_generation();
        batch.asked.set_value(Some((generation, subject)));
        batch.outcomes.set(Vec::new());
        self.send(generation, request(each.iter().map(|it| lesson.job(it)).collect()));
    }
}
