//! The values that an index takes, where it is a sum of multiples of loop indices.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_tungsten::checked::{Expr, ExprKind, Place, VariableId};

/// A variable that takes every value from `least` to `most`.
#[derive(Clone, Copy)]
pub struct Known {
    pub variable: VariableId,
    pub least: i64,
    pub most: i64,
}

/// `constant + Σ factor · variable`, with a factor for each of the known variables.
struct Sum {
    constant: i64,
    factors: Vec<i64>,
}

/// The least and the greatest word offset of a place. Both are reached.
pub fn offsets(place: &Place, known: &[Known]) -> Option<(i64, i64)> {
    let mut total = Sum::constant(place.offset, known);
    for index in &place.indices {
        total = total.plus(&Sum::of(&index.value, known)?, index.stride.try_into().ok()?)?;
    }
    total.extremes(known)
}

/// The value of a whole number that has only one.
pub fn only_value(expr: &Expr, known: &[Known]) -> Option<i64> {
    let (least, most) = Sum::of(expr, known)?.extremes(known)?;
    (least == most).then_some(least)
}

impl Sum {
    fn constant(constant: i64, known: &[Known]) -> Self {
        Self { constant, factors: vec![0; known.len()] }
    }

    fn of(expr: &Expr, known: &[Known]) -> Option<Self> {
        if expr.ty.is_float() || expr.ty == Scalar::U1 {
            return None;
        }
        let (of, mut zero) = (|operand| Self::of(operand, known), Self::constant(0, known));
        let sum = match &expr.kind {
            ExprKind::Constant(bits) => Self::constant(expr.ty.integer(*bits), known),
            ExprKind::Load(place) => {
                zero.factors[known.iter().rposition(|it| it.variable == place.variable)?] = 1;
                zero
            }
            ExprKind::Convert(a) => of(a)?,
            ExprKind::Unary(UnaryOp::Negate, a) => zero.plus(&of(a)?, -1)?,
            ExprKind::Binary(BinaryOp::Add, a, b) => of(a)?.plus(&of(b)?, 1)?,
            ExprKind::Binary(BinaryOp::Subtract, a, b) => of(a)?.plus(&of(b)?, -1)?,
            ExprKind::Binary(BinaryOp::Multiply, a, b) => match (of(a)?, of(b)?) {
                (factor, other) | (other, factor) if factor.factors == zero.factors => {
                    zero.plus(&other, factor.constant)?
                }
                _ => return None,
            },
            _ => return None,
        };
        // A sum that wraps around in its type is not what the hardware computes.
        let (least, most) = sum.extremes(known)?;
        let fits = |value| expr.ty.integer(expr.ty.encode_integer(value)) == value;
        (fits(least) && fits(most)).then_some(sum)
    }

    fn plus(mut self, other: &Sum, times: i64) -> Option<Self> {
        let own = self.factors.iter_mut().chain([&mut self.constant]);
        for (own, other) in own.zip(other.factors.iter().chain([&other.constant])) {
            *own = own.checked_add(other.checked_mul(times)?)?;
        }
        Some(self)
    }

    fn extremes(&self, known: &[Known]) -> Option<(i64, i64)> {
        let start = (self.constant, self.constant);
        self.factors.iter().zip(known).try_fold(start, |(least, most), (factor, it)| {
            let (a, b) = (factor.checked_mul(it.least)?, factor.checked_mul(it.most)?);
            Some((least.checked_add(a.min(b))?, most.checked_add(a.max(b))?))
        })
    }
}
