//! Runs bytecode: threads in turn, each until it waits or has had its share.

use std::collections::VecDeque;

use fabricscope_number::Scalar;
use fabricscope_source::Diagnostic;

use super::Status;
use super::code::{Bytecode, Label, Op, Site};
use super::socket::{FifoState, Sent, Socket};

/// The operations in a thread's turn. It does not depend on the fuel, so nor does the result.
const TURN: u64 = 4096;

/// Carries out a host program's built-in, given the registers and the memory.
pub type Hook<'a> = dyn FnMut(&Site, &[u64], &[u16]) -> Result<u64, Box<Diagnostic>> + 'a;

pub struct Machine {
    code: Bytecode,
    registers: Vec<u64>,
    pub memory: Vec<u16>,
    pub sockets: Vec<Socket>,
    threads: Vec<Thread>,
    /// The first is having its turn.
    ready: VecDeque<usize>,
    /// Those that wait for a wavelet or a FIFO.
    waiting: Vec<usize>,
    left_in_turn: u64,
    pub steps: u64,
    pub fault: Option<Diagnostic>,
}

#[derive(Clone, Default)]
struct Thread {
    next: Label,
    parent: usize,
    open_arms: u32,
}

/// Why [`Machine::compute`] stopped before an operation.
enum Stop {
    OutOfFuel,
    /// It involves sockets, threads or many words.
    Effect,
    Fault(Box<Diagnostic>),
}

impl Machine {
    pub fn new(mut code: Bytecode, memory: Vec<u16>, sockets: Vec<Socket>) -> Self {
        Self {
            registers: std::mem::take(&mut code.registers),
            memory,
            sockets,
            threads: vec![Thread::default(); code.entries.len()],
            ready: VecDeque::from([0]),
            waiting: Vec::new(),
            left_in_turn: TURN,
            steps: 0,
            fault: None,
            code,
        }
    }

    pub fn deliver(&mut self, socket: usize, wavelet: &[u16], is_control: bool) {
        self.sockets[socket].deliver(wavelet, is_control);
        self.wake();
    }

    fn wake(&mut self) {
        self.ready.extend(self.waiting.drain(..));
    }

    pub fn run(&mut self, fuel: u64, hook: &mut Hook) -> Status {
        let limit = self.steps.saturating_add(fuel);
        loop {
            match (&self.fault, self.ready.front()) {
                (Some(fault), _) => return Status::Fault(fault.clone()),
                (_, None) if self.waiting.is_empty() => return Status::Finished,
                (_, None) => return Status::Blocked,
                _ if self.steps >= limit => return Status::OutOfFuel,
                (_, Some(&thread)) => self.advance(thread, limit - self.steps, hook),
            }
        }
    }

    fn advance(&mut self, thread: usize, fuel: u64, hook: &mut Hook) {
        let (before, fuel) = (self.steps, fuel.min(self.left_in_turn));
        let outcome = match self.compute(thread, fuel, hook) {
            Stop::OutOfFuel => Ok(()),
            Stop::Effect => self.effect(thread),
            Stop::Fault(fault) => Err(fault),
        };
        self.fault = outcome.err().map(|fault| *fault);
        self.left_in_turn = self.left_in_turn.saturating_sub(self.steps - before);
        let is_running = self.ready.front() == Some(&thread);
        if is_running && self.left_in_turn == 0 {
            self.ready.rotate_left(1);
        }
        if !is_running || self.left_in_turn == 0 {
            self.left_in_turn = TURN;
        }
    }

