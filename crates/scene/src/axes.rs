//! Coordinates beside the fabric, which stay on the screen when its edge does not.

use fabricscope_model::Pe;

use crate::{Align, Face, Ink, Point, Rect, Scene, Shape, Text};

const TYPE_SIZE: f64 = 11.0;
/// The least room for a label along either axis, in pixels.
const ROOM: f64 = 52.0;
/// The strips that the labels take at the left and the bottom of the screen.
pub const GUTTER: Point = Point::new(48.0, 22.0);

pub fn draw(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (area, screen) = (scene.visible(), scene.camera.screen);
    let corner = scene.rect(Pe::default()).at(0.0, 1.0);
    let (left, bottom) = (corner.x.max(GUTTER.x), corner.y.min(screen.height - GUTTER.y));
    let backing = Ink::Background.solid();
    if left > corner.x {
        let rect = Rect { x: 0.0, y: 0.0, width: left, height: screen.height };
        shapes.push(Shape::filled(rect, 0.0, backing));
    }
    if bottom < corner.y {
        let rect = Rect { x: 0.0, y: bottom, width: screen.width, height: GUTTER.y };
        shapes.push(Shape::filled(rect, 0.0, backing));
    }

    let roomy = |&step: &u16| f64::from(step) * scene.camera.scale >= ROOM;
    let step = [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(roomy).unwrap_or(1000);
    let mut label = |text, at, align| {
        let (size, ink) = (TYPE_SIZE, Ink::FaintText);
        shapes.push(Shape::Text(Text { text, at, align, size, face: Face::Plain, ink }));
    };
    for x in (area.x..area.x + area.width).filter(|x| x % step == 0) {
        let across = scene.rect(Pe::new(x, 0)).centre().x;
        if (left..screen.width - ROOM / 3.0).contains(&across) {
            label(format!("x={x}"), Point::new(across, bottom + 13.0), Align::Centre);
        }
    }
    for y in (area.y..area.y + area.height).filter(|y| y % step == 0) {
        let down = scene.rect(Pe::new(0, y)).centre().y;
        if (TYPE_SIZE / 2.0..=bottom).contains(&down) {
            label(format!("y={y}"), Point::new(left - 7.0, down), Align::Right);
        }
    }
}
