//! Follows includes and conditions, and writes out macros that have no parameters.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fabricscope_source::{Diagnostic, FileId, Sources, Span, did_you_mean};

use crate::lexer::{Kind, lex};
use crate::limits::{MAX_EXPANSION_DEPTH, MAX_SOURCE_BYTES, MAX_TOKENS};
use crate::vocabulary::{HEADERS, has, outside};
use crate::{Result, lower, parser};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// For what a macro brings, where the macro is used.
    pub span: Span,
}

/// The tokens of a file and all that it includes, with [`Kind::End`] after them.
pub fn preprocess(sources: &Sources, file: FileId) -> Result<Vec<Token<'_>>> {
    let mut preprocessor = Preprocessor {
        sources,
        tokens: Vec::new(),
        macros: BTreeMap::new(),
        once: BTreeSet::new(),
        tokens_read: 0,
        bytes_read: 0,
    };
    preprocessor.file(file, 0)?;
    let end = sources.text(file).trim_end().len();
    preprocessor.tokens.push(Token { kind: Kind::End, text: "", span: Span::new(file, end..end) });
    Ok(preprocessor.tokens)
}

struct Preprocessor<'a> {
    sources: &'a Sources,
    tokens: Vec<Token<'a>>,
    macros: BTreeMap<&'a str, Rc<[Token<'a>]>>,
    once: BTreeSet<FileId>,
    tokens_read: usize,
    bytes_read: usize,
}

/// An `#if` whose `#endif` is still to come.
struct Condition {
    span: Span,
    is_active: bool,
    /// No later branch can be taken.
    is_settled: bool,
}

impl<'a> Preprocessor<'a> {
    fn file(&mut self, file: FileId, depth: usize) -> Result<()> {
        let text = self.sources.text(file);
        let mut lexemes = lex(text);
        self.bytes_read += text.len();
        self.count(lexemes.len(), Span::new(file, 0..0))?;
        lexemes.retain(|it| it.kind != Kind::Comment);
        let mut conditions = Vec::new();
        for line in lexemes.chunk_by(|_, next| !next.starts_line) {
            let line = line.iter().map(|it| Token {
                kind: it.kind,
                text: &text[it.range.clone()],
                span: Span::new(file, it.range.clone()),
            });
            let is_active = conditions.last().is_none_or(|it: &Condition| it.is_active);
            match line.collect::<Vec<_>>().as_slice() {
                [Token { text: "#", .. }, name, rest @ ..] => {
                    let is_condition = self.condition(name, rest, &mut conditions)?;
                    if is_active && !is_condition {
                        self.directive(name, rest, depth)?;
                    }
                }
                line if is_active => {
                    line.iter().try_for_each(|&token| self.expand(token, &mut Vec::new()))?;
                }
                _ => {}
            }
        }
        conditions.last().map_or(Ok(()), |open| Err(wrong(open.span, "this has no `#endif`")))
    }

    fn count(&mut self, tokens: usize, at: Span) -> Result<()> {
        self.tokens_read += tokens;
        if self.tokens_read <= MAX_TOKENS && self.bytes_read <= MAX_SOURCE_BYTES {
            return Ok(());
        }
        let message = format!(
            "with its includes and macros, the kernel is past the limit of {MAX_TOKENS} tokens or \
             {MAX_SOURCE_BYTES} bytes"
        );
        Err(Diagnostic::error("too-large", at, message))
    }

    fn expand(&mut self, mut token: Token<'a>, open: &mut Vec<&'a str>) -> Result<()> {
        let Some(body) = self.macros.get(token.text).filter(|_| !open.contains(&token.text)) else {
            let spellings = [("and", "&&"), ("or", "||"), ("not", "!"), ("xor", "^")];
            if let Some((_, symbol)) = spellings.iter().find(|it| it.0 == token.text) {
                (token.kind, token.text) = (Kind::Symbol, symbol);
            }
            self.tokens.push(token);
            return Ok(());
        };
        let body = Rc::clone(body);
        self.count(body.len(), token.span)?;
        if open.len() == MAX_EXPANSION_DEPTH {
            let message = format!("macros nest more than {MAX_EXPANSION_DEPTH} deep");
            return Err(Diagnostic::error("too-deep", token.span, message));
        }
        open.push(token.text);
        body.iter().try_for_each(|&it| self.expand(Token { span: token.span, ..it }, open))?;
        open.pop();
        Ok(())
    }

