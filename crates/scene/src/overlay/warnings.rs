//! A sign at each place that a warning is about.

use fabricscope_model::{Color, Pe, Port};
use fabricscope_source::Spot;

use crate::site::{Site, heading};
use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const RADIUS: f64 = 10.0;

pub fn draw(scene: &Scene, shapes: &mut Vec<Shape>) {
    for (_, at) in signs(scene) {
        let corners = [(0.0, -1.05), (1.05, 0.8), (-1.05, 0.8)];
        let points = corners.map(|(x, y)| at + Point::new(x, y) * RADIUS).into();
        let edge = Some(Stroke { paint: Ink::Background.solid(), width: 1.5 });
        shapes.push(Shape::Polygon { points, fill: Ink::Warning.solid(), edge });
        shapes.push(Shape::Text(Text {
            text: "!".to_owned(),
            at: at + Point::new(0.0, 1.5),
            align: Align::Centre,
            size: 11.0,
            face: Face::Bold,
            ink: Ink::Inverse,
        }));
    }
}

pub fn under(scene: &Scene, pixel: Point) -> Option<usize> {
    let near = |&(_, at): &(usize, Point)| (at - pixel).length() <= RADIUS;
    signs(scene).into_iter().find(near).map(|(index, _)| index)
}

/// Each with the index of its warning. One stands for all that it would cover.
fn signs(scene: &Scene) -> Vec<(usize, Point)> {
    let mut signs: Vec<(usize, Point)> = Vec::new();
    for (index, warning) in scene.overlay.warnings.iter().enumerate() {
        for at in warning.spots.iter().filter_map(|spot| place(scene, spot)) {
            if signs.iter().all(|&(_, other)| (other - at).length() >= 2.0 * RADIUS) {
                signs.push((index, at));
            }
        }
    }
    signs
}

fn place(scene: &Scene, spot: &Spot) -> Option<Point> {
    let pe = Some(Pe::new(spot.x, spot.y)).filter(|&pe| scene.visible().contains(pe))?;
    let side = Port::ALL.into_iter().find(|port| Some(port.letter()) == spot.side);
    let channel = spot.color.and_then(|color| scene.layout.channel(Color(color)));
    Some(match side.filter(|&side| side != Port::Core).zip(channel) {
        _ if !scene.camera.level().shows_routes() => scene.rect(pe).centre(),
        Some((side, channel)) => Site::new(scene, pe)?.edge(channel, side) + heading(side) * 4.0,
        None => scene.rect(pe).at(0.0, 0.0),
    })
}
