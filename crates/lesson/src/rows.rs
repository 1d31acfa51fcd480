//! `test.rc`: named sets of variables, one a line.

use fabricscope_source::{Diagnostic, FileId, Sources, Span};
use serde::{Deserialize, Serialize};

/// The file that holds a project's rows.
pub const ROWS_FILE: &str = "test.rc";

const ROW_FORM: &str = "a row is a name and then its variables, such as `small B=4 W=2`";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The last word of its label.
    pub name: String,
    /// The words before that, which put it in groups.
    pub groups: Vec<String>,
    /// In the order written.
    pub variables: Vec<(String, String)>,
}

impl Row {
    pub fn label(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().chain([&self.name]).map(String::as_str)
    }

    pub fn get(&self, variable: &str) -> Option<&str> {
        self.variables.iter().find(|(name, _)| name == variable).map(|(_, value)| value.as_str())
    }
}

pub fn parse_rows(sources: &Sources, file: FileId) -> Result<Vec<Row>, Diagnostic> {
    let text = sources.text(file);
    let mut rows: Vec<Row> = Vec::new();
    for line in text.lines() {
        let words: Vec<Word> = line
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'))
            .map(|word| Word::new(file, text, word))
            .collect();
        let label_length = words.iter().take_while(|word| !word.text.contains('=')).count();
        let (label, pairs) = words.split_at(label_length);
        let name = match (label.last(), pairs.first()) {
            (Some(name), _) => name,
            (None, None) => continue,
            (None, Some(pair)) => {
                let error = Diagnostic::error("row-syntax", pair.span, "this row has no name");
                return Err(error.with_hint(ROW_FORM));
            }
        };
        if rows.iter().any(|row| row.name == name.text) {
            let message = format!("there is already a row named `{}`", name.text);
            return Err(Diagnostic::error("duplicate-row", name.span, message)
                .with_hint("a row's name is the last word before its variables; rename one"));
        }
        let groups = label[..label.len() - 1].iter().map(|word| word.text.to_owned()).collect();
        rows.push(Row { name: name.text.to_owned(), groups, variables: variables(pairs)? });
    }
    Ok(rows)
}

struct Word<'a> {
    text: &'a str,
    span: Span,
}

impl<'a> Word<'a> {
    /// `text` is a slice of `whole`.
    fn new(file: FileId, whole: &str, text: &'a str) -> Self {
        let start = text.as_ptr().addr() - whole.as_ptr().addr();
        Self { text, span: Span::new(file, start..start + text.len()) }
    }
}

fn variables(pairs: &[Word]) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut variables: Vec<(String, String)> = Vec::new();
    for pair in pairs {
        let complete = |&(name, value): &(&str, &str)| !name.is_empty() && !value.is_empty();
        let Some((name, value)) = pair.text.split_once('=').filter(complete) else {
            let message = format!("expected `NAME=VALUE`, found `{}`", pair.text);
            return Err(Diagnostic::error("row-syntax", pair.span, message)
                .with_hint("write each variable without spaces, such as `B=4`"));
        };
        if variables.iter().any(|(earlier, _)| earlier == name) {
            let message = format!("this row sets `{name}` twice");
            return Err(Diagnostic::error("duplicate-variable", pair.span, message)
                .with_hint("remove one of the two"));
        }
        variables.push((name.to_owned(), value.to_owned()));
    }
    Ok(variables)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows, or the error's code, line and column.
    fn parse(text: &str) -> Result<Vec<Row>, (&'static str, u32, u32)> {
        let sources = Sources::from_iter([(ROWS_FILE, text)]);
        parse_rows(&sources, FileId(0)).map_err(|error| {
            let at = sources.locate(error.span.unwrap());
            (error.code, at.line, at.column)
        })
    }

    #[test]
    fn the_last_word_of_the_label_is_the_name() {
        let rows = parse("nightly smoke b8 B=8 FLAGS=a=b\nbare").unwrap();
        assert_eq!(rows[0].name, "b8");
        assert_eq!((rows[0].get("B"), rows[0].get("FLAGS")), (Some("8"), Some("a=b")));
        assert_eq!(rows[1], Row { name: "bare".into(), groups: vec![], variables: vec![] });
    }

    #[test]
    fn comments_and_every_kind_of_space_are_skipped() {
        let pasted = "\u{feff}# sizes\r\n\r\none\tB=4\u{a0}W=2 # small X=1\r\n  two B=8\r\n";
        assert_eq!(parse(pasted), parse("one B=4 W=2\ntwo B=8"));
    }

    #[test]
    fn mistakes_point_at_their_word() {
        assert_eq!(parse("\nB=4"), Err(("row-syntax", 2, 1)));
        assert_eq!(parse("one B = 4"), Err(("row-syntax", 1, 7)));
        assert_eq!(parse("one B=4 stray"), Err(("row-syntax", 1, 9)));
        assert_eq!(parse("one B="), Err(("row-syntax", 1, 5)));
        assert_eq!(parse("one B=4 B=8"), Err(("duplicate-variable", 1, 9)));
        assert_eq!(parse("one B=4\nalso one B=8"), Err(("duplicate-row", 2, 6)));
    }
}
