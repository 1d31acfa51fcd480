//! The queues, as a core sees them.

use fabricscope_model::{Buffer, Color, Cycle, Filter, QueueInfo, WaveletKind};
use fabricscope_source::Span;

use super::{Network, Ring, Sender, Slot};
use crate::{PeId, Tick};

#[derive(Clone, Copy)]
pub struct Queue {
    pub ring: Ring,
    pub id: u8,
    pub color: Option<Color>,
    /// The core has read the low word of the oldest wavelet, and not yet its high word.
    pub half_read: bool,
    pub filter: Option<Filter>,
    /// The layout gave it a color, so it comes before a queue that the program gives the same.
    is_bound: bool,
}

impl Queue {
    pub(super) fn new(info: &QueueInfo, slots: &mut Vec<Slot>, latency: u8) -> Self {
        let ring = Ring::new(slots, info.depth, latency);
        let QueueInfo { id, color, filter, .. } = *info;
        Self { ring, id, color, half_read: false, filter, is_bound: color.is_some() }
    }

    /// Whether its filter would keep a wavelet of this kind from the core.
    #[inline]
    pub fn drops(&self, kind: WaveletKind) -> bool {
        kind != WaveletKind::Control && self.filter.is_some_and(|filter| !filter.passes())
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

    pub fn inputs_mut(&mut self, id: PeId) -> &mut [Queue] {
        let range = self.input_range(id);
        &mut self.queues[range]
    }

    pub fn outputs_mut(&mut self, id: PeId) -> &mut [Queue] {
        let range = self.output_range(id);
        &mut self.queues[range]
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
        let queue = &self.inputs(id)[usize::from(input)];
        match queue.ring.arrived(now) {
            0 => false,
            1 if words == 2 => {
                !queue.half_read && queue.ring.get(&self.slots, 0).kind != WaveletKind::Half
            }
            _ => true,
        }
    }

    /// Who sent the oldest wavelet, if it holds data.
    #[inline]
    pub fn data_sender(&self, id: PeId, input: u8) -> Option<Sender> {
        let slot = self.inputs(id)[usize::from(input)].ring.get(&self.slots, 0);
        (slot.kind != WaveletKind::Control).then(|| self.senders.get(slot.sender))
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
            let slot = queue.ring.get(&self.slots, 0);
            let word = if queue.half_read { slot.bits >> 16 } else { slot.bits & 0xffff };
            if queue.half_read || slot.kind == WaveletKind::Half {
                self.take_wavelet(id, input, by, tick);
            } else {
                queue.half_read = true;
            }
            value | word << (16 * place)
        })
    }

    /// Takes what is left of the oldest wavelet, which has arrived.
    #[inline]
    pub fn take_wavelet(&mut self, id: PeId, input: u8, by: Span, tick: &mut Tick) -> u32 {
        let index = self.input_range(id).start + usize::from(input);
        let queue = &mut self.queues[index];
        let slot = queue.ring.get(&self.slots, 0);
        let bits = slot.bits >> if queue.half_read { 16 } else { 0 };
        queue.ring.pop(tick.now);
        queue.half_read = false;
        let buffer = Buffer::Input(queue.id);
        self.observe_exit((id, buffer), slot, Some(by), tick);
        tick.schedule.routers.insert(id);
        bits
    }

    /// Adds a wavelet to an output queue that is not full.
    #[inline]
    pub fn send(&mut self, id: PeId, output: u8, slot: Slot, tick: &mut Tick) {
        let index = self.output_range(id).start + usize::from(output);
        self.queues[index].ring.push(&mut self.slots, slot, tick.now);
        if let Some(ration) = self.rations.get_mut(index)
            && matches!(slot.kind, WaveletKind::Full | WaveletKind::Half)
        {
            *ration -= 1;
        }
        let queue = &self.queues[index];
        self.observe_entry((id, Buffer::Output(queue.id)), &queue.ring, None, tick);
        tick.schedule.routers.insert(id);
    }
}
