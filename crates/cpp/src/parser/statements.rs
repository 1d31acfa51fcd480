//! What may stand in a function.

use fabricscope_source::{Diagnostic, Span};

use super::Parser;
use crate::Result;
use crate::lexer::Kind;
use crate::syntax::{Action, Expression, If, Loop, Statement};
use crate::vocabulary::outside;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        let open = self.previous();
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek().kind == Kind::End {
                return Err(Diagnostic::error("syntax", open, "this `{` is never closed"));
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement> {
        self.skip_attributes()?;
        let start = self.peek().span;
        let rule = match self.peek().text {
            "{" => |parser: &mut Self| parser.block().map(Action::Block),
            "if" => Self::if_statement,
            "for" => Self::for_loop,
            "while" => Self::while_loop,
            "do" => Self::do_loop,
            "switch" => Self::switch,
            "case" | "default" => Self::label,
            "break" | "continue" | "return" => Self::jump,
            _ if self.sees_keyword_declaration() => Self::keyword_declaration,
            _ if self.sees_identifier() && self.ahead(1).text == ":" => {
                return Err(outside(start, "a label for `goto`"));
            }
            _ => Self::simple_action,
        };
        Ok(Statement { kind: self.nested(rule)?, span: self.since(start) })
    }

    /// A declaration, an expression or nothing, and a semicolon.
    fn simple_action(&mut self) -> Result<Action> {
        if self.sees_declaration() {
            let specifiers = self.specifiers()?;
            return self.variables(&specifiers);
        }
        let expression = self.expression_until(";")?;
        Ok(expression.map_or(Action::Variables(Vec::new()), Action::Expression))
    }

    fn expression_until(&mut self, end: &str) -> Result<Option<Expression>> {
        let expression = if self.sees(end) { None } else { Some(self.expression()?) };
        self.expect(end)?;
        Ok(expression)
    }

    fn condition(&mut self) -> Result<Expression> {
        self.expect("(")?;
        if self.sees_declaration() {
            return Err(declared_condition(self.peek().span));
        }
        let condition = self.expression()?;
        self.expect(")")?;
        Ok(condition)
    }

    fn if_statement(&mut self) -> Result<Action> {
        self.next();
        let is_constexpr = self.eat("constexpr");
        self.expect("(")?;
        let start = self.peek().span;
        let first = match self.sees_declaration().then(|| self.statement()) {
            Some(Err(error)) if self.sees(")") && error.message.starts_with("expected `;`") => {
                return Err(declared_condition(start));
            }
            first => first.transpose()?,
        };
        let condition = self.expression()?;
        self.expect(")")?;
        let then = self.statement()?;
        let otherwise = if self.eat("else") { Some(self.statement()?) } else { None };
        Ok(Action::If(Box::new(If { is_constexpr, first, condition, then, otherwise })))
    }

    fn for_loop(&mut self) -> Result<Action> {
        self.next();
        self.expect("(")?;
        let start = self.peek().span;
        let kind = if self.sees_declaration() {
            let specifiers = self.specifiers()?;
            if matches!((self.ahead(1).text, self.ahead(2).text), (":", _) | (_, ":")) {
                let element = self.declarator(&specifiers, false)?;
                self.expect(":")?;
                let range = self.assignment()?;
                self.expect(")")?;
                return Ok(Action::ForEach(Box::new((element, range, self.statement()?))));
            }
            self.variables(&specifiers)?
        } else {
            self.simple_action()?
        };
        let first = Some(Statement { kind, span: self.since(start) });
        let (condition, step) = (self.expression_until(";")?, self.expression_until(")")?);
        let body = self.statement()?;
        Ok(Action::Loop(Box::new(Loop { first, condition, step, tests_first: true, body })))
    }

    fn while_loop(&mut self) -> Result<Action> {
        self.next();
        let (condition, body) = (Some(self.condition()?), self.statement()?);
        Ok(Action::Loop(Box::new(Loop {
            first: None,
            condition,
            step: None,
            tests_first: true,
            body,
        })))
    }

    fn do_loop(&mut self) -> Result<Action> {
        self.next();
        let body = self.statement()?;
        self.expect("while")?;
        let condition = Some(self.condition()?);
        self.expect(";")?;
        Ok(Action::Loop(Box::new(Loop {
            first: None,
            condition,
            step: None,
            tests_first: false,
            body,
        })))
    }

    fn switch(&mut self) -> Result<Action> {
        self.next();
        Ok(Action::Switch(self.condition()?, self.block()?))
    }

    fn label(&mut self) -> Result<Action> {
        let value = if self.next().text == "case" { Some(self.assignment()?) } else { None };
        self.expect(":")?;
        Ok(Action::Case(value))
    }

    fn jump(&mut self) -> Result<Action> {
        match self.next().text {
            "break" => self.expect(";").map(|()| Action::Break),
            "continue" => self.expect(";").map(|()| Action::Continue),
            _ => self.expression_until(";").map(Action::Return),
        }
    }
}

fn declared_condition(at: Span) -> Diagnostic {
    outside(at, "a declaration as a condition").with_hint("declare the variable beforehand")
}
