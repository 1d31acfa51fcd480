//! Values whose type is still open. A literal or an untyped receive takes the type that its
//! context needs, so it waits here, with the operators on it, until the context is known.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::Span;

use super::{Checker, fold};
use crate::checked::{Expr, ExprKind, SocketId, VariableId};
use crate::log::Fallible;

pub enum Value {
    Typed(Expr),
    Open(Open),
}

pub struct Open {
    pub kind: OpenKind,
    pub span: Span,
    /// The type without a context, which an untyped receive lacks.
    pub natural: Option<Scalar>,
    /// It has an operator on bits, so a float context gets it converted.
    pub is_bitwise: bool,
}

pub enum OpenKind {
    Integer(i64),
    Float(f64),
    Receive(SocketId),
    Stream(VariableId),
    Unary(UnaryOp, Box<Open>),
    Binary(BinaryOp, Box<Open>, Box<Open>),
    /// The count of a shift has no say in its type.
    Shift(BinaryOp, Box<Open>, Box<Expr>),
    Choose(Box<Expr>, Box<Open>, Box<Open>),
}

impl Open {
    pub fn new(kind: OpenKind, span: Span, natural: Option<Scalar>) -> Self {
        let is_bitwise = match &kind {
            OpenKind::Integer(_)
            | OpenKind::Float(_)
            | OpenKind::Receive(_)
            | OpenKind::Stream(_) => false,
            OpenKind::Shift(..) => true,
            OpenKind::Unary(op, a) => *op == UnaryOp::Not || a.is_bitwise,
            OpenKind::Binary(op, a, b) => is_bitwise(*op) || a.is_bitwise || b.is_bitwise,
            OpenKind::Choose(_, a, b) => a.is_bitwise || b.is_bitwise,
        };
        Self { kind, span, natural, is_bitwise }
    }

    pub fn float(value: f64, span: Span) -> Self {
        Self::new(OpenKind::Float(value), span, Some(Scalar::Sp))
    }

    pub fn is_float(&self) -> bool {
        self.natural == Some(Scalar::Sp)
    }

    /// The natural type of an operation on both.
    pub fn natural_with(&self, other: &Open) -> Option<Scalar> {
        if self.is_float() || other.is_float() {
            return Some(Scalar::Sp);
        }
        Some(common(self.natural?, other.natural?))
    }

    /// The type of an operation on this and a value of type `ty`.
    fn meeting(&self, ty: Scalar) -> Scalar {
        let is_held = match self.kind {
            _ if ty.is_float() => true,
            _ if ty == Scalar::U1 => false,
            OpenKind::Integer(value) => fits(value, ty),
            _ => !self.is_float(),
        };
        if is_held { ty } else { common(ty, self.natural.unwrap_or(ty)) }
    }
}

impl Value {
    pub fn span(&self) -> Span {
        match self {
            Self::Typed(typed) => typed.span,
            Self::Open(open) => open.span,
        }
    }

    pub fn natural(&self) -> Option<Scalar> {
        match self {
            Self::Typed(typed) => Some(typed.ty),
            Self::Open(open) => open.natural,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Open(Open { kind: OpenKind::Integer(value), .. }) => Some(*value),
            _ => None,
        }
    }

    /// The type in which an operation on both is done.
    pub fn type_with(&self, other: &Value) -> Option<Scalar> {
        match (self, other) {
            (Self::Typed(a), Self::Typed(b)) => Some(common(a.ty, b.ty)),
            (Self::Typed(a), Self::Open(b)) | (Self::Open(b), Self::Typed(a)) => {
                Some(b.meeting(a.ty))
            }
            (Self::Open(a), Self::Open(b)) => a.natural_with(b),
        }
    }
}

impl From<Expr> for Value {
    fn from(typed: Expr) -> Self {
        Self::Typed(typed)
    }
}

impl From<Open> for Value {
    fn from(open: Open) -> Self {
        Self::Open(open)
    }
}

pub fn is_bitwise(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, And | Or | Xor | ShiftLeft | ShiftRight)
}

/// A float wins over an integer, and a wider type over a narrower. [`Scalar`] is in that order.
pub fn common(a: Scalar, b: Scalar) -> Scalar {
    if a != b && a.is_float() && b.is_float() { Scalar::Sp } else { a.max(b) }
}

