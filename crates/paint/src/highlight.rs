//! Coloring from tokens alone, so that it works on broken text and links no parser.

use fabricscope_source::{Highlight, TokenClass};

use crate::lexer::{Kind, Token, lex};

/// The colored ranges of a Paint text, in order.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let colored = |Token { kind, range }| {
        let class = match kind {
            Kind::Name if text[range.end..].starts_with('(') => TokenClass::Function,
            Kind::Let | Kind::Define | Kind::Include => TokenClass::Keyword,
            Kind::Number => TokenClass::Number,
            Kind::Quoted | Kind::Text | Kind::UnclosedText => TokenClass::Text,
            Kind::Rule => TokenClass::Special,
            Kind::Comment | Kind::UnclosedComment => TokenClass::Comment,
            Kind::Colon | Kind::Equals | Kind::Bang | Kind::Operator(_) => TokenClass::Operator,
            _ => return None,
        };
        Some(Highlight { range, class })
    };
    lex(text).into_iter().filter_map(colored).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenClass::*;

    #[test]
    fn a_rule_is_one_range() {
        let text = "let r = paint(r c [L>C ; tip]) (* 1 *)";
        let found: Vec<_> =
            highlight(text).into_iter().map(|h| (&text[h.range], h.class)).collect();
        let rule = ("[L>C ; tip]", Special);
        let wanted =
            [("let", Keyword), ("=", Operator), ("paint", Function), rule, ("(* 1 *)", Comment)];
        assert_eq!(found, wanted);
    }
}
