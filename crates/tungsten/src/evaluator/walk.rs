//! Lowers what keeps a place from one element to the next: cursors, and the lanes of vector steps.

use fabricscope_number::{BinaryOp, Scalar};

use super::code::{Op, Register};
use super::lower::{Lowering, binary};
use crate::checked::{IteratorId, Place, Steps};

/// Where the count of elements lies in an iterator's state.
const ELEMENT_SHIFT: u64 = 16;

/// The state of a loop that has steps.
#[derive(Clone, Copy)]
pub struct Lanes {
    lane: Register,
    /// The most that the current step may take.
    length: Register,
}

impl Lowering<'_> {
    /// The register with an iterator's state.
    pub(super) fn cursor(&mut self, id: IteratorId) -> Register {
        let (registers, is_global) =
            (&mut self.code.registers, self.program.iterators[id.0].is_global);
        let owner = if is_global { &mut self.cursors } else { &mut self.frame.cursors };
        *owner.entry(id).or_insert_with(|| {
            registers.push(0);
            registers.len() as Register - 1
        })
    }

    fn with(&mut self, op: BinaryOp, a: Register, b: u64) -> Register {
        let b = self.constant(b);
        self.compute(|to| binary(op, Scalar::U64, to, a, b))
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
        let address = self.address(first);
        let (to, from) = (self.cursor(id), self.with(BinaryOp::And, address, u16::MAX.into()));
        self.emit(Op::Move { to, from });
    }

    /// Addresses wrap at 16 bits.
    pub(super) fn cursor_address(&mut self, id: IteratorId) -> Register {
        let mut address = self.cursor(id);
        let element = self.with(BinaryOp::ShiftRight, address, ELEMENT_SHIFT);
        let mut left = self.with(BinaryOp::And, element, u32::MAX.into());
        for (depth, dimension) in self.program.iterators[id.0].dims.iter().enumerate().rev() {
            let (mut index, base) = (left, address);
            if depth > 0 {
                index = self.with(BinaryOp::Remainder, left, dimension.count.into());
                left = self.with(BinaryOp::Divide, left, dimension.count.into());
            }
            let stride = self.constant(dimension.stride as u64);
            address = self.compute(|to| Op::Offset { to, base, index, stride });
        }
        self.with(BinaryOp::And, address, u16::MAX.into())
    }

    /// Moves a cursor on, and gives the address that it had.
    pub(super) fn advance(&mut self, id: IteratorId) -> Register {
        let (address, state) = (self.cursor_address(id), self.cursor(id));
        self.raise(state, 1 << ELEMENT_SHIFT);
        address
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
