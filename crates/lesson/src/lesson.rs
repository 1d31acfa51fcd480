use fabricscope_model::protocol::Job;
use fabricscope_model::{Options, WhatIf};
use serde::{Deserialize, Serialize};

use crate::{Row, Step, with_commas};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Its folder's name.
    pub id: String,
    pub chapter: String,
    pub title: String,
    /// In the order in which they are shown.
    pub files: Vec<File>,
    pub rows: Vec<Row>,
    pub parameters: Vec<Parameter>,
    pub variants: Vec<Variant>,
    pub sweep: Option<Sweep>,
    /// Kernels that only serve the others, and are drawn to recede.
    pub scenery: Vec<String>,
    /// Symbols whose arrays have a frame of ghost cells, each with its width.
    pub margins: Vec<(String, u32)>,
    /// At least one.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// A variable that the reader may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub meaning: String,
    pub min: u32,
    pub max: u32,
}

impl Parameter {
    /// Reads what the reader typed, or says what is wrong with it.
    pub fn parse(&self, typed: &str) -> Result<u32, String> {
        let value = typed.trim().parse().ok().filter(|value| (self.min..=self.max).contains(value));
        value.ok_or_else(|| {
            let (min, max) = (with_commas(self.min.into()), with_commas(self.max.into()));
            format!("{} must be a whole number from {min} to {max}.", self.name)
        })
    }
}

/// The program with a few changes: a pitfall, an exercise or a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    pub title: String,
    /// Variables that override the row's, and that the reader may override in turn.
    pub set: Vec<(String, u32)>,
    pub patches: Vec<Patch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub file: String,
    /// Text that occurs once in the file.
    pub find: String,
    pub replace: String,
}

impl Patch {
    pub fn apply(&self, files: &mut [File]) {
        if let Some(file) = files.iter_mut().find(|file| file.name == self.file) {
            file.text = file.text.replacen(&self.find, &self.replace, 1);
        }
    }
}

/// Runs that differ in one variable, whose intervals are charted against it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub variable: String,
    /// In rising order.
    pub values: Vec<u32>,
    /// What every run changes in the first row.
    pub set: Vec<(String, u32)>,
}

impl Sweep {
    pub fn settings(&self, variant: Option<usize>) -> impl Iterator<Item = Settings> {
        let common = Settings { row: 0, set: self.set.clone(), variant, ..Settings::default() };
        self.values.iter().map(move |&value| common.clone().with(&self.variable, value))
    }
}

/// A choice of one run of a lesson.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// An index into [`Lesson::rows`].
    pub row: usize,
    /// Variables that override the row's.
    pub set: Vec<(String, u32)>,
    /// An index into [`Lesson::variants`].
    pub variant: Option<usize>,
    pub what_if: WhatIf,
}

impl Settings {
    pub fn with(mut self, variable: &str, value: u32) -> Self {
        self.set.retain(|(name, _)| name != variable);
        self.set.push((variable.to_owned(), value));
        self
    }
}

impl Lesson {
    pub fn margin(&self, symbol: &str) -> u32 {
        self.margins.iter().find(|(name, _)| name == symbol).map_or(0, |&(_, margin)| margin)
    }

    pub fn files_of(&self, variant: Option<usize>) -> Vec<File> {
        let mut files = self.files.clone();
        let variant = variant.and_then(|index| self.variants.get(index));
        for patch in variant.iter().flat_map(|variant| &variant.patches) {
            patch.apply(&mut files);
        }
        files
    }

    /// What overrides the row's variables. Of two with one name, the later counts.
    fn overrides<'a>(&'a self, settings: &'a Settings) -> impl Iterator<Item = &'a (String, u32)> {
        let variant = settings.variant.and_then(|index| self.variants.get(index));
        variant.into_iter().flat_map(|variant| &variant.set).chain(&settings.set)
    }

    pub fn value(&self, settings: &Settings, variable: &str) -> Option<String> {
        match self.overrides(settings).filter(|(name, _)| name == variable).last() {
            Some((_, value)) => Some(value.to_string()),
            None => self.rows.get(settings.row)?.get(variable).map(str::to_owned),
        }
    }

    /// Whether both choose the same run, though one may spell out what its row says anyway.
    pub fn same_run(&self, one: &Settings, other: &Settings) -> bool {
        let mut overridden = one.set.iter().chain(&other.set);
        (one.row, one.variant, one.what_if) == (other.row, other.variant, other.what_if)
            && overridden.all(|(name, _)| self.value(one, name) == self.value(other, name))
    }

    pub fn job(&self, settings: &Settings) -> Job {
        let row = self.rows.get(settings.row).map(|row| row.name.clone());
        let mut job = Job {
            options: Options { row, what_if: settings.what_if, ..Options::default() },
            ..Job::default()
        };
        for File { name, text } in self.files_of(settings.variant) {
            job.files.insert(name, text);
        }
        for (name, value) in self.overrides(settings) {
            job.options.set.insert(name.clone(), value.to_string());
        }
        job
    }
}
