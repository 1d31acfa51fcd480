//! Expressions: names, operators and casts.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::{Diagnostic, Span};

use super::scope::Symbol;
use super::value::{Open, OpenKind, Value, is_bitwise};
use super::{Checker, fold};
use crate::checked::Expr;
use crate::log::{Fallible, Reported};
use crate::syntax::{self, ExprKind, Name, Prefix};

impl Checker<'_> {
    pub(super) fn expression(&mut self, written: &syntax::Expr) -> Fallible<Expr> {
        let value = self.value(written)?;
        self.settle(value)
    }

    pub(super) fn expression_as(&mut self, written: &syntax::Expr, ty: Scalar) -> Fallible<Expr> {
        if ty == Scalar::U64
            && let Some(handle) = self.handle(written)
        {
            return handle;
        }
        let value = self.value(written)?;
        self.coerce(value, ty)
    }

    pub(super) fn condition(&mut self, written: &syntax::Expr) -> Fallible<Expr> {
        self.expression(written).map(fold::truth)
    }

    /// An index, a bound or a count. An untyped receive is read as the default integer.
    pub(super) fn whole_number(&mut self, written: &syntax::Expr) -> Fallible<Value> {
        let value = self.value(written)?;
        match value.natural() {
            Some(ty) if ty.is_float() => Err(self.not_an_integer(ty, written.span)),
            None | Some(Scalar::U1) => self.coerce(value, self.default_integer()).map(Value::Typed),
            Some(_) => Ok(value),
        }
    }

    fn not_an_integer(&mut self, ty: Scalar, span: Span) -> Reported {
        let message = format!("expected an integer, found `{ty}`");
        self.log.error("type-mismatch", span, &message, "convert it, as in `(xp)x`")
    }

    /// An extent, an address or an attribute, computed in 64 bits whatever its params' types.
    pub(super) fn constant_integer(&mut self, written: &syntax::Expr) -> Fallible<i64> {
        let outer = std::mem::replace(&mut self.frame.is_exact, true);
        let value = self.whole_number(written);
        self.frame.is_exact = outer;
        let value = self.coerce(value?, Scalar::Wide)?;
        Ok(self.constant_bits(&value)? as i64)
    }

    pub(super) fn constant_bits(&mut self, value: &Expr) -> Fallible<u64> {
        fold::bits(value).ok_or_else(|| {
            let message = "this is not known until the program runs";
            self.log.error("not-constant", value.span, message, "use literals, params and consts")
        })
    }

    pub(super) fn value(&mut self, written: &syntax::Expr) -> Fallible<Value> {
        self.descend(written.span)?;
        let value = self.value_of(written);
        self.depth -= 1;
        value
    }

    fn value_of(&mut self, written: &syntax::Expr) -> Fallible<Value> {
        let span = written.span;
        if let Some(value) = self.iterator_value(written) {
            return Ok(value.into());
        } else if let Some(owner) = self.base_of(written) {
            return self.address_of(owner, span).map(Value::Typed);
        }
        match &written.kind {
            &ExprKind::Integer(bits) => Ok(match i64::try_from(bits) {
                Ok(value) => self.integer(value, span),
                Err(_) => fold::constant(Scalar::U64, bits, span).into(),
            }),
            &ExprKind::Float(value) => Ok(Open::float(value, span).into()),
            ExprKind::Text(_) => {
                let hint = "text is only for `print` and the other built-ins of a host program";
                Err(self.log.error("not-a-value", span, "expected a number, found text", hint))
            }
            ExprKind::Name(name) => self.named_value(name, written),
            ExprKind::Index(..) | ExprKind::Field(..) => self.read(written),
            ExprKind::Next(socket) => self.next_of(socket, span),
            ExprKind::Call(name, arguments) => self.call_for_value(name, arguments, span),
            ExprKind::Typed(number, ty) => self.typed_literal(number, ty, span),
            ExprKind::Cast(ty, operand) => self.cast(ty, operand, span),
            ExprKind::Prefix(prefix, operand) => self.prefixed(*prefix, operand, span),
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, span),
            ExprKind::And(left, right) => self.short_circuit(left, right, false, span),
            ExprKind::Or(left, right) => self.short_circuit(left, right, true, span),
            ExprKind::Choose { condition, then, otherwise } => {
                self.choose(condition, then, otherwise, span)
            }
        }
    }

    fn named_value(&mut self, name: &str, written: &syntax::Expr) -> Fallible<Value> {
        let span = written.span;
        match self.find(name) {
            Some(&Symbol::Integer(value)) => Ok(self.integer(value, span)),
            Some(&Symbol::Constant(ty, bits)) if self.frame.is_exact && !ty.is_float() => {
                Ok(self.integer(ty.integer(bits), span))
            }
            Some(&Symbol::Constant(ty, bits)) => Ok(fold::constant(ty, bits, span).into()),
            _ => self.read(written),
        }
    }

    fn next_of(&mut self, socket: &syntax::Expr, span: Span) -> Fallible<Value> {
        match self.as_stream(socket) {
            Some((stream, Some(ty))) => {
                return self.read_stream(stream, ty, span).map(Value::Typed);
            }
            Some((stream, None)) => {
                return Ok(Open::new(OpenKind::Stream(stream), span, None).into());
            }
            None => {}
        }
        Ok(match self.socket_of(socket)? {
            (socket, Some(ty)) => self.receive(socket, ty, span)?.into(),
            (socket, None) => Open::new(OpenKind::Receive(socket), span, None).into(),
        })
    }

    fn typed_literal(&mut self, number: &syntax::Expr, ty: &Name, span: Span) -> Fallible<Value> {
        let ty = self.value_type(ty)?;
        Ok(Expr { span, ..self.expression_as(number, ty)? }.into())
    }

    fn cast(&mut self, ty: &Name, operand: &syntax::Expr, span: Span) -> Fallible<Value> {
        let (ty, value) = (self.value_type(ty)?, self.value(operand)?);
        Ok(match value.as_integer() {
            Some(value) => fold::constant(ty, ty.encode_integer(value), span).into(),
            None => Expr { span, ..self.coerce(value, ty)? }.into(),
        })
    }

    fn prefixed(&mut self, prefix: Prefix, operand: &syntax::Expr, span: Span) -> Fallible<Value> {
        let op = match prefix {
            Prefix::Plus => return self.value(operand),
            Prefix::Minus => UnaryOp::Negate,
            Prefix::Invert => UnaryOp::Not,
            Prefix::Not => {
                return Ok(fold::unary(UnaryOp::Not, self.condition(operand)?, span).into());
            }
            Prefix::Sum => return self.total(span).map(Value::Typed),
            Prefix::AddressOf => return self.address_of(operand, span).map(Value::Typed),
        };
        let value = self.value(operand)?;
        match (op, value.natural(), value.as_integer()) {
            (UnaryOp::Not, Some(ty), _) if ty.is_float() => Err(self.not_an_integer(ty, span)),
            (UnaryOp::Negate, _, Some(value)) => Ok(self.integer(value.wrapping_neg(), span)),
            (UnaryOp::Negate, Some(Scalar::U1), _) => {
                Ok(fold::unary(op, self.coerce(value, self.default_integer())?, span).into())
            }
            (_, natural, _) => Ok(match value {
                Value::Typed(typed) => fold::unary(op, typed, span).into(),
                Value::Open(open) => {
                    Open::new(OpenKind::Unary(op, open.into()), span, natural).into()
                }
            }),
        }
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: &syntax::Expr,
        right: &syntax::Expr,
        span: Span,
    ) -> Fallible<Value> {
        if let (BinaryOp::Divide, syntax::ExprKind::Integer(a @ 1..), syntax::ExprKind::Integer(b)) =
            (op, &left.kind, &right.kind)
            && a < b
        {
            self.warn(
                "whole-division",
                span,
                "this divides whole numbers, so it is 0",
                "write one of them with a point, as in `1.0 / 3`",
            );
        }
        let (left, right) = (self.value(left), self.value(right));
        self.operate(op, left?, right?, span)
    }

    #[inline(never)] // Its frame would otherwise be paid for at each level of the tree.
    pub(super) fn operate(
        &mut self,
        op: BinaryOp,
        a: Value,
        b: Value,
        span: Span,
    ) -> Fallible<Value> {
        use BinaryOp::*;
        self.check_operands(op, &a, &b)?;
        if let (Some(a), Some(b)) = (a.as_integer(), b.as_integer()) {
            let bits = op.apply(Scalar::Wide, a as u64, b as u64);
            let truth = fold::constant(Scalar::U1, bits, span).into();
            return Ok(if op.is_comparison() { truth } else { self.integer(bits as i64, span) });
        }
        let is_shift = matches!(op, ShiftLeft | ShiftRight);
        let ty = if is_shift { a.natural() } else { a.type_with(&b) };
        let kind = match (a, b) {
            (Value::Open(a), count) if is_shift => {
                let count = self.coerce(count, self.default_integer())?;
                OpenKind::Shift(op, a.into(), count.into())
            }
            (Value::Open(a), Value::Open(b)) if !op.is_comparison() => {
                OpenKind::Binary(op, a.into(), b.into())
            }
            (a, b) => {
                let is_logical = matches!(op, And | Or | Xor | Equal | NotEqual);
                let ty = self.known(ty, span)?;
                let ty = if ty == Scalar::U1 && !is_logical { self.default_integer() } else { ty };
                let (a, b) = (self.coerce(a, ty)?, self.coerce(b, ty)?);
                self.warn_of_wrapping(op, &a, &b, span);
                return Ok(fold::binary(op, a, b, span).into());
            }
        };
        Ok(Open::new(kind, span, ty).into())
    }

    fn check_operands(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Fallible<()> {
        for operand in [a, b] {
            if let Some(ty) = operand.natural().filter(|ty| ty.is_float() && is_bitwise(op)) {
                return Err(self.not_an_integer(ty, operand.span()));
            }
        }
        if a.type_with(b) == Some(Scalar::Xp) && reads_sign(op) {
            for operand in [a, b] {
                if let Some(exact @ 0x8000..) = operand.as_integer() {
                    self.warn_of_wrapped(exact, operand.span());
                }
            }
        }
        let is_zero = match b {
            Value::Typed(typed) => fold::bits(typed) == Some(0),
            Value::Open(_) => b.as_integer() == Some(0),
        };
        let is_integral = a.type_with(b).is_some_and(|ty| !ty.is_float());
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && is_zero && is_integral {
            let message = "this divides an integer by 0";
            self.warn("division-by-zero", b.span(), message, "the quotient is taken to be 0");
        }
        Ok(())
    }

    /// Params are often `xp`, and a product of two is easily past 32,767.
    fn warn_of_wrapping(&mut self, op: BinaryOp, a: &Expr, b: &Expr, span: Span) {
        use BinaryOp::{Add, Multiply, ShiftLeft, Subtract};
        let ty = a.ty;
        if op == ShiftLeft && ty.words() == 1 && fold::bits(b) == Some(16) {
            let message = format!("this shifts all 16 bits out of the `{ty}`");
            self.warn("shifted-out", span, &message, "cast it to `u32` first");
        }
        let (Add | Subtract | Multiply, Scalar::Xp, Some(a), Some(b)) =
            (op, ty, fold::bits(a), fold::bits(b))
        else {
            return;
        };
        let widen = |bits| ty.convert(bits, Scalar::Wide);
        let exact = op.apply(Scalar::Wide, widen(a), widen(b)) as i64;
        if i16::try_from(exact).is_err() {
            self.warn_of_wrapped(exact, span);
        }
    }

    fn warn_of_wrapped(&mut self, exact: i64, span: Span) {
        let message = format!("this is {exact}, which an `xp` holds as {}", exact as i16);
        self.warn("constant-wraps", span, &message, "cast an operand to `u32`");
    }

    /// Code that cannot run gets no warnings.
    pub(super) fn warn(&mut self, code: &'static str, span: Span, message: &str, hint: &str) {
        if !self.frame.is_dead {
            self.log.push(Diagnostic::warning(code, span, message).with_hint(hint));
        }
    }

    /// `decided` is the value of `left` that settles the result.
    fn short_circuit(
        &mut self,
        left: &syntax::Expr,
        right: &syntax::Expr,
        decided: bool,
        span: Span,
    ) -> Fallible<Value> {
        let left = self.condition(left)?;
        let right = self.branch(&left, !decided, |checker| checker.condition(right))?;
        let result = fold::constant(Scalar::U1, decided.into(), span);
        let (then, otherwise) = if decided { (result, right) } else { (right, result) };
        Ok(fold::choose(left, then, otherwise, span).into())
    }

    fn choose(
        &mut self,
        condition: &syntax::Expr,
        then: &syntax::Expr,
        otherwise: &syntax::Expr,
        span: Span,
    ) -> Fallible<Value> {
        let condition = self.condition(condition)?;
        let then = self.branch(&condition, true, |checker| checker.value(then))?;
        let otherwise = self.branch(&condition, false, |checker| checker.value(otherwise))?;
        let ty = then.type_with(&otherwise);
        Ok(match (then, otherwise) {
            (Value::Open(a), Value::Open(b)) => {
                Open::new(OpenKind::Choose(condition.into(), a.into(), b.into()), span, ty).into()
            }
            (a, b) => {
                let ty = self.known(ty, span)?;
                fold::choose(condition, self.coerce(a, ty)?, self.coerce(b, ty)?, span).into()
            }
        })
    }

    /// Checks code that runs only when `condition` is `wanted`.
    pub(super) fn branch<T>(
        &mut self,
        condition: &Expr,
        wanted: bool,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let was_dead = self.frame.is_dead;
        self.frame.is_dead |= fold::bits(condition).is_some_and(|bits| (bits != 0) != wanted);
        let checked = check(self);
        self.frame.is_dead = was_dead;
        checked
    }
}

/// Whether 40000 and -25536, which are the same 16 bits, would give different results.
fn reads_sign(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Less | LessEqual | Greater | GreaterEqual | Min | Max | Divide | Remainder)
}
