//! The evaluator's bytecode: flat, on registers, and with every call written out.

use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::Span;

use crate::checked::FunctionId;

/// An index into the registers. Each value has its own, so threads share only variables.
pub type Register = u32;

/// An index into the operations.
pub type Label = u32;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        to: Register,
        from: Register,
    },
    Unary {
        op: UnaryOp,
        ty: Scalar,
        to: Register,
        a: Register,
    },
    Binary {
        op: BinaryOp,
        ty: Scalar,
        to: Register,
        a: Register,
        b: Register,
    },
    /// The commonest cases of `Binary`, which then need no second dispatch.
    AddWide {
        to: Register,
        a: Register,
        b: Register,
    },
    SubtractWide {
        to: Register,
        a: Register,
        b: Register,
    },
    MultiplyWide {
        to: Register,
        a: Register,
        b: Register,
    },
    AddSp {
        to: Register,
        a: Register,
        b: Register,
    },
    MultiplySp {
        to: Register,
        a: Register,
        b: Register,
    },
    Convert {
        from: Scalar,
        ty: Scalar,
        to: Register,
        a: Register,
    },
    /// `base + index · stride`, in words.
    Offset {
        to: Register,
        base: Register,
        index: Register,
        stride: Register,
    },
    /// The same for a host program, which fails unless the index is below the extent.
    Element {
        to: Register,
        base: Register,
        index: Register,
        stride: u32,
        extent: u32,
    },
    Load {
        ty: Scalar,
        to: Register,
        address: Register,
    },
    Store {
        ty: Scalar,
        from: Register,
        address: Register,
    },
    Copy {
        to: Register,
        from: Register,
        words: Register,
    },
    Jump(Label),
    JumpUnless {
        condition: Register,
        label: Label,
    },
    /// Adds 1 to a loop's index, and goes back to `body` unless that reaches `end`.
    Repeat {
        ty: Scalar,
        index: Register,
        end: Register,
        body: Label,
    },
    Send {
        socket: u32,
        words: u8,
        from: Register,
    },
    SendControl {
        socket: u32,
        from: Register,
    },
    Flip {
        socket: u32,
    },
    Receive {
        socket: u32,
        words: u8,
        to: Register,
    },
    /// Takes a whole wavelet, whatever its width.
    Take {
        socket: u32,
        to: Register,
    },
    /// Starts the threads `first..first + count`, and goes on at `join` when they have ended.
    Fork {
        first: u32,
        count: u32,
        join: Label,
    },
    End,
    UnboundStream,
    /// Calls the built-in at this index of the sites.
    Host {
        site: u32,
        to: Register,
    },
}

#[derive(Default)]
pub struct Bytecode {
    pub ops: Vec<Op>,
    /// Where each operation comes from.
    pub spans: Vec<Span>,
    /// The registers at the start, which hold the constants.
    pub registers: Vec<u64>,
    /// Where each thread begins. The first is `main`, and each other is an arm of a `parallel`.
    pub entries: Vec<Label>,
    pub sites: Vec<Site>,
    /// The array of each `Element`, in order.
    pub arrays: Vec<(Label, String)>,
}

/// A use of one of a host program's built-ins.
pub struct Site {
    pub function: FunctionId,
    /// A place is passed as its address, with the type `wide`.
    pub arguments: Vec<(Register, Scalar)>,
    pub span: Span,
}
