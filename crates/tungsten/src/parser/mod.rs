//! From tokens to a syntax tree, by recursive descent. After an error it resumes at the next
//! statement.

mod declaration;
mod expression;
mod statement;

use std::collections::BTreeSet;

use fabricscope_source::{Diagnostic, FileId, Sources, Span, composed, sort_by_key};

use crate::lexer::{Kind, TYPES, Token, lex};
use crate::limits::MAX_DEPTH;
use crate::log::{Fallible, Log, Reported};
use crate::syntax::{Name, Stmt};

/// The statements of a file that parse, and the errors of those that do not.
pub fn parse(sources: &Sources, file: FileId) -> (Vec<Stmt>, Vec<Diagnostic>) {
    let mut parser = Parser::new(file, sources.text(file));
    let statements = parser.file();
    let mut diagnostics = parser.log.finish();
    sort_by_key(&mut diagnostics, |diagnostic| diagnostic.span);
    (statements, diagnostics)
}

struct Parser<'a> {
    file: FileId,
    text: &'a str,
    /// Without comments, and ending in [`Kind::End`].
    tokens: Vec<Token>,
    next: usize,
    depth: u32,
    /// Names that mean a type and no variable so far, which is what makes `(sp) -x` a cast.
    type_names: BTreeSet<&'a str>,
    log: Log,
}

impl<'a> Parser<'a> {
    fn new(file: FileId, text: &'a str) -> Self {
        let mut tokens = lex(text);
        tokens.retain(|token| token.kind != Kind::Comment);
        let end = tokens.last().map_or(0, |last| last.range.end);
        tokens.push(Token { kind: Kind::End, range: end..end });
        let mut type_names = BTreeSet::new();
        type_names.extend(TYPES);
        Self { file, text, tokens, next: 0, depth: 0, type_names, log: Log::default() }
    }

    fn token(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn kind(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    fn spelling(&self, ahead: usize) -> &'a str {
        &self.text[self.token(ahead).range.clone()]
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.token(0).range.clone())
    }

    fn previous_span(&self) -> Span {
        Span::new(self.file, self.tokens[self.next.saturating_sub(1)].range.clone())
    }

    /// From `start` to the last token taken.
    fn span_from(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    fn starts_line(&self) -> bool {
        let gap = self.previous_span().end as usize..self.token(0).range.start;
        self.text.get(gap).is_none_or(|gap| gap.contains('\n'))
    }

    fn at(&self, kind: Kind) -> bool {
        self.kind(0) == kind
    }

    fn at_end(&self) -> bool {
        self.at(Kind::End) || self.log.is_closed()
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        self.next += usize::from(found);
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.spelling(0) == word && self.eat(Kind::Name)
    }

    fn expect(&mut self, kind: Kind, wanted: &str, hint: &str) -> Fallible<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(wanted, hint)) }
    }

    fn name(&mut self, hint: &str) -> Fallible<Name> {
        let name = Name { text: composed(self.spelling(0)), span: self.span() };
        self.expect(Kind::Name, "a name", hint)?;
        Ok(name)
    }

    /// A `;` that is missing at the end of a line is reported there, and the next line is kept.
    fn semicolon(&mut self) -> Fallible<()> {
        const HINT: &str = "end the statement with `;`";
        let is_readable =
            !matches!(self.kind(0), Kind::Unknown | Kind::UnclosedComment | Kind::UnclosedText);
        let is_over = self.starts_line() || self.at(Kind::RightBrace) || self.at(Kind::End);
        if !self.at(Kind::Semicolon) && is_over && is_readable {
            self.log.error("missing-semicolon", self.previous_span(), "expected `;` here", HINT);
            return Ok(());
        }
        self.expect(Kind::Semicolon, "`;`", HINT)
    }

    fn unexpected(&mut self, wanted: &str, hint: &str) -> Reported {
        let found = self.spelling(0);
        let (code, message, hint) = match self.kind(0) {
            Kind::UnclosedComment => {
                ("unclosed-comment", "this comment never ends".to_owned(), "close it with `*/`")
            }
            Kind::UnclosedText => {
                ("unclosed-text", "this text never ends".to_owned(), "close it on the same line")
            }
            Kind::Unknown => {
                ("unknown-character", format!("`{found}` has no meaning here"), plain_form(found))
            }
            Kind::End => ("syntax", format!("expected {wanted}, but the file ends"), hint),
            Kind::Arrow | Kind::Equals if wanted == "`)`" => (
                "syntax",
                format!("expected {wanted}, found the assignment `{found}`"),
                "compare with `==`, and put a space in `x < -1`",
            ),
            _ => ("syntax", format!("expected {wanted}, found `{found}`"), hint),
        };
        self.log.error(code, self.span(), &message, hint)
    }

    /// Goes a level down. [`Parser::statement_or_skip`] restores the depth after an error.
    fn descend(&mut self) -> Fallible<()> {
        self.depth += 1;
        self.check_depth(0)
    }

    fn ascend(&mut self) {
        self.depth -= 1;
    }

    fn check_depth(&mut self, below: u32) -> Fallible<()> {
        if self.depth + below <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("this is nested or chained more than {MAX_DEPTH} levels deep");
        Err(self.log.fatal("too-deep", self.span(), &message, "split it into several statements"))
    }

    /// Takes the comma between two items of a list, or the token that closes the list.
    fn list_goes_on(&mut self, close: Kind, is_first: bool) -> Fallible<bool> {
        if !is_first && !self.at(close) {
            let wanted = if close == Kind::RightParen { "`,` or `)`" } else { "`,` or `}`" };
            self.expect(Kind::Comma, wanted, "separate the items with commas")?;
        }
        Ok(!self.eat(close))
    }
}

/// What to write for a character that word processors and mathematicians prefer.
fn plain_form(character: &str) -> &'static str {
    match character {
        "−" | "–" | "—" => "write `-`",
        "×" | "·" | "⋅" => "write `*`",
        "≤" => "write `<=`",
        "≥" => "write `>=`",
        "≠" => "write `!=`",
        "“" | "”" | "'" => "text goes between plain double quotes",
        "#" => "the only directive is `#pragma`; use `import name;` and `const` for the others",
        _ => "remove it, or move it into a comment",
    }
}
