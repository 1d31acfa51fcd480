//! A choice of one run of a lesson, and the job that it comes to.

use fabricscope_model::protocol::Job;
use fabricscope_model::{Options, WhatIf, tensix};
use serde::{Deserialize, Serialize};

use crate::{Lesson, Row};

/// Variables' names, each with its value.
pub type Variables = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// A row's name. The first row stands in for none, and for one that has been edited away.
    pub row: Option<String>,
    /// Variables that override the row's.
    pub set: Variables,
    /// An index into [`Lesson::variants`].
    pub variant: Option<usize>,
    pub what_if: WhatIf,
}

impl Settings {
    pub fn with(mut self, variable: &str, value: impl ToString) -> Self {
        self.set.retain(|(name, _)| name != variable);
        self.set.push((variable.to_owned(), value.to_string()));
        self
    }
}

impl Lesson {
    pub fn is_tensix(&self, variant: Option<usize>) -> bool {
        tensix::is_project(self.program(variant).files.iter().map(|file| &file.name))
    }

    pub fn row(&self, settings: &Settings) -> Option<&Row> {
        let rows = self.rows_of(settings.variant);
        rows.iter().find(|row| Some(&row.name) == settings.row.as_ref()).or(rows.first())
    }

    /// What overrides the row's variables. Of two with one name, the later counts.
    pub fn overrides<'a>(&'a self, of: &'a Settings) -> impl Iterator<Item = &'a (String, String)> {
        let variant = of.variant.and_then(|index| self.variants.get(index));
        variant.into_iter().flat_map(|variant| &variant.set).chain(&of.set)
    }

    pub fn value(&self, settings: &Settings, variable: &str) -> Option<String> {
        match self.overrides(settings).filter(|(name, _)| name == variable).last() {
            Some((_, value)) => Some(value.clone()),
            None => self.row(settings)?.get(variable).map(str::to_owned),
        }
    }

    /// Whether both choose the same run, though one may spell out what its row says anyway.
    pub fn same_run(&self, one: &Settings, other: &Settings) -> bool {
        let mut overridden = one.set.iter().chain(&other.set);
        (one.variant, one.what_if) == (other.variant, other.what_if)
            && self.row(one) == self.row(other)
            && overridden.all(|(name, _)| self.value(one, name) == self.value(other, name))
    }

    pub fn job(&self, settings: &Settings) -> Job {
        let row = self.row(settings).map(|row| row.name.clone());
        let mut job = Job {
            options: Options { row, what_if: settings.what_if, ..Options::default() },
            ..Job::default()
        };
        let program = self.program(settings.variant);
        for file in &program.files {
            job.files.insert(file.name.clone(), file.text.clone());
        }
        for data in &program.data {
            job.options.load.insert(data.symbol.clone(), data.bytes.clone());
        }
        for (name, value) in self.overrides(settings) {
            job.options.set.insert(name.clone(), value.clone());
        }
        job
    }
}
