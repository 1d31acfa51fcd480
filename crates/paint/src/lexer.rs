//! From text to tokens. A route rule is one token, since it has a notation of its own.

use std::ops::Range;

use crate::operator::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// `'name`
    Quoted,
    /// `"name"`
    Text,
    Rule,
    Comment,
    Let,
    Define,
    Include,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Colon,
    Equals,
    At,
    Bang,
    Operator(Operator),
    UnclosedComment,
    UnclosedText,
    Unknown,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

pub const KEYWORDS: &[(&str, Kind)] =
    &[("let", Kind::Let), ("define", Kind::Define), ("include", Kind::Include)];

/// A spelling comes before those that it begins with.
const SYMBOLS: &[(&str, Kind)] = {
    use self::Operator::*;
    use Kind::*;
    &[
        ("(", LeftParen),
        (")", RightParen),
        ("[", LeftBracket),
        ("]", RightBracket),
        ("{", LeftBrace),
        ("}", RightBrace),
        (":", Colon),
        ("@", At),
        ("==", Operator(Equal)),
        ("!=", Operator(NotEqual)),
        ("<=", Operator(LessEqual)),
        (">=", Operator(GreaterEqual)),
        ("&&", Operator(And)),
        ("||", Operator(Or)),
        ("//", Operator(Quotient)),
        ("<", Operator(Less)),
        (">", Operator(Greater)),
        ("+", Operator(Add)),
        ("-", Operator(Subtract)),
        ("*", Operator(Multiply)),
        ("/", Operator(Divide)),
        ("%", Operator(Remainder)),
        ("=", Equals),
        ("!", Bang),
    ]
};

/// Every token of a text, comments and mistakes included.
pub fn lex(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_space);
        let Some(first) = rest.chars().next() else { return tokens };
        let (kind, length) = token(first, rest);
        let start = text.len() - rest.len();
        tokens.push(Token { kind, range: start..start + length });
        rest = &rest[length..];
    }
}

fn token(first: char, rest: &str) -> (Kind, usize) {
    if rest.starts_with("(*") {
        comment_length(rest).map_or((Kind::UnclosedComment, rest.len()), |n| (Kind::Comment, n))
    } else if let Some(length) = rule_length(rest) {
        (Kind::Rule, length)
    } else if first == '"' {
        match rest[1..].find(['"', '\n']) {
            Some(at) if rest[1 + at..].starts_with('"') => (Kind::Text, at + 2),
            at => (Kind::UnclosedText, at.map_or(rest.len(), |at| at + 1)),
        }
    } else if first == '\'' && rest[1..].starts_with(is_in_name) {
        let end = rest[1..].find(|c| !is_in_name(c) && !matches!(c, '-' | '.'));
        (Kind::Quoted, end.map_or(rest.len(), |at| at + 1))
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        (Kind::Number, number_length(rest))
    } else if is_in_name(first) {
        word(&rest[..rest.find(|c| !is_in_name(c)).unwrap_or(rest.len())])
    } else {
        let symbol = SYMBOLS.iter().find(|(spelling, _)| rest.starts_with(spelling));
        symbol.map_or((Kind::Unknown, first.len_utf8()), |(spelling, kind)| (*kind, spelling.len()))
    }
}

fn word(spelling: &str) -> (Kind, usize) {
    let keyword = KEYWORDS.iter().find(|(keyword, _)| *keyword == spelling);
    (keyword.map_or(Kind::Name, |(_, kind)| *kind), spelling.len())
}

/// Of the comment at the front. Comments nest, so that code with comments can be commented out.
pub fn comment_length(rest: &str) -> Option<usize> {
    let (mut at, mut open) = (0, 0);
    loop {
        match rest.as_bytes().get(at..at + 2)? {
            b"(*" => (at, open) = (at + 2, open + 1),
            b"*)" if open > 1 => (at, open) = (at + 2, open - 1),
            b"*)" => return Some(at + 2),
            _ => at += 1,
        }
    }
}

/// Brackets hold a rule, and not a list, when an arrow or a swap comes before any colon.
fn rule_length(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('[')?;
    let end = inside.find(['[', ']']).filter(|&at| inside[at..].starts_with(']'))?;
    let head = inside[..end].split([':', '(', ';']).next()?;
    let ports = head.trim_start_matches(|c| is_space(c) || "LRUDC|".contains(c));
    let is_swap = ports.starts_with('X') && !inside[head.len()..].starts_with(':');
    (head.contains('>') || is_swap).then_some(end + 2)
}

/// Takes in trailing letters too, so that `12ab` is one bad number and not two tokens.
fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => !rest.starts_with("0x") && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// Text pasted from a web page brings no-break and zero-width spaces with it.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Bindings name a kernel's params and sockets, so every character of a Tungsten name is allowed.
fn is_in_name(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c,
            '_' | '∂' | '∇' | '∆' | '′'..='‷' | '⁗' | '\u{2070}'..='\u{209f}'
            | '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}'
            | '\u{20d0}'..='\u{20ff}' | '\u{fe20}'..='\u{fe2f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_hold_a_rule_or_a_list() {
        for rule in ["[C>]", "[ U|UXC ; tip]", "[CXR|R]", "[L>Q]", "[L>C (* a: b *) ; ring]"] {
            assert_eq!(lex(rule)[0].kind, Kind::Rule, "{rule}");
        }
        for list in ["[]", "[n]", "[X:1]", "[DX:DX]", "[big:n>2]", "[NX]"] {
            assert_eq!(lex(list)[0].kind, Kind::LeftBracket, "{list}");
        }
    }

    #[test]
    fn comments_nest() {
        let kinds: Vec<_> = lex("(* a (* b *) c *) 'x-1.y (*)").iter().map(|t| t.kind).collect();
        assert_eq!(kinds, [Kind::Comment, Kind::Quoted, Kind::UnclosedComment]);
    }
}
