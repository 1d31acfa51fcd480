//! The queues, as a core sees them.

use fabricscope_model::{Buffer, Color, Cycle, Filter, QueueInfo, WaveletKind};
use fabricscope_source::Span;

use super::{Network, Ring, Sender, Slot};
use crate::{PeId, Tick};

pub const NO_SHORTCUT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub struct Queue {
    pub ring: Ring,
    /// For an output queue: the index of the one lane that takes its wavelets.
    pub(super) next: u32,
    pub id: u8,
    pub color: Option<Color>,
    /// The layout gave it a color, so it comes before a queue that the program gives the same.
    is_bound: bool,
}

#[derive(Clone, Copy)]
pub struct QueueFilter {
    pub(super) queue: usize,
    pub round: Filter,
    pub last_drop: Option<Cycle>,
}

impl Queue {
    pub(super) fn new(info: &QueueInfo, slots: &mut u32, latency: u8) -> Self {
        let ring = Ring::new(slots, info.depth, latency);
        Self {
            ring,
            next: NO_SHORTCUT,
            id: info.id,
            color: info.color,
            is_bound: info.color.is_some(),
        }
    }
}

impl Network {
    #[inline]
    pub fn inputs(&self, id: PeId) -> &[Queue] {
        &self.queues[self.input_range(id)]
    }

    #[inline]
    pub fn outputs(&self, id: PeId) -> &[Queue] {
        &self.queues[self.output_range(id)]
    }

    #[inline]
    pub fn input(&self, id: PeId, input: u8) -> &Queue {
        &self.queues[self.input_range(id).start + usize::from(input)]
    }

    #[inline]
    pub fn output(&self, id: PeId, output: u8) -> &Queue {
        &self.queues[self.output_range(id).start + usize::from(output)]
    }

    pub fn inputs_mut(&mut self, id: PeId) -> &mut [Queue] {
        let range = self.input_range(id);
        &mut self.queues[range]
    }

    pub fn outputs_mut(&mut self, id: PeId) -> &mut [Queue] {
        let range = self.output_range(id);
        &mut self.queues[range]
    }

    pub(super) fn filter_at(&self, queue: usize) -> Option<usize> {
        self.filters.binary_search_by_key(&queue, |it| it.queue).ok()
    }

    pub fn filter(&self, id: PeId, input: u8) -> Option<QueueFilter> {
        Some(self.filters[self.filter_at(self.input_range(id).start + usize::from(input))?])
    }

    /// Whether an input queue's filter would keep a wavelet from the core.
    pub fn drops(&self, id: PeId, input: u8, slot: Slot) -> bool {
        slot.is_data() && self.filter(id, input).is_some_and(|it| !it.round.passes())
    }

    /// The input queue that gets a color's wavelets.
    #[inline]
    pub fn input_for(&self, id: PeId, color: Color) -> Option<u8> {
        let queues = self.inputs(id);
        let bound = queues.iter().position(|it| it.color == Some(color) && it.is_bound);
        bound.or_else(|| queues.iter().position(|it| it.color == Some(color))).map(|at| at as u8)
    }

    /// Whether `words`, one or two, have arrived in an input queue.
    #[inline]
    pub fn has_words(&self, id: PeId, input: u8, words: u32, now: Cycle) -> bool {
        let queue = self.input(id, input);
        match queue.ring.arrived(now) {
            0 => false,
            1 if words == 2 => {
                !queue.ring.half_read && queue.ring.oldest(&self.slots).kind() != WaveletKind::Half
            }
            _ => true,
        }
    }

    /// Who sent the oldest wavelet, if it holds data.
    #[inline]
    pub fn data_sender(&self, id: PeId, input: u8) -> Option<Sender> {
        let slot = self.input(id, input).ring.oldest(&self.slots);
        (slot.kind() != WaveletKind::Control).then(|| self.senders.get(slot.sender()))
    }

    /// Whether the oldest wavelet is all of one 32-bit value.
    #[inline]
    pub fn has_whole_value(&self, id: PeId, input: u8) -> bool {
        let ring = &self.input(id, input).ring;
        let slot = ring.oldest(&self.slots);
        !ring.half_read
            && slot.kind() == WaveletKind::Full
            && self.senders.get(slot.sender()).scalar.words() == 2
    }

    /// Reads words that have arrived, low word first, wherever the wavelets' ends fall.
    #[inline]
    pub fn read_words(
        &mut self,
        id: PeId,
        input: u8,
        words: u32,
        by: Span,
        tick: &mut Tick,
    ) -> u32 {
        let index = self.input_range(id).start + usize::from(input);
        (0..words).fold(0, |value, place| {
            let queue = &mut self.queues[index];
            let slot = queue.ring.oldest(&self.slots);
            let word = if queue.ring.half_read { slot.bits() >> 16 } else { slot.bits() & 0xffff };
            if queue.ring.half_read || slot.kind() == WaveletKind::Half {
                self.take_wavelet(id, input, by, tick);
            } else {
                queue.ring.half_read = true;
            }
            value | word << (16 * place)
        })
    }

    /// Takes what is left of the oldest wavelet, which has arrived.
    #[inline]
    pub fn take_wavelet(&mut self, id: PeId, input: u8, by: Span, tick: &mut Tick) -> u32 {
        let index = self.input_range(id).start + usize::from(input);
        let queue = &mut self.queues[index];
        let slot = queue.ring.oldest(&self.slots);
        let bits = slot.bits() >> if queue.ring.half_read { 16 } else { 0 };
        if queue.ring.is_full() {
            tick.schedule.wake_router(id);
        }
        queue.ring.pop(tick.now);
        let buffer = Buffer::Input(queue.id);
        self.observe_exit((id, buffer), slot, Some(by), tick);
        bits
    }

    /// Adds a wavelet to an output queue that is not full.
    #[inline]
    pub fn send(&mut self, id: PeId, output: u8, slot: Slot, tick: &mut Tick) {
        let index = self.output_range(id).start + usize::from(output);
        self.queues[index].ring.push(&mut self.slots, slot, tick.now);
        self.nodes[id.index()].waiting |= 1 << output;
        if let Some(ration) = self.rations.get_mut(index).filter(|_| slot.is_data()) {
            *ration -= 1;
        }
        let queue = &self.queues[index];
        self.observe_entry((id, Buffer::Output(queue.id)), &queue.ring, None, tick);
        tick.schedule.wake_router(id);
    }
}
