//! Help for kernels, modules and `reference.w`.

mod complete;
mod context;
mod hover;
mod inference;
mod outline;
mod registers;

use fabricscope_tungsten::lexer::{Kind, lex};

pub use self::complete::complete;
pub use self::hover::hover;
use self::outline::{Outline, WAVELET};
use crate::glossary::{self, Entry};
use crate::scope::{Declared, Role};
use crate::{Completion, File, Project, REFERENCE_FILE};

type Tokens<'a> = crate::tokens::Tokens<'a, Kind>;

fn tokens(text: &str) -> Tokens<'_> {
    let lexed = lex(text).into_iter().map(|token| (token.kind, token.range));
    Tokens::new(text, lexed, [Kind::Comment, Kind::UnclosedComment])
}

fn tagged(tags: &[&str]) -> impl Iterator<Item = Entry> {
    glossary::entries(include_str!("glossary.txt")).filter(|entry| tags.contains(&entry.tag))
}

/// The tag of the words that this kind of program has, and the other has not.
fn dialect(file: File) -> &'static str {
    if file.name == REFERENCE_FILE { "host" } else { "kernel" }
}

/// The tag of the built-in words that may follow a dot after this name.
fn members(owner: &Declared) -> Option<&'static str> {
    match owner.role {
        Role::Socket => Some("socket"),
        Role::Iterator => Some("iterator"),
        _ => (owner.record == Some(WAVELET)).then_some("wavelet"),
    }
}

/// The params and sockets of a kernel, which a layout binds.
pub fn bindable<'a>(project: &Project<'a>, kernel: &str) -> Vec<Declared<'a>> {
    let Some(file) = project.file(&format!("{kernel}.w")) else { return Vec::new() };
    let mut names = Outline::new(project, file, &tokens(file.text)).names;
    names.retain(|declared| matches!(declared.role, Role::Param | Role::Socket));
    names
}

/// What a file says of itself.
pub fn heading(text: &str) -> String {
    tokens(text).comments.heading()
}

/// The names of the project's kernels and modules.
pub fn files(project: &Project) -> impl Iterator<Item = Completion> {
    project.files.iter().filter(|(name, _)| *name != REFERENCE_FILE).filter_map(|(name, _)| {
        let (label, file) = (name.strip_suffix(".w")?.to_owned(), project.file(name)?);
        let (detail, text) = (file.name.to_owned(), heading(file.text));
        Some(Completion { label, kind: crate::Kind::Constant, detail, text })
    })
}
