//! Finds the routes of transports, one after another, around and along the rules already painted.
//!
//! What it adds are half rules, which merge with whatever else a PE has for the color.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fabricscope_model::{Area, Axis, Color, Lattice, Pe, Port, Ports, Position, Route};
use fabricscope_source::Span;

use crate::layout::{Layout, PaintedRule};
use crate::limits::MAX_ROUTING_STEPS;
use crate::palette::Palette;
use crate::transport::Link;
use crate::{Fallible, error};

/// What a hop costs. A change of color adds 1.
const HOP: u32 = 2;
/// What leaving a painted route adds, since its wavelets then go both ways.
const FORK: u32 = 64;

/// One color's buffer in one router.
type Lane = (Pe, Color);

struct Router<'a> {
    area: Area,
    /// For each color that is routed and each PE, the starting position of its rule.
    cells: BTreeMap<Color, Vec<Cell>>,
    /// Which of two equally good ways is tried first.
    ports: [Port; 4],
    rules: Vec<PaintedRule>,
    steps: &'a mut u64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    position: Position,
    /// It is a switch, to which nothing can be added.
    is_sealed: bool,
}

/// An earlier route can stand in a later one's way, so this tries several orders.
pub fn route(layout: &Layout, links: &[Link], palette: &Palette) -> Fallible<Vec<PaintedRule>> {
    use Port::{Down, Left, Right, Up};
    let lane = |(pe, color)| (pe, palette.number(color));
    let mut links: Vec<_> = links.iter().map(|it| (lane(it.from), lane(it.to), it.span)).collect();
    let (mut steps, mut failure) = (0, None);
    for ports in [[Right, Left, Up, Down], [Up, Down, Right, Left]] {
        for _ in 0..2 {
            let mut router = Router::new(layout, &links, ports, &mut steps);
            match links.iter().try_for_each(|&(from, to, span)| router.join(from, to, span)) {
                Ok(()) => return Ok(router.rules),
                Err(error) => _ = failure.get_or_insert(error),
            }
            links.reverse();
        }
    }
    failure.map_or(Ok(Vec::new()), Err)
}

impl<'a> Router<'a> {
    fn new(
        layout: &Layout,
        links: &[(Lane, Lane, Span)],
        ports: [Port; 4],
        steps: &'a mut u64,
    ) -> Self {
        let area = Area { x: 0, y: 0, width: layout.width, height: layout.height };
        let mut router = Self { area, cells: BTreeMap::new(), ports, rules: Vec::new(), steps };
        for color in links.iter().flat_map(|(from, to, _)| [from.1, from.1.partner(), to.1]) {
            router.cells.entry(color).or_insert_with(|| vec![Cell::default(); area.count()]);
        }
        for PaintedRule { lattice, color, route, .. } in &layout.rules {
            if router.cells.contains_key(color) {
                let (position, is_sealed) =
                    (route.positions[usize::from(route.start)], route.positions.len() > 1);
                lattice
                    .pes()
                    .for_each(|pe| router.mark((pe, *color), Cell { position, is_sealed }));
            }
        }
        // Every end is taken from the start, so that no other route runs through it.
        let core = Ports::NONE.with(Port::Core);
        for &(from, to, span) in links {
            if router.cell(from).position.input.is_none() {
                router.add(from, Position { input: Some(Port::Core), ..Position::default() }, span);
            }
            let Position { input, outputs, .. } = router.cell(to).position;
            // A half rule has said already where the wavelets go.
            if input.is_some() || outputs.is_empty() {
                router.add(to, Position { outputs: core, ..Position::default() }, span);
            }
        }
        router
    }

    fn cell(&self, (pe, color): Lane) -> Cell {
        self.area.index(pe).map(|index| self.cells[&color][index]).unwrap_or_default()
    }

    fn mark(&mut self, (pe, color): Lane, Cell { position: added, is_sealed }: Cell) {
        let Some((cells, index)) = self.cells.get_mut(&color).zip(self.area.index(pe)) else {
            return;
        };
        let cell = &mut cells[index];
        let intake = if cell.position.input.is_some() { cell.position } else { added };
        cell.position =
            Position { outputs: Ports(cell.position.outputs.0 | added.outputs.0), ..intake };
        cell.is_sealed |= is_sealed;
    }

    /// Paints a position, and makes one rule of those that follow each other in a line.
    fn add(&mut self, (pe, color): Lane, position: Position, span: Span) {
        self.mark((pe, color), Cell { position, is_sealed: false });
        if let Some(last) = self.rules.last_mut()
            && (last.color, &last.route.positions[..], last.span) == (color, &[position], span)
            && extend(&mut last.lattice, pe)
        {
            return;
        }
        let side = |dx, dy| Axis { name: None, count: 1, dx, dy };
        let lattice = Lattice { origin: pe, axes: vec![side(0, 1), side(1, 0)] };
        let route = Route { positions: vec![position], ..Route::default() };
        self.rules.push(PaintedRule { lattice, color, route, cut: Ports::NONE, span });
    }

