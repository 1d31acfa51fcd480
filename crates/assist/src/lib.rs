//! Hovers and completions for Tungsten, Paint and `test.rc`, and colors for Python and TOML.
//! Knows nothing of any editor.
//!
//! Names are found from tokens, since the parsers drop a statement that is half typed. Offsets
//! count bytes, and one inside a character stands for that character's start.

mod comments;
mod glossary;
mod paint;
mod rows;
mod scope;
mod scripts;
mod tokens;
mod tungsten;

use std::ops::Range;

use fabricscope_source::MAX_FILE_BYTES;

pub use scripts::{highlight_python, highlight_toml};

const LAYOUT_FILE: &str = "bench.paint";
const REFERENCE_FILE: &str = "reference.w";
const ROWS_FILE: &str = "test.rc";

#[derive(Clone, Copy, Debug)]
pub struct Project<'a> {
    /// Each file's name and text.
    pub files: &'a [(&'a str, &'a str)],
    /// The run's variables, such as `B=4`. Of two with one name, the later holds.
    pub variables: &'a [(String, String)],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: Range<usize>,
    /// Code.
    pub signature: String,
    /// Plain sentences, with names between backticks. It may be empty.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub kind: Kind,
    /// A type or a signature.
    pub detail: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Keyword,
    Type,
    Function,
    Variable,
    Constant,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Type => "type",
            Self::Function => "function",
            Self::Variable => "variable",
            Self::Constant => "constant",
        }
    }
}

/// Explains what is at the offset, or else what ends there.
pub fn hover(project: &Project, file: &str, offset: usize) -> Option<Hover> {
    let (file, offset) = project.place(file, offset)?;
    match file.name.rsplit_once('.')?.1 {
        "w" => tungsten::hover(project, file, offset),
        "paint" => paint::hover(project, file, offset),
        _ if file.name == ROWS_FILE => rows::hover(project, file.text, offset),
        _ => None,
    }
}

/// Where the word being typed starts, and all that may stand there, nearest scope first.
pub fn complete(project: &Project, file: &str, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let (file, offset) = project.place(file, offset)?;
    let (start, mut offers) = match file.name.rsplit_once('.')?.1 {
        "w" => tungsten::complete(project, file, offset),
        "paint" => paint::complete(project, file, offset),
        _ if file.name == ROWS_FILE => rows::complete(file.text, offset),
        _ => None,
    }?;
    // A name hides later ones, but values, types and functions are looked up apart.
    let mut seen = std::collections::BTreeSet::new();
    offers.retain(|it| {
        seen.insert((it.label.clone(), it.kind == Kind::Function, it.kind == Kind::Type))
    });
    (!offers.is_empty()).then_some((start, offers))
}

#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Project<'a> {
    /// Leaves out a file that the compilers would refuse for its size.
    fn file(&self, name: &str) -> Option<File<'a>> {
        let &(name, text) = self.files.iter().find(|(known, _)| *known == name)?;
        (text.len() <= MAX_FILE_BYTES).then_some(File { name, text })
    }

    fn place(&self, name: &str, offset: usize) -> Option<(File<'a>, usize)> {
        let file = self.file(name).filter(|file| offset <= file.text.len())?;
        Some((file, (0..=offset).rfind(|&at| file.text.is_char_boundary(at))?))
    }

    fn variable(&self, name: &str) -> Option<&'a str> {
        self.variables.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}
