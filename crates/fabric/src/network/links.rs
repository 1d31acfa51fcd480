//! Shortcuts. Most buffers lead to exactly one other, which is worked out only when a route changes,
//! so that a data wavelet moves without a look at any switch.

use fabricscope_model::{Color, Port, Ports};

use super::slot::Slot;
use super::{Network, queues};
use crate::{PeId, Tick};

impl Network {
    pub fn forgo_shortcuts(&mut self) {
        self.has_shortcuts = false;
        self.link_all();
    }

    pub(super) fn link_all(&mut self) {
        self.ids().for_each(|id| self.link(id));
    }

    pub fn link(&mut self, id: PeId) {
        self.link_queues(id);
        self.lane_range(id).for_each(|index| self.link_lane(id, index));
    }

    pub(super) fn link_queues(&mut self, id: PeId) {
        for index in self.output_range(id) {
            let taker = self.queues[index].color.and_then(|it| self.only_taker(id, it, Port::Core));
            self.queues[index].next = taker.map_or(queues::NO_SHORTCUT, |it| it as u32);
        }
    }

    pub(super) fn link_lane(&mut self, id: PeId, index: usize) {
        let lane = self.lanes[index];
        let state = &self.switch(&lane).state;
        let feeder = state.intake().input.filter(|&port| self.neighbour(id, port).is_some());
        let outputs = state.outputs();
        let port = outputs
            .iter()
            .next()
            .filter(|_| outputs.0.is_power_of_two() && lane.served == Ports::NONE);
        let next = port.and_then(|port| match port {
            Port::Core => {
                let queue =
                    self.input_range(id).start + usize::from(self.input_for(id, lane.color)?);
                (self.has_shortcuts && self.filter_at(queue).is_none()).then_some(queue)
            }
            _ if self.borders.logs(self.pe(id), port) => None,
            _ => self.only_taker(self.neighbour(id, port)?, lane.color, port.opposite()),
        });
        let lane = &mut self.lanes[index];
        (lane.shortcut, lane.next) = (next.and(port), next.unwrap_or(0) as u32);
        lane.feeder = feeder.unwrap_or(Port::Core);
    }

    fn only_taker(&self, id: PeId, color: Color, from: Port) -> Option<usize> {
        let mut takers = self.takers(id, color, from);
        let (taker, lane) =
            takers.next().filter(|_| self.has_shortcuts && takers.next().is_none())?;
        self.lane_index(id, taker).filter(|_| !self.switch(lane).state.closed)
    }

    /// Moves the oldest wavelet of a lane by its shortcut, if there is room.
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        id: PeId,
        at: u8,
        port: Port,
        slot: Slot,
        tick: &mut Tick,
    ) -> bool {
        let index = self.nodes[id.index()].first_lane as usize + usize::from(at);
        let (next, now) = (self.lanes[index].next as usize, tick.now);
        if port == Port::Core {
            let ring = &mut self.queues[next].ring;
            if ring.is_full() {
                return false;
            }
            ring.push(&mut self.slots, slot, now);
            tick.schedule.wake_core(id, now, now + ring.latency());
        } else if self.enter(self.behind(id, port), next, slot.coming_from(port.opposite()), tick) {
            self.hops += 1;
        } else {
            return false;
        }
        if tick.observer.is_some() {
            self.observe_pass(id, index, port, tick);
        }
        self.nodes[id.index()].port_turns[port as usize] = at + 1;
        self.vacate(id, at, tick);
        true
    }

    /// Puts a wavelet into an open lane of a router, if there is room.
    #[inline(always)]
    pub(super) fn enter(&mut self, id: PeId, index: usize, slot: Slot, tick: &mut Tick) -> bool {
        let ring = &mut self.lanes[index].ring;
        if !ring.had_room(tick.now) {
            return false;
        }
        ring.push(&mut self.slots, slot, tick.now);
        // Behind another wavelet, it gives the router nothing new to do.
        if ring.len() == 1 {
            let node = &mut self.nodes[id.index()];
            node.occupied |= 1 << (index as u32 - node.first_lane);
            tick.schedule.wake_router(id);
        }
        true
    }

    /// Frees the slot of the oldest wavelet in a router's lane number `at`.
    #[inline(always)]
    pub(super) fn vacate(&mut self, id: PeId, at: u8, tick: &mut Tick) {
        let node = &mut self.nodes[id.index()];
        let lane = &mut self.lanes[node.first_lane as usize + usize::from(at)];
        let (was_full, feeder) = (lane.ring.is_full(), lane.feeder);
        lane.ring.pop(tick.now);
        node.occupied &= !(u32::from(lane.ring.is_empty()) << at);
        if was_full {
            tick.schedule.wake_router(self.behind(id, feeder));
        }
    }
}
