//! Reads a lesson folder, and reports its author's mistakes with their lines.

mod exercise;
mod manifest;
mod markdown;
mod placeholder;
mod stage;
mod variant;

use std::ops::Range;

use fabricscope_source::{Diagnostic, FileId, Sources, Span, did_you_mean};
use serde::de::DeserializeOwned;

pub use self::manifest::listed_files;
pub use self::markdown::step_lines;
use crate::Lesson;

pub const MANIFEST_FILE: &str = "lesson.toml";
pub const PROSE_FILE: &str = "lesson.md";

/// In characters.
const LONGEST_QUOTE: usize = 160;
/// Of steps, and of variants.
const MOST_PARTS: usize = 200;
/// In the bytes of all variants' files together, which the page holds at once.
const MOST_PATCHED: usize = 64 << 20;

/// Reads the lesson whose folder is named `id` and holds `sources`.
pub fn read_lesson(id: &str, sources: &Sources) -> Result<Lesson, Diagnostic> {
    let mut lesson = manifest::read(id, sources)?;
    markdown::read(Passage::whole(sources, PROSE_FILE)?, &mut lesson)?;
    Ok(lesson)
}

/// As `file:line:column: message`, then that line and a hint, each on a line of its own.
pub fn describe_mistake(error: &Diagnostic, sources: &Sources) -> String {
    let mut text = error.message.clone();
    if let Some(span) = error.span {
        let at = sources.locate(span);
        let line = sources.text(span.file).lines().nth(at.line as usize - 1).unwrap_or_default();
        let line: String = line.chars().take(LONGEST_QUOTE).collect();
        text = format!("{}:{}:{}: {text}\n{:>4} | {line}", at.file, at.line, at.column, at.line);
    }
    error.hint.iter().fold(text, |text, hint| format!("{text}\nhint: {hint}"))
}

/// Text from a file, which knows where in the file it lies.
#[derive(Clone, Copy)]
struct Passage<'a> {
    file: FileId,
    start: usize,
    text: &'a str,
}

impl<'a> Passage<'a> {
    fn whole(sources: &'a Sources, name: &str) -> Result<Self, Diagnostic> {
        let file = sources.open(name, None)?;
        Ok(Self { file, start: 0, text: sources.text(file) })
    }

    fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    fn span(self, range: Range<usize>) -> Span {
        Span::new(self.file, self.start + range.start..self.start + range.end)
    }

    fn toml<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        toml::from_str(self.text).map_err(|error| {
            let span = self.span(error.span().unwrap_or(0..0));
            Diagnostic::error("lesson-syntax", span, error.message())
        })
    }
}

/// The position of `name` among the lesson's rows, variants or other things of one `kind`.
fn look_up<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
    at: Span,
) -> Result<usize, Diagnostic> {
    known.clone().position(|candidate| candidate == name).ok_or_else(|| {
        let mut known: Vec<&str> = known.map(String::as_str).collect();
        known.sort_unstable();
        known.dedup();
        let hint = did_you_mean(name, known.iter().copied()).unwrap_or_else(|| match known[..] {
            [] => "it has none".to_owned(),
            _ => format!("it has `{}`", known.join("`, `")),
        });
        Diagnostic::error("lesson-name", at, format!("the lesson has no {kind} `{name}`"))
            .with_hint(hint)
    })
}

fn bad_value(at: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("lesson-value", at, message)
}

/// Checks that the reader could have set `name` to `value` too.
fn check_setting(lesson: &Lesson, name: &str, value: &str, at: Span) -> Result<(), Diagnostic> {
    if let Some(parameter) = lesson.parameters.iter().find(|it| it.name == name) {
        return parameter.parse(value).map(drop).map_err(|message| bad_value(at, message));
    }
    let variables = lesson.all_rows().flat_map(|row| &row.variables).map(|(name, _)| name);
    look_up("variable", name, variables, at).map(drop)
}

type SetTable = std::collections::BTreeMap<String, toml::Spanned<toml::Value>>;

fn read_set(
    table: SetTable,
    passage: Passage,
    lesson: &Lesson,
) -> Result<crate::Variables, Diagnostic> {
    let read = |(name, value): (String, toml::Spanned<toml::Value>)| {
        let at = passage.span(value.span());
        let value = match value.into_inner() {
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => format!("{number:?}"),
            toml::Value::String(text) => text,
            _ => return Err(bad_value(at, format!("`{name}` needs a number or a string"))),
        };
        check_setting(lesson, &name, &value, at).map(|()| (name, value))
    };
    table.into_iter().map(read).collect()
}
