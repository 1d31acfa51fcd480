//! Lowers what keeps a place from one element to the next: cursors, and the lanes of vector steps.

use fabricscope_number::{BinaryOp, Scalar};

use super::code::{Op, Register};
use super::lower::{Lowering, binary};
use crate::checked::{IteratorId, Place, Steps};

#[derive(Clone)]
pub struct Cursor {
    first: Register,
    address: Register,
    /// The position in each dimension, slowest first.
    positions: Vec<Register>,
}

/// The state of a loop that has steps.
#[derive(Clone, Copy)]
pub struct Lanes {
    lane: Register,
    /// The most that the current step may take.
    length: Register,
}

impl Lowering<'_> {
    fn cursor(&mut self, id: IteratorId) -> Cursor {
        let iterator = &self.program.iterators[id.0];
        let registers = &mut self.code.registers;
        let mut register = || {
            registers.push(0);
            registers.len() as Register - 1
        };
        let owner = if iterator.is_global { &mut self.cursors } else { &mut self.frame.cursors };
        let cursor = owner.entry(id).or_insert_with(|| Cursor {
            first: register(),
            address: register(),
            positions: iterator.dims.iter().map(|_| register()).collect(),
        });
        cursor.clone()
    }

    fn set(&mut self, to: Register, bits: u64) {
        let from = self.constant(bits);
        self.emit(Op::Move { to, from });
    }

    fn raise(&mut self, register: Register, amount: i64) {
        let b = self.constant(amount as u64);
        self.emit(Op::AddWide { to: register, a: register, b });
    }

    pub(super) fn point(&mut self, id: IteratorId, first: &Place) {
        let (to, from) = (self.cursor(id).first, self.address(first));
        self.emit(Op::Move { to, from });
        self.rewind(id);
    }

    pub(super) fn rewind(&mut self, id: IteratorId) {
        let Cursor { first, address, positions } = self.cursor(id);
        self.emit(Op::Move { to: address, from: first });
        positions.into_iter().for_each(|position| self.set(position, 0));
    }

    pub(super) fn cursor_address(&mut self, id: IteratorId) -> Register {
        let a = self.cursor(id).address;
        self.compute(|to| Op::Convert { from: Scalar::Wide, ty: Scalar::Xp, to, a })
    }

    /// Moves a cursor on like an odometer, and gives the address that it had.
    pub(super) fn advance(&mut self, id: IteratorId) -> Register {
        let Cursor { address, positions, .. } = self.cursor(id);
        let before = self.compute(|to| Op::Move { to, from: address });
        let dims = &self.program.iterators[id.0].dims;
        let mut exits = Vec::new();
        for (dimension, position) in dims.iter().zip(positions).skip(1).rev() {
            self.raise(address, dimension.stride);
            self.raise(position, 1);
            let count = self.constant(dimension.count.into());
            let condition =
                self.compute(|to| binary(BinaryOp::Equal, Scalar::Wide, to, position, count));
            exits.push(self.emit(Op::JumpUnless { condition, label: 0 }));
            self.set(position, 0);
            self.raise(address, -dimension.stride * i64::from(dimension.count));
        }
        self.raise(address, dims[0].stride);
        exits.into_iter().for_each(|exit| self.land(exit));
        before
    }

    /// Goes before a loop. Nothing can tell its steps apart unless it names the lane.
    pub(super) fn begin_lanes(&mut self, steps: &Steps) -> Option<Lanes> {
        let lanes = Lanes { lane: self.variable(steps.lane?), length: self.constant(0) };
        self.set(lanes.lane, 0);
        self.set(lanes.length, 1);
        Some(lanes)
    }

    /// Goes before each element, with `left` elements still to run.
    pub(super) fn next_lane(
        &mut self,
        Lanes { lane, length }: Lanes,
        steps: &Steps,
        left: Register,
    ) {
        self.raise(lane, 1);
        let condition = self.compute(|to| binary(BinaryOp::Equal, Scalar::U64, to, lane, length));
        let within_step = self.emit(Op::JumpUnless { condition, label: 0 });
        self.set(lane, 0);
        self.set(length, steps.pref_len.into());
        let most = self.constant(steps.max_len.into());
        let condition = self.compute(|to| binary(BinaryOp::LessEqual, Scalar::U64, to, left, most));
        let is_not_last = self.emit(Op::JumpUnless { condition, label: 0 });
        self.emit(Op::Move { to: length, from: most });
        self.land(is_not_last);
        self.land(within_step);
    }
}
