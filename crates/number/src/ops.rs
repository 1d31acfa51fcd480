use std::cmp::Ordering;

use crate::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnaryOp {
    Negate,
    /// Inverts every bit; on a `u1` that is logical negation.
    Not,
}

/// An operation on two values of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// Integers truncate towards zero, and give 0 for a divisor of 0.
    Divide,
    /// Has the dividend's sign. Integers give the dividend for a divisor of 0.
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    /// A count outside the type's width shifts every bit out.
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl UnaryOp {
    #[inline]
    pub fn apply(self, ty: Scalar, a: u64) -> u64 {
        match self {
            Self::Negate if ty.is_float() => ty.encode_float(-ty.float(a)),
            Self::Negate => ty.encode_integer(ty.integer(a).wrapping_neg()),
            Self::Not if ty == Scalar::U1 => u64::from(a == 0),
            Self::Not => !a & u64::MAX >> (64 - 16 * ty.words()),
        }
    }
}

impl BinaryOp {
    /// Whether the result is a `u1` and not of the operands' type.
    pub const fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
    }

    pub const fn result(self, operands: Scalar) -> Scalar {
        if self.is_comparison() { Scalar::U1 } else { operands }
    }

    #[inline]
    pub fn apply(self, ty: Scalar, a: u64, b: u64) -> u64 {
        use Ordering::{Equal, Greater, Less};
        let order = || compare(ty, a, b);
        match self {
            Self::Add => arithmetic(ty, a, b, |a, b| a + b, i64::wrapping_add),
            Self::Subtract => arithmetic(ty, a, b, |a, b| a - b, i64::wrapping_sub),
            Self::Multiply => arithmetic(ty, a, b, |a, b| a * b, i64::wrapping_mul),
            Self::Divide if ty == Scalar::U64 => a.checked_div(b).unwrap_or(0),
            Self::Remainder if ty == Scalar::U64 => a.checked_rem(b).unwrap_or(a),
            Self::Divide => arithmetic(
                ty,
                a,
                b,
                |a, b| a / b,
                |a, b| if b == 0 { 0 } else { a.wrapping_div(b) },
            ),
            Self::Remainder => arithmetic(
                ty,
                a,
                b,
                |a, b| a % b,
                |a, b| if b == 0 { a } else { a.wrapping_rem(b) },
            ),
            Self::Min if order() == Some(Greater) => b,
            Self::Max if order() == Some(Less) => b,
            Self::Min | Self::Max => a,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft | Self::ShiftRight => shift(self, ty, a, b),
            Self::Equal => (order() == Some(Equal)).into(),
            Self::NotEqual => (order() != Some(Equal)).into(),
            Self::Less => (order() == Some(Less)).into(),
            Self::LessEqual => matches!(order(), Some(Less | Equal)).into(),
            Self::Greater => (order() == Some(Greater)).into(),
            Self::GreaterEqual => matches!(order(), Some(Greater | Equal)).into(),
        }
    }
}

/// Single precision has over twice the digits of `hp` and `ep`, so rounding twice is exact.
#[inline]
fn arithmetic(
    ty: Scalar,
    a: u64,
    b: u64,
    on_floats: impl Fn(f32, f32) -> f32,
    on_integers: impl Fn(i64, i64) -> i64,
) -> u64 {
    if ty.is_float() {
        ty.encode_float(on_floats(ty.float(a), ty.float(b)))
    } else {
        ty.encode_integer(on_integers(ty.integer(a), ty.integer(b)))
    }
}

#[inline]
fn compare(ty: Scalar, a: u64, b: u64) -> Option<Ordering> {
    if ty.is_float() {
        ty.float(a).partial_cmp(&ty.float(b))
    } else if ty.is_signed_integer() {
        Some(ty.integer(a).cmp(&ty.integer(b)))
    } else {
        Some(a.cmp(&b))
    }
}

fn shift(op: BinaryOp, ty: Scalar, a: u64, count: u64) -> u64 {
    let count = count.min(64) as u32;
    let shifted = match op {
        BinaryOp::ShiftLeft => a.checked_shl(count).unwrap_or(0) as i64,
        _ if ty.is_signed_integer() => ty.integer(a) >> count.min(63),
        _ => a.checked_shr(count).unwrap_or(0) as i64,
    };
    ty.encode_integer(shifted)
}

#[cfg(test)]
mod tests {
    use super::BinaryOp::*;
    use crate::Scalar::{Sp, U16, U32, Xp};

    #[test]
    fn integers_wrap_and_never_trap() {
        assert_eq!(Add.apply(Xp, 0x7fff, 1), 0x8000);
        assert_eq!(Divide.apply(Xp, 0x8000, 0xffff), 0x8000);
        assert_eq!(Divide.apply(U32, 7, 0), 0);
        assert_eq!(Remainder.apply(Xp, Xp.encode_integer(-7), 2), 0xffff);
    }

    #[test]
    fn shifts_and_comparisons_follow_the_sign_of_the_type() {
        assert_eq!(ShiftRight.apply(Xp, 0x8000, 15), 0xffff);
        assert_eq!(ShiftRight.apply(U16, 0x8000, 15), 1);
        assert_eq!(ShiftLeft.apply(U16, 1, 200), 0);
        assert_eq!((Less.apply(Xp, 0xffff, 0), Less.apply(U16, 0xffff, 0)), (1, 0));
    }

    #[test]
    fn every_nan_result_has_the_same_bits() {
        let nan = Divide.apply(Sp, 0, 0);
        assert_eq!(nan, 0x7fc0_0000);
        assert_eq!(Add.apply(Sp, 0xffc0_1234, 0), nan);
        assert_eq!((Equal.apply(Sp, nan, nan), NotEqual.apply(Sp, nan, nan)), (0, 1));
    }
}
