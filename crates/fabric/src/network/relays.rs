//! Routers that only pass one color on. Along a long route that is nearly all of them.
//!
//! A batch of moves is first planned and then made. Planning only reads, and making them follows no
//! chain of indices, so that the host can overlap many of either.

use fabricscope_model::{Cycle, Port};

use super::{Network, Node, Slot};
use crate::PeId;
use crate::schedule::Schedule;

/// Few enough routers that their lanes stay in the host's nearest cache.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub struct Move {
    router: PeId,
    /// Indices of lanes, and of the slot that it takes.
    from: u32,
    to: u32,
    place: u32,
    slot: Slot,
    port: Port,
    /// The lane's number within its router.
    at: u8,
}

impl Network {
    /// Steps the relays among the `routers`, and leaves the others in the list. Tells no observer.
    #[inline(never)]
    pub fn step_relays(&mut self, routers: &mut Vec<PeId>, now: Cycle, schedule: &mut Schedule) {
        let (mut moves, mut others) = (std::mem::take(&mut self.moves), 0);
        for start in (0..routers.len()).step_by(BATCH) {
            for visit in start..routers.len().min(start + BATCH) {
                let router = routers[visit];
                if !self.plan_relay(router, now, schedule, &mut moves) {
                    routers[others] = router;
                    others += 1;
                }
            }
            self.hops += moves.len() as u64;
            self.make_moves(&moves, now, schedule);
            moves.clear();
        }
        routers.truncate(others);
        self.moves = moves;
    }

    /// Returns whether the router needs nothing more in this cycle.
    #[inline(always)]
    fn plan_relay(
        &self,
        router: PeId,
        now: Cycle,
        schedule: &mut Schedule,
        moves: &mut Vec<Move>,
    ) -> bool {
        let Node { first_lane, occupied, waiting, .. } = self.nodes[router.index()];
        if waiting != 0 || occupied & occupied.wrapping_sub(1) != 0 {
            return false;
        } else if occupied == 0 {
            return true;
        }
        let at = occupied.trailing_zeros();
        let lane = &self.lanes[(first_lane + at) as usize];
        let slot = lane.ring.oldest(&self.slots);
        let Some(port) = lane.shortcut.filter(|&it| it != Port::Core && slot.is_data()) else {
            return false;
        };
        let ahead = &self.lanes[lane.next as usize].ring;
        if lane.ring.arrived(now) == 0 {
            schedule.wake_router(router);
        } else if ahead.had_room(now) {
            let (from, to, place) = (first_lane + at, lane.next, ahead.free_slot() as u32);
            let slot = slot.coming_from(port.opposite());
            moves.push(Move { router, from, to, place, slot, port, at: at as u8 });
        }
        true
    }

    #[inline(always)]
    fn make_moves(&mut self, moves: &[Move], now: Cycle, schedule: &mut Schedule) {
        let (nodes, lanes, slots) = (&mut self.nodes[..], &mut self.lanes[..], &mut self.slots[..]);
        let behind =
            |id: PeId, port: Port| PeId(id.0.wrapping_add_signed(self.strides[port as usize]));
        for &Move { router, from, to, place, slot, port, at } in moves {
            slots[place as usize] = slot.0;
            let ahead = &mut lanes[to as usize].ring;
            ahead.count_push(now);
            if ahead.len() == 1 {
                let node = &mut nodes[behind(router, port).index()];
                node.occupied |= 1 << (to - node.first_lane);
                schedule.wake_router(behind(router, port));
            }
            let (lane, node) = (&mut lanes[from as usize], &mut nodes[router.index()]);
            if lane.ring.is_full() {
                schedule.wake_router(behind(router, lane.feeder));
            }
            lane.ring.pop(now);
            node.port_turns[port as usize] = at + 1;
            if lane.ring.is_empty() {
                node.occupied &= !(1 << at);
            } else {
                schedule.wake_router(router);
            }
        }
    }
}
