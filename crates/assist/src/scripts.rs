//! Colors a host's script and its `host.toml`. The two languages have much the same tokens.

use fabricscope_source::{Highlight, TokenClass};

/// With a space between each two.
const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue def \
    del elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// The colored ranges of a Python text, in order.
pub fn highlight_python(text: &str) -> Vec<Highlight> {
    highlight(text, PYTHON_KEYWORDS, false)
}

/// The colored ranges of a TOML text, in order.
pub fn highlight_toml(text: &str) -> Vec<Highlight> {
    highlight(text, "true false", true)
}

fn highlight(text: &str, keywords: &str, has_tables: bool) -> Vec<Highlight> {
    let (mut highlights, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |fits: fn(char) -> bool| rest.find(|it| !fits(it)).unwrap_or(rest.len());
        let (class, length) = match first {
            '#' => (Some(TokenClass::Comment), run(|it| it != '\n' && it != '\r')),
            '"' | '\'' => (Some(TokenClass::Text), quoted(rest)),
            '[' if has_tables && (at == 0 || text[..at].ends_with('\n')) => {
                (Some(TokenClass::Special), run(|it| !it.is_whitespace() && it != '#'))
            }
            '0'..='9' => (Some(TokenClass::Number), run(|it| is_in_word(it) || it == '.')),
            _ if is_in_word(first) => {
                let (word, after) = rest.split_at(run(is_in_word));
                let class = match after.bytes().next() {
                    _ if keywords.split(' ').any(|it| it == word) => Some(TokenClass::Keyword),
                    Some(b'"' | b'\'') => Some(TokenClass::Text),
                    Some(b'(') => Some(TokenClass::Function),
                    _ => None,
                };
                (class, word.len())
            }
            _ => {
                ("+-*/%=<>!&|^~@".contains(first).then_some(TokenClass::Operator), first.len_utf8())
            }
        };
        highlights.extend(class.map(|class| Highlight { range: at..at + length, class }));
        at += length;
    }
    highlights
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the string at the front. Only one in three quotes goes on past its line.
fn quoted(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = &bytes[..if bytes.starts_with(&[bytes[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    while at < bytes.len() && (quote.len() == 3 || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenClass::*;

    fn classes(highlight: fn(&str) -> Vec<Highlight>, text: &str) -> Vec<(&str, TokenClass)> {
        highlight(text).into_iter().map(|found| (&text[found.range], found.class)).collect()
    }

    #[test]
    fn only_three_quotes_reach_past_a_line() {
        let text = "'''a\n#'''\nif f(\"\\é\n1.5) # b";
        let wanted = [
            ("'''a\n#'''", Text),
            ("if", Keyword),
            ("f", Function),
            ("\"\\é", Text),
            ("1.5", Number),
            ("# b", Comment),
        ];
        assert_eq!(classes(highlight_python, text), wanted);
    }

    #[test]
    fn a_table_is_told_from_an_array() {
        let wanted = [("[[tensor]]", Special), ("=", Operator), ("true", Keyword)];
        assert_eq!(classes(highlight_toml, "[[tensor]]\nx = [true]"), wanted);
    }
}
