//! Sockets with no fabric behind them: sends never wait, and receives take what was fed.

use std::collections::VecDeque;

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

#[derive(Clone, Default)]
pub struct Socket {
    /// Each word, and whether it is the last of its wavelet.
    incoming: VecDeque<(u16, bool)>,
    pub sent: Vec<Sent>,
    /// The socket that receives this one's data.
    pub loops_to: Option<usize>,
}

impl Socket {
    pub fn deliver(&mut self, wavelet: &[u16]) {
        let words = wavelet.iter().enumerate();
        self.incoming.extend(words.map(|(index, &word)| (word, index + 1 == wavelet.len())));
    }

    /// Takes words regardless of where wavelets end, low word first.
    pub fn receive(&mut self, words: usize) -> Option<u64> {
        let taken = (words <= self.incoming.len()).then(|| self.incoming.drain(..words))?;
        Some(taken.rev().fold(0, |bits, (word, _)| bits << 16 | u64::from(word)))
    }

    /// Takes what is left of the first wavelet.
    pub fn take(&mut self) -> Option<u64> {
        self.receive(self.incoming.iter().position(|&(_, is_last)| is_last)? + 1)
    }

    pub fn unread_words(&self) -> usize {
        self.incoming.len()
    }
}
