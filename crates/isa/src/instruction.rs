use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::Span;

use crate::{Operand, Register};

/// An index into [`Kernel::code`](crate::Kernel::code).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pc(pub u16);

impl Pc {
    pub const fn next(self) -> Pc {
        Pc(self.0 + 1)
    }
}

/// An index into [`Kernel::tasks`](crate::Kernel::tasks). Of those that can run, the lowest does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(pub u16);

impl TaskId {
    /// Active when the program starts.
    pub const MAIN: TaskId = TaskId(0);
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Op {
    Compute(Compute),
    Signal(Signal),
    Jump {
        to: Pc,
        when: Condition,
    },
    /// Ends the task. In the hardware this is a bit of the instruction before, so it is free.
    End {
        /// A thread of the program ends here, and does not just pause.
        exit: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Predicate(bool),
    /// Ends a step of a vector-step loop, and jumps if there is another.
    ElementsLeft,
}

/// A task runs when it is both activated and unblocked. Starting clears its activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Activate(TaskId),
    Unblock(TaskId),
    Block(TaskId),
}

/// One operation on one element, or on many in order.
#[derive(Clone, Debug)]
pub struct Compute<R = Register> {
    pub operation: Operation,
    /// The type of the sources.
    pub ty: Scalar,
    pub destination: Operand<R>,
    /// At most three. Registers are read once, when the instruction starts.
    pub sources: Vec<Operand<R>>,
    pub length: Length<R>,
    /// Skips the elements whose vector flag is not this.
    pub only_where: Option<bool>,
    /// Runs on a microthread, while the main thread goes on.
    pub launch: Option<Launch>,
    /// The first receive of an endless loop, where a thread rests between jobs.
    pub rests: bool,
    /// It starts again whenever it has done its elements, and so never ends.
    pub repeats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length<R = Register> {
    Scalar,
    Fixed(u32),
    /// The present step of a vector-step loop.
    Step,
    /// A register's unsigned value, times the elements of the inner dimensions.
    Counted {
        rows: R,
        row: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Launch {
    pub microthread: u8,
    /// Given when the microthread ends.
    pub then: Option<Signal>,
    /// An arm of a `parallel` ends with it, and does not just pause.
    pub exit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Move,
    Convert(Scalar),
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// `a + b * c`, rounded after the product as well as the sum.
    MultiplyAdd,
    /// `a * 2^b`, where `b` is an `xp` that a normal `sp` can have as its exponent.
    Scale,
    /// 1 for each element whose vector flag is set, and 0 for the others. It has no sources.
    Select,
    /// The address that a saved descriptor has come to, without moving it.
    Address,
    /// Takes one wavelet from an input queue, however many words it holds. As a `u64`, it
    /// has bit 32 set if it is a control wavelet.
    TakeWavelet,
    /// Sends a `u32` as a control wavelet.
    Control,
    /// Sends the request that moves the local input switch. It has no sources.
    Flip,
    /// Faults, since a stream is bound to nothing that fits its use. It has no sources.
    Trap,
}

const EXPONENT_BIAS: i64 = 127;

impl Operation {
    /// The second source with which [`Operation::Scale`] multiplies by `factor`, if there is one.
    pub fn exponent_of(factor: f32) -> Option<u64> {
        const SIGN_AND_FRACTION: u32 = 0x807f_ffff;
        let exponent = i64::from(factor.to_bits() >> 23) - EXPONENT_BIAS;
        let is_power_of_two = factor.is_normal() && factor.to_bits() & SIGN_AND_FRACTION == 0;
        is_power_of_two.then(|| Scalar::Xp.encode_integer(exponent))
    }

    /// The type of the result, for sources of type `ty`.
    pub fn result(self, ty: Scalar) -> Scalar {
        match self {
            Operation::Convert(to) => to,
            Operation::Binary(op) => op.result(ty),
            Operation::Address => Scalar::Xp,
            _ => ty,
        }
    }

    #[inline]
    pub fn apply(self, ty: Scalar, [a, b, c]: [u64; 3]) -> u64 {
        match self {
            Operation::Move
            | Operation::TakeWavelet
            | Operation::Control
            | Operation::Flip
            | Operation::Trap
            | Operation::Select
            | Operation::Address => a,
            Operation::Convert(to) => ty.convert(a, to),
            Operation::Unary(op) => op.apply(ty, a),
            Operation::Binary(op) => op.apply(ty, a, b),
            Operation::MultiplyAdd => {
                BinaryOp::Add.apply(ty, a, BinaryOp::Multiply.apply(ty, b, c))
            }
            Operation::Scale => {
                let factor = f32::from_bits(((Scalar::Xp.integer(b) + EXPONENT_BIAS) as u32) << 23);
                ty.encode_float(ty.float(a) * factor)
            }
        }
    }
}

impl<R> Compute<R> {
    /// A scalar instruction on the main thread.
    pub fn new(
        operation: Operation,
        ty: Scalar,
        destination: Operand<R>,
        sources: Vec<Operand<R>>,
    ) -> Self {
        let length = Length::Scalar;
        Self {
            operation,
            ty,
            destination,
            sources,
            length,
            only_where: None,
            launch: None,
            rests: false,
            repeats: false,
        }
    }

    pub fn result(&self) -> Scalar {
        self.operation.result(self.ty)
    }

    #[inline]
    pub fn source_type(&self, place: usize) -> Scalar {
        if self.operation == Operation::Scale && place == 1 { Scalar::Xp } else { self.ty }
    }

    /// The sources and then the destination, each with its type.
    pub fn operands(&self) -> impl Iterator<Item = (&Operand<R>, Scalar)> {
        let sources =
            self.sources.iter().enumerate().map(|(place, it)| (it, self.source_type(place)));
        sources.chain([(&self.destination, self.result())])
    }

    /// Whether it moves wavelets or uses a FIFO, and so may have to wait.
    pub fn is_transfer(&self) -> bool {
        self.destination.is_queue() || self.sources.iter().any(Operand::is_queue)
    }

    pub fn inputs(&self) -> impl Iterator<Item = u8> {
        self.sources.iter().filter_map(|source| match source {
            Operand::Input(queue) => Some(*queue),
            _ => None,
        })
    }

    /// The FIFOs that it reads.
    pub fn fifos(&self) -> impl Iterator<Item = u8> {
        self.sources.iter().filter_map(|source| match source {
            Operand::Fifo(fifo) => Some(*fifo),
            _ => None,
        })
    }

    pub fn output(&self) -> Option<u8> {
        match self.destination {
            Operand::Output(queue) => Some(queue),
            _ => None,
        }
    }
}
