//! What a kernel is compiled to: instructions on numbered slots, each tied to its source.

use std::fmt;
use std::sync::Arc;

use fabricscope_source::{Diagnostic, Span};

use crate::integer::{Integer, Operator};

/// Every call is written out in its place, so each variable has a slot of its own and there is no stack.
pub type Slot = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Slot(Slot),
    Constant(u64),
}

/// A [`Call`](crate::Call) without its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    EndCommand,
    Move,
    ReadTile,
    WriteTile,
    ReadBarrier,
    WriteBarrier,
    WritesFlushed,
    ReserveBack,
    PushBack,
    WaitFront,
    PopFront,
    ReadPointer,
    WritePointer,
    TileSize,
    Core,
    Load(u8),
    Store(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    Copy {
        to: Slot,
        from: Operand,
    },
    Convert {
        to: Slot,
        ty: Integer,
        from: Operand,
    },
    Binary {
        to: Slot,
        operator: Operator,
        ty: Integer,
        left: Operand,
        right: Operand,
    },
    /// Faults unless the index is below the length.
    Bound {
        index: Operand,
        length: u32,
    },
    Get {
        to: Slot,
        base: Slot,
        offset: Operand,
    },
    Set {
        base: Slot,
        offset: Operand,
        from: Operand,
    },
    /// Reads an element of a constant array.
    Look {
        to: Slot,
        table: Arc<[u64]>,
        offset: Operand,
    },
    Jump {
        target: u32,
    },
    Branch {
        condition: Operand,
        when: bool,
        target: u32,
    },
    Call {
        to: Option<Slot>,
        service: Service,
        arguments: Box<[Operand]>,
    },
    /// Puts a command in the slots from `to`, or jumps to `target` when the host stops the program.
    NextCommand {
        to: Slot,
        target: u32,
    },
    /// The end of a function that should have returned a value.
    NoReturn,
    End,
}

/// A compiled `kernel_main`, which any number of [`Thread`](crate::Thread)s may run.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub(crate) code: Vec<Instruction>,
    pub(crate) spans: Vec<Span>,
    pub(crate) slots: u32,
    /// Warnings and notes.
    pub remarks: Vec<Diagnostic>,
    /// Those of [`Target::constants`](crate::Target::constants) that the kernel declares.
    pub overridden: Vec<String>,
}

impl Kernel {
    /// The text that an instruction was compiled from. A call's starts at the function's name.
    pub fn span(&self, instruction: u16) -> Span {
        self.spans[usize::from(instruction)]
    }

    /// Each instruction's text and source, in the order of their numbers.
    pub fn listing(&self) -> impl Iterator<Item = (String, Span)> {
        let lines = self.code.iter().enumerate().map(|(number, it)| format!("{number:<4} {it}"));
        lines.zip(self.spans.iter().copied())
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Slot(slot) => write!(f, "r{slot}"),
            Self::Constant(value) => write!(f, "{}", value as i64),
        }
    }
}

impl fmt::Display for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EndCommand => "end_command",
            Self::Move => "move",
            Self::ReadTile => "noc_async_read_tile",
            Self::WriteTile => "noc_async_write_tile",
            Self::ReadBarrier => "noc_async_read_barrier",
            Self::WriteBarrier => "noc_async_write_barrier",
            Self::WritesFlushed => "noc_async_writes_flushed",
            Self::ReserveBack => "cb_reserve_back",
            Self::PushBack => "cb_push_back",
            Self::WaitFront => "cb_wait_front",
            Self::PopFront => "cb_pop_front",
            Self::ReadPointer => "get_read_ptr",
            Self::WritePointer => "get_write_ptr",
            Self::TileSize => "get_tile_size",
            Self::Core => "core",
            Self::Load(bytes) => return write!(f, "load{}", bytes * 8),
            Self::Store(bytes) => return write!(f, "store{}", bytes * 8),
        })
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = |ty: &Integer| format!("{}{}", if ty.is_signed { 'i' } else { 'u' }, ty.bits);
        match self {
            Self::Copy { to, from } => write!(f, "r{to} = {from}"),
            Self::Convert { to, ty, from } => write!(f, "r{to} = to.{} {from}", suffix(ty)),
            Self::Binary { to, operator, ty, left, right } => {
                write!(f, "r{to} = {}.{} {left}, {right}", operator.mnemonic(), suffix(ty))
            }
            Self::Bound { index, length } => write!(f, "check {index} < {length}"),
            Self::Get { to, base, offset } => write!(f, "r{to} = r[{base} + {offset}]"),
            Self::Set { base, offset, from } => write!(f, "r[{base} + {offset}] = {from}"),
            Self::Look { to, offset, .. } => write!(f, "r{to} = table[{offset}]"),
            Self::Jump { target } => write!(f, "jump {target}"),
            Self::Branch { condition, when, target } => {
                write!(f, "jump {target} {} {condition}", if *when { "if" } else { "unless" })
            }
            Self::Call { to, service, arguments } => {
                let result = to.map(|to| format!("r{to} = ")).unwrap_or_default();
                let arguments: Vec<_> = arguments.iter().map(Operand::to_string).collect();
                write!(f, "{result}{service}({})", arguments.join(", "))
            }
            Self::NextCommand { to, target } => {
                write!(f, "r{to}.. = next_command(), or jump {target}")
            }
            Self::NoReturn => f.write_str("trap"),
            Self::End => f.write_str("end"),
        }
    }
}