    /// Follows a directive of the `#if` family, and says whether it was one.
    fn condition(
        &mut self,
        name: &Token<'a>,
        rest: &[Token<'a>],
        conditions: &mut Vec<Condition>,
    ) -> Result<bool> {
        let unopened = || wrong(name.span, format!("this `#{}` has no `#if`", name.text));
        let (span, is_settled) = match name.text {
            "if" | "ifdef" | "ifndef" => {
                (name.span, conditions.last().is_some_and(|it| !it.is_active))
            }
            "elif" | "else" => {
                conditions.pop().map(|it| (it.span, it.is_settled)).ok_or_else(unopened)?
            }
            "endif" => return conditions.pop().map(|_| true).ok_or_else(unopened),
            _ => return Ok(false),
        };
        let is_active = match name.text {
            _ if is_settled => false,
            "else" => true,
            "ifdef" => self.macros.contains_key(macro_name(name, rest)?.text),
            "ifndef" => !self.macros.contains_key(macro_name(name, rest)?.text),
            _ => self.holds(name, rest)?,
        };
        conditions.push(Condition { span, is_active, is_settled: is_settled || is_active });
        Ok(true)
    }

    fn holds(&mut self, directive: &Token<'a>, mut rest: &[Token<'a>]) -> Result<bool> {
        let truth =
            |holds, span| Token { kind: Kind::Number, text: if holds { "1" } else { "0" }, span };
        let start = self.tokens.len();
        while let Some((first, after)) = rest.split_first() {
            rest = after;
            if first.text != "defined" {
                self.expand(*first, &mut Vec::new())?;
                continue;
            }
            let (name, after) = match rest {
                [Token { text: "(", .. }, name, Token { text: ")", .. }, after @ ..] => {
                    (name, after)
                }
                _ => (macro_name(first, rest)?, &rest[1..]),
            };
            self.tokens.push(truth(self.macros.contains_key(name.text), name.span));
            rest = after;
        }
        let number = |it: Token<'a>| {
            if it.kind == Kind::Name { truth(it.text == "true", it.span) } else { it }
        };
        let end = Token { kind: Kind::End, text: "", span: directive.span };
        let tokens: Vec<_> = self.tokens.drain(start..).map(number).chain([end]).collect();
        lower::holds(&parser::parse_expression(&tokens)?)
    }

    fn directive(&mut self, name: &Token<'a>, rest: &[Token<'a>], depth: usize) -> Result<()> {
        match name.text {
            "include" => self.include(name, rest, depth)?,
            "pragma" if rest.first().is_some_and(|it| it.text == "once") => {
                self.once.insert(name.span.file);
            }
            "pragma" => {}
            "define" => {
                let defined = macro_name(name, rest)?;
                if rest.get(1).is_some_and(|it| it.text == "(" && it.span.start == defined.span.end)
                {
                    return Err(outside(defined.span, "a macro with parameters")
                        .with_hint("write a `constexpr` function"));
                }
                self.macros.insert(defined.text, rest[1..].into());
            }
            "undef" => drop(self.macros.remove(macro_name(name, rest)?.text)),
            "error" => {
                let span = name.span.to(rest.last().unwrap_or(name).span);
                let message = format!("#{}", &self.sources.text(span.file)[span.range()]);
                return Err(Diagnostic::error("static-assert", span, message));
            }
            other => {
                let known = "include pragma define undef error if ifdef ifndef elif else endif";
                return Err(match did_you_mean(other, known.split(' ')) {
                    Some(hint) => {
                        wrong(name.span, format!("there is no `#{other}`")).with_hint(hint)
                    }
                    None => outside(name.span, format!("`#{other}`")),
                });
            }
        }
        Ok(())
    }

    fn include(&mut self, directive: &Token, rest: &[Token], depth: usize) -> Result<()> {
        let span = match rest {
            [quoted @ Token { kind: Kind::Text, .. }] => quoted.span,
            [open @ Token { text: "<", .. }, .., close @ Token { text: ">", .. }] => {
                open.span.to(close.span)
            }
            _ => {
                return Err(wrong(
                    directive.span,
                    "expected `#include \"file\"` or `#include <file>`",
                ));
            }
        };
        let wanted = &self.sources.text(span.file)[span.start as usize + 1..span.end as usize - 1];
        let includer = self.sources.name(span.file);
        let paths = [beside(includer, wanted), beside("", wanted)];
        let Some(path) = paths.iter().find(|it| self.sources.find(it).is_some()) else {
            return if has(HEADERS, wanted) { Ok(()) } else { Err(self.missing(wanted, span)) };
        };
        let file = self.sources.open(path, Some(span))?;
        if self.once.contains(&file) {
            return Ok(());
        }
        if depth == MAX_EXPANSION_DEPTH {
            let message = format!("includes nest more than {MAX_EXPANSION_DEPTH} deep");
            return Err(Diagnostic::error("too-deep", span, message)
                .with_hint("begin each header with `#pragma once`"));
        }
        self.file(file, depth + 1)
    }

    fn missing(&self, wanted: &str, at: Span) -> Diagnostic {
        let includer = self.sources.name(at.file);
        let folder = &includer[..includer.rfind('/').map_or(0, |it| it + 1)];
        let own = self.sources.names().filter_map(|it| it.strip_prefix(folder));
        let hint = did_you_mean(wanted, own.chain(HEADERS.split(' ')));
        let is_foreign = self.sources.text(at.file)[at.range()].starts_with('<')
            || ["api/", "komorebi/", "compute_kernel_api/", "debug/", "ttnn/", "tt_metal/"]
                .iter()
                .any(|it| wanted.starts_with(it));
        let error = if is_foreign {
            outside(at, format!("the header `{wanted}`"))
        } else {
            Diagnostic::error(
                "missing-file",
                at,
                format!("the project has no file `{folder}{wanted}`"),
            )
        };
        hint.into_iter().fold(error, Diagnostic::with_hint)
    }
}

/// The path of `name` as seen from the file `from`.
fn beside(from: &str, name: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in name.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_none_or(|it| *it == "..") => parts.push(part),
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn macro_name<'t, 'a>(directive: &Token, rest: &'t [Token<'a>]) -> Result<&'t Token<'a>> {
    let name = rest.first().filter(|it| it.kind == Kind::Name);
    name.ok_or_else(|| wrong(directive.span, format!("expected a name after `{}`", directive.text)))
}

fn wrong(at: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax", at, message)
}
