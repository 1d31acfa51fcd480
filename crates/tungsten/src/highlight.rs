//! Coloring from tokens alone, so that it works on broken text and links no parser.

use fabricscope_source::{Highlight, TokenClass};

use crate::lexer::{Kind, TYPES, Token, lex};

/// With a space between each two.
pub const KEYWORDS: &str = "const dispatch else fifo filter flip forever function if import \
    inline iterator let main message parallel param reset return socket stream struct typedef union while";

/// The colored ranges of a Tungsten text, in order.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let tokens = lex(text);
    let mut highlights = Vec::new();
    let mut rest = tokens.as_slice();
    while let Some(first) = rest.first() {
        let (class, count) = match directive_length(text, rest) {
            Some(count) => (Some(TokenClass::Special), count),
            None => (class(text, first, rest.get(1).map(|next| next.kind)), 1),
        };
        let range = first.range.start..rest[count - 1].range.end;
        highlights.extend(class.map(|class| Highlight { range, class }));
        rest = &rest[count..];
    }
    highlights
}

/// How many tokens the pragma or attribute list at the front has.
fn directive_length(text: &str, tokens: &[Token]) -> Option<usize> {
    let both = |pair: &[Token], kind| pair.iter().all(|token| token.kind == kind);
    let ends_pragma = |pair: &[Token]| {
        !matches!(pair[1].kind, Kind::Name | Kind::Number)
            || text[pair[0].range.end..pair[1].range.start].contains('\n')
    };
    if tokens[0].kind == Kind::Pragma {
        Some(tokens.windows(2).position(ends_pragma).map_or(tokens.len(), |at| at + 1))
    } else if both(tokens.get(..2)?, Kind::LeftBracket) {
        let end = tokens
            .windows(2)
            .position(|pair| both(pair, Kind::RightBracket) || pair[1].kind == Kind::Semicolon);
        Some(end.map_or(tokens.len(), |at| at + 2))
    } else {
        None
    }
}

fn class(text: &str, token: &Token, next: Option<Kind>) -> Option<TokenClass> {
    use Kind::*;
    Some(match token.kind {
        Name => return name_class(&text[token.range.clone()], next),
        Number | Infinity => TokenClass::Number,
        Text | UnclosedText => TokenClass::Text,
        Comment | UnclosedComment => TokenClass::Comment,
        ForAll | ElementOf | Sum => TokenClass::Keyword,
        Equals | Arrow | Update(_) | Step(_) | Operator(_) | AndAnd | OrOr | Bang | Tilde
        | Question | Returns => TokenClass::Operator,
        _ => return None,
    })
}

fn name_class(name: &str, next: Option<Kind>) -> Option<TokenClass> {
    match next {
        Some(Kind::LeftBracket) if name == "in" => Some(TokenClass::Keyword),
        Some(Kind::Equals | Kind::Arrow | Kind::Update(_) | Kind::LeftBracket | Kind::Dot) => None,
        _ if KEYWORDS.split(' ').any(|word| word == name) => Some(TokenClass::Keyword),
        _ if TYPES.contains(&name) => Some(TokenClass::Type),
        Some(Kind::LeftParen) => Some(TokenClass::Function),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenClass::*;

    fn classes(text: &str) -> Vec<(&str, TokenClass)> {
        highlight(text).into_iter().map(|found| (&text[found.range], found.class)).collect()
    }

    #[test]
    fn a_keyword_that_is_assigned_is_a_name() {
        let wanted = [("sp", Type), ("←", Operator), ("max", Function), ("// x", Comment)];
        assert_eq!(classes("sp a; stream ← max(a, b); // x\r\n"), wanted);
    }

    #[test]
    fn a_directive_is_one_range() {
        let text = "#pragma uthread enable off\nx [[a.b(1)]] {}";
        let wanted = [("#pragma uthread enable off", Special), ("[[a.b(1)]]", Special)];
        assert_eq!(classes(text), wanted);
    }
}
