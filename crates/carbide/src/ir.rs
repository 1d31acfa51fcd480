//! A control-flow graph of instructions over virtual registers.
//!
//! No edge joins one task to another: a task ends, and a signal starts the next at its entry.

use fabricscope_isa::{Compute, Length, Operand, Signal, TaskId};
use fabricscope_number::Scalar;
use fabricscope_source::Span;

/// An index into [`Graph::values`]. It may be written more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Virtual(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockId(pub usize);

pub type Value = Operand<Virtual>;

#[derive(Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
    /// The blocks that can be reached, in the order in which they are emitted.
    pub order: Vec<BlockId>,
    pub tasks: Vec<Task>,
    pub teardown: Option<TaskId>,
    /// The type of each virtual register.
    pub values: Vec<Scalar>,
    pub microthreads: u8,
    /// The descriptor registers that hold cursors.
    pub cursors: u16,
}

pub struct Block {
    pub steps: Vec<(Step, Span)>,
    pub exit: Exit,
    pub exit_span: Span,
}

pub enum Step {
    Compute(Compute<Virtual>),
    Signal(Signal),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Jump(BlockId),
    /// On the predicate, which a step of the block sets.
    Branch {
        then: BlockId,
        otherwise: BlockId,
    },
    /// Ends a step of a vector-step loop.
    Step {
        again: BlockId,
        after: BlockId,
    },
    End {
        exit: bool,
    },
}

pub struct Task {
    pub entry: BlockId,
    pub starts_blocked: bool,
    pub handles: Option<u8>,
}

impl Exit {
    pub fn targets(self) -> impl Iterator<Item = BlockId> {
        let targets = match self {
            Exit::Jump(to) => [Some(to), None],
            Exit::Branch { then, otherwise } => [Some(then), Some(otherwise)],
            Exit::Step { again, after } => [Some(again), Some(after)],
            Exit::End { .. } => [None, None],
        };
        targets.into_iter().flatten()
    }
}

/// The virtual registers that an instruction reads.
pub fn reads(compute: &Compute<Virtual>) -> impl Iterator<Item = Virtual> {
    let values = compute.sources.iter().filter_map(register);
    let offsets = compute.operands().filter_map(|(operand, _)| match operand {
        Operand::Memory(access) => access.offset,
        _ => None,
    });
    let rows = match compute.length {
        Length::Counted { rows, .. } => Some(rows),
        _ => None,
    };
    values.chain(offsets).chain(rows)
}

pub fn register(value: &Value) -> Option<Virtual> {
    match value {
        Operand::Register(register) => Some(*register),
        _ => None,
    }
}
