//! Runs a kernel from one call to the next.

use fabricscope_source::{Diagnostic, Span};

use crate::code::{Instruction, Kernel, Operand, Service, Slot};
use crate::{Accessor, Call, Command, Stream};

/// The words of a `km::Stream`, in the order of its constructor's arguments.
pub const STREAM_WORDS: usize = 10;

/// One CPU's place in its kernel, and its variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    next: u32,
    slots: Vec<u64>,
}

/// Why [`Thread::resume`] came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The thread stays at the call, and makes it again if it is resumed before [`Thread::deliver`].
    Call(Call),
    /// `kernel_main` has returned.
    Ended,
    OutOfFuel,
    /// An error at its place, such as a division by zero. The thread goes no further.
    Fault(Diagnostic),
}

/// What ends a [`Call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The call's result, or 0 if it has none.
    Value(u32),
    /// For [`Call::NextCommand`].
    Command(Command),
    /// For [`Call::NextCommand`]: the host has stopped the program, so `run` returns.
    Stop,
}

impl Thread {
    pub fn new(kernel: &Kernel) -> Self {
        Self::starting_at(0, kernel.slots)
    }

    pub(crate) fn starting_at(next: u32, slots: u32) -> Self {
        Self { next, slots: vec![0; slots as usize] }
    }

    /// The number, in the listing, of the instruction that it stands at.
    pub fn instruction(&self) -> u16 {
        self.next as u16
    }

    pub fn span(&self, kernel: &Kernel) -> Span {
        kernel.span(self.instruction())
    }

    /// Runs at most `fuel` instructions, and says how many it ran. A call is not among them.
    pub fn resume(&mut self, kernel: &Kernel, fuel: u32) -> (Pause, u32) {
        for ran in 0..fuel {
            if let Some(pause) = self.step(kernel) {
                return (pause, ran);
            }
        }
        (Pause::OutOfFuel, fuel)
    }

    /// Ends the call that it stands at.
    pub fn deliver(&mut self, kernel: &Kernel, reply: Reply) {
        match (&kernel.code[self.next as usize], reply) {
            (&Instruction::NextCommand { to, .. }, Reply::Command(command)) => {
                let Command { handler, first, count, arguments } = command;
                for (slot, word) in (to..).zip(arguments.into_iter().chain([handler, first, count]))
                {
                    self.slots[slot as usize] = word.into();
                }
            }
            (&Instruction::NextCommand { target, .. }, _) => return self.next = target,
            (&Instruction::Call { to: Some(to), .. }, Reply::Value(value)) => {
                self.slots[to as usize] = value.into();
            }
            (Instruction::Call { .. }, _) => {}
            _ => return,
        }
        self.next += 1;
    }

    pub(crate) fn value(&self, operand: Operand) -> u64 {
        match operand {
            Operand::Slot(slot) => self.slots[slot as usize],
            Operand::Constant(value) => value,
        }
    }

    #[inline]
    fn step(&mut self, kernel: &Kernel) -> Option<Pause> {
        let mut next = self.next + 1;
        match kernel.code[self.next as usize] {
            Instruction::Copy { to, from } => self.slots[to as usize] = self.value(from),
            Instruction::Convert { to, ty, from } => {
                self.slots[to as usize] = ty.wrap(self.value(from));
            }
            Instruction::Binary { to, operator, ty, left, right } => {
                let Some(result) = operator.apply(ty, self.value(left), self.value(right)) else {
                    return self.fault(kernel, "division-by-zero", "this divides by zero".into());
                };
                self.slots[to as usize] = result;
            }
            Instruction::Bound { index, length } => {
                if self.value(index) >= length.into() {
                    let message = out_of_range(self.value(index), length);
                    return self.fault(kernel, "index-out-of-range", message);
                }
            }
            Instruction::Get { to, base, offset } => {
                self.slots[to as usize] = self.element(base, offset).map_or(0, |it| *it);
            }
            Instruction::Set { base, offset, from } => {
                let value = self.value(from);
                if let Some(element) = self.element(base, offset) {
                    *element = value;
                }
            }
            Instruction::Look { to, ref table, offset } => {
                self.slots[to as usize] =
                    table.get(self.value(offset) as usize).map_or(0, |it| *it);
            }
            Instruction::Jump { target } => next = target,
            Instruction::Branch { condition, when, target } => {
                if (self.value(condition) != 0) == when {
                    next = target;
                }
            }
            Instruction::Call { service, ref arguments, .. } => {
                return Some(Pause::Call(self.call(service, arguments)));
            }
            Instruction::NextCommand { .. } => return Some(Pause::Call(Call::NextCommand)),
            Instruction::NoReturn => {
                let message = "the function has come to its end without returning a value";
                return self.fault(kernel, "missing-return", message.into());
            }
            Instruction::End => return Some(Pause::Ended),
        }
        self.next = next;
        None
    }

    /// An index is checked beforehand, so only a reference that has outlived its variable can miss.
    fn element(&mut self, base: Slot, offset: Operand) -> Option<&mut u64> {
        let slot = base.checked_add(self.value(offset) as u32)?;
        self.slots.get_mut(slot as usize)
    }

    #[cold]
    fn fault(&self, kernel: &Kernel, code: &'static str, message: String) -> Option<Pause> {
        Some(Pause::Fault(Diagnostic::error(code, self.span(kernel), message)))
    }

    fn call(&self, service: Service, arguments: &[Operand]) -> Call {
        let word = |index: usize| self.value(arguments[index]) as u32;
        let tensor = |at: usize| Accessor { address: word(at), page_bytes: word(at + 1) };
        let stream = |at: usize| Stream {
            is_write: word(at) != 0,
            tensor: tensor(at + 1),
            first_tile: word(at + 3),
            tiles: word(at + 4),
            block_tiles: word(at + 5),
            repetitions: word(at + 6),
            halves: [word(at + 7), word(at + 8)],
            pattern: word(at + 9),
        };
        match service {
            Service::EndCommand => Call::EndCommand { gave_up: word(0) == 0 },
            Service::Move => {
                Call::Move((0..arguments.len()).step_by(STREAM_WORDS).map(stream).collect())
            }
            Service::ReadTile => Call::ReadTile { page: word(0), tensor: tensor(1), l1: word(3) },
            Service::WriteTile => Call::WriteTile { page: word(0), tensor: tensor(1), l1: word(3) },
            Service::ReadBarrier => Call::ReadBarrier,
            Service::WriteBarrier => Call::WriteBarrier,
            Service::WritesFlushed => Call::WritesFlushed,
            Service::ReserveBack => Call::ReserveBack { buffer: word(0), pages: word(1) },
            Service::PushBack => Call::PushBack { buffer: word(0), pages: word(1) },
            Service::WaitFront => Call::WaitFront { buffer: word(0), pages: word(1) },
            Service::PopFront => Call::PopFront { buffer: word(0), pages: word(1) },
            Service::ReadPointer => Call::ReadPointer { buffer: word(0) },
            Service::WritePointer => Call::WritePointer { buffer: word(0) },
            Service::TileSize => Call::TileSize { buffer: word(0) },
            Service::Core => Call::Core,
            Service::Load(bytes) => Call::Load { address: word(0), bytes },
            Service::Store(bytes) => {
                let value = word(1) & (u32::MAX >> (32 - 8 * bytes));
                Call::Store { address: word(0), bytes, value }
            }
        }
    }
}

fn out_of_range(index: u64, length: u32) -> String {
    format!("index {} is outside an array of {length}", index as i64)
}
