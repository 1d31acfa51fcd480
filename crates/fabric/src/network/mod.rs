//! Everything that holds wavelets: the routers' lanes, and the queues between routers and cores.

mod borders;
mod build;
mod links;
mod packing;
mod queues;
mod rations;
mod relays;
mod ring;
mod router;
mod senders;
mod slot;
mod switch;
mod telling;

use std::ops::Range;
use std::sync::Arc;

use fabricscope_model::{Area, Color, Command, Cycle, Pe, Port, Ports, Switching};

pub use self::borders::{Borders, Crossing};
pub use self::packing::PackedNetwork;
pub use self::queues::{Queue, QueueFilter};
pub use self::ring::Ring;
pub use self::senders::{Sender, SenderId, Senders};
pub use self::slot::Slot;
pub use self::switch::Switch;
use crate::schedule::set_bits;
use crate::{PeId, Tick};

#[derive(Clone)]
pub struct Network {
    pub area: Area,
    pub hops: u64,
    pub senders: Arc<Senders>,
    pub borders: Borders,
    /// Without shortcuts, every wavelet's way is looked up in the switches.
    has_shortcuts: bool,
    /// From a PE's id to that of the router behind each port.
    strides: [i32; 5],
    /// For each queue, the data wavelets that its core may still send. Empty unless they are rationed.
    rations: Vec<u8>,
    nodes: Vec<Node>,
    lanes: Vec<Lane>,
    queues: Vec<Queue>,
    slots: Vec<slot::Words>,
    /// Lanes share the first `shared_switches`, and each gets its own when it first changes.
    switches: Vec<Switch>,
    shared_switches: u32,
    /// In the order of their queues.
    filters: Vec<QueueFilter>,
    /// Moves of input switches, held back until every router has seen the old positions.
    arrived_commands: Vec<(PeId, Color, Command)>,
    flips: Vec<(PeId, Color)>,
}

/// One PE's share of the flat arrays. Its lanes are in the order of their colors, and its input
/// queues come before its output queues.
#[derive(Clone, Copy)]
struct Node {
    pe: Pe,
    first_lane: u32,
    first_queue: u32,
    /// A bit for each color that has a lane.
    colors: u32,
    /// A bit for each of its lanes that holds a wavelet, and for each such output queue.
    occupied: u32,
    waiting: u8,
    inputs: u8,
    outputs: u8,
    /// For each port, the lane that is first in line for it.
    port_turns: [u8; 5],
    /// The output queue that is first in line for the router.
    queue_turn: u8,
}

/// A router's buffer and route for one color.
#[derive(Clone, Copy, PartialEq)]
pub struct Lane {
    pub ring: Ring,
    switch: u32,
    /// If it has a `shortcut`: the index of the lane or the input queue that this leads to.
    next: u32,
    shortcut: Option<Port>,
    /// The port behind which a router may wait for room here; the core's if there is no such.
    feeder: Port,
    color: Color,
    /// The outputs that already have their copy of the oldest wavelet.
    pub served: Ports,
}

impl PeId {
    #[inline]
    fn behind(self, port: Port, strides: &[i32; 5]) -> Self {
        Self(self.0.wrapping_add_signed(strides[port as usize]))
    }
}

