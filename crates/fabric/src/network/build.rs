//! Lays out the flat arrays. Each is allocated once, since a wafer's could not be grown.

use std::sync::Arc;

use fabricscope_isa::Image;
use fabricscope_model::{Area, Color, Port, Ports, Tile};

use super::slot::Words;
use super::{Borders, Lane, Network, Node, Queue, QueueFilter, Ring, Senders, Switch};
use crate::Costs;
use crate::core::reroutes;
use crate::schedule::set_bits;

/// A bit for each color that needs a lane, by tile. A program that reroutes needs them all.
fn colors_by_tile(image: &Image) -> Vec<u32> {
    let rerouting: Vec<bool> = image.kernels.iter().map(reroutes).collect();
    let colors = |tile: &Tile| match tile.kernel.is_some_and(|it| rerouting[usize::from(it)]) {
        true => (1 << Color::COUNT) - 1,
        false => tile.routes.iter().fold(0, |colors, (color, _)| colors | 1 << color.0),
    };
    image.tiles.iter().map(colors).collect()
}

impl Network {
    /// The bytes that a PE takes, by tile. A switch that can change may need a copy.
    pub fn bytes_by_tile(image: &Image, costs: &Costs) -> Vec<usize> {
        let bytes = |(tile, colors): (&Tile, u32)| {
            let (lanes, queues) =
                (colors.count_ones() as usize, tile.inputs.iter().chain(&tile.outputs));
            let switches = tile.routes.iter().filter(|(_, it)| it.positions.len() > 1 || it.closed);
            size_of::<Node>()
                + lanes * (size_of::<Lane>() + usize::from(costs.lane_depth) * size_of::<Words>())
                + switches.count() * size_of::<Switch>()
                + queues
                    .map(|it| size_of::<Queue>() + usize::from(it.depth) * size_of::<Words>())
                    .sum::<usize>()
        };
        image.tiles.iter().zip(colors_by_tile(image)).map(bytes).collect()
    }

    pub fn new(
        image: &Image,
        area: Area,
        costs: &Costs,
        senders: Arc<Senders>,
        borders: Borders,
    ) -> Self {
        let colors = colors_by_tile(image);
        let (mut switches, mut first_switches) = (Vec::new(), Vec::new());
        for (tile, &colors) in image.tiles.iter().zip(&colors) {
            first_switches.push(switches.len() as u32);
            switches
                .extend(set_bits(colors).map(|color| Switch::new(tile.route(Color(color as u8)))));
        }
        let total = |count: &dyn Fn(usize) -> usize| image.tiles_in(area).map(count).sum();
        let queues_of = |tile: &Tile| tile.inputs.len() + tile.outputs.len();
        let width = i32::from(area.width);
        let mut network = Self {
            area,
            hops: 0,
            senders,
            borders,
            has_shortcuts: true,
            strides: [-1, 1, width, -width, 0],
            rations: Vec::new(),
            nodes: Vec::with_capacity(area.count()),
            lanes: Vec::with_capacity(total(&|tile| colors[tile].count_ones() as usize)),
            queues: Vec::with_capacity(total(&|tile| queues_of(&image.tiles[tile]))),
            slots: Vec::new(),
            shared_switches: switches.len() as u32,
            switches,
            filters: Vec::new(),
            arrived_commands: Vec::new(),
            flips: Vec::new(),
        };
        let mut slots = 0;
        for (pe, index) in area.pes().zip(image.tiles_in(area)) {
            let (tile, colors) = (&image.tiles[index], colors[index]);
            network.nodes.push(Node {
                pe,
                first_lane: network.lanes.len() as u32,
                first_queue: network.queues.len() as u32,
                colors,
                occupied: 0,
                waiting: 0,
                inputs: tile.inputs.len() as u8,
                outputs: tile.outputs.len() as u8,
                port_turns: [0; 5],
                queue_turn: 0,
            });
            for (color, switch) in set_bits(colors).zip(first_switches[index]..) {
                network.lanes.push(Lane {
                    ring: Ring::new(&mut slots, costs.lane_depth, costs.hop),
                    switch,
                    next: 0,
                    shortcut: None,
                    feeder: Port::Core,
                    color: Color(color as u8),
                    served: Ports::NONE,
                });
            }
            for info in &tile.inputs {
                let queue = network.queues.len();
                let filter = info.filter.map(|round| QueueFilter { queue, round, last_drop: None });
                network.filters.extend(filter);
                network.queues.push(Queue::new(info, &mut slots, costs.router_to_core));
            }
            // Routers move before cores do, which alone gives an output queue its one cycle.
            network.queues.extend(tile.outputs.iter().map(|info| Queue::new(info, &mut slots, 0)));
        }
        network.slots = vec![[0; 3]; slots as usize];
        network.link_all();
        network
    }
}
