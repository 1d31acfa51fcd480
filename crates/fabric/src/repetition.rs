//! Notices that the machine has come back to an earlier state, and so will for ever.
//!
//! Hashing the machine is dear. So a state is remembered only each time that the work has doubled,
//! and only if no data was written meanwhile. It is compared again only in cycles that visit the
//! same PEs, at the same instructions, as its own did.

use fabricscope_model::{Cycle, Livelock, Machine};

use crate::Fabric;

/// Before the first state is remembered, in visits for each PE and for the machine.
const FIRST_VISITS_PER_PE: u64 = 16;
const FIRST_VISITS: u64 = 256;
/// How often one remembered state is compared in full.
const COMPARISONS: u8 = 8;

#[derive(Clone)]
pub struct Repetition {
    visits: u64,
    next_look: u64,
    last_look: Cycle,
    remembered: Option<Remembered>,
    pub livelock: Option<Livelock>,
}

#[derive(Clone, Copy)]
struct Remembered {
    pulse: u64,
    hash: u64,
    hops: u64,
    comparisons_left: u8,
}

impl Repetition {
    /// For a part of a fabric, which cannot tell.
    pub const NEVER: Self = Self {
        visits: 0,
        next_look: u64::MAX,
        last_look: Cycle(0),
        remembered: None,
        livelock: None,
    };

    pub fn new(pes: usize) -> Self {
        Self { next_look: FIRST_VISITS + FIRST_VISITS_PER_PE * pes as u64, ..Self::NEVER }
    }
}

impl Fabric {
    /// After a cycle with so many `visits`, of which `pulse` is a cheap digest.
    #[inline]
    pub(crate) fn watch_for_repetition(&mut self, visits: u64, pulse: u64) {
        self.repetition.visits += visits;
        if self.repetition.visits >= self.repetition.next_look {
            self.remember(pulse);
        } else if let Some(remembered) = &mut self.repetition.remembered
            && visits > 0
            && remembered.pulse == pulse
            && remembered.hops != self.network.hops
            && remembered.comparisons_left > 0
        {
            remembered.comparisons_left -= 1;
            let remembered = *remembered;
            self.compare(remembered);
        }
    }

    fn remember(&mut self, pulse: u64) {
        let is_quiet = self.cores.last_write <= self.repetition.last_look;
        self.repetition.remembered = is_quiet.then(|| Remembered {
            pulse,
            hash: self.timeless_hash(),
            hops: self.network.hops,
            comparisons_left: COMPARISONS,
        });
        self.repetition.last_look = self.now;
        // Doubling alone could always meet a short loop in a cycle in which nobody waits.
        let visits = self.repetition.visits;
        self.repetition.next_look = 2 * visits + u64::from(visits.ilog2());
    }

    /// A program may well repeat itself on purpose. It is a livelock only if a thread is left out,
    /// or keeps waiting in a loop that is meant to end.
    fn compare(&mut self, remembered: Remembered) {
        if self.timeless_hash() != remembered.hash {
            return;
        }
        let since = self.repetition.last_look;
        let mut waiters = self.waiters();
        waiters.retain(|it| !it.idle);
        let left_out = waiters.iter().find(|it| it.since < since);
        let waiter = left_out.or_else(|| waiters.iter().find(|&&it| self.could_end(it))).copied();
        self.repetition.remembered = None;
        self.repetition.livelock =
            waiter.map(|waiter| Livelock { period: self.now.0 - since.0, waiter });
    }
}
