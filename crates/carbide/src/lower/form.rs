//! Which one instruction does a statement's last operation, and on what.

use fabricscope_isa::{Compute, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_tungsten::checked::{Expr, ExprKind};

use super::Lowering;
use crate::ir::{Value, Virtual};

pub struct Form<'p> {
    pub operation: Operation,
    /// The type of the sources.
    pub ty: Scalar,
    pub sources: Vec<&'p Expr>,
    /// The destination is a source too, ahead of the others.
    pub accumulates: bool,
    /// A further source that the statement does not spell out.
    pub last_source: Option<u64>,
}

impl<'p> Form<'p> {
    pub fn new(operation: Operation, ty: Scalar, sources: Vec<&'p Expr>) -> Self {
        Self { operation, ty, sources, accumulates: false, last_source: None }
    }

    /// The scalar instruction, given an operand for each of `sources`.
    pub fn instruction(&self, destination: Value, mut sources: Vec<Value>) -> Compute<Virtual> {
        if self.accumulates {
            sources.insert(0, destination.clone());
        }
        sources.extend(self.last_source.map(Operand::Immediate));
        Compute::new(self.operation, self.ty, destination, sources)
    }
}

impl<'p> Lowering<'_, 'p> {
    /// For `target <- value`.
    pub(super) fn form(&self, value: &'p Expr) -> Form<'p> {
        let value = same_bits(value);
        let plain =
            |operation, sources: &[&'p Expr]| Form::new(operation, sources[0].ty, sources.to_vec());
        match &value.kind {
            _ if self.constant(value).is_some() => plain(Operation::Move, &[value]),
            ExprKind::Unary(op, a) => plain(Operation::Unary(*op), &[a]),
            ExprKind::Convert(a) => plain(Operation::Convert(value.ty), &[a]),
            ExprKind::Binary(op, a, b) => {
                let scaled = self.scaling(*op, a, b).or_else(|| self.scaling(*op, b, a));
                scaled.unwrap_or_else(|| plain(Operation::Binary(*op), &[a, b]))
            }
            _ => plain(Operation::Move, &[value]),
        }
    }

    /// For `target <+- value`.
    pub(super) fn accumulating_form(&self, value: &'p Expr) -> Form<'p> {
        let (operation, sources): (_, Vec<&Expr>) = match &value.kind {
            ExprKind::Binary(BinaryOp::Multiply, a, b) if self.constant(value).is_none() => {
                (Operation::MultiplyAdd, vec![a, b])
            }
            _ => (Operation::Binary(BinaryOp::Add), vec![value]),
        };
        Form { accumulates: true, ..Form::new(operation, value.ty, sources) }
    }

    /// Multiplying by a floating-point power of two only changes an exponent, which is quicker.
    fn scaling(&self, op: BinaryOp, value: &'p Expr, factor: &Expr) -> Option<Form<'p>> {
        let bits =
            self.constant(factor).filter(|_| op == BinaryOp::Multiply && factor.ty.is_float())?;
        let last_source = Some(Operation::exponent_of(factor.ty.float(bits))?);
        Some(Form { last_source, ..Form::new(Operation::Scale, value.ty, vec![value]) })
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
