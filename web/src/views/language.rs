//! Source text as colored pieces, line by line.

use std::sync::OnceLock;

use fabricscope_source::{Highlight, TokenClass};
use leptos::prelude::AnyView;

use super::widgets::{group, span};

/// Finds the languages whose code is fetched on demand, by their files' endings.
pub static FETCHED: OnceLock<fn(&str) -> Option<Language>> = OnceLock::new();

pub struct Language {
    pub name: &'static str,
    /// Its page of the manual.
    pub reference: &'static str,
    pub highlight: fn(&str) -> Vec<Highlight>,
}

/// A CSS class, and the text that has it.
pub type Piece<'a> = (&'static str, &'a str);

impl Language {
    pub fn of(file: &str) -> Self {
        let of = |name, reference, highlight| Self { name, reference, highlight };
        match file.rsplit_once('.') {
            Some((_, "w")) => of("Tungsten", "tungsten", fabricscope_tungsten::highlight),
            Some((_, "paint")) => of("Paint", "paint", fabricscope_paint::highlight),
            Some((_, "rc")) => of("Rows", "command-line", row_comments),
            other => (other.and_then(|(_, ending)| FETCHED.get()?(ending))).unwrap_or(of(
                "Text",
                "index",
                |_| Vec::new(),
            )),
        }
    }

    pub fn lines<'a>(&self, text: &'a str) -> Vec<Vec<Piece<'a>>> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for Highlight { range, class } in (self.highlight)(text) {
            pieces.push(("", text.get(done..range.start).unwrap_or_default()));
            done = range.end;
            pieces.push((class.name(), text.get(range).unwrap_or_default()));
        }
        pieces.push(("", text.get(done..).unwrap_or_default()));

        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for (class, piece) in pieces {
            for part in piece.split_inclusive('\n') {
                let visible = part.trim_end_matches(['\r', '\n']);
                line.extend((!visible.is_empty()).then_some((class, visible)));
                if part.ends_with('\n') {
                    lines.push(std::mem::take(&mut line));
                }
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        lines
    }
}

pub fn colored(line: &[Piece]) -> AnyView {
    group("pieces", line.iter().map(|&(class, text)| span(class, text)).collect())
}

fn row_comments(text: &str) -> Vec<Highlight> {
    let mut found = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        let range = line.find('#').map(|at| start + at..end);
        found.extend(range.map(|range| Highlight { range, class: TokenClass::Comment }));
        start = end;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_over_several_lines_colors_each() {
        let lines = Language::of("pe.w").lines("/* ∀\r\n\r\nb */\nend");
        let comment = |text| vec![("comment", text)];
        assert_eq!(lines, [comment("/* ∀"), vec![], comment("b */"), vec![("", "end")]]);
    }
}
