//! The cores' cards: their buffers as tanks and, from close by, what their CPUs do.

use fabricscope_model::tensix::{CORES, CoreView, HalfView, Noc, core_place};

use super::moment::{buffer_name, cpus_at, describe, fill_at};
use super::{ChipScene, lanes, mover_ink, noc_ink, text};
use crate::{Align, Ink, Rect, Shape, Stroke};

/// In pixels, the least side of a card that has its number, and of one that has words.
const NUMBERED: f64 = 44.0;
const WORDED: f64 = 210.0;
const MOST_TANKS: usize = 4;

pub fn draw(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    for number in 0..CORES {
        let place = core_place(number);
        let core = scene.view.and_then(|view| view.cores.iter().find(|it| it.place == place));
        let rect = scene.card(place);
        let radius = (rect.width * 0.16).min(10.0);
        for noc in Noc::ALL.into_iter().filter(|&noc| core.is_some() && scene.shows(noc)) {
            lanes::stub(scene, noc, place, noc_ink(noc).solid().faded(0.7), shapes);
        }
        let (fill, edge) = match core {
            Some(_) => (Ink::Card, Ink::CardEdge),
            None => (Ink::Quiet, Ink::QuietEdge),
        };
        let edge = match (scene.is_stuck(place), scene.selection == Some(place)) {
            (true, _) => Stroke { paint: Ink::Blocked.solid(), width: scene.weight(2.5) },
            (_, true) => Stroke { paint: Ink::Selection.solid(), width: scene.weight(2.2) },
            _ => Stroke { paint: edge.solid(), width: 1.0 },
        };
        shapes.push(Shape::Box { rect, radius, fill: Some(fill.solid()), edge: Some(edge) });
        if rect.width >= NUMBERED {
            let ink = if core.is_some() { Ink::Text } else { Ink::FaintText };
            let (at, size) = match rect.width {
                WORDED.. => (rect.at(0.5, 0.08), 14.0),
                _ => (rect.at(0.5, 0.19), (rect.width / 5.0).min(13.0)),
            };
            shapes.push(text(format!("Core {number}"), at, Align::Centre, size, ink));
        }
        core.inspect(|core| contents(scene, core, rect, shapes));
    }
}

fn contents(scene: &ChipScene, core: &CoreView, card: Rect, shapes: &mut Vec<Shape>) {
    let shelf = match card.width {
        WORDED.. => card.part(0.1, 0.48, 0.8, 0.38),
        NUMBERED.. => card.part(0.12, 0.36, 0.76, 0.52),
        _ => card.part(0.14, 0.18, 0.72, 0.64),
    };
    let share = 1.0 / core.buffers.len().clamp(1, MOST_TANKS) as f64;
    for (buffer, index) in core.buffers.iter().take(MOST_TANKS).zip(0..) {
        let rect = shelf.part((f64::from(index) + 0.08) * share, 0.0, 0.84 * share, 1.0);
        tank(scene, buffer, rect, shapes);
        if card.width >= WORDED {
            let at = rect.at(0.5, 1.16);
            shapes.push(text(buffer_name(buffer), at, Align::Centre, 11.0, Ink::FaintText));
        }
    }
    for (cpu, stretch) in cpus_at(core, scene.cycle()).filter(|_| card.width >= WORDED) {
        let at = card.at(0.05, 0.2 + 0.09 * f64::from(cpu as u8));
        let words = format!("{} {}", cpu.name(), describe(stretch));
        let is_working = stretch.is_some_and(|it| it.doing.is_work());
        let ink = if is_working { Ink::Text } else { Ink::FaintText };
        shapes.push(text(words, at, Align::Left, (card.width / 20.0).min(13.0), ink));
    }
}

/// Pushed pages are solid, and above them the reserved ones are pale.
fn tank(scene: &ChipScene, buffer: &HalfView, rect: Rect, shapes: &mut Vec<Shape>) {
    let (fill, ink) = (fill_at(buffer, scene.cycle()), mover_ink(buffer.mover).solid());
    for (pages, opacity) in
        [(buffer.pages, 0.1), (fill.pushed + fill.reserved, 0.35), (fill.pushed, 1.0)]
    {
        let share = f64::from(pages) / f64::from(buffer.pages.max(1));
        if pages > 0 {
            shapes.push(Shape::filled(
                rect.part(0.0, 1.0 - share, 1.0, share),
                0.0,
                ink.faded(opacity),
            ));
        }
    }
}
