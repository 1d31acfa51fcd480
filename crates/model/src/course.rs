//! A color's whole route, as the layout paints it: across colorpairs, and through every position
//! of each switch.

use crate::{
    Color, Cycle, Pe, Plan, Port, Ports, Position, Route, SwitchState, Switching, counted,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub color: Color,
    /// Each once, nearest first. The first is where it begins.
    pub pes: Vec<Pe>,
    /// Those that a wavelet can cross, nearest first.
    pub links: Vec<Link>,
    /// To its farthest end.
    pub hops: u32,
    /// The PEs at which it goes on in more than one way.
    pub forks: Vec<Pe>,
    pub ends: Vec<(Pe, Ending)>,
    /// Whether it comes back to the PE where it begins.
    pub closes: bool,
}

/// From a PE to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Pe,
    pub port: Port,
    /// Of a colorpair, the one that carries it here.
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Core,
    /// The rule has no output.
    Discarded,
    /// Beyond this port is no PE, or one that does not take the color from there.
    DeadEnd(Port),
}

/// One switch position of one color on one PE.
#[derive(Clone, Copy, PartialEq)]
struct Stop {
    pe: Pe,
    color: Color,
    index: usize,
    position: Position,
}

impl Course {
    /// The route that a PE sends into, or else the one that passes it. Without a PE, the longest.
    pub fn of(plan: &Plan, color: Color, through: Option<Pe>) -> Option<Course> {
        let map = Map::new(plan, color);
        let start = match through {
            Some(pe) => map.origin(map.stops(pe).min_by_key(|stop| !stop.begins())?),
            None => map.longest()?,
        };
        Some(map.follow(start))
    }

    /// Whether the program has by `now` given its color other rules than the layout's.
    pub fn is_rewritten(&self, plan: &Plan, switchings: &[Switching], now: Cycle) -> bool {
        switchings.iter().filter(|it| it.color == self.color && it.from <= now).any(|it| {
            let painted = plan.tile(it.pe).and_then(|tile| tile.route(it.color));
            it.state.positions != SwitchState::initial(painted).positions
        })
    }

    pub fn sentence(&self, plan: &Plan) -> String {
        let name = plan.color_name(self.color);
        let (hops, pes) = (counted(self.hops as usize, "hop"), counted(self.pes.len(), "PE"));
        let mut text = format!("Color {name} runs {hops} from {}, over {pes}", self.pes[0]);
        if !self.forks.is_empty() {
            text += &format!(" with {}", counted(self.forks.len(), "fork"));
        }
        let find = |wanted: fn(Ending) -> bool| self.ends.iter().filter(move |end| wanted(end.1));
        let mut cores = find(|it| it == Ending::Core);
        let broken = find(|it| matches!(it, Ending::DeadEnd(_))).next();
        text += &match (cores.next(), cores.count(), broken, self.ends.first()) {
            _ if self.closes => ", and closes: it comes back to where it began".to_owned(),
            (Some((pe, _)), 0, ..) => format!(", to the core of {pe}"),
            (Some(_), more, ..) => format!(", to {} cores", more + 1),
            (None, _, Some(_), _) => ", and reaches no core".to_owned(),
            (None, _, None, Some((pe, _))) => format!(", and is discarded at {pe}"),
            (None, _, None, None) => ", and then circles".to_owned(),
        };
        text += if self.closes { "." } else { ". It is not a loop." };
        if let Some((pe, _)) = broken {
            text += &format!(" It has a dead end at {pe}.");
        }
        text
    }
}

impl Stop {
    fn begins(self) -> bool {
        self.position.input == Some(Port::Core)
    }

    /// The color on which its wavelets come.
    fn taken(self) -> Color {
        if self.position.swap { self.color.partner() } else { self.color }
    }
}

struct Map<'a> {
    plan: &'a Plan,
    /// The color, and then its partner if either takes the other's wavelets anywhere.
    colors: Vec<Color>,
    /// The most that one of their switches has.
    positions: usize,
}

impl<'a> Map<'a> {
    fn new(plan: &'a Plan, color: Color) -> Self {
        let all = plan.tiles.iter().flat_map(|tile| &tile.routes);
        let routes = all.filter(|it| it.0 == color || it.0 == color.partner()).map(|it| &it.1);
        let swaps = |route: &Route| route.positions.iter().any(|position| position.swap);
        let mut colors = vec![color];
        colors.extend(routes.clone().any(swaps).then_some(color.partner()));
        Self { plan, colors, positions: routes.map(|it| it.positions.len()).max().unwrap_or(0) }
    }

    fn stops(&self, pe: Pe) -> impl Iterator<Item = Stop> {
        self.colors.iter().flat_map(move |&color| {
            let route = self.plan.tile(pe).and_then(|tile| tile.route(color));
            let positions = route.map_or(&[][..], |route| &route.positions).iter().enumerate();
            positions.map(move |(index, &position)| Stop { pe, color, index, position })
        })
    }

