//! Who waits for whom, as numbered arrows.

use std::collections::BTreeMap;

use fabricscope_model::{Pe, Role, Wait};

use super::{ROOM_FOR_TAGS, around, tag};
use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const BADGE_RADIUS: f64 = 11.0;
const CURVE_SEGMENTS: u32 = 12;
/// A number that finds no room in so many tries is left out, and shows on zooming in.
const SHIFTS: u32 = 7;

/// Tells those who wait for one another from those who only wait on them.
pub fn outlines(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (overlay, visible) = (scene.overlay, scene.visible());
    let others = overlay.bystanders.iter().map(|it| (it.pe(), Some(it.role)));
    let roles: BTreeMap<_, _> =
        others.chain(overlay.waits.iter().map(|it| (it.pe(), None))).collect();
    for (pe, role) in roles.into_iter().filter(|&(pe, _)| visible.contains(pe)) {
        let (ink, caption) = match role {
            None => (Ink::Blocked, None),
            Some(Role::Behind) => (Ink::Warning, Some("only waits")),
            Some(Role::InAnotherCircle) => (Ink::Blocked, Some("other circle")),
            Some(Role::Elsewhere) => (Ink::FaintText, Some("stuck too")),
        };
        let (rect, radius) = around(scene, pe, 0.0);
        let (opacity, width) = if role.is_none() { (1.0, 2.5) } else { (0.6, 1.5) };
        let paint = ink.solid().faded(opacity);
        shapes.push(match scene.camera.level().shows_routes() {
            true => Shape::Box { rect, radius, fill: None, edge: Some(Stroke { paint, width }) },
            false => Shape::filled(rect, radius, paint),
        });
        if let Some(caption) = caption.filter(|_| scene.camera.scale >= ROOM_FOR_TAGS) {
            tag(caption.to_owned(), rect.at(0.5, 0.0) - Point::new(0.0, 3.0), ink, shapes);
        }
    }
}

/// The wait whose number is under a pixel.
pub fn under(scene: &Scene, pixel: Point) -> Option<usize> {
    let near = |&(_, centre): &(usize, Point)| (centre - pixel).length() <= BADGE_RADIUS;
    badges(scene, &mut Vec::new()).into_iter().find(near).map(|(index, _)| index)
}

/// Draws the arrows, and gives the places of their numbers.
fn badges(scene: &Scene, shapes: &mut Vec<Shape>) -> Vec<(usize, Point)> {
    let (waits, visible) = (scene.overlay.waits, scene.visible());
    let mut badges: Vec<(usize, Point)> = Vec::new();
    for (index, wait) in waits.iter().enumerate() {
        let next = waits.get(index + 1).or(waits.first().filter(|_| scene.overlay.waits_close));
        let next = next.map(Wait::pe).filter(|&next| next != wait.pe());
        if !visible.contains(wait.pe()) && !next.is_some_and(|next| visible.contains(next)) {
            continue;
        }
        let at = match next {
            Some(next) => arrow(scene, wait.pe(), next, shapes),
            None => scene.rect(wait.pe()).at(1.0, 0.0),
        };
        let is_free = |at: &Point| {
            badges.iter().all(|&(_, other)| (other - *at).length() >= 2.0 * BADGE_RADIUS)
        };
        let mut places =
            (0..SHIFTS).map(|shift| at + Point::new(f64::from(shift) * BADGE_RADIUS, 0.0));
        badges.extend(places.find(is_free).map(|at| (index, at)));
    }
    badges
}

pub fn arrows(scene: &Scene, shapes: &mut Vec<Shape>) {
    for (index, centre) in badges(scene, shapes) {
        let edge = Some(Stroke { paint: Ink::Background.solid(), width: 2.0 });
        shapes.push(Shape::Dot { centre, radius: BADGE_RADIUS, fill: Ink::Blocked.solid(), edge });
        shapes.push(Shape::Text(Text {
            text: (index + 1).to_string(),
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