    fn join(&mut self, from: Lane, to: Lane, span: Span) -> Fallible<()> {
        let came_from = self.search(from, to, span)?;
        let (mut lane, mut output) = (to, None);
        loop {
            let (own, step) = (self.cell(lane).position, came_from[&lane]);
            let outputs = output.filter(|&it| !own.outputs.contains(it)).into_iter().collect();
            let mut added = Position { outputs, ..Position::default() };
            if let Some((before, port)) = step.filter(|_| own.input.is_none()) {
                (added.input, added.swap) = (Some(port.opposite()), before.1 != lane.1);
            }
            if added != Position::default() {
                self.add(lane, added, span);
            }
            let Some((before, port)) = step else { return Ok(()) };
            (lane, output) = (before, Some(port));
        }
    }

    /// A* from lane to lane. Gives for each lane the one before it, and that one's output.
    fn search(
        &mut self,
        from: Lane,
        to: Lane,
        span: Span,
    ) -> Fallible<BTreeMap<Lane, Option<(Lane, Port)>>> {
        let left = |(pe, color): Lane| {
            HOP * u32::from(pe.x.abs_diff(to.0.x) + pe.y.abs_diff(to.0.y))
                + u32::from(color != to.1)
        };
        let mut came_from = BTreeMap::new();
        let mut open = BinaryHeap::from([Reverse((left(from), left(from), 0, from, None))]);
        while let Some(Reverse((estimate, own_left, _, lane, step))) = open.pop() {
            if came_from.contains_key(&lane) {
                continue;
            }
            came_from.insert(lane, step);
            *self.steps += 1;
            if lane == to {
                return Ok(came_from);
            } else if *self.steps > MAX_ROUTING_STEPS {
                let message =
                    format!("routing the transports takes over {MAX_ROUTING_STEPS} steps");
                return Err(error(
                    "too-many-steps",
                    span,
                    &message,
                    "paint the long stretches as rules",
                ));
            }
            for (rank, port) in self.ports.into_iter().enumerate() {
                let Some(fork) = self.fork_cost(lane, port) else { continue };
                for next in self.takers(lane, port, to) {
                    let cost = estimate - own_left + HOP + fork + u32::from(next.1 != lane.1);
                    open.push(Reverse((
                        cost + left(next),
                        left(next),
                        rank,
                        next,
                        Some((lane, port)),
                    )));
                }
            }
        }
        let message = format!("no route is free from {} to {}", from.0, to.0);
        let hint = "a color has one input in each router; add padding, or use another color";
        Err(error("no-route", span, &message, hint))
    }

    fn fork_cost(&self, lane: Lane, port: Port) -> Option<u32> {
        let Cell { position, is_sealed } = self.cell(lane);
        let onward = position.outputs.without(Port::Core);
        match onward.contains(port) {
            true => Some(0),
            false if is_sealed => None,
            false => Some(if onward.is_empty() { 0 } else { FORK }),
        }
    }

    /// The lanes that take a wavelet which leaves by `port`, or else those that could be made to.
    fn takers(&self, (pe, color): Lane, port: Port, to: Lane) -> Vec<Lane> {
        let Some(next) = pe.neighbour(port).filter(|&it| self.area.contains(it)) else {
            return Vec::new();
        };
        let lanes = [color, color.partner()].map(|taker| ((next, taker), self.cell((next, taker))));
        let takes = |(lane, cell): &&(Lane, Cell)| {
            cell.position.input == Some(port.opposite()) && cell.position.swap == (lane.1 != color)
        };
        let is_free = |(lane, Cell { position, is_sealed }): &&(Lane, Cell)| {
            let is_another_end = position.outputs.contains(Port::Core) && *lane != to;
            position.input.is_none()
                && !is_sealed
                && !is_another_end
                && [color, to.1].contains(&lane.1)
        };
        let is_taken = lanes.iter().any(|it| takes(&it));
        lanes
            .iter()
            .filter(|it| if is_taken { takes(it) } else { is_free(it) })
            .map(|it| it.0)
            .collect()
    }
}

/// Lengthens a row or a column by a PE, if that lies just past its end.
fn extend(line: &mut Lattice, pe: Pe) -> bool {
    let count = line.count() as i32;
    let apart =
        (i32::from(pe.x) - i32::from(line.origin.x), i32::from(pe.y) - i32::from(line.origin.y));
    let (dx, dy) = (apart.0.signum(), apart.1.signum());
    let axis = &mut line.axes[usize::from(dy == 0)];
    let goes_on = count == 1 || (axis.count as i32, axis.dx, axis.dy) == (count, dx, dy);
    let fits = goes_on && dx.abs() + dy.abs() == 1 && apart == (dx * count, dy * count);
    if fits {
        *axis = Axis { name: None, count: count as u32 + 1, dx, dy };
    }
    fits
}
