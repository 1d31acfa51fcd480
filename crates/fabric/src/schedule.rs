//! Which PEs to visit. One that is in no set and has no alarm costs nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use fabricscope_model::Cycle;

use crate::PeId;

/// The coming cycles that each have a set of cores.
const WHEEL: u32 = 64;
/// The routers' set comes before those.
const SETS: usize = 1 + WHEEL as usize;

/// Sets of PEs: a bit for each, and above those a bit for each word, so that sparse sets are quick
/// to walk.
#[derive(Clone)]
pub struct Schedule {
    words: Vec<u64>,
    used_words: Vec<u64>,
    /// In each set.
    word_count: usize,
    group_count: usize,
    /// A bit for each set of cores that is not empty.
    used_sets: u64,
    /// Cores that are busy for longer than the wheel turns.
    alarms: BinaryHeap<Reverse<(Cycle, PeId)>>,
}

impl Schedule {
    /// Its bits, and its place among those that are due.
    pub const BYTES_PER_PE: u64 = SETS as u64 / 8 + 4;

    pub fn new(pes: usize) -> Self {
        let (word_count, group_count) = (pes.div_ceil(64), pes.div_ceil(64 * 64));
        Self {
            words: vec![0; word_count * SETS],
            used_words: vec![0; group_count * SETS],
            word_count,
            group_count,
            used_sets: 0,
            alarms: BinaryHeap::new(),
        }
    }

    /// For the routers' next phase.
    #[inline]
    pub fn wake_router(&mut self, pe: PeId) {
        self.insert(0, pe);
    }

    /// The same for a stretch of them.
    #[inline]
    pub fn wake_routers(&mut self, Range { mut start, end }: Range<u32>) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            self.insert_word(0, start as usize / 64, u64::MAX >> (64 - count) << (start % 64));
            start += count;
        }
    }

    #[inline]
    pub fn wake_core(&mut self, pe: PeId, now: Cycle, at: Cycle) {
        if at.0 - now.0 < WHEEL {
            self.insert(1 + (at.0 % WHEEL) as usize, pe);
            self.used_sets |= 1 << (at.0 % WHEEL);
        } else {
            self.alarms.push(Reverse((at, pe)));
        }
    }

    #[inline]
    fn insert(&mut self, set: usize, pe: PeId) {
        self.insert_word(set, pe.index() / 64, 1 << (pe.0 % 64));
    }

    #[inline]
    fn insert_word(&mut self, set: usize, at: usize, bits: u64) {
        let word = &mut self.words[set * self.word_count + at];
        if *word == 0 {
            self.used_words[set * self.group_count + at / 64] |= 1 << (at % 64);
        }
        *word |= bits;
    }

    pub fn take_routers(&mut self, pes: &mut Vec<PeId>) {
        self.drain(0, pes);
    }

    pub fn take_cores(&mut self, now: Cycle, pes: &mut Vec<PeId>) {
        while let Some(&Reverse((at, pe))) = self.alarms.peek()
            && at <= now
        {
            self.alarms.pop();
            self.wake_core(pe, now, now);
        }
        pes.clear();
        if self.used_sets >> (now.0 % WHEEL) & 1 == 1 {
            self.used_sets ^= 1 << (now.0 % WHEEL);
            self.drain(1 + (now.0 % WHEEL) as usize, pes);
        }
    }

    /// Empties a set into `pes`, in rising order.
    fn drain(&mut self, set: usize, pes: &mut Vec<PeId>) {
        pes.clear();
        let words = &mut self.words[set * self.word_count..];
        let groups = &mut self.used_words[set * self.group_count..][..self.group_count];
        for (group, used) in groups.iter_mut().enumerate().filter(|(_, used)| **used != 0) {
            for at in set_bits(std::mem::take(used)).map(|bit| group * 64 + bit as usize) {
                let (word, first) = (std::mem::take(&mut words[at]), at as u32 * 64);
                if word == u64::MAX {
                    pes.extend((first..first + 64).map(PeId));
                } else {
                    set_bits(word).for_each(|bit| pes.push(PeId(first + bit)));
                }
            }
        }
    }

    /// The first cycle from `now` on in which anything may happen.
    pub fn next_event(&self, now: Cycle) -> Option<Cycle> {
        if self.used_words[..self.group_count].iter().any(|&used| used != 0) {
            return Some(now);
        }
        let soon =
            set_bits(self.used_sets.rotate_right(now.0 % WHEEL)).next().map(|wait| now + wait);
        let later = self.alarms.peek().map(|&Reverse((at, _))| at.max(now));
        soon.into_iter().chain(later).min()
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.words[..]) + self.alarms.len() * size_of::<(Cycle, PeId)>()
    }
}

/// The positions of a mask's ones, lowest first.
#[inline]
pub fn set_bits(mask: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The positions of a mask's ones, starting at `first` and wrapping round: a fair turn order.
#[inline]
pub fn in_turn(mask: u32, first: u8) -> impl Iterator<Item = u8> {
    set_bits(mask.rotate_right(first.into())).map(move |bit| (bit as u8 + first) % 32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_drains_in_order_and_only_once() {
        let mut schedule = Schedule::new(10_000);
        [9_999, 3, 4_096, 3].into_iter().for_each(|pe| schedule.wake_router(PeId(pe)));
        let mut pes = Vec::new();
        schedule.take_routers(&mut pes);
        assert_eq!(pes, [PeId(3), PeId(4_096), PeId(9_999)]);
        schedule.take_routers(&mut pes);
        assert_eq!(pes, []);
    }

    #[test]
    fn a_stretch_wakes_just_its_routers_across_words() {
        let (mut schedule, mut pes) = (Schedule::new(300), Vec::new());
        for stretch in [5..5, 0..64, 63..65, 60..260] {
            schedule.wake_routers(stretch.clone());
            schedule.take_routers(&mut pes);
            assert_eq!(pes, stretch.map(PeId).collect::<Vec<_>>());
        }
    }

    #[test]
    fn cores_wake_in_their_cycles_however_far_off() {
        let (mut schedule, mut pes) = (Schedule::new(9), Vec::new());
        let cycles = [100, 163, 164, 900].map(Cycle);
        (0..).zip(cycles).for_each(|(pe, at)| schedule.wake_core(PeId(pe), Cycle(100), at));
        let mut now = Cycle(100);
        for (pe, at) in (0..).zip(cycles) {
            assert_eq!(schedule.next_event(now), Some(at));
            schedule.take_cores(at, &mut pes);
            assert_eq!(pes, [PeId(pe)]);
            now = at + 1;
        }
        assert_eq!(schedule.next_event(now), None);
    }

    #[test]
    fn turns_wrap_round() {
        assert_eq!(in_turn(0b1010_0110, 3).collect::<Vec<_>>(), [5, 7, 1, 2]);
    }
}
