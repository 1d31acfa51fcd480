//! Everything that holds wavelets: the routers' lanes, and the queues between routers and cores.

mod queues;
mod rations;
mod ring;
mod router;
mod senders;
mod switch;
mod telling;

use std::ops::Range;
use std::sync::Arc;

use fabricscope_model::{Area, Color, Command, Pe, Port, Ports, Switching, Tile};

pub use self::queues::Queue;
pub use self::ring::{Ring, Slot};
pub use self::senders::{Sender, Senders};
pub use self::switch::Switch;
use crate::schedule::set_bits;
use crate::{Costs, PeId, Tick};

#[derive(Clone)]
pub struct Network {
    pub area: Area,
    pub hops: u64,
    pub senders: Arc<Senders>,
    /// For each queue, the data wavelets that its core may still send. Empty unless they are rationed.
    rations: Vec<u8>,
    nodes: Vec<Node>,
    lanes: Vec<Lane>,
    queues: Vec<Queue>,
    slots: Vec<Slot>,
    /// Moves of input switches, held back until every router has seen the old positions.
    arrived_commands: Vec<(PeId, Color, Command)>,
    flips: Vec<(PeId, Color)>,
}

/// One PE's share of the flat arrays. Its input queues come before its output queues.
#[derive(Clone, Copy)]
struct Node {
    pe: Pe,
    first_lane: u32,
    first_queue: u32,
    /// A bit for each color that has a lane.
    colors: u32,
    /// A bit for each color whose lane holds a wavelet.
    occupied: u32,
    inputs: u8,
    outputs: u8,
    /// For each port, the color that is first in line for it.
    port_turns: [u8; 5],
    /// The output queue that is first in line for the router.
    queue_turn: u8,
}

/// A router's buffer and route for one color.
#[derive(Clone, Copy)]
pub struct Lane {
    pub ring: Ring,
    pub switch: Switch,
    /// The outputs that already have their copy of the oldest wavelet.
    pub served: Ports,
}

impl Network {
    pub fn new(area: Area, senders: Senders) -> Self {
        Self {
            area,
            hops: 0,
            senders: Arc::new(senders),
            rations: Vec::new(),
            nodes: Vec::with_capacity(area.count()),
            lanes: Vec::new(),
            queues: Vec::new(),
            slots: Vec::new(),
            arrived_commands: Vec::new(),
            flips: Vec::new(),
        }
    }

    /// Adds the next PE. One whose program `reroutes` needs a lane for every color.
    pub fn add(&mut self, pe: Pe, tile: &Tile, reroutes: bool, costs: &Costs) {
        let routed = tile.routes.iter().fold(0, |colors, (color, _)| colors | 1 << color.0);
        let colors: u32 = if reroutes { (1 << Color::COUNT) - 1 } else { routed };
        self.nodes.push(Node {
            pe,
            first_lane: self.lanes.len() as u32,
            first_queue: self.queues.len() as u32,
            colors,
            occupied: 0,
            inputs: tile.inputs.len() as u8,
            outputs: tile.outputs.len() as u8,
            port_turns: [0; 5],
            queue_turn: 0,
        });
        for color in set_bits(colors) {
            self.lanes.push(Lane {
                ring: Ring::new(&mut self.slots, costs.lane_depth, costs.hop),
                switch: Switch::new(tile.route(Color(color as u8))),
                served: Ports::NONE,
            });
        }
        for info in &tile.inputs {
            self.queues.push(Queue::new(info, &mut self.slots, costs.router_to_core));
        }
        // Routers move before cores do, which alone gives an output queue its one cycle.
        for info in &tile.outputs {
            self.queues.push(Queue::new(info, &mut self.slots, 0));
        }
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.lanes[..])
            + size_of_val(&self.queues[..])
            + size_of_val(&self.slots[..])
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
        let Pe { x, y } = self.pe(id);
        let width = u32::from(self.area.width);
        match port {
            Port::Left => (x > 0).then(|| PeId(id.0 - 1)),
            Port::Right => (x + 1 < self.area.width).then(|| PeId(id.0 + 1)),
            Port::Up => (y + 1 < self.area.height).then(|| PeId(id.0 + width)),
            Port::Down => (y > 0).then(|| PeId(id.0 - width)),
            Port::Core => Some(id),
        }
    }

    #[inline]
    fn lane_index(&self, id: PeId, color: Color) -> Option<usize> {
        let node = &self.nodes[id.index()];
        let bit = 1 << color.0;
        (node.colors & bit != 0)
            .then(|| (node.first_lane + (node.colors & (bit - 1)).count_ones()) as usize)
    }

    #[inline]
    pub fn lane(&self, id: PeId, color: Color) -> Option<&Lane> {
        self.lane_index(id, color).map(|index| &self.lanes[index])
    }

    pub fn lanes(&self, id: PeId) -> impl Iterator<Item = (Color, &Lane)> {
        let node = &self.nodes[id.index()];
        let colors = set_bits(node.colors).map(|color| Color(color as u8));
        colors.zip(&self.lanes[node.first_lane as usize..])
    }

    /// Who is first in line for each of a router's ports, and for the port from its core.
    pub fn turns(&self, id: PeId) -> impl Iterator<Item = u8> {
        let node = &self.nodes[id.index()];
        node.port_turns.into_iter().chain([node.queue_turn])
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
        for router in Port::ALL.into_iter().filter_map(|port| self.neighbour(id, port)) {
            tick.schedule.routers.insert(router);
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
        let switch = &mut self.lanes[index].switch;
        let before = switch.state;
        change(switch);
        let state = switch.state;
        if let Some(observer) = tick.observer.as_mut().filter(|_| state != before) {
            observer
                .switched(Switching { pe: self.pe(id), color, from: tick.now + 1, state }, before);
        }
    }
}