    /// The inner loop, which touches only registers and memory. In wasm this crate is compiled for
    /// size, and inlines little unasked, so the commonest operations are spelled out.
    fn compute(&mut self, thread: usize, fuel: u64, hook: &mut Hook) -> Stop {
        use Scalar::Sp;
        let single = |bits: u64| f32::from_bits(bits as u32);
        let (code, registers, memory) = (&self.code, &mut *self.registers, &mut *self.memory);
        let (mut next, mut left) = (self.threads[thread].next, fuel);
        let ops = &code.ops[..];
        macro_rules! get {
            ($register:expr) => {
                registers[$register as usize]
            };
        }
        let stop = loop {
            if left == 0 {
                break Stop::OutOfFuel;
            }
            let at = next;
            (next, left) = (next + 1, left - 1);
            let (to, bits) = match ops[at as usize] {
                Op::Move { to, from } => (to, get!(from)),
                Op::Unary { op, ty, to, a } => (to, op.apply(ty, get!(a))),
                Op::Binary { op, ty, to, a, b } => (to, op.apply(ty, get!(a), get!(b))),
                Op::AddWide { to, a, b } => (to, get!(a).wrapping_add(get!(b))),
                Op::SubtractWide { to, a, b } => (to, get!(a).wrapping_sub(get!(b))),
                Op::MultiplyWide { to, a, b } => (to, get!(a).wrapping_mul(get!(b))),
                Op::AddSp { to, a, b } => (to, Sp.encode_float(single(get!(a)) + single(get!(b)))),
                Op::MultiplySp { to, a, b } => {
                    (to, Sp.encode_float(single(get!(a)) * single(get!(b))))
                }
                Op::Convert { from, ty, to, a } => (to, from.convert(get!(a), ty)),
                Op::Offset { to, base, index, stride } => {
                    (to, get!(base).wrapping_add(get!(index).wrapping_mul(get!(stride))))
                }
                Op::Element { index, extent, .. } if get!(index) >= extent.into() => {
                    break Stop::Fault(outside_array(code, at, get!(index), extent));
                }
                Op::Element { to, base, index, stride, .. } => {
                    (to, get!(base) + get!(index) * u64::from(stride))
                }
                Op::Load { ty, to, address } => {
                    match words(memory, get!(address), ty.words().into()) {
                        Some(words) => (to, load(words)),
                        None => break Stop::Fault(outside_memory(code, at, get!(address))),
                    }
                }
                Op::Store { ty, from, address } => {
                    match words(memory, get!(address), ty.words().into()) {
                        Some(words) => store(get!(from), words),
                        None => break Stop::Fault(outside_memory(code, at, get!(address))),
                    }
                    continue;
                }
                Op::Jump(label) => {
                    next = label;
                    continue;
                }
                Op::JumpUnless { condition, label } => {
                    next = if get!(condition) == 0 { label } else { next };
                    continue;
                }
                Op::Repeat { ty, index, end, body } => {
                    let raised = get!(index).wrapping_add(1) & u64::MAX >> (64 - 16 * ty.words());
                    next = if raised == get!(end) { next } else { body };
                    (index, raised)
                }
                Op::Host { site, to } => {
                    match hook(&code.sites[site as usize], registers, memory) {
                        Ok(bits) => (to, bits),
                        Err(fault) => break Stop::Fault(fault),
                    }
                }
                _ => {
                    next = at;
                    break Stop::Effect;
                }
            };
            registers[to as usize] = bits;
        };
        self.threads[thread].next = next;
        self.steps += fuel - left;
        stop
    }

    fn effect(&mut self, thread: usize) -> Result<(), Box<Diagnostic>> {
        let at = self.threads[thread].next;
        self.threads[thread].next += 1;
        let get = |register: u32| self.registers[register as usize];
        match self.code.ops[at as usize] {
            Op::Copy { to, from, words } => self.copy(at, get(to), get(from), get(words))?,
            Op::Send { socket, words, from } => {
                self.send(thread, socket as usize, get(from) as u32, words)
            }
            Op::SendControl { socket, from } => {
                let bits = get(from) as u32;
                self.transmit(socket as usize, Sent::Control(bits), bits, 2);
            }
            Op::Flip { socket } => self.sockets[socket as usize].sent.push(Sent::Flip),
            Op::Receive { socket, words, to } => {
                let bits = self.receive(socket as usize, words.into());
                self.accept(thread, to, bits);
            }
            Op::Take { socket, to } => {
                let bits = self.sockets[socket as usize].take();
                self.accept(thread, to, bits);
            }
            Op::Fork { first, count, join } => self.fork(thread, first as usize, count, join),
            Op::UnboundStream => {
                let message = "this stream is bound to nothing that fits this use";
                return Err(Diagnostic::error(
                    "unbound-stream",
                    self.code.spans[at as usize],
                    message,
                )
                .into());
            }
            _ => self.end(thread),
        }
        Ok(())
    }

