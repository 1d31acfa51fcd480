//! Statements, and telling a keyword from a name that is spelt like it.

use super::Parser;
use crate::lexer::Kind;
use crate::log::{Fallible, Reported};
use crate::syntax::{Assignment, Attribute, Expr, ExprKind, LoopHead, Name, Range, Stmt, StmtKind};

const RANGE_HINT: &str = "a range is written `[first, end)`, and leaves out its end";

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Vec<Stmt> {
        let mut statements = Vec::new();
        while !self.at_end() {
            if self.at(Kind::RightBrace) {
                self.unexpected("a statement", "this brace closes nothing; remove it");
                self.advance();
            } else {
                statements.extend(self.statement_or_skip());
            }
        }
        statements
    }

    pub(super) fn block(&mut self) -> Fallible<Vec<Stmt>> {
        let open = self.span();
        self.expect(Kind::LeftBrace, "`{`", "a body goes between braces")?;
        let mut statements = Vec::new();
        while !self.eat(Kind::RightBrace) {
            if self.at_end() {
                let message = "this `{` is never closed";
                return Err(self.log.error("unclosed-block", open, message, "add its `}`"));
            }
            statements.extend(self.statement_or_skip());
        }
        Ok(statements)
    }

    fn statement_or_skip(&mut self) -> Option<Stmt> {
        let (start, depth) = (self.next, self.depth);
        if self.eat(Kind::Semicolon) {
            return None;
        }
        let statement = self.statement().ok();
        if statement.is_none() {
            self.depth = depth;
            self.skip_statement(start);
        }
        statement
    }

    /// Skips to the end of the statement that began at token `start`.
    fn skip_statement(&mut self, start: usize) {
        let nesting =
            |kind| i32::from(kind == Kind::LeftBrace) - i32::from(kind == Kind::RightBrace);
        let mut open: i32 = self.tokens[start..self.next].iter().map(|t| nesting(t.kind)).sum();
        while !self.at_end() && (open > 0 || !self.at(Kind::RightBrace)) {
            let kind = self.kind(0);
            open += nesting(kind);
            self.advance();
            let may_end = matches!(kind, Kind::Semicolon | Kind::RightBrace);
            if open <= 0 && may_end && self.spelling(0) != "else" {
                return;
            }
        }
    }

    fn statement(&mut self) -> Fallible<Stmt> {
        let start = self.span();
        self.descend()?;
        let kind = match self.kind(0) {
            Kind::LeftBrace => self.block().map(StmtKind::Block),
            Kind::Pragma => self.pragma(),
            Kind::LeftBracket if self.at_attributes(0) => self.attributed(),
            _ if self.at_loop_head() => self.for_loop(),
            Kind::Name if self.may_be_keyword() => self.keyword_statement(),
            _ => self.assignment(),
        }?;
        self.ascend();
        Ok(Stmt { kind, span: self.span_from(start) })
    }

    /// A name that is assigned, indexed or selected from is never a keyword.
    fn may_be_keyword(&self) -> bool {
        use Kind::*;
        self.at_attributes(1)
            || !matches!(self.kind(1), Equals | Arrow | Update(_) | Step(_) | LeftBracket | Dot)
    }

    fn keyword_statement(&mut self) -> Fallible<StmtKind> {
        let rule: fn(&mut Self) -> Fallible<StmtKind> = match (self.spelling(0), self.kind(1)) {
            ("if", _) => Self::if_statement,
            ("while", _) => Self::while_loop,
            ("forever", _) => |parser| parser.body().map(StmtKind::Forever),
            ("parallel", _) => |parser| parser.block().map(StmtKind::Parallel),
            ("main", Kind::LeftBrace) => |parser| parser.block().map(StmtKind::Main),
            ("return", _) => Self::return_statement,
            ("dispatch", Kind::LeftParen) => Self::dispatch,
            ("let", Kind::Name) => Self::let_range,
            ("import", _) => Self::import,
            ("flip", Kind::Name) => Self::flip,
            ("reset", Kind::Name) => Self::reset,
            ("iterator", Kind::Name) => Self::iterator,
            ("message", Kind::Name) if self.kind(2) == Kind::LeftParen => Self::messages,
            ("function" | "inline", Kind::Name) => Self::function,
            ("else", _) => return Err(self.unexpected("a statement", "this `else` has no `if`")),
            ("for" | "forall", Kind::LeftParen | Kind::Name) => return Err(self.foreign_loop()),
            ("struct" | "union", _) => return self.declaration_statement(),
            (_, Kind::Name) if !self.is_at_stray_word() => return self.declaration_statement(),
            _ => return self.assignment(),
        };
        self.advance();
        rule(self)
    }

    /// Passes over the head of C's `for`, whose semicolons end no statement.
    fn foreign_loop(&mut self) -> Reported {
        let hint = "a loop is written `i in [0, N) …`, with or without a `∀` before it";
        let reported = self.unexpected("a statement", hint);
        while !self.at_end() && !matches!(self.kind(0), Kind::RightParen | Kind::LeftBrace) {
            self.advance();
        }
        reported
    }

    fn body(&mut self) -> Fallible<Box<Stmt>> {
        self.statement().map(Box::new)
    }

    fn condition(&mut self) -> Fallible<Box<Expr>> {
        const HINT: &str = "a condition goes between parentheses";
        self.expect(Kind::LeftParen, "`(`", HINT)?;
        let condition = self.expression()?;
        self.expect(Kind::RightParen, "`)`", HINT)?;
        Ok(Box::new(condition))
    }

    fn if_statement(&mut self) -> Fallible<StmtKind> {
        let condition = self.condition()?;
        let then = self.body()?;
        let otherwise = if self.eat_word("else") { Some(self.body()?) } else { None };
        Ok(StmtKind::If { condition, then, otherwise })
    }

    fn while_loop(&mut self) -> Fallible<StmtKind> {
        Ok(StmtKind::While { condition: self.condition()?, body: self.body()? })
    }

    fn for_loop(&mut self) -> Fallible<StmtKind> {
        Ok(StmtKind::For(Box::new(self.loop_head()?), self.body()?))
    }

    fn at_loop_head(&self) -> bool {
        self.at(Kind::ForAll) || self.at(Kind::Name) && self.at_range(1)
    }

    /// Only its comma tells the range of `i in [0, N)` from the array of `sp in[N]`.
    fn at_range(&self, ahead: usize) -> bool {
        if self.spelling(ahead) != "in" || self.kind(ahead + 1) != Kind::LeftBracket {
            return self.kind(ahead) == Kind::ElementOf;
        }
        let mut open = 0;
        for token in &self.tokens[self.next + ahead + 2..] {
            match token.kind {
                Kind::LeftParen | Kind::LeftBracket => open += 1,
                Kind::RightParen | Kind::RightBracket if open > 0 => open -= 1,
                Kind::Comma | Kind::RightParen if open == 0 => return true,
                Kind::RightBracket | Kind::Semicolon | Kind::LeftBrace | Kind::RightBrace => break,
                _ => {}
            }
        }
        false
    }

    fn loop_head(&mut self) -> Fallible<LoopHead> {
        self.eat(Kind::ForAll);
        let index = self.name("`∀` is followed by the loop's index")?;
        let range = if self.at_range(0) { Some(self.range()?) } else { None };
        Ok(LoopHead { index, range })
    }

    fn range(&mut self) -> Fallible<Range> {
        if !self.eat_word("in") {
            self.expect(Kind::ElementOf, "`in`", "`let` names a range, as in `let i in [0, N);`")?;
        }
        self.expect(Kind::LeftBracket, "`[`", RANGE_HINT)?;
        let start = self.expression()?;
        self.expect(Kind::Comma, "`,`", RANGE_HINT)?;
        let end = if self.eat(Kind::Infinity) { None } else { Some(self.expression()?) };
        self.expect(Kind::RightParen, "`)`", RANGE_HINT)?;
        Ok(Range { start, end })
    }

    fn let_range(&mut self) -> Fallible<StmtKind> {
        let kind = StmtKind::Let(self.name(RANGE_HINT)?, Box::new(self.range()?));
        self.semicolon().map(|()| kind)
    }

    fn iterator(&mut self) -> Fallible<StmtKind> {
        const HINT: &str = "write `iterator walk = ∀i array[i];`";
        let name = self.name(HINT)?;
        self.expect(Kind::Equals, "`=`", HINT)?;
        let mut loops = Vec::new();
        while self.at_loop_head() {
            loops.push(self.loop_head()?);
        }
        let element = Box::new(self.expression()?);
        self.semicolon().map(|()| StmtKind::Iterator { name, loops, element })
    }

    fn return_statement(&mut self) -> Fallible<StmtKind> {
        let value = if self.at(Kind::Semicolon) { None } else { Some(self.expression()?) };
        self.semicolon().map(|()| StmtKind::Return(value.map(Box::new)))
    }

    fn import(&mut self) -> Fallible<StmtKind> {
        let name = self.name("`import name;` reads the file `name.w`")?;
        self.semicolon().map(|()| StmtKind::Import(name))
    }

    fn flip(&mut self) -> Fallible<StmtKind> {
        let socket = self.socket_name("write `flip socket[];`")?;
        self.semicolon().map(|()| StmtKind::Flip(socket))
    }

    fn reset(&mut self) -> Fallible<StmtKind> {
        let iterator = self.name("write `reset iterator;`")?;
        self.semicolon().map(|()| StmtKind::Reset(iterator))
    }

    /// `s` or `s[]`.
    fn socket_name(&mut self, hint: &str) -> Fallible<Name> {
        let name = self.name(hint)?;
        if self.eat(Kind::LeftBracket) {
            self.expect(Kind::RightBracket, "`]`", hint)?;
        }
        Ok(name)
    }

    fn dispatch(&mut self) -> Fallible<StmtKind> {
        const HINT: &str = "write `dispatch(socket) { wavelet() { … } }`";
        self.expect(Kind::LeftParen, "`(`", HINT)?;
        let socket = self.socket_name(HINT)?;
        self.expect(Kind::RightParen, "`)`", HINT)?;
        self.expect(Kind::LeftBrace, "`{`", HINT)?;
        let mut handlers = vec![self.signature_and_body(HINT)?];
        while !self.eat(Kind::RightBrace) {
            handlers.push(self.signature_and_body(HINT)?);
        }
        Ok(StmtKind::Dispatch { socket, handlers })
    }

    fn assignment(&mut self) -> Fallible<StmtKind> {
        let sent_as = self.sent_as();
        let target = self.expression()?;
        let (operator, value) = match self.kind(0) {
            Kind::Equals | Kind::Arrow => (None, self.assigned_value()?),
            Kind::Update(operator) => (Some(operator), self.assigned_value()?),
            Kind::Step(operator) => {
                (Some(operator), Expr::new(ExprKind::Integer(1), self.advance()))
            }
            _ if sent_as.is_some() => return Err(self.unexpected("`<-`", "write `wv:tx[] <- x;`")),
            _ => return self.semicolon().map(|()| bare_expression(target)),
        };
        self.semicolon()?;
        Ok(StmtKind::Assign(Box::new(Assignment { sent_as, target, operator, value })))
    }

    fn sent_as(&mut self) -> Option<Name> {
        let is_there = self.at(Kind::Name) && self.kind(1) == Kind::Colon;
        is_there.then(|| {
            let name = Name { text: self.spelling(0).to_owned(), span: self.advance() };
            self.advance();
            name
        })
    }

    fn assigned_value(&mut self) -> Fallible<Expr> {
        self.advance();
        self.expression()
    }

    fn attributed(&mut self) -> Fallible<StmtKind> {
        Ok(StmtKind::Attributed(self.attributes()?, self.body()?))
    }

    /// `#pragma a b x` is `[[a.b(x)]]`.
    fn pragma(&mut self) -> Fallible<StmtKind> {
        self.advance();
        let mut name = self.name("write, for example, `#pragma uthread enable off`")?;
        if name.text == "teardown" {
            if !self.eat_word("on") {
                return Err(self.unexpected("`on`", "write `#pragma teardown on { … }`"));
            }
            return self.body().map(StmtKind::Teardown);
        }
        if self.at(Kind::Name) && !self.starts_line() {
            name.text = format!("{}.{}", name.text, self.spelling(0));
            name.span = name.span.to(self.advance());
        }
        let mut arguments = Vec::new();
        if matches!(self.kind(0), Kind::Name | Kind::Number) && !self.starts_line() {
            arguments.push(self.word_or_number()?);
        }
        Ok(StmtKind::Attributed(vec![Attribute { name, arguments }], self.body()?))
    }
}

fn bare_expression(expression: Expr) -> StmtKind {
    if let ExprKind::Field(socket, field) = &expression.kind
        && field.text == "flip"
        && let Some(socket) = socket.as_name()
    {
        return StmtKind::Flip(socket);
    }
    StmtKind::Expr(Box::new(expression))
}
