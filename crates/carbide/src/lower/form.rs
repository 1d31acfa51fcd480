//! Which one instruction does a statement's last operation, and on what.

use fabricscope_isa::Operation;
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_tungsten::checked::{Expr, ExprKind};

use super::Lowering;

pub struct Form<'p> {
    pub operation: Operation,
    /// The type of the sources.
    pub ty: Scalar,
    pub sources: Vec<&'p Expr>,
    /// The destination is a source too, ahead of the others.
    pub accumulates: bool,
}

impl<'p> Lowering<'_, 'p> {
    /// For `target <- value`.
    pub(super) fn form(&self, value: &'p Expr) -> Form<'p> {
        let value = same_bits(value);
        let (operation, sources): (_, Vec<&Expr>) = match &value.kind {
            _ if self.constant(value).is_some() => (Operation::Move, vec![value]),
            ExprKind::Unary(op, a) => (Operation::Unary(*op), vec![a]),
            ExprKind::Convert(a) => (Operation::Convert(value.ty), vec![a]),
            ExprKind::Binary(BinaryOp::Multiply, a, b) if self.is_scale(b) => {
                (Operation::Scale, vec![a, b])
            }
            ExprKind::Binary(BinaryOp::Multiply, a, b) if self.is_scale(a) => {
                (Operation::Scale, vec![b, a])
            }
            ExprKind::Binary(op, a, b) => (Operation::Binary(*op), vec![a, b]),
            _ => (Operation::Move, vec![value]),
        };
        Form { operation, ty: sources[0].ty, sources, accumulates: false }
    }

    /// For `target <+- value`.
    pub(super) fn accumulating_form(&self, value: &'p Expr) -> Form<'p> {
        let (operation, sources): (_, Vec<&Expr>) = match &value.kind {
            ExprKind::Binary(BinaryOp::Multiply, a, b) if self.constant(value).is_none() => {
                (Operation::MultiplyAdd, vec![a, b])
            }
            _ => (Operation::Binary(BinaryOp::Add), vec![value]),
        };
        Form { operation, ty: value.ty, sources, accumulates: true }
    }

    /// Whether a factor is a floating-point power of two.
    fn is_scale(&self, factor: &Expr) -> bool {
        const FRACTION_AND_SIGN: u32 = 0x807f_ffff;
        let constant = self.constant(factor).filter(|_| factor.ty.is_float());
        constant
            .map(|bits| factor.ty.float(bits))
            .is_some_and(|factor| factor.is_normal() && factor.to_bits() & FRACTION_AND_SIGN == 0)
    }
}

/// An expression without the casts around it that change no bit.
pub fn same_bits(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Bitcast(inner) => same_bits(inner),
        ExprKind::Convert(inner)
            if is_number(expr.ty)
                && !inner.ty.is_float()
                && inner.ty.words() == expr.ty.words() =>
        {
            same_bits(inner)
        }
        _ => expr,
    }
}

/// Whether a type is an integer that wraps, which a `u1` is not.
pub fn is_number(ty: Scalar) -> bool {
    !ty.is_float() && ty != Scalar::U1
}