    /// Word by word upwards, so that an overlap gives what the core's copy would.
    fn copy(&mut self, at: Label, to: u64, from: u64, count: u64) -> Result<(), Box<Diagnostic>> {
        for address in [from, to] {
            if words(&mut self.memory, address, count).is_none() {
                return Err(outside_memory(&self.code, at, address));
            }
        }
        for offset in 0..count as usize {
            self.memory[to as usize + offset] = self.memory[from as usize + offset];
        }
        self.steps += count;
        Ok(())
    }

    fn send(&mut self, thread: usize, socket: usize, bits: u32, words: u8) {
        match self.sockets[socket].fifo.as_mut().map(FifoState::push) {
            Some(Some(address)) => {
                store(bits.into(), &mut self.memory[address..][..words.into()]);
                self.wake();
            }
            Some(None) => self.wait(thread),
            None => self.transmit(socket, Sent::Data { bits, words }, bits, words),
        }
    }

    fn transmit(&mut self, socket: usize, sent: Sent, bits: u32, words: u8) {
        self.sockets[socket].sent.push(sent);
        if let Some(receiver) = self.sockets[socket].loops_to {
            let wavelet = &[bits as u16, (bits >> 16) as u16][..words.into()];
            self.deliver(receiver, wavelet, matches!(sent, Sent::Control(_)));
        }
    }

    fn receive(&mut self, socket: usize, words: usize) -> Option<u64> {
        let socket = &mut self.sockets[socket];
        let Some(fifo) = &mut socket.fifo else { return socket.receive(words) };
        let address = fifo.pop()?;
        self.wake();
        Some(load(&self.memory[address..][..words]))
    }

    fn accept(&mut self, thread: usize, to: u32, bits: Option<u64>) {
        match bits {
            Some(bits) => self.registers[to as usize] = bits,
            None => self.wait(thread),
        }
    }

    /// Once woken, the thread tries the same operation again.
    fn wait(&mut self, thread: usize) {
        self.threads[thread].next -= 1;
        self.waiting.extend(self.ready.pop_front());
    }

    fn fork(&mut self, parent: usize, first: usize, count: u32, join: Label) {
        self.ready.pop_front();
        (self.threads[parent].next, self.threads[parent].open_arms) = (join, count);
        for arm in first..first + count as usize {
            self.threads[arm] = Thread { next: self.code.entries[arm], parent, open_arms: 0 };
            self.ready.push_back(arm);
        }
    }

    fn end(&mut self, thread: usize) {
        self.ready.pop_front();
        if thread != 0 {
            let parent = self.threads[thread].parent;
            self.threads[parent].open_arms -= 1;
            self.ready.extend((self.threads[parent].open_arms == 0).then_some(parent));
        }
    }
}

#[inline(always)]
fn words(memory: &mut [u16], address: u64, count: u64) -> Option<&mut [u16]> {
    let end = address.saturating_add(count);
    if end <= memory.len() as u64 {
        Some(&mut memory[address as usize..end as usize])
    } else {
        None
    }
}

/// [`Scalar::load`] without a loop for the common sizes.
#[inline(always)]
fn load(words: &[u16]) -> u64 {
    match *words {
        [word] => word.into(),
        [low, high] => u64::from(high) << 16 | u64::from(low),
        _ => Scalar::U64.load(words),
    }
}

#[inline(always)]
fn store(bits: u64, words: &mut [u16]) {
    match words {
        [word] => *word = bits as u16,
        [low, high] => (*low, *high) = (bits as u16, (bits >> 16) as u16),
        _ => Scalar::U64.store(bits, words),
    }
}

#[cold]
fn outside_memory(code: &Bytecode, at: Label, address: u64) -> Box<Diagnostic> {
    let message = format!("this reaches word {}, outside the memory", address as i64);
    let fault = Diagnostic::error("bad-address", code.spans[at as usize], message);
    Box::new(fault.with_hint("check the indices against the array's extents"))
}

#[cold]
fn outside_array(code: &Bytecode, at: Label, index: u64, extent: u32) -> Box<Diagnostic> {
    let (_, array) = &code.arrays[code.arrays.partition_point(|&(label, _)| label < at)];
    let message =
        format!("index {} is outside `{array}`, whose dimension has {extent}", index as i64);
    let fault = Diagnostic::error("out-of-bounds", code.spans[at as usize], message);
    Box::new(fault.with_hint(format!("use 0 to {}", extent.saturating_sub(1))))
}
