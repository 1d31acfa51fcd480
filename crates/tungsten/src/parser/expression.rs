//! Expressions, with C's precedence.

use fabricscope_number::BinaryOp;
use fabricscope_source::{Span, composed, parse_float};

use super::Parser;
use crate::lexer::{Kind, TYPES};
use crate::log::Fallible;
use crate::syntax::{Expr, ExprKind, Prefix};

const VALUE_HINT: &str = "a value is a number, a name, a call or an expression in parentheses";

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Fallible<Expr> {
        self.descend()?;
        let first = self.operation(0)?;
        let whole = if self.eat(Kind::Question) { self.choice(first)? } else { first };
        self.ascend();
        Ok(whole)
    }

    /// Ends an expression at the last token taken. A chain grows taller with no recursion here, so
    /// its height is checked as it is built.
    fn node(&mut self, kind: ExprKind, start: Span) -> Fallible<Expr> {
        let expression = Expr::new(kind, self.span_from(start));
        self.check_depth(expression.height).map(|()| expression)
    }

    fn choice(&mut self, condition: Expr) -> Fallible<Expr> {
        let start = condition.span;
        let then = Box::new(self.expression()?);
        self.expect(Kind::Colon, "`:`", "write `condition ? a : b`")?;
        let otherwise = Box::new(self.expression()?);
        self.node(ExprKind::Choose { condition: Box::new(condition), then, otherwise }, start)
    }

    /// The operators that bind more tightly than `floor`.
    fn operation(&mut self, floor: u8) -> Fallible<Expr> {
        let mut whole = self.prefixed()?;
        while let Some(level) = precedence(self.kind(0)).filter(|&level| level > floor) {
            let (operator, start) = (self.kind(0), whole.span);
            self.advance();
            self.descend()?;
            let (left, right) = (Box::new(whole), Box::new(self.operation(level)?));
            self.ascend();
            let kind = match operator {
                Kind::Operator(operator) => ExprKind::Binary(operator, left, right),
                Kind::AndAnd => ExprKind::And(left, right),
                _ => ExprKind::Or(left, right),
            };
            whole = self.node(kind, start)?;
        }
        Ok(whole)
    }

    fn prefixed(&mut self) -> Fallible<Expr> {
        let prefix = match self.kind(0) {
            Kind::Operator(BinaryOp::Add) => Prefix::Plus,
            Kind::Operator(BinaryOp::Subtract) => Prefix::Minus,
            Kind::Operator(BinaryOp::And) => Prefix::AddressOf,
            Kind::Bang => Prefix::Not,
            Kind::Tilde => Prefix::Invert,
            Kind::Sum => Prefix::Sum,
            Kind::LeftParen if self.at_cast() => return self.cast(),
            _ => return self.postfixed(),
        };
        let start = self.advance();
        let operand = if prefix == Prefix::Sum { self.expression()? } else { self.operand()? };
        self.node(ExprKind::Prefix(prefix, Box::new(operand)), start)
    }

    fn operand(&mut self) -> Fallible<Expr> {
        self.descend()?;
        let operand = self.prefixed()?;
        self.ascend();
        Ok(operand)
    }

    fn at_cast(&self) -> bool {
        let is_operand_next = match self.kind(3) {
            Kind::Name | Kind::Number | Kind::LeftParen | Kind::Bang | Kind::Tilde => true,
            Kind::Operator(BinaryOp::Add | BinaryOp::Subtract) => {
                self.type_names.contains(self.spelling(1))
            }
            _ => false,
        };
        self.kind(1) == Kind::Name && self.kind(2) == Kind::RightParen && is_operand_next
    }

    fn cast(&mut self) -> Fallible<Expr> {
        let start = self.advance();
        let ty = self.name("a cast is written `(sp)x`")?;
        self.advance();
        let operand = Box::new(self.operand()?);
        self.node(ExprKind::Cast(ty, operand), start)
    }

    fn postfixed(&mut self) -> Fallible<Expr> {
        let mut whole = self.primary()?;
        loop {
            let start = whole.span;
            let kind = if self.eat(Kind::Dot) {
                ExprKind::Field(Box::new(whole), self.name("`.` is followed by a field's name")?)
            } else if self.eat(Kind::LeftBracket) {
                self.subscript(Box::new(whole))?
            } else {
                return Ok(whole);
            };
            whole = self.node(kind, start)?;
        }
    }

    fn subscript(&mut self, base: Box<Expr>) -> Fallible<ExprKind> {
        if self.eat(Kind::RightBracket) {
            return Ok(ExprKind::Next(base));
        }
        let index = Box::new(self.expression()?);
        self.expect(Kind::RightBracket, "`]`", "each index has its own brackets, as in `a[i][j]`")?;
        Ok(ExprKind::Index(base, index))
    }

    fn primary(&mut self) -> Fallible<Expr> {
        match self.kind(0) {
            Kind::LeftParen => self.parenthesised(),
            Kind::Name if self.kind(1) == Kind::LeftParen => self.call(),
            Kind::Number if self.at_type_suffix() => self.typed_number(),
            Kind::Text => {
                let text = self.spelling(0).trim_matches('"').to_owned();
                Ok(Expr::new(ExprKind::Text(text), self.advance()))
            }
            _ => self.word_or_number(),
        }
    }

    pub(super) fn parenthesised(&mut self) -> Fallible<Expr> {
        let start = self.advance();
        let inner = self.expression()?;
        self.expect(Kind::RightParen, "`)`", "close the parenthesis")?;
        Ok(Expr { span: self.span_from(start), ..inner })
    }

    fn call(&mut self) -> Fallible<Expr> {
        let name = self.name(VALUE_HINT)?;
        let (start, arguments) = (name.span, self.arguments()?);
        self.node(ExprKind::Call(name, arguments), start)
    }

    pub(super) fn arguments(&mut self) -> Fallible<Vec<Expr>> {
        self.advance();
        let mut arguments = Vec::new();
        while self.list_goes_on(Kind::RightParen, arguments.is_empty())? {
            arguments.push(self.expression()?);
        }
        Ok(arguments)
    }

    /// Tells `0:sp` from the middle of `c ? 0 : x`, even where a variable is called `sp`.
    fn at_type_suffix(&self) -> bool {
        let name = self.spelling(2);
        let is_tight = self.token(0).range.end + 1 == self.token(2).range.start;
        let is_type = self.type_names.contains(name) || is_tight && TYPES.contains(&name);
        self.kind(1) == Kind::Colon && is_type
    }

    fn typed_number(&mut self) -> Fallible<Expr> {
        let number = Box::new(self.word_or_number()?);
        self.advance();
        let (start, ty) = (number.span, self.name(VALUE_HINT)?);
        self.node(ExprKind::Typed(number, ty), start)
    }

    pub(super) fn word_or_number(&mut self) -> Fallible<Expr> {
        let spelling = self.spelling(0);
        let kind = match self.kind(0) {
            Kind::Name => ExprKind::Name(composed(spelling)),
            Kind::Number => number(spelling).ok_or_else(|| {
                let message = format!("`{spelling}` is not a number that fits in 64 bits");
                let hint = "numbers look like `12`, `0x7fff`, `0.5` and `1e-3`";
                self.log.error("bad-number", self.span(), &message, hint)
            })?,
            _ => return Err(self.unexpected("a value", VALUE_HINT)),
        };
        Ok(Expr::new(kind, self.advance()))
    }
}

fn number(spelling: &str) -> Option<ExprKind> {
    if let Some(digits) = spelling.strip_prefix("0x").or(spelling.strip_prefix("0X")) {
        u64::from_str_radix(digits, 16).ok().map(ExprKind::Integer)
    } else if spelling.bytes().all(|byte| byte.is_ascii_digit()) {
        spelling.parse().ok().map(ExprKind::Integer)
    } else {
        parse_float(spelling).map(ExprKind::Float)
    }
}

fn precedence(kind: Kind) -> Option<u8> {
    use BinaryOp::*;
    Some(match kind {
        Kind::OrOr => 1,
        Kind::AndAnd => 2,
        Kind::Operator(Or) => 3,
        Kind::Operator(Xor) => 4,
        Kind::Operator(And) => 5,
        Kind::Operator(Equal | NotEqual) => 6,
        Kind::Operator(Less | LessEqual | Greater | GreaterEqual) => 7,
        Kind::Operator(ShiftLeft | ShiftRight) => 8,
        Kind::Operator(Add | Subtract) => 9,
        Kind::Operator(Multiply | Divide | Remainder) => 10,
        _ => return None,
    })
}
