//! What a token is, going by its neighbours.

use std::ops::Range;

use fabricscope_tungsten::lexer::Kind;

use super::Tokens;

impl Tokens<'_> {
    /// Whether `∈` or `in` begins a range here. Only its comma tells `in [0, N)` from `in[N]`.
    pub(super) fn begins_range(&self, index: usize) -> bool {
        if self.spelling(index) != "in" || !self.is(index + 1, Kind::LeftBracket) {
            return self.is(index, Kind::ElementOf);
        }
        let mut open = 0;
        for inside in index + 2..self.list.len() {
            match self.spelling(inside) {
                "]" if open == 0 => return false,
                "," | ")" if open == 0 => break,
                ";" | "{" | "}" | "in" => break,
                _ => open += self.nesting(inside),
            }
        }
        true
    }

    pub(super) fn begins_loop(&self, index: usize) -> bool {
        self.is(index, Kind::ForAll) || self.is(index, Kind::Name) && self.begins_range(index + 1)
    }

    pub(super) fn begins_attributes(&self, index: usize) -> bool {
        self.is(index, Kind::LeftBracket) && self.is(index + 1, Kind::LeftBracket)
    }

    /// Two names in a row, as in `sp x` or `let i`. A word alone on its line is still being typed.
    pub(super) fn begins_pair(&self, index: usize) -> bool {
        self.is(index, Kind::Name) && self.is(index + 1, Kind::Name) && !self.starts_line(index + 1)
    }

    /// What stands only at the top level, and so ends any block that was left open.
    pub(super) fn begins_top_level(&self, index: usize) -> bool {
        match self.spelling(index) {
            "function" | "inline" => self.begins_pair(index),
            "main" => self.is(index + 1, Kind::LeftBrace),
            _ => false,
        }
    }

    /// The tokens of the attribute's dotted name that is at `index`, or would be typed there.
    pub(super) fn attribute_name(&self, index: usize) -> Option<Range<usize>> {
        let (mut first, mut end) = (index, index + 1);
        while self.follows(first, Kind::Dot) && self.follows(first - 1, Kind::Name) {
            first -= 2;
        }
        while self.is(end, Kind::Dot) && self.is(end + 1, Kind::Name) {
            end += 2;
        }
        let opener = self.opener(first)?;
        let is_item = opener + 1 == first || self.follows(first, Kind::Comma);
        (is_item && self.begins_attributes(opener.checked_sub(1)?)).then_some(first..end)
    }

    /// The `#pragma` whose two words of name include the token at `index`.
    pub(super) fn pragma_before(&self, index: usize) -> Option<usize> {
        let pragma = (index.saturating_sub(2)..index).rfind(|&at| self.is(at, Kind::Pragma))?;
        (pragma + 1..=index).all(|word| !self.starts_line(word)).then_some(pragma)
    }

    /// `filter` or `fifo`, if the name at `index` is a setting of one, as in `= {.mem=ring}`.
    pub(super) fn set_up_by(&self, index: usize) -> Option<&str> {
        let dot = index.checked_sub(1).filter(|&dot| self.is(dot, Kind::Dot))?;
        let braces = self.opener(dot).filter(|&opener| self.follows(opener, Kind::Equals))?;
        (braces + 1 == dot || self.follows(dot, Kind::Comma)).then_some(())?;
        let earlier = (0..braces).rev().map(|index| self.spelling(index));
        earlier.take_while(|&word| word != ";").find(|word| matches!(*word, "filter" | "fifo"))
    }

    /// The tag of the one word that a filter's declaration has at `index`.
    pub(super) fn filter_word(&self, index: usize) -> Option<&'static str> {
        if self.follows(index, Kind::LeftBracket)
            && self.spelling(index.wrapping_sub(3)) == "filter"
        {
            return Some("counting");
        }
        self.is_value_of("tick", index).then_some("ticking")
    }

    /// Whether `index` comes right after `.setting=` in a filter or a FIFO.
    pub(super) fn is_value_of(&self, setting: &str, index: usize) -> bool {
        let name = index.wrapping_sub(2);
        self.follows(index, Kind::Equals)
            && self.spelling(name) == setting
            && self.set_up_by(name).is_some()
    }

    /// The name that is selected from by the dot before `index`: the `a` of `a[i].x`.
    pub(super) fn owner(&self, index: usize) -> Option<usize> {
        let mut last = index.checked_sub(2).filter(|_| self.follows(index, Kind::Dot))?;
        while self.is(last, Kind::RightBracket) {
            last = self.opener(last)?.checked_sub(1)?;
        }
        self.is(last, Kind::Name).then_some(last)
    }
}
