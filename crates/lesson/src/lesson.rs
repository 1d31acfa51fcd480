use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::{Draft, File, Program, Row, Settings, Step, Variables, with_commas};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Its folder's name.
    pub id: String,
    pub chapter: String,
    pub title: String,
    /// A sentence for a list of lessons.
    pub summary: String,
    /// The ids of the lessons that it builds on. A lesson that stands outside any course has no list.
    pub needs: Option<Vec<String>>,
    /// The id of the one after it, in the main course.
    pub next: Option<String>,
    /// The first is the original's, or stands in for it. Only a blank lesson has none.
    pub folders: Vec<Folder>,
    /// Without one, the lesson is a collection of programs, each a variant with its own files.
    pub has_original: bool,
    pub parameters: Vec<Parameter>,
    pub variants: Vec<Variant>,
    pub sweep: Option<Sweep>,
    /// Kernels that only serve the others, and are drawn to recede.
    pub scenery: Vec<String>,
    /// Symbols whose arrays have a frame of ghost cells, each with its width.
    pub margins: Vec<(String, u32)>,
    /// Symbols whose shades keep one scale throughout a run, each with the magnitude of full ink.
    pub scales: Vec<(String, f32)>,
    /// At least one.
    pub steps: Vec<Step>,
    #[serde(skip)]
    pub drafts: Vec<Draft>,
    /// The original and each variant, once one has been asked for.
    #[serde(skip)]
    pub(crate) patched: OnceLock<Vec<Arc<Program>>>,
}

/// A program as its author saved it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    /// In the order in which they are shown.
    pub files: Vec<File>,
    pub rows: Vec<Row>,
}

/// A variable that the reader may change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub meaning: String,
    pub min: u32,
    pub max: u32,
    /// If there are any, its value is a word of them, whose length lies between the two.
    #[serde(default)]
    pub letters: String,
}

impl Parameter {
    /// Reads what the reader typed, or says what is wrong with it.
    pub fn parse(&self, typed: &str) -> Result<String, String> {
        let (Self { name, letters, .. }, typed) = (self, typed.trim());
        let (min, max) = (with_commas(self.min.into()), with_commas(self.max.into()));
        let fits = |number: &u32| (self.min..=self.max).contains(number);
        if letters.is_empty() {
            let number = typed.parse().ok().filter(fits).map(|it| it.to_string());
            return number.ok_or(format!("{name} must be a whole number from {min} to {max}."));
        }
        let word = typed.to_ascii_uppercase();
        let is_spelled = word.bytes().all(|it| letters.as_bytes().contains(&it));
        (is_spelled && fits(&(word.len() as u32)))
            .then_some(word)
            .ok_or(format!("{name} must be a word of {min} to {max} of the letters {letters}."))
    }
}

/// A program with a few changes: a pitfall, an exercise or a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    pub title: String,
    /// Whether menus offer it. An exercise's start and its solution are reached by their step.
    pub is_listed: bool,
    /// An index into [`Lesson::folders`].
    pub folder: usize,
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
    pub fn folder(&self, variant: Option<usize>) -> Option<&Folder> {
        let variant = variant.and_then(|index| self.variants.get(index));
        self.folders.get(variant.map_or(0, |it| it.folder))
    }

    /// Those of every program, as their author wrote them.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.folders.iter().flat_map(|folder| &folder.rows)
    }

    pub fn all_files(&self) -> impl Iterator<Item = &File> + Clone {
        self.folders.iter().flat_map(|folder| &folder.files)
    }

    /// The programs that a menu offers while `current` is chosen.
    pub fn listed(&self, current: Option<usize>) -> Vec<Option<usize>> {
        let is_listed = |it: &Option<usize>| {
            *it == current || it.map_or(self.has_original, |index| self.variants[index].is_listed)
        };
        [None].into_iter().chain((0..self.variants.len()).map(Some)).filter(is_listed).collect()
    }

    pub fn program_title(&self, variant: Option<usize>) -> &str {
        variant.map_or("Original", |index| &self.variants[index].title)
    }

    pub fn scale(&self, symbol: &str) -> f32 {
        self.scales.iter().find(|(name, _)| name == symbol).map_or(0.0, |&(_, scale)| scale)
    }

    pub fn margin(&self, symbol: &str) -> u32 {
        self.margins.iter().find(|(name, _)| name == symbol).map_or(0, |&(_, margin)| margin)
    }
}
