//! One cycle of one router.

use fabricscope_model::{Buffer, Color, Command, ControlWord, Cycle, Port, Ports, WaveletKind};
use fabricscope_source::Spot;

use super::{Lane, Network, Slot};
use crate::schedule::{in_turn, set_bits};
use crate::{PeId, Tick};

impl Network {
    /// Moves at most one wavelet through each port, and one in from the core. Returns whether a
    /// teardown wavelet has passed, of which the core must hear.
    ///
    /// A router that can do nothing sleeps. Whatever frees a slot or brings a wavelet wakes it.
    pub fn step_router(&mut self, id: PeId, tick: &mut Tick) -> bool {
        let mut stays_awake = self.take_from_core(id, tick);
        let mut arrived = 0;
        let mut contenders = [0; 5];
        for color in set_bits(self.nodes[id.index()].occupied) {
            let lane = self.occupied_lane(id, Color(color as u8));
            if lane.ring.arrived(tick.now) == 0 {
                stays_awake = true;
                continue;
            }
            arrived |= 1u32 << color;
            for port in set_bits(self.unserved(lane).0) {
                contenders[port as usize] |= 1 << color;
            }
        }
        for (port, colors) in Port::ALL.into_iter().zip(contenders) {
            stays_awake |= colors != 0 && self.serve(id, port, colors, tick);
        }
        let mut torn_down = false;
        for color in set_bits(arrived).map(|color| Color(color as u8)) {
            if self.unserved(self.occupied_lane(id, color)).is_empty() {
                torn_down |= self.release(id, color, tick) == Some(Command::Teardown);
                stays_awake = true;
            }
        }
        if stays_awake {
            tick.schedule.routers.insert(id);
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
            let intake = lane.switch.state.intake();
            (intake.input == Some(from) && intake.swap == (taker != color)).then_some((taker, lane))
        })
    }

    /// The outputs that still wait for a lane's oldest wavelet.
    #[inline]
    pub fn unserved(&self, lane: &Lane) -> Ports {
        let ports = Ports(lane.switch.state.outputs().0 & !lane.served.0);
        let filtered = control(lane.ring.get(&self.slots, 0)).is_some_and(ControlWord::is_filtered);
        if filtered { ports.without(Port::Core) } else { ports }
    }

    #[inline]
    fn occupied_lane(&self, id: PeId, color: Color) -> &Lane {
        &self.lanes[self.occupied_index(id, color)]
    }

    #[inline]
    fn occupied_index(&self, id: PeId, color: Color) -> usize {
        self.lane_index(id, color).expect("only a color with a lane holds wavelets")
    }

    /// The output queues share one port, and take turns at it.
    fn take_from_core(&mut self, id: PeId, tick: &mut Tick) -> bool {
        let range = self.output_range(id);
        let waiting = self.queues[range.clone()]
            .iter()
            .enumerate()
            .fold(0, |mask, (at, queue)| mask | u32::from(!queue.ring.is_empty()) << at);
        for output in in_turn(waiting, self.nodes[id.index()].queue_turn) {
            let index = range.start + usize::from(output);
            let queue = self.queues[index];
            let Some(color) = queue.color else { continue };
            let slot = queue.ring.get(&self.slots, 0);
            if slot.kind == WaveletKind::Flip {
                self.flips.push((id, color));
            } else if !self.offer((id, Buffer::Output(queue.id)), id, color, slot, tick) {
                continue;
            }
            self.queues[index].ring.pop(tick.now);
            self.observe_exit((id, Buffer::Output(queue.id)), slot, None, tick);
            self.nodes[id.index()].queue_turn = output + 1;
            tick.schedule.cores.insert(id);
            return true;
        }
        false
    }

    /// Gives a port to the first color in turn whose wavelet can go on.
    fn serve(&mut self, id: PeId, port: Port, colors: u32, tick: &mut Tick) -> bool {
        for color in in_turn(colors, self.nodes[id.index()].port_turns[port as usize]).map(Color) {
            let index = self.occupied_index(id, color);
            let lane = &self.lanes[index];
            let mut slot = Slot { from: port.opposite(), ..lane.ring.get(&self.slots, 0) };
            if let Some(word) = control(slot) {
                slot.bits = lane.switch.passed_on(word).0;
            }
            let went = match port {
                Port::Core => self.deliver(id, color, slot, tick),
                _ => self.cross(id, port, color, slot, tick),
            };
            if went {
                self.lanes[index].served = self.lanes[index].served.with(port);
                self.nodes[id.index()].port_turns[port as usize] = color.0 + 1;
                return true;
            }
        }
        false
    }

    fn deliver(&mut self, id: PeId, color: Color, slot: Slot, tick: &mut Tick) -> bool {
        let Some(input) = self.input_for(id, color) else { return false };
        let index = self.input_range(id).start + usize::from(input);
        let queue = &mut self.queues[index];
        let is_dropped = queue.drops(slot.kind);
        if !is_dropped && queue.ring.is_full() {
            return false;
        }
        if let Some(filter) = queue.filter.as_mut().filter(|_| slot.kind != WaveletKind::Control) {
            filter.tick();
        }
        if is_dropped {
            return true;
        }
        queue.ring.push(&mut self.slots, slot, tick.now);
        let queue = &self.queues[index];
        let source = (id, Buffer::Lane { color, from: Port::Core });
        self.observe_entry((id, Buffer::Input(queue.id)), &queue.ring, Some(source), tick);
        tick.schedule.cores.insert(id);
        true
    }

    fn cross(&mut self, id: PeId, port: Port, color: Color, slot: Slot, tick: &mut Tick) -> bool {
        let Some(neighbour) = self.neighbour(id, port) else {
            let span = self.senders.get(slot.sender).span;
            tick.warn("wavelet-lost", span, &|warning| {
                let (pe, letter) = (self.pe(id), port.letter());
                warning(format!(
                    "{pe} passes a wavelet of this line off the fabric, by its output {letter}"
                ))
                .with_hint(
                    "check that rule's direction; if the route should end here, write `|` in it",
                )
                .at(Spot {
                    side: Some(letter),
                    color: Some(color.0),
                    ..pe.spot()
                })
            });
            return true;
        };
        let source = (id, Buffer::Lane { color, from: Port::Core });
        let went = self.offer(source, neighbour, color, slot, tick);
        self.hops += u64::from(went);
        went
    }

    /// Puts a wavelet into every lane of a router that takes it, if there is one and all can.
    fn offer(
        &mut self,
        source: (PeId, Buffer),
        id: PeId,
        color: Color,
        slot: Slot,
        tick: &mut Tick,
    ) -> bool {
        let mut takers = 0u32;
        for (taker, lane) in self.takers(id, color, slot.from) {
            if !lane.admits(tick.now) {
                return false;
            }
            takers |= 1 << taker.0;
        }
        if takers == 0 {
            return false;
        }
        for color in set_bits(takers).map(|color| Color(color as u8)) {
            let index = self.occupied_index(id, color);
            self.lanes[index].ring.push(&mut self.slots, slot, tick.now);
            let buffer = Buffer::Lane { color, from: slot.from };
            self.observe_entry((id, buffer), &self.lanes[index].ring, Some(source), tick);
            if let Some(command) = control(slot).map(ControlWord::command)
                && (self.lanes[index].switch.state.count > 1 || command == Command::Teardown)
            {
                self.arrived_commands.push((id, color, command));
            }
        }
        self.nodes[id.index()].occupied |= takers;
        tick.schedule.routers.insert(id);
        true
    }

    /// Frees the slot of a wavelet that every output has, and returns its command.
    fn release(&mut self, id: PeId, color: Color, tick: &mut Tick) -> Option<Command> {
        let index = self.occupied_index(id, color);
        let lane = &mut self.lanes[index];
        let slot = lane.ring.get(&self.slots, 0);
        let command = control(slot).map(ControlWord::command);
        lane.ring.pop(tick.now);
        lane.served = Ports::NONE;

        if lane.ring.is_empty() {
            self.nodes[id.index()].occupied &= !(1 << color.0);
        }
        if let Some(feeder) =
            lane.switch.state.intake().input.and_then(|port| self.neighbour(id, port))
        {
            tick.schedule.routers.insert(feeder);
        }
        self.observe_exit((id, Buffer::Lane { color, from: slot.from }), slot, None, tick);
        if let Some(command) = command {
            self.change_switch(id, color, tick, &|switch| switch.leave(command));
        }
        command
    }
}

impl Lane {
    #[inline]
    pub fn admits(&self, now: Cycle) -> bool {
        !self.switch.state.closed && self.ring.had_room(now)
    }
}

#[inline]
fn control(slot: Slot) -> Option<ControlWord> {
    (slot.kind == WaveletKind::Control).then_some(ControlWord(slot.bits))
}
