//! Who waits for whom, as numbered arrows.

use fabricscope_model::{Pe, Wait};

use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const BADGE_RADIUS: f64 = 11.0;
const CURVE_SEGMENTS: u32 = 12;

pub fn draw(scene: &Scene, shapes: &mut Vec<Shape>) {
    let place = |wait: &Wait| Pe::new(wait.x, wait.y);
    let mut badges: Vec<Point> = Vec::new();
    for (index, wait) in scene.waits.iter().enumerate() {
        let next = scene.waits.get(index + 1).or(scene.waits.first().filter(|_| scene.waits_close));
        let mut at = match next.map(place).filter(|&next| next != place(wait)) {
            Some(next) => arrow(scene, place(wait), next, shapes),
            None => scene.rect(place(wait)).at(1.0, 0.0),
        };
        while badges.iter().any(|&other| (other - at).length() < 2.0 * BADGE_RADIUS) {
            at.x += BADGE_RADIUS;
        }
        badges.push(at);
    }
    for (centre, number) in badges.into_iter().zip(1..) {
        let edge = Some(Stroke { paint: Ink::Background.solid(), width: 2.0 });
        shapes.push(Shape::Dot { centre, radius: BADGE_RADIUS, fill: Ink::Blocked.solid(), edge });
        shapes.push(Shape::Text(Text {
            text: u32::to_string(&number),
            at: centre,
            align: Align::Centre,
            size: 12.0,
            face: Face::Bold,
            ink: Ink::Inverse,
        }));
    }
}

/// Draws a curve that keeps to its right, so that two opposite ones make a ring. Gives its middle.
fn arrow(scene: &Scene, from: Pe, to: Pe, shapes: &mut Vec<Shape>) -> Point {
    let (from, to) = (scene.rect(from), scene.rect(to));
    let ahead = (to.centre() - from.centre()).unit();
    let (right, half) = (ahead.turned(), from.width / 2.0);
    let start = from.centre() + right * (half + 3.0) + ahead * (half * 0.5);
    let end = to.centre() + right * (half + 3.0) - ahead * (half * 0.5);
    let pull = (start + end) * 0.5 + right * (scene.camera.scale * 0.3).clamp(28.0, 70.0);
    let curve = |t: f64| start * (1.0 - t).powi(2) + pull * (2.0 * t * (1.0 - t)) + end * (t * t);
    // The last segment is left long, for the arrowhead.
    let steps = (0..=CURVE_SEGMENTS).filter(|&step| step != CURVE_SEGMENTS - 1);
    let points = steps.map(|step| curve(f64::from(step) / f64::from(CURVE_SEGMENTS))).collect();
    shapes.extend(Shape::arrow(points, Stroke { paint: Ink::Blocked.solid(), width: 2.5 }, 10.0));
    curve(0.5)
}
