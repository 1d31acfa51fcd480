//! Assignments, updates and sends.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Span;

use super::dot::Stage;
use super::place::Located;
use super::types::Type;
use super::value::Value;
use super::{Checker, fold};
use crate::checked::{Expr, ExprKind, Place, Stmt, StmtKind, Target};
use crate::log::Fallible;
use crate::syntax::{self, Assignment};

impl Checker<'_> {
    pub(super) fn assignment(&mut self, assignment: &Assignment, span: Span) -> Fallible<StmtKind> {
        let Assignment { target, operator, value, sent_as } = assignment;
        if let (Some(Stage::Terms), syntax::ExprKind::Prefix(_, term)) =
            (self.frame.sum, &value.kind)
        {
            return self.add_term(term);
        } else if let Some(owner) = self.base_of(target) {
            return self.assign_base(owner, assignment);
        }
        if let syntax::ExprKind::Next(name) = &target.kind {
            return match self.as_iterator(name) {
                Some(iterator) if sent_as.is_none() => self.write_next(iterator, assignment),
                _ => self.send(name, assignment),
            };
        }
        if let Some(ty) = sent_as {
            let message = "only a send can be given a type";
            return Err(self.log.error("not-a-socket", ty.span, message, "cast the value instead"));
        }
        let Located { place, ty, .. } = self.writable(target)?;
        if operator.is_none() && ty.axes.is_empty() && ty.as_value().is_none() {
            let from = self.record_source(&ty, value)?;
            return Ok(StmtKind::Copy { to: place, from, words: self.words(&ty) });
        }
        let ty = self.single_value(&ty, target.span)?;
        Ok(match *operator {
            None => assign(place, self.expression_as(value, ty)?),
            Some(BinaryOp::Add) => {
                StmtKind::Accumulate { place, value: self.expression_as(value, ty)? }
            }
            Some(op) => self.update(op, place, ty, value, span)?,
        })
    }

    /// `x -= y` is `x <- x - y`, with any index that receives or calls set aside first.
    fn update(
        &mut self,
        op: BinaryOp,
        mut place: Place,
        ty: Scalar,
        value: &syntax::Expr,
        span: Span,
    ) -> Fallible<StmtKind> {
        let mut steps = Vec::new();
        let mut value = self.value(value)?;
        if place.indices.iter().any(|index| fold::has_effects(&index.value)) {
            let operand = fold::constant(ty, 0, span).into();
            let own = self.known(value.type_with(&operand), span)?;
            let mut early = self.coerce(value, own)?;
            steps.push(self.set_aside(&mut early));
            steps.extend(place.indices.iter_mut().map(|index| self.set_aside(&mut index.value)));
            value = early.into();
        }
        let old = Expr { kind: ExprKind::Load(place.clone()), ty, span };
        let new = self.operate(op, old.into(), value, span)?;
        let kind = assign(place, self.coerce(new, ty)?);
        if steps.is_empty() {
            return Ok(kind);
        }
        steps.push(Stmt { kind, span });
        Ok(StmtKind::Block(steps))
    }

    /// Replaces an expression by a new variable, and gives the statement that assigns it.
    fn set_aside(&mut self, expression: &mut Expr) -> Stmt {
        let (ty, span) = (expression.ty, expression.span);
        let variable = self.temporary(ty, span);
        let value = std::mem::replace(expression, fold::load(variable, ty, span));
        Stmt { kind: fold::set(variable, value), span }
    }

    fn send(&mut self, name: &syntax::Expr, assignment: &Assignment) -> Fallible<StmtKind> {
        let Assignment { target, operator, value, sent_as } = assignment;
        if let Some((stream, declared)) = self.as_stream(name)
            && matches!(operator, None | Some(BinaryOp::Add))
        {
            let value = self.sent_value(assignment, declared, self.usual_stream_type())?;
            return self.write_stream(stream, value, operator.is_some());
        } else if operator.is_some() {
            let message = "a socket holds no value to update";
            return Err(self.log.error("not-a-variable", target.span, message, "send with `<-`"));
        }
        let (socket, declared) = self.socket_of(name)?;
        if let Some(ty) = sent_as {
            self.check_routed(socket, ty.span)?;
        }
        if let syntax::ExprKind::Call(name, arguments) = &value.kind
            && !self.definitions.contains_key(name.text.as_str())
        {
            if let Some(number) = self.message_number(name) {
                self.check_routed(socket, name.span)?;
                return self.send_message(socket, number, name, arguments);
            } else if name.text == "control" {
                self.check_routed(socket, name.span)?;
                self.check_arity(name, 1, arguments)?;
                let word = self.whole_wavelet(&arguments[0])?;
                return Ok(StmtKind::SendControl { socket, word });
            }
        }
        let value = self.sent_value(assignment, declared, None)?;
        Ok(StmtKind::Assign { target: Target::Socket(socket), value })
    }

    /// `usual` is the type for a value that has none of its own.
    fn sent_value(
        &mut self,
        send: &Assignment,
        declared: Option<Scalar>,
        usual: Option<Scalar>,
    ) -> Fallible<Expr> {
        let Assignment { value, sent_as, .. } = send;
        let value = match (sent_as, declared) {
            (Some(name), _) if self.named_type(name)? == Type::WAVELET => {
                self.whole_wavelet(value)?
            }
            (Some(name), _) => {
                self.value_type(name).and_then(|ty| self.expression_as(value, ty))?
            }
            (None, Some(ty)) => self.expression_as(value, ty)?,
            (None, None) => match (self.value(value)?, usual) {
                (open @ Value::Open(_), Some(ty)) => self.coerce(open, ty)?,
                (value, _) => self.settle(value)?,
            },
        };
        self.check_wavelet_holds(value.ty, value.span).map(|()| value)
    }

    /// A value's bits as a `u32`, with zeros above a 16-bit one.
    fn whole_wavelet(&mut self, written: &syntax::Expr) -> Fallible<Expr> {
        let value = match self.value(written)? {
            Value::Open(open) if !open.is_float() => {
                return self.coerce(open.into(), Scalar::U32);
            }
            other => self.settle(other)?,
        };
        self.check_wavelet_holds(value.ty, value.span)?;
        let unsigned = if value.ty.words() == 1 { Scalar::U16 } else { Scalar::U32 };
        Ok(fold::convert(fold::bitcast(value, unsigned), Scalar::U32))
    }
}

fn assign(place: Place, value: Expr) -> StmtKind {
    StmtKind::Assign { target: Target::Place(place), value }
}
