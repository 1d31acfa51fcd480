//! Cuts any text into tokens. It never fails, so that broken text can be colored.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Character,
    Text,
    Symbol,
    Comment,
    /// A comment, a string or a character without its end.
    Unclosed,
    Stray,
    /// What the parser finds after the last token.
    End,
}

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Only comments come before it on its line, and the line before does not end in a backslash.
    pub starts_line: bool,
}

const LONG_SYMBOLS: [&str; 23] = [
    "<<=", ">>=", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

pub fn lex(text: &str) -> Vec<Lexeme> {
    let (mut lexemes, mut at, mut starts_line) = (Vec::new(), 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(splice) = ["\\\n", "\\\r\n"].iter().find(|it| rest.starts_with(**it)) {
            at += splice.len();
        } else if first.is_whitespace() {
            starts_line |= first == '\n';
            at += first.len_utf8();
        } else {
            let (kind, length) = token(rest, first);
            lexemes.push(Lexeme { kind, range: at..at + length, starts_line });
            starts_line &= kind == Kind::Comment;
            at += length;
        }
    }
    lexemes
}

fn token(rest: &str, first: char) -> (Kind, usize) {
    let run = |fits: fn(char) -> bool| rest.find(|it| !fits(it)).unwrap_or(rest.len());
    let is_fraction = first == '.' && rest[1..].starts_with(|it: char| it.is_ascii_digit());
    match first {
        '/' if rest.starts_with("//") => (Kind::Comment, run(|it| it != '\n' && it != '\r')),
        '/' if rest.starts_with("/*") => match rest[2..].find("*/") {
            Some(end) => (Kind::Comment, end + 4),
            None => (Kind::Unclosed, rest.len()),
        },
        '"' => quoted(rest, Kind::Text),
        '\'' => quoted(rest, Kind::Character),
        _ if first.is_ascii_digit() || is_fraction => {
            (Kind::Number, run(|it| it.is_ascii_alphanumeric() || "_.'".contains(it)))
        }
        'a'..='z' | 'A'..='Z' | '_' => {
            (Kind::Name, run(|it| it.is_ascii_alphanumeric() || it == '_'))
        }
        _ if "+-*/%&|^~!<>=?:;,.()[]{}#".contains(first) => {
            let long = LONG_SYMBOLS.iter().find(|it| rest.starts_with(**it));
            (Kind::Symbol, long.map_or(1, |it| it.len()))
        }
        _ => (Kind::Stray, first.len_utf8()),
    }
}

fn quoted(rest: &str, kind: Kind) -> (Kind, usize) {
    let mut is_escaped = false;
    for (at, byte) in rest.bytes().enumerate().skip(1) {
        if byte == b'\n' {
            return (Kind::Unclosed, at);
        } else if byte == rest.as_bytes()[0] && !is_escaped {
            return (kind, at + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (Kind::Unclosed, rest.len())
}
