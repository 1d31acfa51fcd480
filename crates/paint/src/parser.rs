//! From tokens to a syntax tree, by recursive descent. Nothing ends a statement, so after an error
//! it resumes at the next line that is indented no further.

use fabricscope_source::{Diagnostic, FileId, Span, parse_float};

use crate::lexer::{Kind, Token, is_space, lex};
use crate::limits::{MAX_DEPTH, MAX_ERRORS};
use crate::operator::Operator;
use crate::syntax::{Entry, Expr, ExprKind, Function, Name, Stmt};
use crate::{Fallible, error, rule};

pub fn parse(file: FileId, text: &str) -> (Vec<Stmt<'_>>, Vec<Diagnostic>) {
    let mut tokens = lex(text);
    tokens.retain(|token| token.kind != Kind::Comment);
    let end = tokens.last().map_or(0, |last| last.range.end);
    tokens.push(Token { kind: Kind::End, range: end..end });
    let mut parser = Parser { file, text, tokens, next: 0, depth: 0, errors: Vec::new() };
    (parser.statements(Kind::End), parser.errors)
}

struct Parser<'a> {
    file: FileId,
    text: &'a str,
    /// Without comments, and ending in [`Kind::End`].
    tokens: Vec<Token>,
    next: usize,
    depth: u32,
    errors: Vec<Diagnostic>,
}

/// Whether an expression is one of several with only white space between them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Alone,
    InList,
}

