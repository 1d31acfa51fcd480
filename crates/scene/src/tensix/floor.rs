//! What never moves: the DRAM columns, their banks, and the coordinates.

use fabricscope_model::tensix::{BANKS, GRID, Noc, bank_place};
use fabricscope_model::{Area, Pe};

use super::{ChipScene, lanes, noc_ink, text};
use crate::{Align, Ink, Point, Shape, Stroke};

const TYPE_SIZE: f64 = 11.0;
/// The least room for a coordinate, in pixels.
const ROOM: f64 = 26.0;

fn dram_columns() -> [u16; 2] {
    [0, BANKS - 1].map(|bank| bank_place(bank, Noc::Zero).x)
}

pub fn bank_at(place: Pe) -> Option<(u32, Noc)> {
    all_banks().find(|&(bank, noc)| bank_place(bank, noc) == place)
}

fn all_banks() -> impl Iterator<Item = (u32, Noc)> {
    Noc::ALL.into_iter().flat_map(|noc| (0..BANKS).map(move |bank| (bank, noc)))
}

pub fn columns(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    for x in dram_columns() {
        let rect = scene.camera.rect_of(Area { x, y: 0, width: 1, height: GRID.1 });
        shapes.push(Shape::filled(rect, 6.0, Ink::CardEdge.solid().faded(0.2)));
    }
}

/// Each bank is drawn twice, where each NoC reaches it.
pub fn banks(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    for (bank, noc) in all_banks().filter(|&(_, noc)| scene.shows(noc)) {
        let (place, paint) = (bank_place(bank, noc), noc_ink(noc).solid());
        let card = scene.card(place);
        lanes::stub(scene, noc, place, paint, shapes);
        let edge = Some(Stroke { paint, width: scene.weight(1.6) });
        let (centre, radius) = (card.centre(), card.width / 2.0);
        shapes.push(Shape::Dot { centre, radius, fill: Ink::Card.solid(), edge });
        let label = if card.width < 56.0 { bank.to_string() } else { format!("bank {bank}") };
        let size = (card.width * 0.6).min(13.0);
        shapes.push(text(label, centre, Align::Centre, size, Ink::Text));
    }
}

pub fn axes(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    let camera = scene.camera;
    let corner = camera.to_screen(Point::new(-0.5, -0.5));
    let (left, bottom) = ((corner.x - 8.0).max(20.0), corner.y.min(camera.screen.height - 18.0));
    let step = (ROOM / camera.scale).ceil() as u16;
    for x in 0..GRID.0 {
        let at = Point::new(camera.to_screen(Pe::new(x, 0).into()).x, bottom + 10.0);
        let from_dram = dram_columns().into_iter().map(|it| it.abs_diff(x)).min().unwrap_or(0);
        if from_dram == 0 {
            shapes.push(text("DRAM".into(), at, Align::Centre, TYPE_SIZE, Ink::Text));
        } else if from_dram >= step && x % step == 0 {
            shapes.push(text(x.to_string(), at, Align::Centre, TYPE_SIZE, Ink::FaintText));
        }
    }
    for y in (0..GRID.1).step_by(step.into()) {
        let at = Point::new(left, camera.to_screen(Pe::new(0, y).into()).y);
        shapes.push(text(y.to_string(), at, Align::Right, TYPE_SIZE, Ink::FaintText));
    }
}
