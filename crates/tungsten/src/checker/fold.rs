//! Builds typed expressions, and folds those whose operands are constants.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::Span;

use crate::checked::{Expr, ExprKind, Place, StmtKind, Target, VariableId};

pub fn bits(expression: &Expr) -> Option<u64> {
    match expression.kind {
        ExprKind::Constant(bits) => Some(bits),
        _ => None,
    }
}

pub fn constant(ty: Scalar, bits: u64, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(bits), ty, span }
}

pub fn whole(variable: VariableId) -> Place {
    Place { variable, offset: 0, indices: Vec::new() }
}

pub fn load(variable: VariableId, ty: Scalar, span: Span) -> Expr {
    Expr { kind: ExprKind::Load(whole(variable)), ty, span }
}

pub fn set(variable: VariableId, value: Expr) -> StmtKind {
    StmtKind::Assign { target: Target::Place(whole(variable)), value }
}

/// An operation on a value and a constant of its type.
pub fn with(op: BinaryOp, left: Expr, right: u64) -> Expr {
    let (right, span) = (constant(left.ty, right, left.span), left.span);
    binary(op, left, right, span)
}

pub fn convert(value: Expr, ty: Scalar) -> Expr {
    match bits(&value) {
        _ if value.ty == ty => value,
        Some(bits) => constant(ty, value.ty.convert(bits, ty), value.span),
        None => Expr { span: value.span, kind: ExprKind::Convert(Box::new(value)), ty },
    }
}

pub fn bitcast(value: Expr, ty: Scalar) -> Expr {
    match bits(&value) {
        _ if value.ty == ty => value,
        Some(bits) => constant(ty, bits, value.span),
        None => Expr { span: value.span, kind: ExprKind::Bitcast(Box::new(value)), ty },
    }
}

pub fn unary(op: UnaryOp, operand: Expr, span: Span) -> Expr {
    let ty = operand.ty;
    match bits(&operand) {
        Some(a) => constant(ty, op.apply(ty, a), span),
        None => Expr { kind: ExprKind::Unary(op, Box::new(operand)), ty, span },
    }
}

pub fn binary(op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
    let ty = op.result(left.ty);
    match (bits(&left), bits(&right)) {
        (Some(a), Some(b)) => constant(ty, op.apply(left.ty, a, b), span),
        _ => Expr { kind: ExprKind::Binary(op, Box::new(left), Box::new(right)), ty, span },
    }
}

pub fn choose(condition: Expr, then: Expr, otherwise: Expr, span: Span) -> Expr {
    match bits(&condition) {
        Some(0) => Expr { span, ..otherwise },
        Some(_) => Expr { span, ..then },
        None => {
            let ty = then.ty;
            let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
            Expr { kind: ExprKind::Choose { condition, then, otherwise }, ty, span }
        }
    }
}

/// Whether the value is other than 0, as a `u1`.
pub fn truth(value: Expr) -> Expr {
    if value.ty == Scalar::U1 {
        return value;
    }
    let zero = constant(value.ty, 0, value.span);
    let span = value.span;
    binary(BinaryOp::NotEqual, value, zero, span)
}

/// Whether evaluating it twice may differ from evaluating it once.
pub fn has_effects(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Constant(_) | ExprKind::Cursor(_) | ExprKind::State(_) => false,
        ExprKind::Receive(_) | ExprKind::Next(_) | ExprKind::Call(_) => true,
        ExprKind::Load(place) | ExprKind::Address(place) => {
            place.indices.iter().any(|index| has_effects(&index.value))
        }
        ExprKind::Unary(_, a) | ExprKind::Convert(a) | ExprKind::Bitcast(a) => has_effects(a),
        ExprKind::Binary(_, a, b) => has_effects(a) || has_effects(b),
        ExprKind::Choose { condition, then, otherwise } => {
            has_effects(condition) || has_effects(then) || has_effects(otherwise)
        }
    }
}
