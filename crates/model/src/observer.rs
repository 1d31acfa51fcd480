//! What a simulator tells of a cycle that is replayed in detail.

use fabricscope_source::Span;

use crate::{Buffer, Cycle, Hop, Pe, Scalar, SwitchState, Switching, Wavelet};

pub trait Observer {
    /// A wavelet has taken a slot of a buffer. It has not yet left the one that it comes from.
    fn entered(&mut self, _entry: Entry) {}

    /// A buffer's oldest wavelet has left it.
    fn left(&mut self, _exit: Exit) {}

    /// A switch has moved, opened, closed or been rewritten. The next cycle is the first to see it.
    fn switched(&mut self, _switching: Switching, _before: SwitchState) {}

    /// A core has had a turn. Only then do its threads take up something else.
    fn visited(&mut self, _pe: Pe) {}

    /// A core has begun a step of a vector-step loop.
    fn stepped(&mut self, _pe: Pe) {}

    /// A core has begun an instruction, after one of the statement `before`.
    fn issued(&mut self, _pe: Pe, _span: Span, _before: Option<Span>) {}

    /// Writes are many, so they are told only to those who ask.
    fn watches_writes(&self) -> bool {
        false
    }

    fn wrote(&mut self, _write: Write) {}
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub hop: Hop,
    /// How many wavelets it found in the buffer.
    pub behind: u8,
    pub fills_buffer: bool,
    /// The buffer whose oldest wavelet it is a copy of, unless a core has just sent it.
    pub source: Option<(Pe, Buffer)>,
    pub sent_by: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub wavelet: Wavelet,
    pub pe: Pe,
    pub buffer: Buffer,
    pub cycle: Cycle,
    /// The statement that took it from an input queue.
    pub taken_by: Option<Span>,
}

/// A new value for one element of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Write<'a> {
    pub pe: Pe,
    pub span: Span,
    pub variable: &'a str,
    pub shape: &'a [(String, u32)],
    /// In the order of memory.
    pub element: u32,
    pub scalar: Scalar,
    pub bits: u64,
}
