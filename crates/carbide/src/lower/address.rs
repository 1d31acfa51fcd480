//! From places to operands. Addresses wrap at 16 bits, and so does all the arithmetic here.

use fabricscope_isa::{Access, Address, ObjectId, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_tungsten::checked::{Expr, ExprKind, Place, Storage, VariableId};

use super::Lowering;
use super::form::is_number;
use super::offset::Term;
use crate::ir::{Value, Virtual};

/// A word offset as `constant + Σ term · factor`.
#[derive(Default)]
pub struct Linear<'p> {
    pub constant: i16,
    pub terms: Vec<(&'p Expr, i16)>,
}

impl<'p> Lowering<'_, 'p> {
    /// A local's register, or else the memory of a place.
    pub(super) fn place(&mut self, place: &'p Place, ty: Scalar) -> Value {
        if self.program.variables[place.variable.0].storage != Storage::Value {
            return Operand::Memory(self.access(place));
        }
        match self.bindings.get(&place.variable) {
            Some(value) => value.clone(),
            None => Operand::Register(self.bind_register(place.variable, ty)),
        }
    }

    pub(super) fn bind_register(&mut self, variable: VariableId, ty: Scalar) -> Virtual {
        let register = self.new_value(ty);
        self.bindings.insert(variable, Operand::Register(register));
        register
    }

    pub(super) fn access(&mut self, place: &'p Place) -> Access<Virtual> {
        let mut access = match (
            self.program.variables[place.variable.0].storage,
            self.bindings.get(&place.variable),
        ) {
            (Storage::Data(address) | Storage::Fixed(address), _) => {
                Access::at(Address(address as u16), ObjectId(place.variable.0 as u32))
            }
            (_, Some(Operand::Memory(argument))) => argument.clone(),
            _ => unreachable!("a call binds each reference, and a value has no address"),
        };
        let linear = self.linear(place);
        access.base = access.base.plus(linear.constant.into());
        let (terms, factors): (Vec<_>, Vec<_>) = linear.terms.iter().copied().unzip();
        let values = self.values(&terms, false);
        let terms: Vec<_> = (terms.iter().zip(factors).zip(values))
            .map(|((term, factor), value)| Term { value, ty: term.ty, factor })
            .collect();
        access.offset = match (access.offset, self.offset(&terms)) {
            (Some(a), Some(b)) => Some(self.reused(BinaryOp::Add, [a, b].map(Operand::Register))),
            (a, b) => a.or(b),
        };
        access
    }

    pub(super) fn address_of(&mut self, place: &'p Place) -> Value {
        let access = self.access(place);
        let base = Operand::Immediate(access.base.0.into());
        let Some(offset) = access.offset else { return base };
        let sources = vec![Operand::Register(offset), base];
        Operand::Register(self.compute(Operation::Binary(BinaryOp::Add), Scalar::U16, sources))
    }

    pub(super) fn linear(&self, place: &'p Place) -> Linear<'p> {
        let mut linear = Linear { constant: place.offset as i16, terms: Vec::new() };
        for index in &place.indices {
            self.add_term(&mut linear, &index.value, index.stride as i16);
        }
        linear
    }

    fn add_term(&self, linear: &mut Linear<'p>, term: &'p Expr, factor: i16) {
        let times = |bits: u64| factor.wrapping_mul(bits as i16);
        if let Some(bits) = self.constant(term) {
            linear.constant = linear.constant.wrapping_add(times(bits));
            return;
        }
        let factored = match &term.kind {
            _ if !is_number(term.ty) => None,
            ExprKind::Convert(a) if !a.ty.is_float() => Some((a, factor)),
            ExprKind::Unary(UnaryOp::Negate, a) => Some((a, factor.wrapping_neg())),
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), a, b) => {
                self.add_term(linear, a, factor);
                Some((b, if *op == BinaryOp::Add { factor } else { factor.wrapping_neg() }))
            }
            ExprKind::Binary(BinaryOp::Multiply, a, b) => {
                let by_right = self.constant(b).map(|bits| (a, times(bits)));
                by_right.or_else(|| self.constant(a).map(|bits| (b, times(bits))))
            }
            _ => None,
        };
        match factored {
            Some((inner, factor)) => self.add_term(linear, inner, factor),
            None => linear.terms.push((term, factor)),
        }
    }
}
