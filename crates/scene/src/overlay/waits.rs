//! Who waits for whom, as numbered arrows.

use std::collections::BTreeMap;

use fabricscope_model::{Pe, Role, Verdict, Wait};
use fabricscope_source::inserted;

use super::{Caption, around};
use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const BADGE_RADIUS: f64 = 11.0;
const CURVE_SEGMENTS: u32 = 12;
/// A number that finds no room in so many tries is left out, and shows on zooming in.
const SHIFTS: u32 = 7;

/// The PEs that wait. Those of the numbered waits have no role.
fn roles(scene: &Scene) -> BTreeMap<Pe, Option<Role>> {
    // The end of a list that was cut short would look like a border.
    let is_whole = scene.overlay.bystanders.len() < Verdict::MAX_BYSTANDERS;
    let others = if is_whole { scene.overlay.bystanders } else { &[] };
    let others = others.iter().map(|it| (it.pe(), Some(it.role)));
    inserted(others.chain(scene.overlay.waits.iter().map(|it| (it.pe(), None))))
}

fn ink(scene: &Scene) -> Ink {
    if scene.overlay.waits_last { Ink::Blocked } else { Ink::Computing }
}

fn look(role: Role) -> (&'static str, Ink) {
    match role {
        Role::Behind => ("only waits", Ink::Warning),
        Role::InAnotherCircle => ("other circle", Ink::Blocked),
        Role::Elsewhere => ("stuck too", Ink::FaintText),
    }
}

pub fn captions(scene: &Scene) -> impl Iterator<Item = Caption> {
    roles(scene).into_iter().filter_map(|(pe, role)| Some((pe, look(role?))))
}

/// Tells those who wait for one another from those who only wait on them.
pub fn outlines(scene: &Scene, shapes: &mut Vec<Shape>) {
    let visible = scene.visible();
    for (pe, role) in roles(scene) {
        if !visible.contains(pe) {
            continue;
        }
        let ink = role.map_or(ink(scene), |role| look(role).1);
        let (rect, radius) = around(scene, pe, 0.0);
        let (opacity, width) =
            if role.is_none() { (1.0, 2.5 * scene.weight()) } else { (0.6, 1.5) };
        let paint = ink.solid().faded(opacity);
        shapes.push(match scene.camera.level().shows_routes() {
            true => Shape::Box { rect, radius, fill: None, edge: Some(Stroke { paint, width }) },
            false => Shape::filled(rect, radius, paint),
        });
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
    let (screen, mut aside) = (scene.camera.screen, Point::new(1.0, 0.0));
    for (index, wait) in waits.iter().enumerate() {
        let next = waits.get(index + 1).or(waits.first().filter(|_| scene.overlay.waits_close));
        let next = next.map(Wait::pe).filter(|&next| next != wait.pe());
        if !visible.contains(wait.pe()) && !next.is_some_and(|next| visible.contains(next)) {
            continue;
        }
        let mut at = match next {
            Some(next) => arrow(scene, wait.pe(), next, shapes),
            None => scene.rect(wait.pe()).at(1.0, 0.0),
        };
        // From far out the numbers lie on one another, and make way in the chain's own direction.
        if !scene.camera.level().shows_routes() {
            let centre = |pe| scene.rect(pe).centre();
            aside = next.map_or(aside, |next| (centre(next) - centre(wait.pe())).unit());
            let within = |at: f64, length: f64| at.min(length - BADGE_RADIUS).max(BADGE_RADIUS);
            at = Point::new(within(at.x, screen.width), within(at.y, screen.height));
        }
        let is_free = |at: &Point| {
            badges.iter().all(|&(_, other)| (other - *at).length() >= 2.0 * BADGE_RADIUS)
        };
        let mut places = (0..SHIFTS).map(|shift| at + aside * (f64::from(shift) * BADGE_RADIUS));
        badges.extend(places.find(is_free).map(|at| (index, at)));
    }
    badges
}

pub fn arrows(scene: &Scene, shapes: &mut Vec<Shape>) {
    for (index, centre) in badges(scene, shapes) {
        let edge = Some(Stroke { paint: Ink::Background.solid(), width: 2.0 });
        shapes.push(Shape::Dot { centre, radius: BADGE_RADIUS, fill: ink(scene).solid(), edge });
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
    let (middle, bow) = ((start + end) * 0.5, (scene.camera.scale * 0.3).clamp(28.0, 70.0));
    // The curve is flatter where its number would leave the screen.
    let (screen, off) = (scene.camera.screen.centre(), middle - scene.camera.screen.centre());
    let room =
        |half: f64, off: f64, way: f64| (half - BADGE_RADIUS - off * way.signum()) / way.abs();
    let room = room(screen.x, off.x, right.x).min(room(screen.y, off.y, right.y));
    let pull =
        middle + right * if room > -BADGE_RADIUS { bow.min(2.0 * room.max(0.0)) } else { bow };
    let curve = |t: f64| start * (1.0 - t).powi(2) + pull * (2.0 * t * (1.0 - t)) + end * (t * t);
    // The last segment is left long, for the arrowhead.
    let steps = (0..=CURVE_SEGMENTS).filter(|&step| step != CURVE_SEGMENTS - 1);
    let points = steps.map(|step| curve(f64::from(step) / f64::from(CURVE_SEGMENTS))).collect();
    let stroke = Stroke { paint: ink(scene).solid(), width: 2.5 * scene.weight() };
    shapes.extend(Shape::arrow(points, stroke, 4.0 * stroke.width));
    curve(0.5)
}
