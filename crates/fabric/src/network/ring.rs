use fabricscope_model::{Cycle, Port, WaveletKind};

use super::senders::SenderId;

/// One place in a buffer, in eight bytes.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub bits: u32,
    pub kind: WaveletKind,
    /// The hardware does not know it.
    pub sender: SenderId,
    /// The port by which the wavelet reached this router.
    pub from: Port,
}

impl Default for Slot {
    fn default() -> Self {
        Self { bits: 0, kind: WaveletKind::Full, sender: SenderId::default(), from: Port::Core }
    }
}

/// A first-in, first-out buffer over a stretch of the network's slots.
///
/// A wavelet takes its slot when it sets out and can be read `latency` cycles later. At most one
/// sets out in a cycle, so a bit for each recent cycle tells which are still on their way.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    first_slot: u32,
    last_push: Cycle,
    last_pop: Cycle,
    /// Bit `n` is set if a wavelet set out `n` cycles before `last_push`.
    recent_pushes: u16,
    head: u8,
    len: u8,
    depth: u8,
    latency: u8,
}

impl Ring {
    pub fn new(slots: &mut Vec<Slot>, depth: u8, latency: u8) -> Self {
        let first_slot = slots.len() as u32;
        slots.resize(slots.len() + usize::from(depth), Slot::default());
        let (last_push, last_pop) = (Cycle(0), Cycle::NEVER);
        Self { first_slot, last_push, last_pop, recent_pushes: 0, head: 0, len: 0, depth, latency }
    }

    #[inline]
    pub fn len(&self) -> u8 {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len == self.depth
    }

    pub fn was_ever_used(&self) -> bool {
        self.last_pop != Cycle::NEVER || self.len > 0
    }

    /// Whether it had a free slot when the cycle began, whoever has been visited since.
    #[inline]
    pub fn had_room(&self, now: Cycle) -> bool {
        self.len + u8::from(self.last_pop == now) < self.depth
    }

    /// How many wavelets have arrived and can be read.
    #[inline]
    pub fn arrived(&self, now: Cycle) -> u8 {
        self.len - self.on_the_way(now).count_ones() as u8
    }

    #[inline]
    fn on_the_way(&self, now: Cycle) -> u16 {
        let cycles_left = (self.last_push + self.latency.into()).0.saturating_sub(now.0);
        self.recent_pushes & ((1u32 << cycles_left) - 1) as u16
    }

    /// The cycle in which the wavelet at `index` set out, unless it has arrived.
    pub fn set_out(&self, index: u8, now: Cycle) -> Option<Cycle> {
        let newer = usize::from(self.len - 1 - index);
        let age = crate::schedule::set_bits(self.on_the_way(now)).nth(newer)?;
        Some(self.last_push - age)
    }

    pub fn latency(&self) -> u32 {
        self.latency.into()
    }

    #[inline]
    fn slot_index(&self, index: u8) -> usize {
        let at = usize::from(self.head) + usize::from(index);
        let depth = usize::from(self.depth);
        self.first_slot as usize + if at >= depth { at - depth } else { at }
    }

    /// The wavelet at `index`, counted from the oldest.
    #[inline]
    pub fn get(&self, slots: &[Slot], index: u8) -> Slot {
        slots[self.slot_index(index)]
    }

    #[inline]
    pub fn push(&mut self, slots: &mut [Slot], slot: Slot, now: Cycle) {
        slots[self.slot_index(self.len)] = slot;
        self.len += 1;
        self.recent_pushes =
            self.recent_pushes.checked_shl(now.0 - self.last_push.0).unwrap_or(0) | 1;
        self.last_push = now;
    }

    #[inline]
    pub fn pop(&mut self, now: Cycle) {
        self.head = if self.head + 1 == self.depth { 0 } else { self.head + 1 };
        self.len -= 1;
        self.last_pop = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wavelets_arrive_after_the_latency_and_slots_free_a_cycle_late() {
        let mut slots = Vec::new();
        let mut ring = Ring::new(&mut slots, 2, 3);
        ring.push(&mut slots, Slot { bits: 7, ..Slot::default() }, Cycle(10));
        ring.push(&mut slots, Slot { bits: 8, ..Slot::default() }, Cycle(12));
        let arrived = [12, 13, 14, 15].map(|now| ring.arrived(Cycle(now)));
        assert_eq!(arrived, [0, 1, 1, 2]);
        assert_eq!([0, 1].map(|index| ring.set_out(index, Cycle(13))), [None, Some(Cycle(12))]);

        ring.pop(Cycle(20));
        assert_eq!(ring.get(&slots, 0).bits, 8);
        assert!(!ring.had_room(Cycle(20)) && ring.had_room(Cycle(21)));
    }
}
