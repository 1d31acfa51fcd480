//! How a place moves as an index rises, and where it is for one value of the index.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};

use super::fold;
use super::types::HUGE_WORDS;
use crate::checked::{Expr, ExprKind, Index, Place, VariableId};

/// The words that a place moves when `index` rises by 1, if that is always the same.
pub fn stride(place: &Place, index: VariableId) -> Option<i64> {
    place.indices.iter().try_fold(0i64, |sum, term| {
        sum.checked_add(slope(&term.value, index)?.checked_mul(term.stride as i64)?)
    })
}

fn slope(expression: &Expr, index: VariableId) -> Option<i64> {
    let of = |operand: &Expr| slope(operand, index);
    let flat = |operands: &[&Expr]| operands.iter().all(|it| of(it) == Some(0)).then_some(0);
    let known = |operand: &Expr| fold::bits(operand).map(|bits| operand.ty.integer(bits));
    let is_integer = !expression.ty.is_float() && expression.ty != Scalar::U1;
    match &expression.kind {
        ExprKind::Constant(_) | ExprKind::Cursor(_) | ExprKind::State(_) => Some(0),
        ExprKind::Receive(_) | ExprKind::Next(_) | ExprKind::Call(_) => None,
        ExprKind::Load(place) if place.variable == index => Some(1),
        ExprKind::Load(place) => stride(place, index).filter(|&stride| stride == 0),
        ExprKind::Address(place) => stride(place, index),
        ExprKind::Convert(a) if is_integer => of(a),
        ExprKind::Unary(UnaryOp::Negate, a) if is_integer => of(a)?.checked_neg(),
        ExprKind::Unary(_, a) | ExprKind::Convert(a) | ExprKind::Bitcast(a) => flat(&[a]),
        ExprKind::Binary(op, a, b) => match (op, known(a), known(b)) {
            _ if !is_integer => flat(&[a, b]),
            (BinaryOp::Add, ..) => of(a)?.checked_add(of(b)?),
            (BinaryOp::Subtract, ..) => of(a)?.checked_sub(of(b)?),
            (BinaryOp::Multiply, Some(factor), _) => of(b)?.checked_mul(factor),
            (BinaryOp::Multiply, _, Some(factor)) => of(a)?.checked_mul(factor),
            (BinaryOp::ShiftLeft, _, Some(count @ 0..16)) => of(a)?.checked_mul(1 << count),
            _ => flat(&[a, b]),
        },
        ExprKind::Choose { condition, then, otherwise } => flat(&[condition, then, otherwise]),
    }
}

/// The place when `index` is `value`, with the indices that become constant folded.
pub fn place_at(place: Place, index: VariableId, value: &Expr) -> Place {
    let Place { variable, mut offset, indices } = place;
    let mut kept = Vec::new();
    for Index { value: term, stride } in indices {
        let term = expression_at(term, index, value);
        match fold::bits(&term).map(|bits| term.ty.integer(bits)) {
            Some(at) => offset = offset.saturating_add(at.saturating_mul(stride as i64)),
            None => kept.push(Index { value: term, stride }),
        }
    }
    Place { variable, offset: offset.clamp(-(HUGE_WORDS as i64), HUGE_WORDS as i64), indices: kept }
}

fn expression_at(expression: Expr, index: VariableId, value: &Expr) -> Expr {
    let Expr { kind, ty, span } = expression;
    let at = |operand: Box<Expr>| expression_at(*operand, index, value);
    match kind {
        ExprKind::Load(place) if place.variable == index => value.clone(),
        ExprKind::Load(place) => {
            Expr { kind: ExprKind::Load(place_at(place, index, value)), ty, span }
        }
        ExprKind::Address(place) => {
            Expr { kind: ExprKind::Address(place_at(place, index, value)), ty, span }
        }
        ExprKind::Unary(op, a) => fold::unary(op, at(a), span),
        ExprKind::Binary(op, a, b) => fold::binary(op, at(a), at(b), span),
        ExprKind::Convert(a) => fold::convert(at(a), ty),
        ExprKind::Bitcast(a) => fold::bitcast(at(a), ty),
        ExprKind::Choose { condition, then, otherwise } => {
            fold::choose(at(condition), at(then), at(otherwise), span)
        }
        kind => Expr { kind, ty, span },
    }
}
