//! Which PEs to visit. One that is in no set and has no alarm costs nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fabricscope_model::Cycle;

use crate::PeId;

#[derive(Clone)]
pub struct Schedule {
    pub routers: PeSet,
    pub cores: PeSet,
    /// Cores that are busy for a long time.
    alarms: BinaryHeap<Reverse<(Cycle, PeId)>>,
}

impl Schedule {
    pub fn new(pes: usize) -> Self {
        Self { routers: PeSet::new(pes), cores: PeSet::new(pes), alarms: BinaryHeap::new() }
    }

    pub fn set_alarm(&mut self, pe: PeId, at: Cycle) {
        self.alarms.push(Reverse((at, pe)));
    }

    pub fn ring_alarms(&mut self, now: Cycle) {
        while let Some(&Reverse((at, pe))) = self.alarms.peek()
            && at <= now
        {
            self.alarms.pop();
            self.cores.insert(pe);
        }
    }

    /// The first cycle from `now` on in which anything may happen.
    pub fn next_event(&self, now: Cycle) -> Option<Cycle> {
        if self.routers.is_empty && self.cores.is_empty {
            self.alarms.peek().map(|&Reverse((at, _))| at.max(now))
        } else {
            Some(now)
        }
    }

    pub fn footprint(&self) -> usize {
        2 * size_of_val(&self.cores.words[..]) + self.alarms.len() * size_of::<(Cycle, PeId)>()
    }
}

/// A bit for each PE, and above those a bit for each word, so that sparse sets are quick to walk.
#[derive(Clone)]
pub struct PeSet {
    words: Vec<u64>,
    used_words: Vec<u64>,
    is_empty: bool,
}

impl PeSet {
    pub fn new(pes: usize) -> Self {
        let words = pes.div_ceil(64);
        Self { words: vec![0; words], used_words: vec![0; words.div_ceil(64)], is_empty: true }
    }

    #[inline]
    pub fn insert(&mut self, pe: PeId) {
        let word = pe.index() / 64;
        self.words[word] |= 1 << (pe.0 % 64);
        self.used_words[word / 64] |= 1 << (word % 64);
        self.is_empty = false;
    }

    /// Empties the set into `pes`, in rising order.
    pub fn drain_into(&mut self, pes: &mut Vec<PeId>) {
        pes.clear();
        for (group, used) in self.used_words.iter_mut().enumerate() {
            for word in set_bits(std::mem::take(used)).map(|bit| group * 64 + bit as usize) {
                let bits = set_bits(std::mem::take(&mut self.words[word]));
                pes.extend(bits.map(|bit| PeId(word as u32 * 64 + bit)));
            }
        }
        self.is_empty = true;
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
        let mut set = PeSet::new(10_000);
        [9_999, 3, 4_096, 3].into_iter().for_each(|pe| set.insert(PeId(pe)));
        let mut pes = Vec::new();
        set.drain_into(&mut pes);
        assert_eq!(pes, [PeId(3), PeId(4_096), PeId(9_999)]);
        set.drain_into(&mut pes);
        assert_eq!(pes, []);
    }

    #[test]
    fn turns_wrap_round() {
        assert_eq!(in_turn(0b1010_0110, 3).collect::<Vec<_>>(), [5, 7, 1, 2]);
    }
}
