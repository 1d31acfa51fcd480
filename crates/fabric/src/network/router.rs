//! One cycle of one router.

use fabricscope_model::{Buffer, Color, Command, ControlWord, Cycle, Port, Ports, WaveletKind};
use fabricscope_source::Spot;

use super::queues::NO_SHORTCUT;
use super::{Lane, Network, Slot};
use crate::schedule::{in_turn, set_bits};
use crate::{PeId, Tick};

impl Network {
    /// Moves at most one wavelet through each port, and one in from the core. Returns whether a
    /// teardown wavelet has passed, of which the core must hear.
    ///
    /// A router that can do nothing sleeps. Whatever frees a slot or brings a wavelet wakes it.
    #[inline(always)]
    pub fn step_router(&mut self, id: PeId, tick: &mut Tick) -> bool {
        if self.nodes[id.index()].waiting != 0 {
            self.take_from_core(id, tick);
        }
        let node = &self.nodes[id.index()];
        if node.occupied & node.occupied.wrapping_sub(1) != 0 {
            return self.share_ports(id, tick);
        } else if node.occupied == 0 {
            return false;
        }
        // A lone lane has no turns to take.
        let at = node.occupied.trailing_zeros();
        let lane = &self.lanes[(node.first_lane + at) as usize];
        let slot = lane.ring.oldest(&self.slots);
        let Some(port) = lane.shortcut.filter(|_| slot.is_data()) else {
            return self.share_ports(id, tick);
        };
        if lane.ring.arrived(tick.now) == 0
            || self.pass(id, at as u8, port, slot, tick) && self.nodes[id.index()].occupied != 0
        {
            tick.schedule.wake_router(id);
        }
        false
    }

    #[inline(never)]
    fn share_ports(&mut self, id: PeId, tick: &mut Tick) -> bool {
        let (first, occupied) =
            (self.nodes[id.index()].first_lane, self.nodes[id.index()].occupied);
        let (mut stays_awake, mut wanted, mut contenders) = (false, 0u8, [0; 8]);
        // The lanes that go by their switches.
        let mut switched = 0u32;
        for at in set_bits(occupied) {
            let lane = &self.lanes[(first + at) as usize];
            if lane.ring.arrived(tick.now) == 0 {
                stays_awake = true;
            } else if let Some(port) =
                lane.shortcut.filter(|_| lane.ring.oldest(&self.slots).is_data())
            {
                contenders[port as usize] |= 1 << at;
                wanted |= 1 << port as u8;
            } else {
                switched |= 1 << at;
                let ports = self.unserved(lane).0;
                set_bits(ports).for_each(|port| contenders[port as usize] |= 1 << at);
                wanted |= ports;
            }
        }
        for port in set_bits(wanted).map(|port| Port::ALL[port as usize]) {
            // The port goes to the first lane in turn whose wavelet can go on.
            let turn = self.nodes[id.index()].port_turns[port as usize];
            stays_awake |= in_turn(contenders[port as usize], turn).any(|at| {
                let slot = self.lanes[first as usize + usize::from(at)].ring.oldest(&self.slots);
                match switched >> at & 1 {
                    0 => self.pass(id, at, port, slot, tick),
                    _ => self.serve(id, at, port, slot, tick),
                }
            });
        }
        let mut torn_down = false;
        for at in set_bits(switched) {
            if self.unserved(&self.lanes[(first + at) as usize]).is_empty() {
                torn_down |= self.release(id, at as u8, tick) == Some(Command::Teardown);
                stays_awake = true;
            }
        }
        if stays_awake {
            tick.schedule.wake_router(id);
        }
        torn_down
    }

    /// Ends the routers' phase of a cycle.
    pub fn move_input_switches(&mut self, tick: &mut Tick) {
        // A flip and an arrival can meet in one lane, and must act in one order whoever came first.
        while let Some((id, color, command)) = self.arrived_commands.pop() {
            self.reroute(id, color, tick, &|switch| switch.enter(command));
        }
        while let Some((id, color)) = self.flips.pop() {
            self.reroute(id, color, tick, &|switch| switch.enter(Command::Advance));
        }
    }

    /// The colors whose input switches point at a wavelet of `color` that comes by the port `from`.
    #[inline]
    pub fn takers(
        &self,
        id: PeId,
        color: Color,
        from: Port,
    ) -> impl Iterator<Item = (Color, &Lane)> {
        [color, color.partner()].into_iter().filter_map(move |taker| {
            let lane = self.lane(id, taker)?;
            let intake = self.switch(lane).state.intake();
            (intake.input == Some(from) && intake.swap == (taker != color)).then_some((taker, lane))
        })
    }

    /// The outputs that still wait for a lane's oldest wavelet.
    #[inline]
    pub fn unserved(&self, lane: &Lane) -> Ports {
        let ports = Ports(self.switch(lane).state.outputs().0 & !lane.served.0);
        let filtered =
            lane.ring.oldest(&self.slots).control().is_some_and(ControlWord::is_filtered);
        if filtered { ports.without(Port::Core) } else { ports }
    }

    #[inline]
    pub fn admits(&self, lane: &Lane, now: Cycle) -> bool {
        !self.switch(lane).state.closed && lane.ring.had_room(now)
    }

