//! Routers that only pass one color on. Along a long route that is nearly all of them.
//!
//! Where neighbours in a row all pass a wavelet the same way, they move as a train. The lanes inside
//! it each give one wavelet and take another, so only its two ends need the usual bookkeeping.
//! Columns make no trains, since their routers lie far apart in the host's memory.

use fabricscope_model::{Cycle, Port};

use super::slot::Words;
use super::{Lane, Network, Node, Slot};
use crate::PeId;
use crate::schedule::Schedule;

/// What relaying needs of a network, in one cycle.
struct Relays<'a> {
    nodes: &'a mut [Node],
    lanes: &'a mut [Lane],
    slots: &'a mut [Words],
    strides: &'a [i32; 5],
    schedule: &'a mut Schedule,
    now: Cycle,
}

/// A wavelet that has been given its port.
#[derive(Clone, Copy)]
struct Move {
    router: PeId,
    /// Indices of lanes.
    from: u32,
    to: u32,
    slot: Slot,
    port: Port,
}

/// Why a router starts no move.
enum Standstill {
    /// It is empty, or has no room ahead.
    Asleep,
    /// Its wavelet is still on the way to it.
    Expecting,
    NoRelay,
}

impl Network {
    /// Steps the relays among the `routers`, and leaves the others in the list. Tells no observer.
    #[inline(never)]
    pub fn step_relays(&mut self, routers: &mut Vec<PeId>, now: Cycle, schedule: &mut Schedule) {
        let Self { nodes, lanes, slots, strides, hops, .. } = self;
        let mut relays = Relays { nodes, lanes, slots, strides, schedule, now };
        let (mut visit, mut others) = (0, 0);
        while let Some(&router) = routers.get(visit) {
            visit += 1;
            match relays.start(router, |port, _| port != Port::Core) {
                Ok(first) => {
                    let joined = relays.move_train(first, &routers[visit..]);
                    visit += joined as usize;
                    *hops += u64::from(1 + joined);
                }
                Err(Standstill::Asleep) => {}
                Err(Standstill::Expecting) => relays.schedule.wake_router(router),
                Err(Standstill::NoRelay) => {
                    routers[others] = router;
                    others += 1;
                }
            }
        }
        routers.truncate(others);
    }
}

impl Relays<'_> {
    /// Makes a move, with as many of the `later` routers as join it. Returns how many do.
    #[inline(always)]
    fn move_train(&mut self, first: Move, later: &[PeId]) -> u32 {
        let (mut front, mut back) = (first, first);
        if first.port == Port::Right {
            for &router in later {
                let Some(next) = self.start_ahead(router, front) else { break };
                self.lanes[next.from as usize].ring.exchange(self.slots, front.slot, self.now);
                front = next;
            }
            self.schedule.wake_routers(first.router.0 + 1..front.router.0 + 1);
        } else if first.port == Port::Left {
            for &router in later {
                let follows = |port, to| port == Port::Left && to == back.from;
                let Ok(next) = self.start(router, follows) else { break };
                self.lanes[next.to as usize].ring.exchange(self.slots, next.slot, self.now);
                back = next;
            }
            self.schedule.wake_routers(first.router.0..back.router.0);
        }
        self.enter(front);
        self.leave(back);
        front.router.0.abs_diff(back.router.0)
    }

    /// Starts a relay's move, if its port and the lane behind that `suit`.
    #[inline(always)]
    fn start(
        &mut self,
        router: PeId,
        suit: impl Fn(Port, u32) -> bool,
    ) -> Result<Move, Standstill> {
        let Node { first_lane, occupied, waiting, .. } = self.nodes[router.index()];
        if waiting != 0 || occupied & occupied.wrapping_sub(1) != 0 {
            Err(Standstill::NoRelay)
        } else if occupied == 0 {
            Err(Standstill::Asleep)
        } else {
            self.start_from(router, first_lane + occupied.trailing_zeros(), suit)
        }
    }

    /// The same for the lane that a train's `front` enters. The host need not wait to learn which that is.
    #[inline(always)]
    fn start_ahead(&mut self, router: PeId, front: Move) -> Option<Move> {
        let Node { first_lane, occupied, waiting, .. } = self.nodes[router.index()];
        if waiting != 0 || Some(occupied) != 1u32.checked_shl(front.to.wrapping_sub(first_lane)) {
            return None;
        }
        self.start_from(router, front.to, |port, _| port == Port::Right).ok()
    }

    #[inline(always)]
    fn start_from(
        &mut self,
        router: PeId,
        from: u32,
        suit: impl Fn(Port, u32) -> bool,
    ) -> Result<Move, Standstill> {
        let Lane { ref ring, next: to, shortcut, .. } = self.lanes[from as usize];
        let slot = ring.oldest(self.slots);
        let port = shortcut.filter(|&port| suit(port, to) && slot.is_data());
        let port = port.ok_or(Standstill::NoRelay)?;
        if !ring.can_give(self.now) {
            return Err(Standstill::Expecting);
        } else if !self.lanes[to as usize].ring.had_room(self.now) {
            return Err(Standstill::Asleep);
        }
        let node = &mut self.nodes[router.index()];
        node.port_turns[port as usize] = (from - node.first_lane) as u8 + 1;
        Ok(Move { router, from, to, slot: slot.coming_from(port.opposite()), port })
    }

    #[inline(always)]
    fn enter(&mut self, Move { router, to, slot, port, .. }: Move) {
        let ring = &mut self.lanes[to as usize].ring;
        ring.push(self.slots, slot, self.now);
        if ring.len() == 1 {
            let ahead = router.behind(port, self.strides);
            let node = &mut self.nodes[ahead.index()];
            node.occupied |= 1 << (to - node.first_lane);
            self.schedule.wake_router(ahead);
        }
    }

    #[inline(always)]
    fn leave(&mut self, Move { router, from, .. }: Move) {
        let lane = &mut self.lanes[from as usize];
        if lane.ring.is_full() {
            self.schedule.wake_router(router.behind(lane.feeder, self.strides));
        }
        lane.ring.pop(self.now);
        if lane.ring.is_empty() {
            let node = &mut self.nodes[router.index()];
            node.occupied &= !(1 << (from - node.first_lane));
        } else {
            self.schedule.wake_router(router);
        }
    }
}
