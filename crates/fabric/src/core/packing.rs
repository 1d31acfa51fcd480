//! The cores' part in a [`Packed`](crate::Packed) state.

use std::mem::take;

use super::{Context, Cores};
use crate::packing::Changes;
use crate::schedule::set_bits;

/// Memory is compared in groups of this many words.
const GROUP: usize = 32;

pub struct PackedCores {
    /// Those that are running or ending, core by core.
    microthreads: Vec<Context>,
    memory: Changes<u16, GROUP>,
}

impl PackedCores {
    pub fn footprint(&self) -> usize {
        size_of_val(&self.microthreads[..]) + self.memory.footprint()
    }
}

impl Cores {
    /// Takes the microthreads and the memory out.
    pub fn pack(&mut self, start: &Self) -> PackedCores {
        let all = take(&mut self.microthreads);
        let mut microthreads: Vec<_> = self.live_microthreads().map(|at| all[at]).collect();
        microthreads.shrink_to_fit();
        PackedCores { microthreads, memory: Changes::new(take(&mut self.memory), &start.memory) }
    }

    pub fn unpack(&mut self, packed: &PackedCores, start: &Self) {
        let mut all = start.microthreads.clone();
        self.live_microthreads().zip(&packed.microthreads).for_each(|(at, it)| all[at] = *it);
        (self.microthreads, self.memory) = (all, packed.memory.applied_to(&start.memory));
    }

    fn live_microthreads(&self) -> impl Iterator<Item = usize> {
        self.cores.iter().flat_map(|core| {
            set_bits(core.running | core.ending).map(|id| (core.first_microthread + id) as usize)
        })
    }
}
