//! A band along the whole of one route.

use fabricscope_model::{Color, Pe, Port};

use super::Caption;
use crate::site::Site;
use crate::{Paint, Point, Scene, Shape, Stroke};

/// A route with more bends in view is a solid patch anyway.
const MAX_BANDS: usize = 20_000;

/// Its width in pixels.
pub fn band(scene: &Scene) -> f64 {
    (scene.camera.scale * 0.075).clamp(2.0, 12.0)
}

pub fn draw(scene: &Scene, shapes: &mut Vec<Shape>) {
    let Some(course) = scene.overlay.course else { return };
    let Some(channel) = scene.layout.channel(course.color) else { return };
    let links = course.links.iter().map(|link| (link.from, link.port, link.color));
    bands(scene, links, channel.ink.solid(), shapes);
}

pub fn caption(scene: &Scene) -> Option<Caption> {
    let course = scene.overlay.course?;
    let text = if course.closes { "start and end" } else { "start" };
    Some((*course.pes.first()?, (text, scene.layout.channel(course.color)?.ink)))
}

/// Each link is given by the PE that it leaves, its side, and the color on it.
pub fn bands(
    scene: &Scene,
    links: impl Iterator<Item = (Pe, Port, Color)>,
    paint: Paint,
    shapes: &mut Vec<Shape>,
) {
    let (visible, is_near) = (scene.visible(), scene.camera.level().shows_routes());
    let links = links.filter(|link| visible.contains(link.0));
    let lines = match is_near {
        true => links.filter_map(|link| across_and_out(scene, link)).collect(),
        false => straights(scene, links),
    };
    let stroke =
        Stroke { paint: paint.faded(if is_near { 0.28 } else { 1.0 }), width: band(scene) };
    shapes.extend(lines.into_iter().take(MAX_BANDS).map(|points| Shape::Line { points, stroke }));
}

/// A link, and before it the way across a PE that has no core to show.
fn across_and_out(scene: &Scene, (pe, port, color): (Pe, Port, Color)) -> Option<Vec<Point>> {
    let (site, channel) = (Site::new(scene, pe)?, scene.layout.channel(color)?);
    let positions = &site.tile.route(color)?.positions;
    let input = positions.iter().find(|it| it.outputs.contains(port)).and_then(|it| it.input);
    let input = input.filter(|&input| input != Port::Core && site.tile.kernel.is_none());
    let [start, end] = site.link(channel, port);
    let mut points = input.map_or(vec![start], |input| site.way(channel, input, port).0);
    points.push(end);
    Some(points)
}

/// From far out, links that go on in one direction make one line.
fn straights(scene: &Scene, links: impl Iterator<Item = (Pe, Port, Color)>) -> Vec<Vec<Point>> {
    let mut straights: Vec<(Port, [Pe; 2])> = Vec::new();
    for (from, port, _) in links {
        let Some(to) = from.neighbour(port) else { continue };
        match straights.last_mut() {
            Some((heading, [_, end])) if (*heading, *end) == (port, from) => *end = to,
            _ => straights.push((port, [from, to])),
        }
    }
    let place = |pe: Pe| scene.camera.to_screen(pe.into());
    straights.into_iter().map(|(_, ends)| ends.map(place).into()).collect()
}
