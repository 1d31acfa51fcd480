//! Where things lie on the fabric, in units of the distance from one PE to the next.

use fabricscope_model::{Color, Pe, Plan, Port, Ports};

use crate::{Ink, Point};

/// The side of a PE's card. The rest is for its links.
pub const CARD: f64 = 0.6;
/// The most room between two lanes of a link.
const LANE_PITCH: f64 = 0.17;
/// In an open PE: the middle of the lanes' crossings, their most room, and that of all level ones.
const OPEN_HUB: Point = Point::new(0.27, -0.283);
const OPEN_PITCH: f64 = 0.05;
const OPEN_BAND: f64 = 0.105;

/// A plan, with a lane and an ink for each of its colors.
#[derive(Debug)]
pub struct Layout {
    pub plan: Plan,
    pub channels: Vec<Channel>,
    /// For each kernel, whether it is drawn to recede.
    scenery: Vec<bool>,
}

/// A color as the reader sees it. The two colors of a colorpair make one channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    pub color: Color,
    pub name: String,
    pub ink: Ink,
    /// The ways in which it leaves routers for their neighbours.
    pub directions: Ports,
    /// From a PE's centre to where the channel's upright and level lanes cross.
    pub(crate) offset: Point,
    /// The same in an open PE, where each channel needs a level lane to reach its queues.
    pub(crate) open_offset: Point,
}

impl Channel {
    /// Whether it has a lane on the links that run this way, or the opposite.
    pub(crate) fn runs_along(&self, port: Port) -> bool {
        self.directions.contains(port) || self.directions.contains(port.opposite())
    }
}

impl Layout {
    pub fn new(plan: Plan, scenery: &[String]) -> Self {
        let shown = plan.colors.iter().filter(|info| info.shown_as == info.color);
        let mut channels: Vec<Channel> = (shown.zip(0..))
            .map(|(info, index)| Channel {
                color: info.color,
                name: info.name.clone(),
                ink: Ink::Channel(index),
                directions: directions(&plan, info.color),
                offset: Point::default(),
                open_offset: Point::default(),
            })
            .collect();
        share_link(&mut channels, Port::Left, |offset| &mut offset.y);
        share_link(&mut channels, Port::Up, |offset| &mut offset.x);
        let gaps = channels.len().saturating_sub(1) as f64;
        let pitch = OPEN_PITCH.min(OPEN_BAND / gaps);
        for (index, channel) in channels.iter_mut().enumerate() {
            let across = channel.offset.x * OPEN_PITCH / LANE_PITCH;
            channel.open_offset =
                OPEN_HUB + Point::new(across, (index as f64 - gaps / 2.0) * pitch);
        }
        let scenery = plan.kernels.iter().map(|kernel| scenery.contains(&kernel.name)).collect();
        Self { plan, channels, scenery }
    }

    pub fn channel(&self, color: Color) -> Option<&Channel> {
        let shown = shown_as(&self.plan, color);
        self.channels.iter().find(|channel| channel.color == shown)
    }

    /// The channel of the color that the layout calls `name`.
    pub fn channel_named(&self, name: &str) -> Option<&Channel> {
        self.channel(self.plan.colors.iter().find(|info| info.name == name)?.color)
    }

    pub fn kernel_name(&self, pe: Pe) -> Option<&str> {
        Some(&self.plan.kernels.get(usize::from(self.plan.tile(pe)?.kernel?))?.name)
    }

    pub fn is_scenery(&self, pe: Pe) -> bool {
        let kernel = self.plan.tile(pe).and_then(|tile| tile.kernel);
        kernel.is_some_and(|kernel| self.scenery.get(usize::from(kernel)) == Some(&true))
    }
}

fn shown_as(plan: &Plan, color: Color) -> Color {
    plan.colors.iter().find(|info| info.color == color).map_or(color, |info| info.shown_as)
}

fn directions(plan: &Plan, shown: Color) -> Ports {
    (plan.tiles.iter().flat_map(|tile| &tile.routes))
        .filter(|(color, _)| shown_as(plan, *color) == shown)
        .flat_map(|(_, route)| &route.positions)
        .flat_map(|position| position.outputs.without(Port::Core).iter())
        .collect()
}

/// Gives a lane of its own to each channel that runs along one axis.
fn share_link(channels: &mut [Channel], axis: Port, across: fn(&mut Point) -> &mut f64) {
    let users: Vec<&mut Channel> = channels.iter_mut().filter(|it| it.runs_along(axis)).collect();
    let count = users.len() as f64;
    let pitch = LANE_PITCH.min(0.8 * CARD / count);
    for (lane, channel) in users.into_iter().enumerate() {
        *across(&mut channel.offset) = (lane as f64 - (count - 1.0) / 2.0) * pitch;
    }
}
