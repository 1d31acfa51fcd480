use std::fmt;

/// The address of a 16-bit word. Address arithmetic wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub u16);

impl Address {
    pub const fn plus(self, words: i64) -> Address {
        Address(self.0.wrapping_add(words as u16))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#06x}", self.0)
    }
}

/// A 16-bit register. A 32-bit value takes an even register and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub u8);

impl Register {
    pub const COUNT: u8 = 16;
}

/// An index into [`Kernel::objects`](crate::Kernel::objects).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

/// Where a value comes from or goes. The compiler uses this with virtual registers for `R`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand<R = Register> {
    Immediate(u64),
    Register(R),
    /// The flag that a conditional jump tests.
    Predicate,
    /// The vector flags: a condition for each element of a step.
    Flags,
    /// The elements that a vector-step loop has left. Writing it starts the first step.
    StepLength,
    /// A vector-step loop's [`StepSize`](crate::StepSize).
    StepSize,
    /// A descriptor register's [`Cursor`], as a `u64`.
    Cursor(u16),
    Memory(Access<R>),
    /// An index into [`Kernel::inputs`](crate::Kernel::inputs).
    Input(u8),
    /// An index into [`Kernel::outputs`](crate::Kernel::outputs).
    Output(u8),
    /// An index into [`Kernel::fifos`](crate::Kernel::fifos).
    Fifo(u8),
    /// A destination for a value that nobody wants.
    Discard,
}

/// One value in memory or, with dimensions, a descriptor that walks over many.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Access<R = Register> {
    pub base: Address,
    /// Added to the base when the instruction starts.
    pub offset: Option<R>,
    /// Slowest first. The instruction's length, not its count, ends the slowest.
    pub dims: Vec<Dim>,
    pub walk: Walk,
    /// What the program means to access. The hardware does not know it; overrun checks do.
    pub object: ObjectId,
}

/// Where a descriptor starts, each time that an instruction uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Walk {
    /// At its base.
    Fresh,
    /// In a vector-step loop, past the elements of the earlier steps.
    Step,
    /// In a vector-step loop, at its base in every step.
    Lane,
    /// Wherever this descriptor register's cursor is. It moves only for elements that are done.
    Saved(u16),
}

/// How far a descriptor register has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub start: Address,
    pub element: u32,
}

impl Cursor {
    pub const fn from_bits(bits: u64) -> Self {
        Self { start: Address(bits as u16), element: (bits >> 16) as u32 }
    }

    pub const fn bits(self) -> u64 {
        self.start.0 as u64 | (self.element as u64) << 16
    }

    pub fn address<R>(self, access: &Access<R>) -> Address {
        self.start.plus(access.distance(self.element))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dim {
    pub count: u32,
    /// In words.
    pub stride: i16,
}

impl<R> Access<R> {
    pub const MAX_DIMS: usize = 4;

    /// One value.
    pub fn at(base: Address, object: ObjectId) -> Self {
        Self { base, offset: None, dims: Vec::new(), walk: Walk::Fresh, object }
    }

    /// How many words past the first element another one lies.
    #[inline]
    pub fn distance(&self, mut element: u32) -> i64 {
        let Some((slowest, inner)) = self.dims.split_first() else { return 0 };
        let mut words = 0;
        for dim in inner.iter().rev() {
            words += i64::from(element % dim.count) * i64::from(dim.stride);
            element /= dim.count;
        }
        words + i64::from(element) * i64::from(slowest.stride)
    }

    /// An element's distance, the stride from it on, and how many elements keep to that stride.
    #[inline]
    pub fn run_at(&self, element: u32) -> (i64, i16, u32) {
        match self.dims[..] {
            [] => (0, 0, u32::MAX),
            [only] => (i64::from(element) * i64::from(only.stride), only.stride, u32::MAX),
            [.., fastest] => {
                (self.distance(element), fastest.stride, fastest.count - element % fastest.count)
            }
        }
    }

    /// The least and the greatest [`distance`](Self::distance) in a walk of `elements`, not 0.
    #[inline]
    pub fn reach(&self, elements: u32) -> (i64, i64) {
        let (mut least, mut greatest, mut left) = (0, 0, elements);
        for (depth, dim) in self.dims.iter().enumerate().rev() {
            let count = if depth == 0 { left } else { dim.count.min(left) };
            let words = i64::from(count - 1) * i64::from(dim.stride);
            least += words.min(0);
            greatest += words.max(0);
            left = left.div_ceil(count);
        }
        (least, greatest)
    }
}

impl<R> Operand<R> {
    pub fn is_memory(&self) -> bool {
        matches!(self, Operand::Memory(_))
    }

    /// The descriptor register whose cursor it moves.
    pub fn cursor(&self) -> Option<u16> {
        match self {
            Operand::Memory(Access { walk: Walk::Saved(register), .. }) => Some(*register),
            _ => None,
        }
    }

    pub fn is_queue(&self) -> bool {
        matches!(self, Operand::Input(_) | Operand::Output(_) | Operand::Fifo(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reach_and_runs_agree_with_walking_every_element() {
        let dims = vec![Dim { count: 3, stride: -20 }, Dim { count: 4, stride: 2 }];
        let access: Access = Access { dims, ..Access::at(Address(0), ObjectId(0)) };
        let walk: Vec<i64> = (0..12).map(|element| access.distance(element)).collect();
        assert_eq!(walk, [0, 2, 4, 6, -20, -18, -16, -14, -40, -38, -36, -34]);
        assert_eq!(access.reach(12), (-40, 6));
        assert_eq!(access.run_at(5), (-18, 2, 3));
    }
}
