//! The tokens of a file in either language, and finding the way among them.

use std::ops::Range;

use crate::comments::Comments;

/// A signature is cut short after about this many bytes.
const LONGEST_SIGNATURE: usize = 120;

pub struct Token<K> {
    pub kind: K,
    pub range: Range<usize>,
    pub line: usize,
}

/// Any index may be asked for: past either end there is no kind and an empty spelling.
pub struct Tokens<'a, K> {
    text: &'a str,
    /// Without comments.
    pub list: Vec<Token<K>>,
    pub comments: Comments<'a>,
}

impl<'a, K: Copy + PartialEq> Tokens<'a, K> {
    pub fn new(
        text: &'a str,
        lexed: impl Iterator<Item = (K, Range<usize>)>,
        [comment, unclosed_comment]: [K; 2],
    ) -> Self {
        let (mut list, mut comments) = (Vec::<Token<K>>::new(), Comments::new(text));
        let (mut line, mut counted) = (0, 0);
        for (kind, range) in lexed {
            line += text[counted..range.start].matches('\n').count();
            counted = range.start;
            if kind == comment || kind == unclosed_comment {
                let follows_code = list.last().is_some_and(|last| last.line == line);
                comments.push(range, line, follows_code, kind == comment);
            } else {
                list.push(Token { kind, range, line });
            }
        }
        Self { text, list, comments }
    }

    pub fn kind(&self, index: usize) -> Option<K> {
        self.list.get(index).map(|token| token.kind)
    }

    pub fn is(&self, index: usize, kind: K) -> bool {
        self.kind(index) == Some(kind)
    }

    /// Whether the token just before `index` is of this kind.
    pub fn follows(&self, index: usize, kind: K) -> bool {
        self.is(index.wrapping_sub(1), kind)
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        self.list.get(index).map_or(self.text.len()..self.text.len(), |token| token.range.clone())
    }

    pub fn start(&self, index: usize) -> usize {
        self.range(index).start
    }

    pub fn spelling(&self, index: usize) -> &'a str {
        &self.text[self.range(index)]
    }

    pub fn starts_line(&self, index: usize) -> bool {
        let line = |index: usize| self.list.get(index).map(|token| token.line);
        line(index) != line(index.wrapping_sub(1))
    }

    /// The token at an offset, and then the one that ends there.
    pub fn touching(&self, offset: usize) -> impl Iterator<Item = usize> {
        let count = self.list.partition_point(|token| token.range.start <= offset);
        (0..count).rev().take_while(move |&index| self.list[index].range.end >= offset)
    }

    /// How many tokens start before an offset.
    pub fn before(&self, offset: usize) -> usize {
        self.list.partition_point(|token| token.range.start < offset)
    }

    /// The token that a character typed at this offset would lengthen or split.
    pub fn being_typed(&self, offset: usize) -> Option<usize> {
        self.before(offset).checked_sub(1).filter(|&index| self.range(index).end >= offset)
    }

    /// 1 for an opening bracket and -1 for a closing one, of any shape, as `[0, N)` needs.
    pub fn nesting(&self, index: usize) -> i32 {
        let spelling = self.spelling(index);
        i32::from(matches!(spelling, "(" | "[" | "{"))
            - i32::from(matches!(spelling, ")" | "]" | "}"))
    }

    /// The innermost bracket that is open before `index`.
    pub fn opener(&self, index: usize) -> Option<usize> {
        let mut open = 0;
        (0..index).rfind(|&earlier| {
            open += self.nesting(earlier);
            open > 0
        })
    }

    /// These tokens as written, but on one line and without comments.
    pub fn written(&self, indices: Range<usize>) -> String {
        let mut code = String::new();
        for index in indices.start..indices.end.min(self.list.len()) {
            if code.len() > LONGEST_SIGNATURE {
                return code + " …";
            }
            if index > indices.start && self.range(index - 1).end < self.start(index) {
                code.push(' ');
            }
            code.push_str(self.spelling(index));
        }
        code
    }

    /// The comment beside a token's line, or else above it.
    pub fn comment(&self, index: usize) -> String {
        self.list.get(index).map_or_else(String::new, |token| self.comments.about(token.line))
    }
}
