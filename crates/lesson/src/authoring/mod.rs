//! Reads a lesson folder, and reports its author's mistakes with their lines.

mod manifest;
mod markdown;
mod placeholder;
mod stage;

use std::ops::Range;

use fabricscope_source::{Diagnostic, FileId, Sources, Span, did_you_mean};
use serde::de::DeserializeOwned;

use crate::Lesson;

pub const MANIFEST_FILE: &str = "lesson.toml";
pub const PROSE_FILE: &str = "lesson.md";

/// Reads the lesson whose folder is named `id` and holds `sources`.
pub fn read_lesson(id: &str, sources: &Sources) -> Result<Lesson, Diagnostic> {
    let mut lesson = manifest::read(id, sources)?;
    lesson.steps = markdown::read(Passage::whole(sources, PROSE_FILE)?, &lesson)?;
    Ok(lesson)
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
        let known: Vec<&str> = known.map(String::as_str).collect();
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
fn check_setting(lesson: &Lesson, name: &str, value: u32, at: Span) -> Result<(), Diagnostic> {
    let names = lesson.parameters.iter().map(|parameter| &parameter.name);
    let parameter = &lesson.parameters[look_up("parameter", name, names, at)?];
    parameter.parse(&value.to_string()).map(drop).map_err(|message| bad_value(at, message))
}

type SetTable = std::collections::BTreeMap<String, toml::Spanned<u32>>;

fn read_set(
    table: SetTable,
    passage: Passage,
    lesson: &Lesson,
) -> Result<crate::Variables, Diagnostic> {
    let read = |(name, value): (String, toml::Spanned<u32>)| {
        check_setting(lesson, &name, *value.get_ref(), passage.span(value.span()))?;
        Ok((name, value.get_ref().to_string()))
    };
    table.into_iter().map(read).collect()
}
