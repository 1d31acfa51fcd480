//! Each color's route, as arrows in its own lane.

use fabricscope_model::{Color, Pe, Port};

use crate::geometry::Path;
use crate::{Channel, Point, Scene, Shape, Stroke};

/// The opacity of a link with scenery at both ends.
const BACKSTAGE: f64 = 0.2;
/// The smallest scale at which an arrowhead could be told from a wavelet.
const ROOM_FOR_HEADS: f64 = 48.0;
/// How near to a route a pointer must come, in pixels.
const REACH: f64 = 7.0;

struct Link<'a> {
    channel: &'a Channel,
    path: Path,
    from: Pe,
    to: Option<Pe>,
}

pub fn draw(scene: &Scene, shapes: &mut Vec<Shape>) {
    let width = (scene.camera.scale * 0.012).clamp(0.8, 3.5);
    for Link { channel, path, from, to } in links(scene) {
        let backstage =
            scene.layout.is_scenery(from) && to.is_some_and(|to| scene.layout.is_scenery(to));
        let paint = scene.paint(channel).faded(if backstage { BACKSTAGE } else { 1.0 });
        let points = path.0.into_iter().map(|place| scene.camera.to_screen(place)).collect();
        let stroke = Stroke { paint, width };
        match scene.camera.scale {
            ROOM_FOR_HEADS.. => shapes.extend(Shape::arrow(points, stroke, width * 4.0)),
            _ => shapes.push(Shape::Line { points, stroke }),
        }
    }
}

/// The channel whose route passes nearest to a place on the fabric, if one is in reach.
pub fn under(scene: &Scene, place: Point) -> Option<Color> {
    links(scene)
        .map(|link| (link.path.distance_to(place) * scene.camera.scale, link.channel.color))
        .filter(|&(pixels, _)| pixels <= REACH)
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, color)| color)
}

fn links<'a>(scene: &Scene<'a>) -> impl Iterator<Item = Link<'a>> {
    let layout = scene.layout;
    scene.visible().pes().flat_map(move |from| {
        layout.positions(from).flat_map(move |(color, position)| {
            position.outputs.without(Port::Core).iter().filter_map(move |port| {
                let (channel, path) = (layout.channel(color)?, layout.way_out(from, color, port)?);
                Some(Link { channel, path, from, to: from.neighbour(port) })
            })
        })
    })
}
