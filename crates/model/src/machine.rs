//! What a simulator offers to the analyses, which know nothing else of it.

use fabricscope_source::{Diagnostic, Sources, Span};

use crate::{
    Area, Color, Cycle, Doing, Glance, Headway, Hop, Meter, Observer, Pe, Subject, SwitchState,
    Thread, WaveletAt,
};

/// A deterministic simulator.
pub trait Machine: Clone {
    /// A state that is kept for later, and has a meaning only beside the start of its run.
    type Packed;

    /// The next cycle to be simulated.
    fn cycle(&self) -> Cycle;

    /// The first cycle from now on in which anything may happen. A machine without one has stopped.
    fn next_event(&self) -> Option<Cycle>;

    /// Simulates one cycle, and returns the units of work spent.
    fn step(&mut self, observer: &mut dyn Observer) -> u64;

    /// Carries out the writes that a core has put off until someone looks. Returns whether it
    /// will put off more.
    fn settle(&mut self, pe: Pe, observer: &mut dyn Observer) -> bool;

    /// Simulates up to `until`, or until the machine stops or about `work` units are spent.
    /// Returns the units spent.
    fn run(&mut self, until: Cycle, work: u64) -> u64;

    /// Whether nothing new can happen again.
    fn has_stopped(&self) -> bool {
        self.next_event().is_none()
    }

    /// How many wavelets have crossed from one router to the next.
    fn hops(&self) -> u64;

    /// Why the hardware could not go on, if that is what stopped it.
    fn fault(&self) -> Option<Diagnostic>;

    /// What repeats for ever, if that is what stopped it.
    fn livelock(&self) -> Option<Livelock>;

    /// The bytes that a clone takes.
    fn footprint(&self) -> usize;

    /// The present state, and the bytes that it takes.
    fn pack(&self, start: &Self) -> (Self::Packed, usize);

    fn unpack(packed: &Self::Packed, start: &Self) -> Self;

    fn area(&self) -> Area;

    /// Reports each wavelet in a PE's buffers with the statement that sent it, those of one buffer
    /// oldest first.
    fn wavelets(&self, pe: Pe, found: &mut dyn FnMut(Hop, Span));

    /// Reports what each of a PE's threads did in the last cycle, the main thread first.
    fn threads(&self, pe: Pe, found: &mut dyn FnMut(ThreadState));

    /// Reports each of a PE's filters, and then each of its FIFOs.
    fn meters(&self, pe: Pe, found: &mut dyn FnMut(Meter));

    /// What a PE did in the last cycle, seen from far out.
    fn glance(&self, pe: Pe) -> Glance;

    /// Reports each of a PE's switches that is not as it was when the run began.
    fn moved_switches(&self, pe: Pe, found: &mut dyn FnMut(Color, SwitchState));

    /// Whether any thread has run to its end.
    fn any_thread_ended(&self) -> bool;

    /// The threads that lack data or room, by row, then column, then id.
    fn waiters(&self) -> Vec<Waiter>;

    /// What each of `waiters` depends on.
    fn holds(&self, waiters: &[Waiter]) -> Vec<Hold>;

    /// The statement at which a thread waits.
    fn statement(&self, waiter: Waiter) -> Span;

    /// Why a thread waits: for `awaited` if given, or else for what cannot come.
    fn explain(&self, waiter: Waiter, awaited: Option<Waiter>, sources: &Sources) -> String;

    /// What to change so that the threads go on. Each waits for the next, and in a circle the
    /// last for the first.
    fn remedy(&self, waiters: &[Waiter], is_circle: bool, evidence: Evidence) -> String;

    /// From a thread or a wavelet to the root of its wait. Empty if it does not wait.
    fn why(&self, subject: Subject, sources: &Sources) -> Vec<(Pe, Span, String)>;

    /// A wavelet that keeps a livelock going, and a sentence about it.
    fn restless_wavelet(&self, sources: &Sources) -> Option<(WaveletAt, String)>;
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
    /// The cycle after its last work.
    pub since: Cycle,
}

/// What is known of a program besides the state of its machine.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub sources: &'a Sources,
    /// One of them may be the cause of a stall.
    pub warnings: &'a [Diagnostic],
}

/// What stands between a waiting thread and its next element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    /// The waiting threads of which any could let it go on.
    pub awaited: Vec<Waiter>,
    /// Whether it might go on although none of those does, as long as the machine runs.
    pub may_clear: bool,
}

/// Wavelets move, but the machine repeats a state while a thread that should end waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Livelock {
    /// In cycles.
    pub period: u32,
    /// It is left out of what repeats, or else goes round a loop that it never leaves.
    pub waiter: Waiter,
}
