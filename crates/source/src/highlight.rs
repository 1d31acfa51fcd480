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

impl TokenClass {
    /// As the style sheets have it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Comment => "comment",
            Self::Keyword => "keyword",
            Self::Type => "type",
            Self::Function => "function",
            Self::Number => "number",
            Self::Text => "text",
            Self::Operator => "operator",
            Self::Special => "special",
        }
    }
}

/// A colored range of bytes. Text between highlights is plain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub range: Range<usize>,
    pub class: TokenClass,
}
