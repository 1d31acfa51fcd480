use std::ops::Range;

/// What a lexer says of a token, for coloring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Comment,
    Keyword,
    Type,
    Function,
    Number,
    Text,
    Operator,
    /// A route rule in Paint, or an attribute or pragma in Tungsten.
    Special,
}

/// A colored range of bytes. Text between highlights is plain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub range: Range<usize>,
    pub class: TokenClass,
}
