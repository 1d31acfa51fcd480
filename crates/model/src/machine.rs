//! What a simulator offers to the analyses, which know nothing else of it.

use fabricscope_source::{Diagnostic, Sources, Span};

use crate::{Area, Buffer, Color, Cycle, Doing, Headway, Hop, Pe, SwitchState, Switching, Thread};

/// A deterministic simulator. A clone is a checkpoint.
pub trait Machine: Clone {
    /// The next cycle to be simulated.
    fn cycle(&self) -> Cycle;

    /// Simulates one cycle.
    fn step(&mut self, observer: &mut dyn Observer);

    /// Simulates up to `until`, or until the machine stops or about `work` units are spent.
    /// Returns the units spent.
    fn run(&mut self, until: Cycle, work: u64) -> u64;

    /// Whether nothing new can happen again.
    fn has_stopped(&self) -> bool;

    /// Why the hardware could not go on, if that is what stopped it.
    fn fault(&self) -> Option<Diagnostic>;

    /// What repeats for ever, if that is what stopped it.
    fn livelock(&self) -> Option<Livelock>;

    /// The bytes that a clone takes.
    fn footprint(&self) -> usize;

    fn area(&self) -> Area;

    /// Reports each wavelet in a PE's buffers, those of one buffer oldest first.
    fn wavelets(&self, pe: Pe, found: &mut dyn FnMut(Hop));

    /// Reports what each of a PE's threads did in the last cycle, the main thread first.
    fn threads(&self, pe: Pe, found: &mut dyn FnMut(ThreadState));

    /// Reports each of a PE's switches that is not as it was when the run began.
    fn moved_switches(&self, pe: Pe, found: &mut dyn FnMut(Color, SwitchState));

    /// Whether any thread has run to its end.
    fn any_thread_ended(&self) -> bool;

    /// The threads of a stopped machine that have not ended, by row, then column, then id.
    fn waiters(&self) -> Vec<Waiter>;

    /// The threads that could let `waiter` go on. There are none if it waits for what cannot come.
    fn awaited(&self, waiter: Waiter) -> Vec<Waiter>;

    /// Where a thread waits, and why: for `awaited` if given, or else for what cannot come.
    fn explain(&self, waiter: Waiter, awaited: Option<Waiter>, sources: &Sources)
    -> (Span, String);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreadState {
    pub thread: Thread,
    pub doing: Doing,
    /// The source of its instruction, if it is at one.
    pub at: Option<(Span, Headway)>,
}

/// A thread that cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiter {
    pub pe: Pe,
    /// Tells the threads of one PE apart, in a way that only the machine knows.
    pub id: u16,
    /// It is at rest between jobs, and a program may end that way.
    pub idle: bool,
}

/// Wavelets move, but the machine repeats a state while a thread that has work to do waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Livelock {
    /// In cycles.
    pub period: u32,
    pub waiter: Waiter,
}

/// Told what happens in a cycle that is replayed in detail.
pub trait Observer {
    /// A wavelet has taken a slot of a buffer; `full` if that was the last.
    fn entered(&mut self, _hop: Hop, _full: bool) {}

    /// A buffer's oldest wavelet has left it.
    fn left(&mut self, _pe: Pe, _buffer: Buffer, _cycle: Cycle) {}

    /// A switch has moved, opened, closed or been rewritten. The next cycle is the first to see it.
    fn switched(&mut self, _switching: Switching, _before: SwitchState) {}

    /// A core has begun a step of a vector-step loop.
    fn stepped(&mut self, _pe: Pe) {}

    /// A core has begun an instruction.
    fn issued(&mut self, _pe: Pe, _span: Span) {}
}