impl<'a> Parser<'a> {
    fn statements(&mut self, close: Kind) -> Vec<Stmt<'a>> {
        let mut statements = Vec::new();
        while !self.at(close) && !self.at(Kind::End) {
            let start = self.next;
            match self.statement(close == Kind::End) {
                Ok(statement) => statements.push(statement),
                Err(error) => self.recover(*error, start, close),
            }
        }
        statements
    }

    fn recover(&mut self, error: Diagnostic, start: usize, close: Kind) {
        let is_fatal = error.code == "too-deep" || self.errors.len() + 1 >= MAX_ERRORS;
        if self.errors.len() < MAX_ERRORS && self.errors.last().is_none_or(|e| e.code != "too-deep")
        {
            self.errors.push(error);
        }
        self.depth = 0;
        self.next = if is_fatal { self.tokens.len() } else { self.next.max(start + 1) };
        self.next = self.next.min(self.tokens.len() - 1);
        let indentation = (0..=start).rev().find_map(|token| self.indentation(token)).unwrap_or(0);
        while !self.at(close) && !self.at(Kind::End) {
            let may_begin =
                matches!(self.kind(0), Kind::Name | Kind::Let | Kind::Define | Kind::Include);
            if may_begin && self.indentation(self.next).is_some_and(|it| it <= indentation) {
                return;
            }
            self.advance();
        }
    }

    /// Of a token that begins its line.
    fn indentation(&self, token: usize) -> Option<usize> {
        let after = self.tokens[token.checked_sub(1)?].range.end;
        let (_, line) = self.text[after..self.tokens[token].range.start].rsplit_once('\n')?;
        Some(line.chars().count())
    }

    fn statement(&mut self, is_top_level: bool) -> Fallible<Stmt<'a>> {
        match self.kind(0) {
            Kind::Define | Kind::Include if !is_top_level => {
                let message = format!("`{}` cannot stand inside a function", self.spelling());
                Err(error("misplaced", self.span(), &message, "close the function with `}` first"))
            }
            Kind::Define => self.function().map(Stmt::Define),
            Kind::Include => self.include(),
            Kind::Let => self.binding(),
            Kind::Name if self.kind(1) == Kind::Equals => self.binding(),
            _ => self.expression(Setting::Alone).map(Stmt::Expr),
        }
    }

    fn include(&mut self) -> Fallible<Stmt<'a>> {
        self.advance();
        let text = self.spelling().trim_matches('"');
        let span = self.expect(Kind::Text, "a file's name", "write `include \"parts.paint\"`")?;
        Ok(Stmt::Include(Name { text, span }))
    }

    fn binding(&mut self) -> Fallible<Stmt<'a>> {
        const HINT: &str = "write `let name = value`";
        self.eat(Kind::Let);
        let name = self.name(HINT)?;
        self.expect(Kind::Equals, "`=`", HINT)?;
        Ok(Stmt::Let(name, self.expression(Setting::Alone)?))
    }

    fn function(&mut self) -> Fallible<Function<'a>> {
        const HINT: &str = "write `define name(a b) { … }`";
        self.advance();
        let name = self.name(HINT)?;
        self.expect(Kind::LeftParen, "`(`", HINT)?;
        let mut parameters = Vec::new();
        while !self.eat(Kind::RightParen) {
            parameters.push(self.name(HINT)?);
        }
        let open = self.expect(Kind::LeftBrace, "`{`", HINT)?;
        let body = self.statements(Kind::RightBrace);
        if !self.eat(Kind::RightBrace) {
            return Err(error("unclosed-bracket", open, "this `{` is never closed", "add its `}`"));
        }
        Ok(Function { name, parameters, body })
    }

    fn expression(&mut self, setting: Setting) -> Fallible<Expr<'a>> {
        let mut whole = self.operation(0, setting)?;
        let (start, updated) = match whole.kind {
            ExprKind::Name(text) if self.at(Kind::Colon) => (whole.span, Some(text)),
            _ => (whole.span, None),
        };
        while self.eat(Kind::Colon) {
            whole = self.call(vec![whole])?;
        }
        match updated {
            Some(text) => {
                self.node(ExprKind::Update(Name { text, span: start }, whole.into()), start)
            }
            None => Ok(whole),
        }
    }

    /// The operators that bind more tightly than `floor`.
    fn operation(&mut self, floor: u8, setting: Setting) -> Fallible<Expr<'a>> {
        self.depth += 1;
        self.check_depth(0)?;
        let mut whole = self.operand(setting)?;
        while let Some(operator) = self.operator(setting).filter(|it| it.precedence() > floor) {
            self.advance();
            let (start, right) = (whole.span, self.operation(operator.precedence(), setting)?);
            whole = self.node(ExprKind::Binary(operator, whole.into(), right.into()), start)?;
        }
        self.depth -= 1;
        Ok(whole)
    }

    /// In a list, a sign with space before it and none after begins the next item: `f(a -1)`.
    fn operator(&self, setting: Setting) -> Option<Operator> {
        let Kind::Operator(operator) = self.kind(0) else { return None };
        let is_sign = matches!(operator, Operator::Add | Operator::Subtract)
            && self.text[..self.token(0).range.start].ends_with(is_space)
            && self.touches_next();
        (setting == Setting::Alone || !is_sign).then_some(operator)
    }

    fn operand(&mut self, setting: Setting) -> Fallible<Expr<'a>> {
        let (span, spelling) = (self.span(), self.spelling());
        let kind = match self.kind(0) {
            Kind::Operator(sign @ (Operator::Add | Operator::Subtract)) => {
                return self.prefixed(sign, setting);
            }
            Kind::Bang => return self.prefixed(Operator::Equal, setting),
            Kind::LeftParen => return self.parenthesised(),
            Kind::LeftBracket => return self.list(),
            Kind::Name if self.kind(1) == Kind::LeftParen && self.touches_next() => {
                return self.call(Vec::new());
            }
            Kind::At => {
                self.advance();
                let name = self.name("write `@index`")?;
                return self.node(ExprKind::Placeholder(name.text), span);
            }
            Kind::Name => ExprKind::Name(spelling),
            Kind::Number => number(spelling, span)?,
            Kind::Quoted => ExprKind::Text(&spelling[1..]),
            Kind::Text => ExprKind::Text(spelling.trim_matches('"')),
            Kind::Rule => ExprKind::Rule(Box::new(rule::parse(spelling, span)?)),
            _ => return Err(self.unexpected("a value", "write a number, a name or a call")),
        };
        Ok(Expr::new(kind, self.advance()))
    }

    fn prefixed(&mut self, operator: Operator, setting: Setting) -> Fallible<Expr<'a>> {
        let start = self.advance();
        let zero = Expr::new(ExprKind::Integer(0), start);
        let operand = self.operation(u8::MAX, setting)?;
        self.node(ExprKind::Binary(operator, zero.into(), operand.into()), start)
    }

    fn parenthesised(&mut self) -> Fallible<Expr<'a>> {
        let start = self.advance();
        let inner = self.expression(Setting::Alone)?;
        let end = self.expect(Kind::RightParen, "`)`", "a call has no space before its `(`")?;
        Ok(Expr { span: start.to(end), ..inner })
    }

    /// `arguments` holds what stands before the colon, if anything.
    fn call(&mut self, mut arguments: Vec<Expr<'a>>) -> Fallible<Expr<'a>> {
        const HINT: &str = "a colon is followed by a call, as in `r : place(1 1)`";
        let name = self.name(HINT)?;
        let open = self.expect(Kind::LeftParen, "`(`", HINT)?;
        while self.goes_on(open, Kind::RightParen)? {
            arguments.push(self.expression(Setting::InList)?);
        }
        self.node(ExprKind::Call(name, arguments), name.span)
    }

    fn list(&mut self) -> Fallible<Expr<'a>> {
        let open = self.advance();
        let mut entries = Vec::new();
        while self.goes_on(open, Kind::RightBracket)? {
            let has_key = self.kind(1) == Kind::Colon;
            let key = if has_key { Some(self.name("write `name:value`")?) } else { None };
            self.eat(Kind::Colon);
            entries.push(Entry { key, value: self.operation(0, Setting::InList)? });
        }
        self.node(ExprKind::List(entries), open)
    }

    /// Whether another item follows. If not, takes the token that closes the list.
    fn goes_on(&mut self, open: Span, close: Kind) -> Fallible<bool> {
        use Kind::*;
        if self.eat(close) {
            return Ok(false);
        }
        if matches!(self.kind(0), Let | Define | RightParen | RightBracket | RightBrace | End) {
            let message = format!("this `{}` is never closed", &self.text[open.range()]);
            return Err(error("unclosed-bracket", open, &message, "close it after its last item"));
        }
        Ok(true)
    }

    /// Ends an expression at the last token taken. A chain grows taller with no recursion here, so
    /// its height is checked as it is built.
    fn node(&self, kind: ExprKind<'a>, start: Span) -> Fallible<Expr<'a>> {
        let end = Span::new(self.file, self.tokens[self.next - 1].range.clone());
        let expression = Expr::new(kind, start.to(end));
        self.check_depth(expression.height).map(|()| expression)
    }

    fn check_depth(&self, below: u32) -> Fallible<()> {
        if self.depth + below <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("this is nested or chained more than {MAX_DEPTH} levels deep");
        Err(error("too-deep", self.span(), &message, "name its parts with `let`"))
    }

    fn token(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn kind(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    fn at(&self, kind: Kind) -> bool {
        self.kind(0) == kind
    }

    fn touches_next(&self) -> bool {
        self.token(0).range.end == self.token(1).range.start
    }

    fn spelling(&self) -> &'a str {
        &self.text[self.token(0).range.clone()]
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.token(0).range.clone())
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

    fn expect(&mut self, kind: Kind, wanted: &str, hint: &str) -> Fallible<Span> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.unexpected(wanted, hint)) }
    }

    fn name(&mut self, hint: &str) -> Fallible<Name<'a>> {
        Ok(Name { text: self.spelling(), span: self.expect(Kind::Name, "a name", hint)? })
    }

    fn unexpected(&self, wanted: &str, hint: &str) -> Box<Diagnostic> {
        let (span, found) = (self.span(), self.spelling());
        let hint = match found {
            "," => "only white space separates arguments",
            ";" => "nothing ends a statement; remove it",
            "//" | "#" | "/" => "a comment is written `(* … *)`",
            "‘" | "’" | "`" => "a quoted name begins with a plain `'`",
            _ => hint,
        };
        match self.kind(0) {
            Kind::UnclosedComment => {
                error("unclosed-comment", span, "this comment never ends", "close it with `*)`")
            }
            Kind::UnclosedText => {
                error("unclosed-text", span, "this text never ends", "close it on the same line")
            }
            Kind::End => {
                error("syntax", span, &format!("expected {wanted}, but the file ends"), hint)
            }
            _ => error("syntax", span, &format!("expected {wanted}, found `{found}`"), hint),
        }
    }
}

fn number(spelling: &str, span: Span) -> Fallible<ExprKind<'static>> {
    let number = if let Some(digits) = spelling.strip_prefix("0x") {
        i64::from_str_radix(digits, 16).ok().map(ExprKind::Integer)
    } else if spelling.bytes().all(|byte| byte.is_ascii_digit()) {
        spelling.parse().ok().map(ExprKind::Integer)
    } else {
        parse_float(spelling).map(ExprKind::Float)
    };
    number.ok_or_else(|| {
        let message = format!("`{spelling}` is not a number that fits in 64 bits");
        error("bad-number", span, &message, "numbers look like `12`, `0x7f`, `0.5` and `1e-3`")
    })
}
