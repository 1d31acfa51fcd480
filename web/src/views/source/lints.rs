//! Errors, warnings and notes, underlined where they point and spelled out below.

use std::ops::Range;

use fabricscope_lesson::File;
use fabricscope_source::{LocatedDiagnostic, Severity};
use leptos::prelude::*;

use crate::state::{App, Attempt};
use crate::views::language::Piece;
use crate::views::widgets::{group, sentence, span};

#[derive(Clone, Debug, PartialEq)]
pub struct Lint {
    pub line: u32,
    /// In the line's bytes. Of a span over several lines, only the first is underlined.
    bytes: Range<usize>,
    severity: Severity,
    text: String,
}

impl Lint {
    pub fn is_note(&self) -> bool {
        self.severity == Severity::Note
    }
}

/// The gravest first.
pub fn in_file(app: App, file: &File) -> Vec<Lint> {
    let mut lints: Vec<_> = diagnostics(app).iter().filter_map(|it| locate(it, file)).collect();
    lints.dedup();
    lints
}

/// Those in the open file, the gravest first.
pub fn diagnostics(app: App) -> Vec<LocatedDiagnostic> {
    let (run, outcome) = (app.run_of_open_file(), app.runner.outcome.get());
    let (attempt, name) = (app.runner.attempt.get(), Some(app.open_name()));
    let diagnostics = match (&attempt, &run) {
        (Attempt::Rejected(outcome), _) => &outcome.diagnostics,
        _ if app.runner.is_veiled() => return Vec::new(),
        (_, Some(run)) => outcome.as_ref().map_or(&run.lints, |outcome| &outcome.diagnostics),
        (_, None) => return Vec::new(),
    };
    let of = |severity| diagnostics.iter().filter(move |it| it.severity == severity);
    let all = [Severity::Error, Severity::Warning, Severity::Note].into_iter().flat_map(of);
    all.filter(|it| it.file == name).cloned().collect()
}

fn locate(diagnostic: &LocatedDiagnostic, file: &File) -> Option<Lint> {
    let (start, end) = diagnostic.span?;
    let (start, end) = (start as usize, end as usize);
    let line_start = file.text.get(..start)?.rfind('\n').map_or(0, |newline| newline + 1);
    let hint = diagnostic.hint.as_ref().map(|hint| format!(". Hint: {hint}")).unwrap_or_default();
    Some(Lint {
        line: diagnostic.line?,
        bytes: start - line_start..end - line_start,
        severity: diagnostic.severity,
        text: format!("{}{hint}.", diagnostic.message),
    })
}

pub fn underlined(pieces: Vec<Piece>, line: u32, lints: &[Lint]) -> Vec<AnyView> {
    let view = |((class, text), severity): (Piece, Option<Severity>)| match severity {
        Some(severity) => view! { <u class=name(severity)>{span(class, text)}</u> }.into_any(),
        None => span(class, text),
    };
    cut(pieces, line, lints).into_iter().map(view).collect()
}

/// Cuts a line's pieces wherever an underline begins or ends.
fn cut<'a>(
    pieces: Vec<Piece<'a>>,
    line: u32,
    lints: &[Lint],
) -> Vec<(Piece<'a>, Option<Severity>)> {
    let (mut parts, mut at) = (Vec::new(), 0);
    let own = || lints.iter().filter(|lint| lint.line == line);
    for (class, mut rest) in pieces {
        while !rest.is_empty() {
            let edges = own().flat_map(|lint| [lint.bytes.start, lint.bytes.end]);
            let length = edges.filter(|&edge| edge > at).min().map(|edge| edge - at);
            let (part, after) =
                length.and_then(|it| rest.split_at_checked(it)).unwrap_or((rest, ""));
            parts.push((
                (class, part),
                own().find(|it| it.bytes.contains(&at)).map(|it| it.severity),
            ));
            (rest, at) = (after, at + part.len());
        }
    }
    parts
}

pub fn message(lint: &Lint) -> AnyView {
    let (class, heading) = match lint.severity {
        Severity::Error => ("lint error", "Error: "),
        Severity::Warning => ("lint warning", "Warning: "),
        Severity::Note => ("lint", "Note: "),
    };
    group(class, vec![span("severity", heading), sentence(&lint.text)])
}

fn name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_underline_cuts_pieces_and_the_graver_of_two_shows() {
        let lint = |line, bytes, severity| Lint { line, bytes, severity, text: String::new() };
        let (error, note) = (Severity::Error, Severity::Note);
        let lints = [lint(2, 4..5, error), lint(2, 3..99, note), lint(1, 0..9, error)];
        let parts = cut(vec![("keyword", "∀"), ("", "e a[]")], 2, &lints);
        let texts: Vec<_> =
            parts.into_iter().map(|((_, text), severity)| (text, severity)).collect();
        assert_eq!(
            texts,
            [("∀", None), ("e", Some(note)), (" ", Some(error)), ("a[]", Some(note))]
        );
    }
}