    /// A table with a place for each stop, at its [`Map::slot`].
    fn table<T: Clone>(&self, empty: T) -> Vec<T> {
        vec![empty; self.plan.area.count() * self.colors.len() * self.positions]
    }

    fn slot(&self, stop: Stop) -> usize {
        let cell = self.plan.area.index(stop.pe).unwrap_or_default();
        let lane = cell * self.colors.len() + usize::from(stop.color != self.colors[0]);
        lane * self.positions + stop.index
    }

    fn beyond(&self, stop: Stop, port: Port) -> impl Iterator<Item = Stop> {
        let next = stop.pe.neighbour(port).filter(|_| port != Port::Core);
        let stops = next.into_iter().flat_map(|pe| self.stops(pe));
        stops.filter(move |it| {
            it.position.input == Some(port.opposite()) && it.taken() == stop.color
        })
    }

    fn after(&self, stop: Stop) -> impl Iterator<Item = Stop> {
        stop.position.outputs.iter().flat_map(move |port| self.beyond(stop, port))
    }

    /// As far upstream as the route goes.
    fn origin(&self, mut stop: Stop) -> Stop {
        let mut seen = self.table(false);
        while !std::mem::replace(&mut seen[self.slot(stop)], true) {
            let neighbour = stop.position.input.and_then(|port| stop.pe.neighbour(port));
            let stops = neighbour.into_iter().flat_map(|pe| self.stops(pe));
            let feeders = stops.filter(|&it| self.after(it).any(|next| next == stop));
            stop = feeders.min_by_key(|it| !it.begins()).unwrap_or(stop);
        }
        stop
    }

    /// Where the longest route begins, at a core if any does. Each stop is measured once.
    fn longest(&self) -> Option<Stop> {
        // One more than the hops onward, and 0 until a stop is visited.
        let mut onward = self.table(0u32);
        let (mut best, mut pending) = (None::<((bool, u32), Stop)>, Vec::new());
        for first in self.plan.area.pes().flat_map(|pe| self.stops(pe)) {
            pending.push((first, false));
            while let Some((stop, is_explored)) = pending.pop() {
                let slot = self.slot(stop);
                if is_explored {
                    let farthest = self.after(stop).map(|next| onward[self.slot(next)]).max();
                    onward[slot] = 1 + farthest.unwrap_or(0);
                } else if onward[slot] == 0 {
                    onward[slot] = 1;
                    pending.push((stop, true));
                    pending.extend(self.after(stop).map(|next| (next, false)));
                }
            }
            let rank = (first.begins(), onward[self.slot(first)]);
            best = best.filter(|best| best.0 >= rank).or(Some((rank, first)));
        }
        best.map(|(_, stop)| stop)
    }

    fn follow(&self, start: Stop) -> Course {
        let mut course = Course {
            color: self.colors[0],
            pes: Vec::new(),
            links: Vec::new(),
            hops: 0,
            forks: Vec::new(),
            ends: Vec::new(),
            closes: false,
        };
        // For each PE, whether it has been passed, and the ports by which the route leaves it.
        let mut exits = vec![None::<Ports>; self.plan.area.count()];
        let mut seen = self.table(false);
        // Both colors of a pair, and several positions, may take what a core sends.
        let is_alike =
            |it: &Stop| (it.position.input, it.taken()) == (start.position.input, start.taken());
        let mut front: Vec<Stop> = self.stops(start.pe).filter(is_alike).collect();
        let mut distance = 0;
        while !front.is_empty() {
            distance += 1;
            for stop in std::mem::take(&mut front) {
                if std::mem::replace(&mut seen[self.slot(stop)], true) {
                    continue;
                }
                let Stop { pe, color, position, .. } = stop;
                let used =
                    exits[self.plan.area.index(pe).unwrap_or_default()].get_or_insert_with(|| {
                        course.pes.push(pe);
                        Ports::NONE
                    });
                let ways_before = used.iter().count();
                course.ends.extend(position.outputs.is_empty().then_some((pe, Ending::Discarded)));
                for port in position.outputs.iter() {
                    let waiting = front.len();
                    front.extend(self.beyond(stop, port));
                    let is_new = !std::mem::replace(used, used.with(port)).contains(port);
                    match front.get(waiting) {
                        _ if !is_new => {}
                        Some(next) => {
                            course.links.push(Link { from: pe, port, color });
                            course.hops = distance;
                            course.closes |= next.pe == start.pe;
                        }
                        None if port == Port::Core => course.ends.push((pe, Ending::Core)),
                        None => course.ends.push((pe, Ending::DeadEnd(port))),
                    }
                }
                let is_return = pe == start.pe && distance > 1;
                if ways_before < 2 && used.iter().count() > 1 && !is_return {
                    course.forks.push(pe);
                }
            }
        }
        course
    }
}
