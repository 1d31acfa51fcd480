//! The network's part in a [`Packed`](crate::Packed) state. Most buffers are empty at any time.

use std::mem::take;

use super::slot::Words;
use super::{Lane, Network, Queue, Ring};
use crate::packing::Changes;

pub struct PackedNetwork {
    lanes: Changes<Lane>,
    queues: Changes<Queue>,
    /// Ring by ring, oldest first.
    wavelets: Vec<Words>,
}

impl PackedNetwork {
    pub fn footprint(&self) -> usize {
        self.lanes.footprint() + self.queues.footprint() + size_of_val(&self.wavelets[..])
    }
}

impl Network {
    /// Takes the buffers out. Between cycles, an empty lane acts as one that was never used.
    pub fn pack(&mut self, start: &Self) -> PackedNetwork {
        let (slots, mut wavelets) = (take(&mut self.slots), Vec::new());
        self.visit_full_slots(&mut |at| wavelets.push(slots[at]));
        wavelets.shrink_to_fit();
        for (lane, unused) in self.lanes.iter_mut().zip(&start.lanes) {
            if lane.ring.is_empty() {
                lane.ring = unused.ring;
            }
        }
        PackedNetwork {
            lanes: Changes::new(take(&mut self.lanes), &start.lanes),
            queues: Changes::new(take(&mut self.queues), &start.queues),
            wavelets,
        }
    }

    pub fn unpack(&mut self, packed: &PackedNetwork, start: &Self) {
        self.lanes = packed.lanes.applied_to(&start.lanes);
        self.queues = packed.queues.applied_to(&start.queues);
        let (mut slots, mut wavelets) = (vec![[0; 3]; start.slots.len()], packed.wavelets.iter());
        self.visit_full_slots(&mut |at| slots[at] = *wavelets.next().expect("each was packed"));
        self.slots = slots;
    }

    fn visit_full_slots(&self, visit: &mut dyn FnMut(usize)) {
        let lanes = self.lanes.iter().map(|it| &it.ring);
        lanes
            .chain(self.queues.iter().map(|it| &it.ring))
            .flat_map(Ring::full_slots)
            .for_each(visit);
    }
}