/// Whether a type has the bits for an integer, read as signed or as unsigned.
pub fn fits(value: i64, ty: Scalar) -> bool {
    match ty {
        Scalar::U1 => matches!(value, 0 | 1),
        Scalar::Xp | Scalar::U16 => matches!(value, -0x8000..=0xffff),
        Scalar::U32 => matches!(value, -0x8000_0000..=0xffff_ffff),
        _ => true,
    }
}

impl Checker<'_> {
    pub(super) fn integer(&self, value: i64, span: Span) -> Value {
        let natural = match value {
            _ if self.host.is_some() => Scalar::Wide,
            ..0x8000 => Scalar::Xp,
            0x8000..=0xffff => Scalar::U16,
            0x1_0000..=0xffff_ffff => Scalar::U32,
            _ => Scalar::U64,
        };
        Open::new(OpenKind::Integer(value), span, Some(natural)).into()
    }

    /// A value where nothing asks for a type.
    pub(super) fn settle(&mut self, value: Value) -> Fallible<Expr> {
        let ty = self.known(value.natural(), value.span())?;
        self.coerce(value, ty)
    }

    pub(super) fn known(&mut self, ty: Option<Scalar>, span: Span) -> Fallible<Scalar> {
        ty.ok_or_else(|| {
            let message = "nothing says how wide a value to receive here";
            let hint = "cast it, as in `(sp)rx[]`, or declare the socket or stream with a type";
            self.log.error("unknown-width", span, message, hint)
        })
    }

    pub(super) fn coerce(&mut self, value: Value, ty: Scalar) -> Fallible<Expr> {
        let typed = match value {
            Value::Typed(typed) => typed,
            Value::Open(open) => {
                let own = match open.natural {
                    Some(Scalar::Sp) if ty.is_float() => ty,
                    Some(Scalar::Sp) => Scalar::Sp,
                    Some(natural) if ty == Scalar::U1 => natural,
                    natural if open.is_bitwise && ty.is_float() => {
                        self.known(natural, open.span)?
                    }
                    _ => ty,
                };
                self.close(open, own)?
            }
        };
        Ok(fold::convert(typed, ty))
    }

    fn close(&mut self, open: Open, ty: Scalar) -> Fallible<Expr> {
        let span = open.span;
        Ok(match open.kind {
            OpenKind::Integer(value) => self.integer_as(value, ty, span)?,
            OpenKind::Float(value) => fold::constant(ty, ty.encode_float(value as f32), span),
            OpenKind::Receive(socket) => self.receive(socket, ty, span)?,
            OpenKind::Stream(stream) => self.read_stream(stream, ty, span)?,
            OpenKind::Unary(op, a) => fold::unary(op, self.coerce((*a).into(), ty)?, span),
            OpenKind::Binary(op, a, b) => {
                let a = self.coerce((*a).into(), ty)?;
                fold::binary(op, a, self.coerce((*b).into(), ty)?, span)
            }
            OpenKind::Shift(op, a, count) => {
                fold::binary(op, self.close(*a, ty)?, fold::convert(*count, ty), span)
            }
            OpenKind::Choose(condition, a, b) => {
                let a = self.coerce((*a).into(), ty)?;
                fold::choose(*condition, a, self.coerce((*b).into(), ty)?, span)
            }
        })
    }

    fn integer_as(&mut self, value: i64, ty: Scalar, span: Span) -> Fallible<Expr> {
        if fits(value, ty) {
            return Ok(fold::constant(ty, ty.encode_integer(value), span));
        }
        let message = format!("{value} does not fit in `{ty}`");
        Err(self.log.error("literal-range", span, &message, "use a wider type, or cast it to wrap"))
    }

    pub(super) fn receive(&mut self, socket: SocketId, ty: Scalar, span: Span) -> Fallible<Expr> {
        self.check_wavelet_holds(ty, span)?;
        Ok(Expr { kind: ExprKind::Receive(socket), ty, span })
    }

    pub(super) fn check_wavelet_holds(&mut self, ty: Scalar, span: Span) -> Fallible<()> {
        if ty.words() <= 2 {
            return Ok(());
        }
        let message = format!("a wavelet has 32 bits, too few for a `{ty}`");
        Err(self.log.error("too-wide", span, &message, "move it as two `u32` halves"))
    }
}
