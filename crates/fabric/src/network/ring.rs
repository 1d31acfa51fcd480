use fabricscope_model::Cycle;

use super::slot::{Slot, Words};

/// A first-in, first-out buffer over a stretch of the network's slots.
///
/// A wavelet takes its slot when it sets out and can be read `latency` cycles later. At most one
/// sets out in a cycle, so a bit for each recent cycle tells which are still on their way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    first_slot: u32,
    /// The cycle of the last push or pop.
    touched: Cycle,
    /// Bit `n` of the low half is set if a wavelet set out `n` cycles before that. Above it lie
    /// [`POPPED`] and the latency, since a host stalls on reading a word that was written in parts.
    recent: u32,
    /// The core has read the low word of the oldest wavelet, and not yet its high word.
    pub half_read: bool,
    head: u8,
    len: u8,
    depth: u8,
}

const PUSHES: u32 = 0xffff;
/// There was a pop in the cycle in which it was touched.
const POPPED: u32 = 1 << 16;
const LATENCY_SHIFT: u32 = 24;

impl Ring {
    /// It takes its slots from `slots`, which counts them.
    pub fn new(slots: &mut u32, depth: u8, latency: u8) -> Self {
        let first_slot = std::mem::replace(slots, *slots + u32::from(depth));
        let recent = u32::from(latency) << LATENCY_SHIFT;
        Self { first_slot, touched: Cycle(0), recent, half_read: false, head: 0, len: 0, depth }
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
        self.touched > Cycle(0)
    }

    /// Whether it had a free slot when the cycle began, whoever has been visited since.
    #[inline]
    pub fn had_room(&self, now: Cycle) -> bool {
        self.len + u8::from((self.recent & POPPED != 0) & (self.touched == now)) < self.depth
    }

    /// How many wavelets have arrived and can be read.
    #[inline]
    pub fn arrived(&self, now: Cycle) -> u8 {
        // Not every host counts bits in one instruction, and the real latencies leave two at most.
        match self.on_the_way(now) {
            few @ 0..4 => self.len - (few - (few >> 1)) as u8,
            many => self.len - many.count_ones() as u8,
        }
    }

    /// Whether the oldest wavelet has arrived, given that there is one.
    #[inline]
    pub fn can_give(&self, now: Cycle) -> bool {
        // In a steady stream there are more than could be on their way, and none need be counted.
        let age = u64::from(now.0 - self.touched.0);
        u64::from(self.len) + age > self.latency().into() || self.arrived(now) != 0
    }

    #[inline]
    fn on_the_way(&self, now: Cycle) -> u16 {
        let cycles_left = self.latency().saturating_sub(now.0 - self.touched.0);
        (self.recent & ((1 << cycles_left) - 1)) as u16
    }

    /// The cycle in which the wavelet at `index` set out, unless it has arrived.
    pub fn set_out(&self, index: u8, now: Cycle) -> Option<Cycle> {
        let newer = usize::from(self.len - 1 - index);
        let age = crate::schedule::set_bits(self.on_the_way(now)).nth(newer)?;
        Some(self.touched - age)
    }

    #[inline]
    pub fn latency(&self) -> u32 {
        self.recent >> LATENCY_SHIFT
    }

    #[inline]
    fn slot_index(&self, index: u8) -> usize {
        let (at, depth) = (usize::from(self.head) + usize::from(index), usize::from(self.depth));
        self.first_slot as usize + if at >= depth { at - depth } else { at }
    }

    pub fn full_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.len).map(|index| self.slot_index(index))
    }

    /// The wavelet at `index`, counted from the oldest.
    #[inline]
    pub fn get(&self, slots: &[Words], index: u8) -> Slot {
        Slot(slots[self.slot_index(index)])
    }

    #[inline]
    pub fn oldest(&self, slots: &[Words]) -> Slot {
        Slot(slots[self.first_slot as usize + usize::from(self.head)])
    }

    #[inline]
    pub fn push(&mut self, slots: &mut [Words], slot: Slot, now: Cycle) {
        slots[self.slot_index(self.len)] = slot.0;
        self.len += 1;
        self.touch(now, 1);
    }

    #[inline]
    pub fn pop(&mut self, now: Cycle) {
        self.advance_head();
        self.len -= 1;
        self.touch(now, POPPED);
        self.half_read = false;
    }

    /// A push and a pop in one.
    #[inline]
    pub fn exchange(&mut self, slots: &mut [Words], slot: Slot, now: Cycle) {
        slots[self.slot_index(self.len)] = slot.0;
        self.advance_head();
        self.touch(now, POPPED | 1);
    }

    #[inline]
    fn advance_head(&mut self) {
        self.head = if self.head + 1 == self.depth { 0 } else { self.head + 1 };
    }

    #[inline]
    fn touch(&mut self, now: Cycle, event: u32) {
        let age = (now.0 - self.touched.0).min(16);
        let kept = if age == 0 { !PUSHES } else { !(PUSHES | POPPED) };
        self.recent = self.recent & kept | (self.recent << age) & PUSHES | event;
        self.touched = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wavelets_arrive_after_the_latency_and_slots_free_a_cycle_late() {
        let mut slots = [[0; 3]; 2];
        let mut ring = Ring::new(&mut 0, 2, 3);
        ring.push(&mut slots, Slot([7, 0, 0]), Cycle(10));
        ring.push(&mut slots, Slot([8, 0, 0]), Cycle(12));
        let arrived = [12, 13, 14, 15].map(|now| ring.arrived(Cycle(now)));
        assert_eq!(arrived, [0, 1, 1, 2]);
        assert_eq!([0, 1].map(|index| ring.set_out(index, Cycle(13))), [None, Some(Cycle(12))]);

        ring.pop(Cycle(20));
        assert_eq!(ring.oldest(&slots).bits(), 8);
        assert!(!ring.had_room(Cycle(20)) && ring.had_room(Cycle(21)));
    }
}
