//! Where the parts of one PE lie on the screen. As it opens, its lanes move aside for its core.

use fabricscope_model::{Buffer, Color, Pe, Port, QueueInfo, Tile};

use crate::geometry::Path;
use crate::{Channel, Ink, Level, Paint, Point, Rect, Scene};

/// The sides of an open card and of its router, in units of the distance between PEs.
pub const OPEN_CARD: f64 = 0.78;
const OPEN_ROUTER: f64 = 0.7;
/// Between the way in and the way out of one channel, in the same units.
const ASIDE: f64 = 0.013;

/// From the top of an open card, in shares of its side.
pub const CORE_BOTTOM: f64 = 0.53;
pub const ROUTER_TOP: f64 = 0.69;
const QUEUE_HEIGHT: f64 = 0.14;
const LANE_HEIGHT: f64 = 0.06;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub scene: &'a Scene<'a>,
    pub pe: Pe,
    pub tile: &'a Tile,
}

/// A queue of an open PE.
pub struct Column<'a> {
    pub queue: &'a QueueInfo,
    pub buffer: Buffer,
    pub channel: Option<&'a Channel>,
    pub rect: Rect,
}

impl Column<'_> {
    pub fn is_output(&self) -> bool {
        matches!(self.buffer, Buffer::Output(_))
    }
}

impl<'a> Site<'a> {
    pub fn new(scene: &'a Scene<'a>, pe: Pe) -> Option<Self> {
        Some(Self { scene, pe, tile: scene.layout.plan.tile(pe)? })
    }

    pub fn neighbour(self, port: Port) -> Option<Self> {
        Self::new(self.scene, self.pe.neighbour(port).filter(|_| port != Port::Core)?)
    }

    pub fn is_open(self) -> bool {
        self.scene.camera.level() == Level::Inside
    }

    pub fn card(self) -> Rect {
        self.scene.rect(self.pe)
    }

    pub fn has_switch(self) -> bool {
        self.tile.routes.iter().any(|(_, route)| route.positions.len() > 1)
    }

    /// Whether any route runs across its card, from one link to another.
    pub fn is_crossed(self) -> bool {
        let mut ways = self.tile.routes.iter().flat_map(|(_, route)| &route.positions);
        ways.any(|it| it.input != Some(Port::Core) && !it.outputs.without(Port::Core).is_empty())
    }

    /// That of its color, or grey while it has none.
    pub fn paint_of(self, queue: &QueueInfo) -> Paint {
        let channel = queue.color.and_then(|color| self.scene.layout.channel(color));
        channel.map_or(Ink::CardEdge.solid(), |channel| self.scene.paint(channel))
    }

    fn router_side(self) -> f64 {
        self.scene.camera.opening(self.scene.shut_side(), OPEN_ROUTER)
    }

    /// Where a channel's lane meets the edge of the router. For the core, where its lanes cross.
    pub fn edge(self, channel: &Channel, port: Port) -> Point {
        let camera = self.scene.camera;
        let hub = channel.offset + (channel.open_offset - channel.offset) * camera.openness();
        let across = match port {
            Port::Left | Port::Right => Point::new(0.0, hub.y),
            Port::Up | Port::Down => Point::new(hub.x, 0.0),
            Port::Core => hub,
        };
        let out = Point::from(port) * (self.router_side() / 2.0);
        camera.to_screen(Point::from(self.pe) + out + across)
    }

    /// From this router to the next.
    pub fn link(self, channel: &Channel, port: Port) -> [Point; 2] {
        let (camera, start) = (self.scene.camera, self.edge(channel, port));
        let length = (1.0 - self.router_side()) * camera.scale;
        [start, start + heading(port) * length]
    }

    /// The way across the router. Ways to and from the core show only in an open PE.
    pub fn way(self, channel: &Channel, from: Port, to: Port) -> Path {
        let (start, end) = (self.edge(channel, from), self.edge(channel, to));
        let hub = self.edge(channel, Port::Core);
        let drop = |mouth: Point| Point::new(mouth.x, hub.y);
        let source = || Some(self.core_lane(channel)?.at(0.5, 1.0));
        let sink = || Some(self.column(channel, false)?.rect.at(0.5, 1.04));
        // What the core sends keeps clear of what it receives, or the two would read as one route.
        let gap = if sink().is_some() { ASIDE * self.scene.camera.scale } else { 0.0 };
        let aside = Point::new(0.0, if to == Port::Down { gap } else { -gap });
        let corners = match (from, to) {
            (Port::Core, Port::Core) => {
                source().zip(sink()).map(|(a, b)| vec![a, drop(a), drop(b), b])
            }
            (Port::Core, Port::Right) => source().map(|it| vec![it, drop(it), end]),
            (Port::Core, Port::Left) => source().map(|it| {
                let rejoin = |slants: f64| end + Point::new(slants * aside.y.abs(), 0.0);
                vec![it, drop(it) + aside, rejoin(3.0) + aside, rejoin(1.0), end]
            }),
            (Port::Core, _) => source().map(|it| vec![it, drop(it) + aside, hub + aside, end]),
            (Port::Left, Port::Core) => sink().map(|it| vec![start, drop(it), it]),
            (_, Port::Core) => sink().map(|it| vec![start, hub, drop(it), it]),
            _ => Some(vec![start, hub, end]),
        };
        let radius = self.scene.camera.scale * self.scene.camera.opening(0.12, 0.03);
        Path::rounded(&corners.unwrap_or_default(), radius)
    }

    /// Inputs and then outputs. There are none until the PE is open.
    pub fn columns(self) -> impl Iterator<Item = Column<'a>> {
        let Tile { inputs, outputs, .. } = self.tile;
        let count = if self.is_open() { inputs.len() + outputs.len() } else { 0 };
        // A switch's chips lie to the left.
        let room: f64 = if self.has_switch() { 0.32 } else { 0.66 };
        let pitch = (room / count as f64).min(0.14);
        let (card, width) = (self.card(), (pitch * 0.6).min(0.048));
        let inputs = inputs.iter().map(|queue| (queue, Buffer::Input(queue.id)));
        let outputs = outputs.iter().map(|queue| (queue, Buffer::Output(queue.id)));
        inputs.chain(outputs).take(count).enumerate().map(move |(index, (queue, buffer))| {
            let middle = 0.75 - ((count - index) as f64 - 0.5) * pitch;
            let rect = card.part(middle - width / 2.0, CORE_BOTTOM + 0.01, width, QUEUE_HEIGHT);
            let channel = queue.color.and_then(|color| self.scene.layout.channel(color));
            Column { queue, buffer, channel, rect }
        })
    }

    fn column(self, channel: &Channel, output: bool) -> Option<Column<'a>> {
        let color = |column: &Column| Some(column.channel?.color);
        self.columns().find(|it| it.is_output() == output && color(it) == Some(channel.color))
    }

    /// The router's slots for what the core sends, under the output queue.
    pub fn core_lane(self, channel: &Channel) -> Option<Rect> {
        let (queue, card) = (self.column(channel, true)?.rect, self.card());
        Some(Rect {
            y: card.at(0.0, ROUTER_TOP + 0.014).y,
            height: card.height * LANE_HEIGHT,
            ..queue
        })
    }

    pub fn sends_on(self, color: Color) -> bool {
        self.tile.outputs.iter().any(|queue| queue.color == Some(color))
    }
}

/// The direction of a port on the screen.
pub fn heading(port: Port) -> Point {
    let Point { x, y } = port.into();
    Point::new(x, -y)
}
