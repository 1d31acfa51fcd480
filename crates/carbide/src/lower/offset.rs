//! The part of an address that is known only at run time, computed as seldom as can be.

use fabricscope_isa::{Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};

use super::Lowering;
use crate::ir::{BlockId, Value, Virtual, register};

/// The most results that are remembered, since each may hold a register.
const MAX_KNOWN: usize = 16;
/// The same for the offsets that step with one loop.
const MAX_STEPPING: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Term {
    pub value: Value,
    pub ty: Scalar,
    pub factor: i16,
}

/// An element loop whose body is being lowered.
pub struct OpenLoop {
    index: Value,
    starts_at_zero: bool,
    /// The block that leads into its first round.
    before: BlockId,
    offsets: Vec<Stepping>,
}

struct Stepping {
    terms: Vec<Term>,
    register: Virtual,
    stride: i16,
}

impl OpenLoop {
    pub fn new(index: Value, starts_at_zero: bool, before: BlockId) -> Self {
        Self { index, starts_at_zero, before, offsets: Vec::new() }
    }
}

/// A sum or product that is still in a register.
pub struct Known {
    op: BinaryOp,
    sources: [Value; 2],
    result: Virtual,
}

impl Known {
    pub fn depends_on(&self, value: Virtual) -> bool {
        self.sources.contains(&Operand::Register(value))
    }
}

impl Lowering<'_, '_> {
    pub(super) fn offset(&mut self, terms: &[Term]) -> Option<Virtual> {
        self.stepping_offset(terms).or_else(|| self.sum(terms))
    }

    fn sum(&mut self, terms: &[Term]) -> Option<Virtual> {
        terms.iter().fold(None, |sum, term| {
            let words = self.scaled(term.value.clone(), term.ty, term.factor);
            Some(sum.map_or(words, |sum| {
                self.reused(BinaryOp::Add, [sum, words].map(Operand::Register))
            }))
        })
    }

    /// An offset made only of loop indices is worked out ahead of the innermost of those loops,
    /// and then moves by its stride in each round.
    fn stepping_offset(&mut self, terms: &[Term]) -> Option<Virtual> {
        let depth_of = |term: &Term| self.loops.iter().position(|it| it.index == term.value);
        let depth =
            terms.iter().map(depth_of).try_fold(0, |deepest, depth| Some(depth?.max(deepest)))?;
        let it = self.loops.get(depth).filter(|_| self.current.is_some())?;
        // A single term takes at most one instruction a round, as stepping it would.
        if terms.len() < 2 {
            return None;
        } else if let Some(known) = it.offsets.iter().find(|known| known.terms == terms) {
            return Some(known.register);
        } else if it.offsets.len() == MAX_STEPPING {
            return None;
        }
        let own = terms.iter().filter(|term| term.value == it.index);
        let stride = own.fold(0i16, |stride, term| stride.wrapping_add(term.factor));
        let mut first_round = terms.to_vec();
        first_round.retain(|term| !(it.starts_at_zero && term.value == it.index));

        let inside = (self.current.replace(it.before), std::mem::take(&mut self.known));
        let first = self.sum(&first_round).map_or(Operand::Immediate(0), Operand::Register);
        let register = self.compute(Operation::Move, Scalar::U16, vec![first]);
        (self.current, self.known) = inside;
        self.loops[depth].offsets.push(Stepping { terms: terms.to_vec(), register, stride });
        Some(register)
    }

    /// Moves the innermost loop's index and offsets on to its next round, and forgets the loop.
    pub(super) fn end_round(&mut self, ty: Scalar) {
        let Some(it) = self.loops.pop() else { return };
        for Stepping { register, stride, .. } in it.offsets {
            let (offset, stride) =
                (Operand::Register(register), Operand::Immediate((stride as u16).into()));
            self.update(&offset, BinaryOp::Add, Scalar::U16, [&offset, &stride]);
        }
        self.update(&it.index, BinaryOp::Add, ty, [&it.index, &Operand::Immediate(1)]);
    }

    fn scaled(&mut self, mut value: Value, ty: Scalar, factor: i16) -> Virtual {
        if ty.words() > 1 {
            value =
                Operand::Register(self.compute(Operation::Convert(Scalar::U16), ty, vec![value]));
        }
        match (register(&value), factor) {
            (Some(register), 1) => register,
            (None, 1) => self.compute(Operation::Move, Scalar::U16, vec![value]),
            _ => {
                self.reused(BinaryOp::Multiply, [value, Operand::Immediate((factor as u16).into())])
            }
        }
    }

    pub(super) fn reused(&mut self, op: BinaryOp, sources: [Value; 2]) -> Virtual {
        if let Some(known) = self.known.iter().find(|it| it.op == op && it.sources == sources) {
            return known.result;
        }
        let result = self.compute(Operation::Binary(op), Scalar::U16, sources.to_vec());
        if !sources.iter().any(Operand::is_memory) {
            if self.known.len() == MAX_KNOWN {
                self.known.remove(0);
            }
            self.known.push(Known { op, sources, result });
        }
        result
    }
}
