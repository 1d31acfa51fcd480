//! The two tori. NoC 0 passes each place at its lower left, and NoC 1 at its upper right.

use fabricscope_model::Pe;
use fabricscope_model::tensix::{GRID, LinkLoad, Noc};

use super::{ChipScene, noc_ink, noc_name, percent, text};
use crate::{Align, Ink, Paint, Point, Rect, Shape, Stroke};

const ROUTER_OFFSET: f64 = 0.385;
/// From a router to the picture's edge, along a link that goes round the torus.
const TO_THE_EDGE: f64 = 0.5 + ROUTER_OFFSET;

#[derive(Clone, Copy)]
pub struct Lane {
    pub noc: Noc,
    pub from: Pe,
    pub is_vertical: bool,
}

fn sign(noc: Noc) -> f64 {
    if noc == Noc::Zero { 1.0 } else { -1.0 }
}

fn router(noc: Noc, place: Pe) -> Point {
    Point::from(place) - Point::new(1.0, 1.0) * (ROUTER_OFFSET * sign(noc))
}

impl Lane {
    pub fn of(load: &LinkLoad) -> Self {
        Self { noc: load.noc, from: load.from, is_vertical: load.is_vertical }
    }

    pub fn to(self) -> Pe {
        self.noc.next(self.from, self.is_vertical)
    }

    fn heading(self) -> Point {
        let axis = if self.is_vertical { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        axis * sign(self.noc)
    }

    fn wraps(self) -> bool {
        (Point::from(self.to()) - self.from.into()).length() > 1.5
    }

    /// The place at a share of its length.
    pub fn at(self, share: f64) -> Point {
        match self.wraps() && share > TO_THE_EDGE {
            true => router(self.noc, self.to()) - self.heading() * (1.0 - share),
            false => router(self.noc, self.from) + self.heading() * share,
        }
    }

    /// The part between two shares, which is in two pieces if it goes round the torus.
    pub fn pieces(self, from: f64, to: f64) -> impl Iterator<Item = [Point; 2]> {
        let cut = if self.wraps() { TO_THE_EDGE } else { 1.0 };
        [(from, to.min(cut)), (from.max(cut + 1e-9), to)]
            .into_iter()
            .filter(|(from, to)| from < to)
            .map(move |(from, to)| [self.at(from), self.at(to)])
    }
}

pub fn draw(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    for noc in Noc::ALL.into_iter().filter(|&noc| scene.shows(noc)) {
        rings(scene, noc, shapes);
    }
    for load in loads(scene) {
        let (paint, share) = match scene.shows_heat {
            true => (Ink::Heat((load.overall * 100.0) as u8).solid(), load.overall),
            false if load.lately == 0.0 => continue,
            false => (noc_ink(load.noc).solid().faded(0.28), load.lately),
        };
        let width = scene.weight(1.5 + 4.5 * f64::from(share));
        for ends in Lane::of(load).pieces(0.0, 1.0) {
            let points = ends.map(|it| scene.camera.to_screen(it)).into();
            shapes.push(Shape::Line { points, stroke: Stroke { paint, width } });
        }
    }
}

pub fn loads<'a>(scene: &'a ChipScene) -> impl Iterator<Item = &'a LinkLoad> {
    scene.view.iter().flat_map(|view| &view.links).filter(|load| scene.shows(load.noc))
}

/// Every row and column, with an arrowhead where it leaves to come back on the other side.
fn rings(scene: &ChipScene, noc: Noc, shapes: &mut Vec<Shape>) {
    let (right, top) = (f64::from(GRID.0) - 0.5, f64::from(GRID.1) - 0.5);
    let rows = (0..GRID.1).map(|y| router(noc, Pe::new(0, y)).y);
    let columns = (0..GRID.0).map(|x| router(noc, Pe::new(x, 0)).x);
    let rows = rows.map(|y| [Point::new(-0.5, y), Point::new(right, y)]);
    let columns = columns.map(|x| [Point::new(x, -0.5), Point::new(x, top)]);
    for ends in rows.chain(columns) {
        let mut points = Vec::from(ends.map(|it| scene.camera.to_screen(it)));
        if noc == Noc::One {
            points.reverse();
        }
        let stroke = |opacity| Stroke { paint: noc_ink(noc).solid().faded(opacity), width: 1.0 };
        shapes.extend(Shape::arrow(points.clone(), stroke(0.6), scene.weight(5.0)).skip(1));
        shapes.push(Shape::Line { points, stroke: stroke(0.16) });
    }
}

/// Joins a place's card to its router.
pub fn stub(scene: &ChipScene, noc: Noc, place: Pe, paint: Paint, shapes: &mut Vec<Shape>) {
    let points = [place.into(), router(noc, place)].map(|it| scene.camera.to_screen(it)).into();
    shapes.push(Shape::Line { points, stroke: Stroke { paint, width: scene.weight(1.4) } });
}

pub fn label_busiest(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    let mut taken: Option<Rect> = None;
    for noc in Noc::ALL {
        let own = loads(scene).filter(|load| load.noc == noc);
        let Some(load) = own.max_by(|a, b| a.overall.total_cmp(&b.overall)) else { continue };
        let spot = scene.camera.to_screen(Lane::of(load).at(0.5));
        let (width, height) = (80.0, 20.0);
        // The busiest links lie at a DRAM column, whose banks are to stay in view.
        let x =
            if spot.x + width + 14.0 < scene.camera.screen.width { 14.0 } else { -14.0 - width };
        let mut rect = Rect { x: spot.x + x, y: spot.y + 7.0, width, height };
        if let Some(other) = taken.filter(|it| (it.y - rect.y).abs() < height) {
            rect.y = other.y + height + 4.0;
        }
        taken = Some(rect);
        let stroke = Stroke { paint: noc_ink(noc).solid(), width: 1.5 };
        let (fill, label) =
            (Ink::Card.solid(), format!("{}: {}", noc_name(noc), percent(load.overall)));
        shapes.extend([
            Shape::Line { points: vec![spot, rect.centre()], stroke },
            Shape::Dot { centre: spot, radius: 3.5, fill, edge: Some(stroke) },
            Shape::Box { rect, radius: 5.0, fill: Some(fill), edge: Some(stroke) },
            text(label, rect.centre(), Align::Centre, 11.0, Ink::Text),
        ]);
    }
}
