//! Memory iterators, as descriptors that save their place.
//!
//! A global iterator keeps a descriptor register. Any other lives in a frame slot, and is loaded
//! into a spare register for each instruction that uses it.

use fabricscope_isa::{Access, Address, Compute, Dim, ObjectId, Operand, Operation, Walk};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_tungsten::checked::{IteratorId, Place};

use super::Lowering;
use crate::ir::{Step, Value, Virtual};

/// The global iterators that get a register, which leaves enough for three on every thread.
const MAX_RESIDENT: usize = 16;

/// An iterator, as one inlining of its declaration has placed it.
pub struct Pointed {
    iterator: IteratorId,
    pub object: ObjectId,
    /// Its [`Cursor`](fabricscope_isa::Cursor), in a descriptor register or a virtual one.
    state: Value,
}

/// What a descriptor register is kept for.
#[derive(PartialEq, Eq)]
pub enum Holder {
    Resident(IteratorId),
    Spare { microthread: Option<u8>, operand: usize },
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn point(&mut self, iterator: IteratorId, first: &'p Place) {
        let access = self.access(first);
        let is_resident = self.program.iterators[iterator.0].is_global && iterator.0 < MAX_RESIDENT;
        let state = match is_resident {
            true => Operand::Cursor(self.descriptor_register(Holder::Resident(iterator))),
            false => Operand::Register(self.new_value(Scalar::U64)),
        };
        let base = Operand::Immediate(access.base.0.into());
        match access.offset {
            None => self.copy(Scalar::U64, state.clone(), base),
            Some(offset) => {
                let sources = vec![Operand::Register(offset), base];
                let start = self.compute(Operation::Binary(BinaryOp::Add), Scalar::U16, sources);
                let widen = Operation::Convert(Scalar::U64);
                self.emit(Compute::new(
                    widen,
                    Scalar::U16,
                    state.clone(),
                    vec![Operand::Register(start)],
                ));
            }
        }
        self.pointed.push(Pointed { iterator, object: access.object, state });
    }

    pub(super) fn state(&self, iterator: IteratorId) -> Value {
        self.pointed(iterator).1.state.clone()
    }

    pub(super) fn pointed(&self, iterator: IteratorId) -> (u16, &Pointed) {
        let newest = self.pointed.iter().rposition(|pointed| pointed.iterator == iterator);
        let index = newest.expect("an iterator is declared before it is used");
        (index as u16, &self.pointed[index])
    }

    /// The elements at an iterator's cursor. Until [`Self::load_cursors`] gives it a register, its
    /// walk names its entry in `pointed`.
    pub(super) fn next(&self, iterator: IteratorId) -> Value {
        let (index, pointed) = self.pointed(iterator);
        let dims = self.program.iterators[iterator.0].dims.iter();
        Operand::Memory(Access {
            dims: dims.map(|dim| Dim { count: dim.count, stride: dim.stride as i16 }).collect(),
            walk: Walk::Saved(index),
            ..Access::at(Address(0), pointed.object)
        })
    }

    /// Gives an instruction's cursors their registers. Returns the moves that must follow it.
    pub(super) fn load_cursors(
        &mut self,
        compute: &mut Compute<Virtual>,
        microthread: Option<u8>,
    ) -> Vec<Step> {
        let mut loaded: Vec<(Value, u16)> = Vec::new();
        for operand in compute.sources.iter_mut().chain([&mut compute.destination]) {
            let Operand::Memory(Access { walk: Walk::Saved(number), .. }) = operand else {
                continue;
            };
            let state = self.pointed[usize::from(*number)].state.clone();
            *number = match (&state, loaded.iter().find(|(slot, _)| *slot == state)) {
                (&Operand::Cursor(register), _) | (_, Some(&(_, register))) => register,
                _ => {
                    let register = self
                        .descriptor_register(Holder::Spare { microthread, operand: loaded.len() });
                    self.push(transfer(Operand::Cursor(register), state.clone()));
                    loaded.push((state, register));
                    register
                }
            };
        }
        loaded.retain(|_| compute.operation != Operation::Address);
        loaded
            .into_iter()
            .map(|(slot, register)| transfer(slot, Operand::Cursor(register)))
            .collect()
    }

    fn descriptor_register(&mut self, holder: Holder) -> u16 {
        let register =
            self.holders.iter().position(|known| *known == holder).unwrap_or_else(|| {
                self.holders.push(holder);
                self.holders.len() - 1
            });
        self.graph.cursors = self.holders.len() as u16;
        register as u16
    }
}

fn transfer(to: Value, from: Value) -> Step {
    Step::Compute(Compute::new(Operation::Move, Scalar::U64, to, vec![from]))
}