    /// The output queues share one port, and take turns at it.
    #[inline(never)]
    fn take_from_core(&mut self, id: PeId, tick: &mut Tick) {
        let (first, node) = (self.output_range(id).start, &self.nodes[id.index()]);
        for output in in_turn(node.waiting.into(), node.queue_turn) {
            let index = first + usize::from(output);
            let queue = self.queues[index];
            let (slot, source) = (queue.ring.oldest(&self.slots), (id, Buffer::Output(queue.id)));
            let went = match queue.color {
                None => false,
                Some(_)
                    if queue.next != NO_SHORTCUT && slot.is_data() && tick.observer.is_none() =>
                {
                    self.enter(id, queue.next as usize, slot, tick)
                }
                Some(color) if slot.kind() == WaveletKind::Flip => {
                    self.flips.push((id, color));
                    true
                }
                Some(color) => self.offer(Some(source), id, color, slot, tick),
            };
            if !went {
                continue;
            } else if queue.ring.is_full() {
                tick.schedule.wake_core(id, tick.now, tick.now);
            }
            self.queues[index].ring.pop(tick.now);
            self.observe_exit(source, slot, None, tick);
            let node = &mut self.nodes[id.index()];
            node.waiting &= !(u8::from(queue.ring.len() == 1) << output);
            node.queue_turn = output + 1;
            return tick.schedule.wake_router(id);
        }
    }

    /// Gives one port its copy of a lane's oldest wavelet, if that can go on.
    #[inline(never)]
    fn serve(&mut self, id: PeId, at: u8, port: Port, slot: Slot, tick: &mut Tick) -> bool {
        let index = self.lane_range(id).start + usize::from(at);
        let (lane, mut slot) = (self.lanes[index], slot.coming_from(port.opposite()));
        if let Some(word) = slot.control() {
            slot = slot.with_bits(self.switch(&lane).passed_on(word).0);
        }
        let went = match port {
            Port::Core => self.deliver(id, lane.color, slot, tick),
            _ => self.cross(id, port, lane.color, slot, tick),
        };
        if went {
            self.lanes[index].served = lane.served.with(port);
            self.nodes[id.index()].port_turns[port as usize] = at + 1;
        }
        went
    }

    fn deliver(&mut self, id: PeId, color: Color, slot: Slot, tick: &mut Tick) -> bool {
        let Some(input) = self.input_for(id, color) else { return false };
        let index = self.input_range(id).start + usize::from(input);
        let is_dropped = self.drops(id, input, slot);
        if !is_dropped && self.queues[index].ring.is_full() {
            return false;
        }
        if let Some(at) = self.filter_at(index).filter(|_| slot.is_data()) {
            let filter = &mut self.filters[at];
            filter.round.tick();
            if is_dropped {
                filter.last_drop = Some(tick.now);
            }
        }
        if is_dropped {
            return true;
        }
        self.queues[index].ring.push(&mut self.slots, slot, tick.now);
        let queue = &self.queues[index];
        let source = (id, Buffer::Lane { color, from: Port::Core });
        self.observe_entry((id, Buffer::Input(queue.id)), &queue.ring, Some(source), tick);
        tick.schedule.wake_core(id, tick.now, tick.now + queue.ring.latency());
        true
    }

    fn cross(&mut self, id: PeId, port: Port, color: Color, slot: Slot, tick: &mut Tick) -> bool {
        let pe = self.pe(id);
        let Some(neighbour) = self.neighbour(id, port) else {
            return self.borders.lets_out(pe, port, color, tick.now).unwrap_or_else(|| {
                self.warn_of_loss(id, port, color, slot, tick);
                true
            });
        };
        let source = (id, Buffer::Lane { color, from: Port::Core });
        let went = self.offer(Some(source), neighbour, color, slot, tick);
        self.hops += u64::from(went);
        if went {
            self.borders.note(pe, port, color, slot, tick.now);
        }
        went
    }

    #[cold]
    fn warn_of_loss(&self, id: PeId, port: Port, color: Color, slot: Slot, tick: &mut Tick) {
        tick.warn("wavelet-lost", self.senders.get(slot.sender()).span, &|warning| {
            let (pe, letter) = (self.pe(id), port.letter());
            warning(format!(
                "{pe} passes a wavelet of this line off the fabric, by its output {letter}"
            ))
            .with_hint("check that rule's direction; if the route should end here, write `|` in it")
            .at(Spot { side: Some(letter), color: Some(color.0), ..pe.spot() })
        });
    }

    /// Puts a wavelet into every lane of a router that takes it, if there is one and all can.
    pub(super) fn offer(
        &mut self,
        source: Option<(PeId, Buffer)>,
        id: PeId,
        color: Color,
        slot: Slot,
        tick: &mut Tick,
    ) -> bool {
        let (mut takers, from) = (0u32, slot.from());
        for (taker, lane) in self.takers(id, color, from) {
            if !self.admits(lane, tick.now) {
                return false;
            }
            takers |= 1 << taker.0;
        }
        for color in set_bits(takers).map(|color| Color(color as u8)) {
            let index = self.lane_index(id, color).expect("a taker has a lane");
            self.enter(id, index, slot, tick);
            let lane = &self.lanes[index];
            self.observe_entry((id, Buffer::Lane { color, from }), &lane.ring, source, tick);
            if let Some(command) = slot.control().map(ControlWord::command)
                && (self.switch(lane).state.count > 1 || command == Command::Teardown)
            {
                self.arrived_commands.push((id, color, command));
            }
        }
        takers != 0
    }

    /// Frees the slot of a wavelet that every output has, and returns its command.
    #[inline(never)]
    fn release(&mut self, id: PeId, at: u8, tick: &mut Tick) -> Option<Command> {
        let index = self.lane_range(id).start + usize::from(at);
        let lane = &mut self.lanes[index];
        let (slot, color) = (lane.ring.oldest(&self.slots), lane.color);
        lane.served = Ports::NONE;
        self.vacate(id, at, tick);
        self.observe_exit((id, Buffer::Lane { color, from: slot.from() }), slot, None, tick);
        let command = slot.control()?.command();
        self.change_switch(id, color, tick, &|switch| switch.leave(command));
        Some(command)
    }
}
