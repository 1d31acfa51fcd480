//! Arithmetic and comparisons. Whole numbers stay whole, and a comparison gives 0 or 1.

use std::cmp::Ordering;

use fabricscope_source::Span;

use crate::value::{Argument, Value};
use crate::{Fallible, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `//`, which gives a whole number from floats too.
    Quotient,
    Remainder,
}

impl Operator {
    pub fn precedence(self) -> u8 {
        use Operator::*;
        match self {
            Or => 1,
            And => 2,
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => 3,
            Add | Subtract => 4,
            Multiply | Divide | Quotient | Remainder => 5,
        }
    }

    pub fn apply<'a>(self, a: &Argument, b: &Argument, span: Span) -> Fallible<Value<'a>> {
        use Operator::*;
        let is_less = || order(a, b).map(|order| order == Some(Ordering::Less));
        let is_greater = || order(a, b).map(|order| order == Some(Ordering::Greater));
        let holds = match self {
            Or => a.is_true()? | b.is_true()?,
            And => a.is_true()? & b.is_true()?,
            Equal => are_equal(a, b)?,
            NotEqual => !are_equal(a, b)?,
            Less => is_less()?,
            Greater => is_greater()?,
            LessEqual => is_less()? || are_equal(a, b)?,
            GreaterEqual => is_greater()? || are_equal(a, b)?,
            _ => return self.compute(a, b, span),
        };
        Ok(Value::Integer(holds.into()))
    }

    fn compute<'a>(self, a: &Argument, b: &Argument, span: Span) -> Fallible<Value<'a>> {
        use Operator::*;
        let (x, y) = (a.number()?, b.number()?);
        if y == 0.0 && matches!(self, Divide | Quotient | Remainder) {
            return Err(error(
                "division-by-zero",
                b.span,
                "this divisor is 0",
                "divide by another",
            ));
        }
        let (&Value::Integer(a), &Value::Integer(b)) = (&a.value, &b.value) else {
            return Ok(match self {
                Add => Value::Float(x + y),
                Subtract => Value::Float(x - y),
                Multiply => Value::Float(x * y),
                Divide => Value::Float(x / y),
                Quotient => Value::Integer((x / y) as i64),
                _ => Value::Float(x % y),
            });
        };
        let result = match self {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            Divide | Quotient => a.checked_div(b),
            _ => a.checked_rem(b),
        };
        let overflow = || error("overflow", span, "this does not fit in 64 bits", "use a float");
        result.map(Value::Integer).ok_or_else(overflow)
    }
}

pub fn order(a: &Argument, b: &Argument) -> Fallible<Option<Ordering>> {
    Ok(match (&a.value, &b.value) {
        (Value::Integer(a), Value::Integer(b)) => Some(a.cmp(b)),
        _ => a.number()?.partial_cmp(&b.number()?),
    })
}

fn are_equal(a: &Argument, b: &Argument) -> Fallible<bool> {
    Ok(match (&a.value, &b.value) {
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Color(a), Value::Color(b)) => a == b,
        _ => order(a, b)? == Some(Ordering::Equal),
    })
}
