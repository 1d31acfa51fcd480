//! What stands beside the lines of the open file, in the explorer and in the editor alike.

use leptos::prelude::*;
use serde::Serialize;

use super::costs::{self, Costs};
use super::gutter;
use crate::state::App;
use crate::views::marks::{self, Kind, Mark};

#[derive(Clone, Copy)]
pub struct Margins {
    pub standing: Memo<Vec<Mark>>,
    pub marks: Memo<Vec<Mark>>,
    pub costs: Memo<Option<Costs>>,
    /// The lines that were compiled to instructions.
    pub statements: Memo<Vec<u32>>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Margin {
    pub line: u32,
    /// Those of the line, each after a space.
    pub classes: String,
    pub tags: Vec<Tag>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Tag {
    pub class: &'static str,
    pub text: String,
    pub tooltip: String,
    pub style: String,
}

impl Margins {
    pub fn new(app: App) -> Self {
        let standing = Memo::new(move |_| marks::standing(app));
        Self {
            standing,
            marks: Memo::new(move |_| [standing.get(), marks::running(app)].concat()),
            costs: costs::of_open_file(app),
            statements: Memo::new(move |_| gutter::statements(app).unwrap_or_default()),
        }
    }

    pub fn of(self, line: u32) -> Margin {
        let mut margin = Margin { line, classes: String::new(), tags: Vec::new() };
        for mark in self.marks.read().iter().filter(|mark| mark.line == line) {
            let (class, tag) = match &mark.kind {
                Kind::Taught => (" taught", None),
                Kind::Linked => (" linked", None),
                Kind::Running { thread, blocked } => {
                    (" running", Some((marks::tag_class(*blocked), thread.to_string())))
                }
                Kind::Rule(color) => (" running", Some(("tag", color.clone()))),
                Kind::Wait(number) => (" waiting", Some(("badge", number.to_string()))),
                Kind::Stuck(words) => ("", Some(("stuck", words.clone()))),
            };
            margin.classes += class;
            let (tooltip, style) = (String::new(), String::new());
            margin.tags.extend(tag.map(|(class, text)| Tag { class, text, tooltip, style }));
        }
        margin.tags.extend(self.costs.read().as_ref().and_then(|all| costs::bar(all, line)));
        margin
    }

    /// The line to scroll to. Threads move too often to be followed.
    pub fn foremost(self, first_lint: Option<u32>) -> Option<u32> {
        let first = self.standing.read().first().map(|mark| mark.line).or(first_lint);
        first.or_else(|| Some(self.marks.get_untracked().first()?.line))
    }
}
