use serde::{Deserialize, Serialize};

use crate::{Draft, File, Row, Settings, Step, Variables, with_commas};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    #[serde(skip)]
    pub drafts: Vec<Draft>,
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
    pub set: Variables,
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
    pub set: Variables,
}

impl Sweep {
    pub fn settings(&self, variant: Option<usize>) -> impl Iterator<Item = Settings> {
        let common = Settings { set: self.set.clone(), variant, ..Settings::default() };
        self.values.iter().map(move |&value| common.clone().with(&self.variable, value))
    }
}

impl Lesson {
    pub fn margin(&self, symbol: &str) -> u32 {
        self.margins.iter().find(|(name, _)| name == symbol).map_or(0, |&(_, margin)| margin)
    }
}
