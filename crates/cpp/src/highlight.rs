//! Coloring from tokens alone, so that it works on broken text and links no parser.

use fabricscope_source::{Highlight, TokenClass};

use crate::lexer::{Kind, lex};
use crate::vocabulary::{IDLE_QUALIFIERS, KEYWORDS, LIBRARY_TYPES, TYPE_KEYWORDS, has};

/// The colored ranges of a C++ text, in order.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let lexemes = lex(text);
    let spelling = |index: usize| lexemes.get(index).map_or("", |it| &text[it.range.clone()]);
    let (mut highlights, mut directive) = (Vec::new(), None);
    for (index, lexeme) in lexemes.iter().enumerate() {
        let word = spelling(index);
        if lexeme.starts_line {
            directive = (word == "#").then_some(index);
        }
        let class = match (lexeme.kind, directive) {
            (Kind::Comment, _) => TokenClass::Comment,
            (Kind::Unclosed, _) if word.starts_with('/') => TokenClass::Comment,
            (_, Some(hash)) if index <= hash + 1 || spelling(hash + 1) == "pragma" => {
                TokenClass::Special
            }
            (_, Some(hash)) if spelling(hash + 1) == "include" => TokenClass::Text,
            (Kind::Text | Kind::Character | Kind::Unclosed, _) => TokenClass::Text,
            (Kind::Number, _) => TokenClass::Number,
            (Kind::Name, _) if has(KEYWORDS, word) || has(IDLE_QUALIFIERS, word) => {
                TokenClass::Keyword
            }
            (Kind::Name, _) if is_type(word) => TokenClass::Type,
            (Kind::Name, _) if spelling(index + 1) == "(" => TokenClass::Function,
            (Kind::Symbol, _) if !has("( ) [ ] { } , ; . : ::", word) => TokenClass::Operator,
            _ => continue,
        };
        highlights.push(Highlight { range: lexeme.range.clone(), class });
    }
    highlights
}

fn is_type(word: &str) -> bool {
    word.ends_with("_t")
        || has(TYPE_KEYWORDS, word)
        || LIBRARY_TYPES.split(' ').any(|it| it.rsplit(':').next() == Some(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenClass::*;

    #[test]
    fn a_directive_ends_with_its_line() {
        let text = "#include <a> // é\r\nconst km::Stream in(1 + x); /* open";
        let found: Vec<_> =
            highlight(text).into_iter().map(|it| (&text[it.range], it.class)).collect();
        let wanted = [
            ("#", Special),
            ("include", Special),
            ("<", Text),
            ("a", Text),
            (">", Text),
            ("// é", Comment),
            ("const", Keyword),
            ("Stream", Type),
            ("in", Function),
            ("1", Number),
            ("+", Operator),
            ("/* open", Comment),
        ];
        assert_eq!(found, wanted);
    }
}
