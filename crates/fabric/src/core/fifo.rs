//! FIFOs: rings in a core's memory, whose state lies in descriptor registers.

use fabricscope_isa::{Address, Compute, Fifo, FifoState, Operand};
use fabricscope_number::Scalar;

use super::{Need, Turn};

#[derive(Clone, Copy)]
pub struct Fifos<'a> {
    pub declared: &'a [Fifo],
    pub registers: &'a [u64],
}

impl Fifos<'_> {
    pub fn state(self, fifo: u8) -> FifoState {
        FifoState::from_bits(self.registers[usize::from(self.declared[usize::from(fifo)].register)])
    }

    #[inline]
    pub fn need(self, compute: &Compute) -> Option<Need> {
        if self.declared.is_empty() {
            return None;
        } else if let Some(fifo) = compute.fifos().find(|&fifo| self.state(fifo).held == 0) {
            return Some(Need::Value { fifo });
        }
        let Operand::Fifo(fifo) = compute.destination else { return None };
        let is_full = self.state(fifo).held == self.declared[usize::from(fifo)].capacity;
        // An element is read before it is written, and so makes its own room.
        (is_full && !compute.fifos().any(|read| read == fifo)).then_some(Need::Space { fifo })
    }
}

impl Turn<'_, '_> {
    #[inline]
    pub(super) fn fifos(&self) -> Fifos<'_> {
        Fifos { declared: &self.kernel.fifos, registers: self.cursors }
    }

    /// Gives up the place of the oldest value.
    pub(super) fn pop(&mut self, fifo: u8, ty: Scalar) -> Address {
        let FifoState { first, held } = self.fifos().state(fifo);
        let fifo = &self.kernel.fifos[usize::from(fifo)];
        let after = FifoState { first: (first + 1) % fifo.capacity, held: held - 1 };
        self.cursors[usize::from(fifo.register)] = after.bits();
        fifo.address.plus((first * ty.words()).into())
    }

    /// Takes the place for a new value.
    pub(super) fn push(&mut self, fifo: u8, ty: Scalar) -> Address {
        let FifoState { first, held } = self.fifos().state(fifo);
        let fifo = &self.kernel.fifos[usize::from(fifo)];
        self.cursors[usize::from(fifo.register)] = FifoState { first, held: held + 1 }.bits();
        fifo.address.plus(((first + held) % fifo.capacity * ty.words()).into())
    }
}
