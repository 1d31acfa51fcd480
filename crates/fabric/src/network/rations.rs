//! Limits the unread wavelets of each sender, as if the buffers on its route were tiny.

use std::collections::BTreeSet;

use fabricscope_model::{Color, Port};

use super::Network;
use crate::{PeId, Tick};

/// A 32-bit read may need two wavelets at once, so no hardware could hold fewer.
const UNREAD_WAVELETS: u8 = 2;

impl Network {
    pub fn begin_rationing(&mut self) {
        self.rations = vec![UNREAD_WAVELETS; self.queues.len()];
    }

    #[inline]
    pub fn has_spent_ration(&self, id: PeId, output: u8) -> bool {
        !self.rations.is_empty()
            && self.rations[self.output_range(id).start + usize::from(output)] == 0
    }

    /// Gives back what has been read to each queue that has spent its ration. Returns whether
    /// any got some, and the work done.
    pub fn renew_rations(&mut self, tick: &mut Tick) -> (bool, u64) {
        let (mut renewed, mut work) = (false, 0);
        for id in self.ids() {
            work += 1;
            for index in self.output_range(id) {
                let queue = self.queues[index];
                let Some(color) = queue.color.filter(|_| self.rations[index] == 0) else {
                    continue;
                };
                let unread = u32::from(queue.ring.len()) + self.most_unread(id, color, &mut work);
                if unread < UNREAD_WAVELETS.into() {
                    self.rations[index] = UNREAD_WAVELETS - unread as u8;
                    tick.schedule.wake_core(id, tick.now, tick.now);
                    renewed = true;
                }
            }
        }
        (renewed, work)
    }

    /// The most wavelets on the way from a core to any one end of its route.
    fn most_unread(&self, sender: PeId, color: Color, work: &mut u64) -> u32 {
        let (mut most, mut seen) = (0, BTreeSet::new());
        let mut pending = vec![(sender, color, Port::Core, 0)];
        while let Some((id, color, from, behind)) = pending.pop() {
            *work += 1;
            for (color, lane) in self.takers(id, color, from).filter(|it| seen.insert((id, it.0))) {
                let unread = behind + u32::from(lane.ring.len());
                most = most.max(unread);
                for port in self.switch(lane).state.outputs().iter() {
                    if port != Port::Core {
                        let next = self.neighbour(id, port);
                        pending.extend(next.map(|next| (next, color, port.opposite(), unread)));
                    } else if let Some(input) = self.input_for(id, color) {
                        let queued = self.inputs(id)[usize::from(input)].ring.len();
                        most = most.max(unread + u32::from(queued));
                    }
                }
            }
        }
        most
    }
}
