//! Which comment speaks of a line, and what it says.

use std::ops::Range;

pub struct Comments<'a> {
    text: &'a str,
    list: Vec<Comment>,
}

struct Comment {
    range: Range<usize>,
    first_line: usize,
    last_line: usize,
    follows_code: bool,
    /// What is typed at its end still belongs to it.
    is_open: bool,
}

impl<'a> Comments<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, list: Vec::new() }
    }

    pub fn push(&mut self, range: Range<usize>, line: usize, follows_code: bool, is_closed: bool) {
        let written = &self.text[range.clone()];
        let last_line = line + written.matches('\n').count();
        let is_open = !is_closed || written.starts_with("//");
        self.list.push(Comment { range, first_line: line, last_line, follows_code, is_open });
    }

    pub fn surround(&self, offset: usize) -> bool {
        self.list.iter().any(|comment| {
            comment.range.start < offset
                && offset < comment.range.end + usize::from(comment.is_open)
        })
    }

    /// The comment beside a line, or else those that stand directly above it.
    pub fn about(&self, line: usize) -> String {
        let (above, rest) =
            self.list.split_at(self.list.partition_point(|it| it.first_line < line));
        if let Some(beside) = rest.first().filter(|it| it.first_line == line) {
            return self.words(std::slice::from_ref(beside));
        }
        let mut below = line;
        let adjoining = above.iter().rev().take_while(|comment| {
            let adjoins = !comment.follows_code && comment.last_line + 1 >= below;
            below = comment.first_line;
            adjoins
        });
        self.words(&above[above.len() - adjoining.count()..])
    }

    /// The comments with which the file begins, up to the first gap.
    pub fn heading(&self) -> String {
        let mut line = 0;
        let adjoining = self.list.iter().take_while(|comment| {
            let adjoins = !comment.follows_code && comment.first_line <= line;
            line = comment.last_line + 1;
            adjoins
        });
        self.words(&self.list[..adjoining.count()])
    }

    fn words(&self, comments: &[Comment]) -> String {
        let lines = comments.iter().flat_map(|it| unmarked(&self.text[it.range.clone()]).lines());
        let words = lines.flat_map(|line| line.trim().trim_start_matches('*').split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }
}

fn unmarked(comment: &str) -> &str {
    if comment.starts_with("//") {
        return comment.trim_start_matches('/');
    }
    let inside = &comment[2..];
    inside.strip_suffix("*/").or(inside.strip_suffix("*)")).unwrap_or(inside)
}

/// A comment and then a sentence of ours. Either may be empty.
pub fn followed_by(comment: &str, sentence: &str) -> String {
    let gap = match comment {
        _ if comment.is_empty() || sentence.is_empty() => "",
        _ if comment.ends_with(['.', '!', '?']) => " ",
        _ => ". ",
    };
    [comment, gap, sentence].concat()
}
