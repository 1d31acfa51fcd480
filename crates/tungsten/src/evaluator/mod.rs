//! The untimed evaluator: what a program computes, with no instructions, cycles or fabric.

mod code;
mod lower;
mod machine;
mod socket;
mod walk;

use std::collections::BTreeMap;

use fabricscope_source::Diagnostic;

pub(crate) use self::code::Site;
pub(crate) use self::machine::Machine;
pub use self::socket::Sent;
use crate::checked::{FunctionId, Program, SocketId, Storage};
use crate::checker::Builtin;
use crate::limits::ADDRESS_SPACE;

/// Where a call of `run` stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Finished,
    /// Every thread that has not ended waits for a wavelet.
    Blocked,
    /// Another call goes on from here.
    OutOfFuel,
    /// Every later call gives the same.
    Fault(Diagnostic),
}

/// Runs one kernel. Its registers are plain memory here, and its teardown handler never runs.
pub struct Evaluator {
    machine: Machine,
}

impl Evaluator {
    pub fn new(program: &Program) -> Self {
        Self { machine: load(program, &BTreeMap::new(), ADDRESS_SPACE) }
    }

    /// The PE's whole address space, by word.
    pub fn memory(&self) -> &[u16] {
        &self.machine.memory
    }

    pub fn memory_mut(&mut self) -> &mut [u16] {
        &mut self.machine.memory
    }

    /// Delivers one wavelet, of one or two words, low word first.
    pub fn feed(&mut self, socket: SocketId, wavelet: &[u16]) {
        self.machine.deliver(socket.0, wavelet, false);
    }

    /// From now on, what is sent on `from` also arrives on `to`, each value as one wavelet.
    pub fn loop_back(&mut self, from: SocketId, to: SocketId) {
        self.machine.sockets[from.0].loops_to = Some(to.0);
    }

    pub fn sent(&self, socket: SocketId) -> &[Sent] {
        &self.machine.sockets[socket.0].sent
    }

    /// The data among [`Evaluator::sent`], which is the same however values share wavelets.
    pub fn sent_words(&self, socket: SocketId) -> Vec<u16> {
        let mut all = Vec::new();
        for sent in self.sent(socket) {
            if let &Sent::Data { bits, words } = sent {
                all.extend(&[bits as u16, (bits >> 16) as u16][..words.into()]);
            }
        }
        all
    }

    pub fn unread_words(&self, socket: SocketId) -> usize {
        self.machine.sockets[socket.0].unread_words()
    }

    /// Runs about `fuel` operations. The outcome does not depend on how the fuel is sliced.
    pub fn run(&mut self, fuel: u64) -> Status {
        self.machine.run(fuel, &mut |_, _, _| Ok(0))
    }
}

/// A machine at the program's start, with `words` of memory.
pub(crate) fn load(
    program: &Program,
    builtins: &BTreeMap<FunctionId, Builtin>,
    words: u64,
) -> Machine {
    let (code, memory) = (lower::lower(program, builtins), vec![0; words as usize]);
    let mut machine =
        Machine::new(code, memory, program.sockets.iter().map(socket::Socket::new).collect());
    for variable in &program.variables {
        let (Storage::Data(address) | Storage::Fixed(address)) = variable.storage else { continue };
        if address + variable.words > words {
            let message = format!("`{}` does not fit in {words} words of memory", variable.name);
            let fault = Diagnostic::error("memory-exceeded", variable.span, message);
            machine.fault = Some(fault.with_hint("make the arrays smaller"));
            break;
        }
        let initial = variable.initial.as_slice();
        machine.memory[address as usize..][..initial.len()].copy_from_slice(initial);
    }
    machine
}
