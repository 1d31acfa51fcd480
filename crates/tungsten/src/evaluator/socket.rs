//! Sockets with no fabric behind them: sends never wait, and receives take what was fed.

use std::collections::VecDeque;

use fabricscope_number::Filter;

use crate::checked::{self, CONTROL_FLAG, Fifo};

/// One thing that a program did to a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    /// A value of one or two words.
    Data {
        bits: u32,
        words: u8,
    },
    Control(u32),
    Flip,
}

#[derive(Default)]
pub struct Socket {
    incoming: VecDeque<Word>,
    filter: Option<Filter>,
    pub fifo: Option<FifoState>,
    pub sent: Vec<Sent>,
    /// The socket that receives this one's wavelets.
    pub loops_to: Option<usize>,
}

struct Word {
    bits: u16,
    ends_wavelet: bool,
    is_control: bool,
}

pub struct FifoState {
    fifo: Fifo,
    written: u64,
    read: u64,
}

impl Socket {
    pub fn new(declared: &checked::Socket) -> Self {
        let fifo = declared.fifo.map(|fifo| FifoState { fifo, written: 0, read: 0 });
        Self { fifo, filter: declared.filter, ..Self::default() }
    }

    pub fn deliver(&mut self, wavelet: &[u16], is_control: bool) {
        if let Some(filter) = self.filter.as_mut().filter(|_| !is_control) {
            let passes = filter.passes();
            filter.tick();
            if !passes {
                return;
            }
        }
        let word = |(place, &bits)| Word { bits, ends_wavelet: place == wavelet.len(), is_control };
        self.incoming.extend((1..).zip(wavelet).map(word));
    }

    /// Takes words regardless of where wavelets end, low word first.
    pub fn receive(&mut self, words: usize) -> Option<u64> {
        let taken = (words <= self.incoming.len()).then(|| self.incoming.drain(..words))?;
        Some(taken.rev().fold(0, |bits, word| bits << 16 | u64::from(word.bits)))
    }

    /// Takes what is left of the first wavelet.
    pub fn take(&mut self) -> Option<u64> {
        let flag = if self.incoming.front()?.is_control { CONTROL_FLAG } else { 0 };
        Some(flag | self.receive(self.incoming.iter().position(|it| it.ends_wavelet)? + 1)?)
    }

    pub fn unread_words(&self) -> usize {
        self.incoming.len()
    }
}

impl FifoState {
    /// Takes the address for a new value, unless it is full.
    pub fn push(&mut self) -> Option<usize> {
        let has_room = self.written - self.read < self.fifo.capacity.into();
        has_room.then(|| next_address(self.fifo, &mut self.written))
    }

    /// Gives up the address of the oldest value, unless it is empty.
    pub fn pop(&mut self) -> Option<usize> {
        (self.read < self.written).then(|| next_address(self.fifo, &mut self.read))
    }
}

fn next_address(fifo: Fifo, count: &mut u64) -> usize {
    *count += 1;
    let slot = (*count - 1) % u64::from(fifo.capacity);
    (fifo.address + slot * u64::from(fifo.scalar.words())) as usize
}
