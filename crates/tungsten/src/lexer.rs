//! From text to tokens. Keywords are contextual, so they come out as names.

use std::ops::Range;

use fabricscope_number::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Text,
    Comment,
    /// `#pragma`
    Pragma,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Comma,
    Semicolon,
    Colon,
    Dot,
    Question,
    /// `->`
    Returns,
    /// `=`
    Equals,
    /// `<-` or `←`
    Arrow,
    /// `+=`, `<+-` and their kin for the other operators.
    Update(BinaryOp),
    /// `++` or `--`
    Step(BinaryOp),
    Operator(BinaryOp),
    AndAnd,
    OrOr,
    Bang,
    Tilde,
    ForAll,
    ElementOf,
    Infinity,
    Sum,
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

/// The names of the built-in types.
pub const TYPES: [&str; 10] = ["u1", "xp", "u16", "u32", "u64", "wide", "hp", "ep", "sp", "wv"];

/// A spelling comes before those that it begins with.
pub const SYMBOLS: &[(&str, Kind)] = {
    use BinaryOp::*;
    use Kind::*;
    &[
        ("(", LeftParen),
        (")", RightParen),
        ("[", LeftBracket),
        ("]", RightBracket),
        ("{", LeftBrace),
        ("}", RightBrace),
        (",", Comma),
        (";", Semicolon),
        (":", Colon),
        (".", Dot),
        ("?", Question),
        ("<+-", Update(Add)),
        ("←\u{31f}", Update(Add)),
        ("<-", Arrow),
        ("←", Arrow),
        ("->", Returns),
        ("<<=", Update(ShiftLeft)),
        (">>=", Update(ShiftRight)),
        ("+=", Update(Add)),
        ("-=", Update(Subtract)),
        ("*=", Update(Multiply)),
        ("/=", Update(Divide)),
        ("%=", Update(Remainder)),
        ("&=", Update(And)),
        ("|=", Update(Or)),
        ("^=", Update(Xor)),
        ("++", Step(Add)),
        ("--", Step(Subtract)),
        ("&&", AndAnd),
        ("||", OrOr),
        ("<<", Operator(ShiftLeft)),
        (">>", Operator(ShiftRight)),
        ("==", Operator(Equal)),
        ("!=", Operator(NotEqual)),
        ("<=", Operator(LessEqual)),
        (">=", Operator(GreaterEqual)),
        ("<", Operator(Less)),
        (">", Operator(Greater)),
        ("+", Operator(Add)),
        ("-", Operator(Subtract)),
        ("*", Operator(Multiply)),
        ("/", Operator(Divide)),
        ("%", Operator(Remainder)),
        ("&", Operator(And)),
        ("|", Operator(Or)),
        ("^", Operator(Xor)),
        ("=", Equals),
        ("!", Bang),
        ("~", Tilde),
        ("∀", ForAll),
        ("∈", ElementOf),
        ("∞", Infinity),
        ("∑", Sum),
        ("#pragma", Pragma),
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
    if rest.starts_with("//") {
        (Kind::Comment, line_length(rest))
    } else if let Some(inside) = rest.strip_prefix("/*") {
        inside.find("*/").map_or((Kind::UnclosedComment, rest.len()), |at| (Kind::Comment, at + 4))
    } else if first == '"' {
        match rest[1..].find(['"', '\n']) {
            Some(at) if rest[1 + at..].starts_with('"') => (Kind::Text, at + 2),
            _ => (Kind::UnclosedText, line_length(rest)),
        }
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        (Kind::Number, number_length(rest))
    } else if starts_name(first) {
        (Kind::Name, rest.find(|c| !continues_name(c)).unwrap_or(rest.len()))
    } else {
        let symbol = SYMBOLS.iter().find(|(spelling, _)| rest.starts_with(spelling));
        symbol.map_or((Kind::Unknown, first.len_utf8()), |(spelling, kind)| (*kind, spelling.len()))
    }
}

fn line_length(rest: &str) -> usize {
    rest.find(['\r', '\n']).unwrap_or(rest.len())
}

/// Takes in trailing letters too, so that `12ab` is one bad number and not two tokens.
fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => !is_hex && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// Text pasted from a web page brings no-break and zero-width spaces with it.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '_' | '∂' | '∇' | '∆')
}

fn continues_name(c: char) -> bool {
    let is_combining = matches!(c,
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}'
        | '\u{20d0}'..='\u{20ff}' | '\u{fe20}'..='\u{fe2f}');
    let is_prime = matches!(c, '′'..='‷' | '⁗');
    let is_raised_or_lowered = matches!(c, '¹' | '²' | '³' | '\u{2070}'..='\u{209f}');
    starts_name(c) || c.is_ascii_digit() || is_combining || is_prime || is_raised_or_lowered
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        lex(text).into_iter().map(|token| &text[token.range]).collect()
    }

    #[test]
    fn names_keep_their_marks() {
        assert_eq!(pieces("∀v⃗₁\u{a0}Δt⁻²*σ″"), ["∀", "v⃗₁", "Δt⁻²", "*", "σ″"]);
    }

    #[test]
    fn only_a_decimal_exponent_takes_a_sign() {
        assert_eq!(pieces("1e-3-0x1e-3.+.5"), ["1e-3", "-", "0x1e", "-", "3.", "+", ".5"]);
    }

    #[test]
    fn the_longest_symbol_wins() {
        assert_eq!(pieces("a<+-b←̟c<<=d<-e"), ["a", "<+-", "b", "←̟", "c", "<<=", "d", "<-", "e"]);
    }
}
