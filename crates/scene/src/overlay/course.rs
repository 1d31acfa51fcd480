//! A band along the whole of one route.

use fabricscope_model::{Color, Pe, Port};

use super::{ROOM_FOR_TAGS, tag};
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
    if let Some(&start) = course.pes.first().filter(|_| scene.camera.scale >= ROOM_FOR_TAGS / 2.0) {
        let text = if course.closes { "start and end" } else { "start" };
        tag(
            text.to_owned(),
            scene.rect(start).at(0.5, 1.0) + Point::new(0.0, 3.0),
            channel.ink,
            shapes,
        );
    }
}

/// Each link is given by the PE that it leaves, its side, and the color on it.
pub fn bands(
    scene: &Scene,
    links: impl Iterator<Item = (Pe, Port, Color)>,
    paint: Paint,
    shapes: &mut Vec<Shape>,
) {
    let (visible, is_near) = (scene.visible(), scene.camera.level().shows_routes());
    let ends = |(from, port, color): (Pe, Port, Color)| match is_near {
        true => Some(Site::new(scene, from)?.link(scene.layout.channel(color)?, port)),
        false => Some([from, from.neighbour(port)?].map(|pe| scene.camera.to_screen(pe.into()))),
    };
    let mut straights: Vec<(Port, [Point; 2])> = Vec::new();
    for link in links.filter(|link| visible.contains(link.0)) {
        match (ends(link), straights.last_mut()) {
            (Some([start, end]), Some((port, last))) if (*port, last[1]) == (link.1, start) => {
                last[1] = end
            }
            (Some(ends), _) => straights.push((link.1, ends)),
            (None, _) => {}
        }
    }
    let stroke =
        Stroke { paint: paint.faded(if is_near { 0.28 } else { 1.0 }), width: band(scene) };
    let lines = straights.into_iter().take(MAX_BANDS);
    shapes.extend(lines.map(|(_, ends)| Shape::Line { points: ends.into(), stroke }));
}