impl Network {
    pub fn footprint(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.lanes[..])
            + size_of_val(&self.queues[..])
            + size_of_val(&self.slots[..])
            + size_of_val(&self.switches[..])
    }

    #[inline]
    pub fn pe(&self, id: PeId) -> Pe {
        self.nodes[id.index()].pe
    }

    pub fn id(&self, pe: Pe) -> Option<PeId> {
        self.area.index(pe).map(|index| PeId(index as u32))
    }

    pub fn ids(&self) -> impl Iterator<Item = PeId> + use<> {
        (0..self.nodes.len() as u32).map(PeId)
    }

    /// The router behind a port; for the core's port that is the PE's own.
    #[inline]
    pub fn neighbour(&self, id: PeId, port: Port) -> Option<PeId> {
        let (Pe { x, y }, area) = (self.pe(id), self.area);
        let exists = match port {
            Port::Left => x > area.x,
            Port::Right => x + 1 < area.x + area.width,
            Port::Up => y + 1 < area.y + area.height,
            Port::Down => y > area.y,
            Port::Core => true,
        };
        exists.then(|| self.behind(id, port))
    }

    /// The same where there is one.
    #[inline]
    fn behind(&self, id: PeId, port: Port) -> PeId {
        id.behind(port, &self.strides)
    }

    #[inline]
    fn lane_index(&self, id: PeId, color: Color) -> Option<usize> {
        let node = &self.nodes[id.index()];
        let bit = 1 << color.0;
        (node.colors & bit != 0)
            .then(|| (node.first_lane + (node.colors & (bit - 1)).count_ones()) as usize)
    }

    fn lane_range(&self, id: PeId) -> Range<usize> {
        let node = &self.nodes[id.index()];
        node.first_lane as usize..(node.first_lane + node.colors.count_ones()) as usize
    }

    #[inline]
    pub fn lane(&self, id: PeId, color: Color) -> Option<&Lane> {
        self.lane_index(id, color).map(|index| &self.lanes[index])
    }

    pub fn lanes(&self, id: PeId) -> impl Iterator<Item = (Color, &Lane)> {
        self.lanes[self.lane_range(id)].iter().map(|lane| (lane.color, lane))
    }

    #[inline]
    pub fn switch(&self, lane: &Lane) -> &Switch {
        &self.switches[lane.switch as usize]
    }

    /// The color that is first in line for each of a router's ports, and then the output queue.
    pub fn turns(&self, id: PeId) -> impl Iterator<Item = u8> {
        let (node, lanes) = (&self.nodes[id.index()], &self.lanes[self.lane_range(id)]);
        let after =
            |turn: u8| turn.checked_sub(1).map_or(0, |last| lanes[usize::from(last)].color.0 + 1);
        node.port_turns.map(after).into_iter().chain([node.queue_turn])
    }

    pub fn occupied(&self) -> impl Iterator<Item = Pe> {
        self.nodes.iter().filter(|node| node.occupied != 0).map(|node| node.pe)
    }

    /// How many wavelets a router's lanes hold, and whether any was on its way in the last cycle.
    pub fn traffic(&self, id: PeId, now: Cycle) -> (u32, bool) {
        let node = &self.nodes[id.index()];
        let rings =
            set_bits(node.occupied).map(|at| &self.lanes[(node.first_lane + at) as usize].ring);
        rings.fold((0, false), |(count, moving), ring| {
            (count + u32::from(ring.len()), moving || ring.arrived(now - 1) < ring.len())
        })
    }

    #[inline]
    fn input_range(&self, id: PeId) -> Range<usize> {
        let node = &self.nodes[id.index()];
        node.first_queue as usize..node.first_queue as usize + usize::from(node.inputs)
    }

    #[inline]
    fn output_range(&self, id: PeId) -> Range<usize> {
        let start = self.input_range(id).end;
        start..start + usize::from(self.nodes[id.index()].outputs)
    }

    /// Changes a route. The wavelets that wait at its inputs get another try.
    pub fn reroute(
        &mut self,
        id: PeId,
        color: Color,
        tick: &mut Tick,
        change: &dyn Fn(&mut Switch),
    ) {
        self.change_switch(id, color, tick, change);
        self.link_queues(id);
        for port in Port::ALL {
            let Some(router) = self.neighbour(id, port) else { continue };
            for color in [color, color.partner()] {
                self.lane_index(router, color).inspect(|&index| self.link_lane(router, index));
            }
            tick.schedule.wake_router(router);
        }
    }

    fn change_switch(
        &mut self,
        id: PeId,
        color: Color,
        tick: &mut Tick,
        change: &dyn Fn(&mut Switch),
    ) {
        let Some(index) = self.lane_index(id, color) else { return };
        let before = *self.switch(&self.lanes[index]);
        let mut switch = before;
        change(&mut switch);
        if switch == before {
            return;
        }
        let own = &mut self.lanes[index].switch;
        if *own < self.shared_switches {
            *own = self.switches.len() as u32;
            self.switches.push(switch);
        }
        self.switches[*own as usize] = switch;
        self.link_lane(id, index);
        if let Some(observer) = tick.observer.as_mut().filter(|_| switch.state != before.state) {
            let (pe, from, state) = (self.pe(id), tick.now + 1, switch.state);
            observer.switched(Switching { pe, color, from, state }, before.state);
        }
    }
}
