//! Recursive descent over the preprocessor's tokens. It stops at the first error.

mod declarations;
mod expressions;
mod literals;
mod statements;
mod types;

use std::collections::BTreeSet;

use fabricscope_source::{Diagnostic, Span, did_you_mean};

use crate::Result;
use crate::lexer::Kind;
use crate::limits::MAX_DEPTH;
use crate::preprocessor::Token;
use crate::syntax::{Expression, Name, Statement, join};
use crate::vocabulary::{INTEGER_TYPES, KEYWORDS, TYPE_KEYWORDS, foreign_keyword, has, outside};

pub fn parse(tokens: &[Token]) -> Result<Vec<Statement>> {
    let mut parser = Parser::new(tokens);
    let mut items = Vec::new();
    while parser.peek().kind != Kind::End {
        items.push(parser.nested(Parser::item)?);
    }
    Ok(items)
}

pub fn parse_expression(tokens: &[Token]) -> Result<Expression> {
    let mut parser = Parser::new(tokens);
    let expression = parser.expression()?;
    match parser.peek().kind {
        Kind::End => Ok(expression),
        _ => Err(parser.expected("the end of the line")),
    }
}

pub fn too_deep(at: Span) -> Diagnostic {
    Diagnostic::error("too-deep", at, format!("this nests more than {MAX_DEPTH} deep"))
        .with_hint("give parts of it names of their own")
}

struct Parser<'a> {
    /// The last is [`Kind::End`].
    tokens: &'a [Token<'a>],
    at: usize,
    depth: u32,
    /// The height of the tallest tree made at this depth, which a chain of operators raises.
    height: u32,
    /// The enumerations and aliases so far, since C++ cannot be parsed without knowing its types.
    types: BTreeSet<String>,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, at: 0, depth: 0, height: 0, types: BTreeSet::new() }
    }

    fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += usize::from(is_there);
        is_there
    }

    fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn since(&self, start: Span) -> Span {
        join(start, self.previous())
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        let mut error = self.expected(&format!("`{text}`"));
        // What follows a forgotten semicolon is mostly on the next line, and blameless.
        if text == ";" && error.message.starts_with("expected") {
            error.span = Some(self.previous());
            error.hint = self.misspelt_word();
        }
        Err(error)
    }

    /// `retrun 1` and `(uint32)x` both seem to lack a semicolon.
    fn misspelt_word(&self) -> Option<String> {
        let word = match self.tokens[..self.at] {
            [.., Token { text: "(", .. }, word, Token { text: ")", .. }] => word,
            [.., Token { text: ";" | "{" | "}" | ")", .. }, word] => word,
            _ => return None,
        };
        let known = [KEYWORDS, INTEGER_TYPES].into_iter().flat_map(|it| it.split(' '));
        did_you_mean(word.text, known.filter(|it| *it != word.text)).filter(|_| word.text.len() > 3)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let Token { kind, text, span } = self.peek();
        let message = match kind {
            Kind::End => format!("expected {what}, but the text ends"),
            Kind::Unclosed if text.starts_with('/') => "this comment is never closed".to_owned(),
            Kind::Unclosed => "this quote is never closed".to_owned(),
            Kind::Stray => format!("`{}` has no meaning in C++", text.escape_debug()),
            Kind::Text => return outside(span, "a string"),
            _ if text == "..." || text == "::" => return outside(span, format!("`{text}` here")),
            _ => format!("expected {what}, but found `{text}`"),
        };
        foreign_keyword(text, span).unwrap_or_else(|| Diagnostic::error("syntax", span, message))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(self.peek().span));
        }
        self.depth += 1;
        let outer = std::mem::take(&mut self.height);
        let parsed = parse(self);
        self.height = self.height.max(outer);
        self.depth -= 1;
        parsed
    }

    /// Items with commas between them, up to and with `close`.
    fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.sees(close) && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn sees_identifier(&self) -> bool {
        let Token { kind, text, span } = self.peek();
        kind == Kind::Name
            && !has(KEYWORDS, text)
            && !has(TYPE_KEYWORDS, text)
            && foreign_keyword(text, span).is_none()
    }

    fn identifier(&mut self) -> Result<Name> {
        if !self.sees_identifier() {
            return Err(self.expected("a name"));
        }
        let Token { text, span, .. } = self.next();
        Ok(Name { path: text.to_owned(), span })
    }

    fn path(&mut self) -> Result<Name> {
        let mut name = self.identifier()?;
        while self.eat("::") {
            name.path += "::";
            name.path += &self.identifier()?.path;
        }
        Ok(Name { span: self.since(name.span), ..name })
    }

    /// Such as `[[maybe_unused]]`, which mean nothing here.
    fn skip_attributes(&mut self) -> Result<()> {
        while self.sees("[") && self.ahead(1).text == "[" {
            while !self.sees("]") && self.next().kind != Kind::End {}
            self.expect("]")?;
            self.expect("]")?;
        }
        Ok(())
    }
}
