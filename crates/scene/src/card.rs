//! A PE as a card: its kernel's name, what its core is doing and how full its queues are.

use fabricscope_model::Pe;

use crate::frame::Frame;
use crate::site::Site;
use crate::status::{Mood, Status};
use crate::{Align, Face, Ink, PeState, Rect, Scene, Shape, Stroke, Text, chips, gauges, meters};

/// The smallest sides of a card, in pixels, on which each part can be made out.
const ROOM_FOR_QUEUES: f64 = 36.0;
const ROOM_FOR_WORDS: f64 = 57.0;

/// The margin inside a card, as a share of its side.
pub const PADDING: f64 = 0.09;
/// What the width of a card holds.
const LETTERS: usize = 10;

pub fn corner(card: Rect) -> f64 {
    (card.width * 0.11).min(18.0)
}

pub fn blank(scene: &Scene, pe: Pe, shapes: &mut Vec<Shape>) {
    let (rect, (fill, edge)) = (scene.rect(pe), inks(scene, pe));
    let edge = Some(Stroke { paint: edge.solid(), width: scene.weight() });
    shapes.push(Shape::Box { rect, radius: corner(rect), fill: Some(fill.solid()), edge });
}

/// Of a card and of its edge.
fn inks(scene: &Scene, pe: Pe) -> (Ink, Ink) {
    match scene.layout.kernel_name(pe).is_none() || scene.layout.is_scenery(pe) {
        true if scene.is_bold => (Ink::Quiet, Ink::CardEdge),
        true => (Ink::Quiet, Ink::QuietEdge),
        false => (Ink::Card, Ink::CardEdge),
    }
}

/// What lies over the routes, and does not change as the run goes on.
pub fn fittings(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    name(site, shapes);
    let has_gauges = site.card().width >= ROOM_FOR_QUEUES && chips::movable(frame, site).is_empty();
    if has_gauges && !site.scene.is_sketch {
        gauges::empty(site, shapes);
    }
}

fn name(site: Site, shapes: &mut Vec<Shape>) {
    let (card, layout) = (site.card(), site.scene.layout);
    let Some(name) = layout.kernel_name(site.pe).filter(|_| card.width >= ROOM_FOR_WORDS) else {
        return;
    };
    let (face, ink) = match layout.is_scenery(site.pe) {
        true => (Face::Plain, Ink::FaintText),
        false => (Face::Bold, Ink::Text),
    };
    let (text, at) = (shortened(name, LETTERS), card.at(PADDING + 0.01, 0.16));
    write(site, Text { text, at, align: Align::Left, size: type_size(card), face, ink }, shapes);
}

/// A route that passes through the card must not strike out its words.
pub fn write(site: Site, text: Text, shapes: &mut Vec<Shape>) {
    if site.is_crossed() {
        shapes.push(Shape::filled(text.extent(), 0.0, inks(site.scene, site.pe).0.solid()));
    }
    shapes.push(Shape::Text(text));
}

pub fn contents(frame: &Frame, site: Site, state: &PeState, shapes: &mut Vec<Shape>) {
    let (tile, card) = (site.tile, site.card());
    if let Some(status) = Status::of(&state.threads, tile).filter(|_| tile.kernel.is_some()) {
        let (top, height) = match card.width {
            ROOM_FOR_WORDS.. => (0.29, 0.25),
            ROOM_FOR_QUEUES.. => (0.13, 0.36),
            _ => (PADDING, 1.0 - 2.0 * PADDING),
        };
        let room = card.part(PADDING, top, 1.0 - 2.0 * PADDING, height);
        if state.meters.is_empty() || card.width < ROOM_FOR_QUEUES {
            badge(site, room, &status, shapes);
        } else {
            badge(site, room.part(0.0, -0.06, 1.0, 0.8), &status, shapes);
            let pitch = 1.06 / state.meters.len() as f64;
            for (index, &meter) in state.meters.iter().enumerate() {
                let rect = room.part(index as f64 * pitch, 0.85, (pitch - 0.06).max(0.02), 0.25);
                meters::draw(site, meter, rect, shapes);
            }
        }
    }
    // A switch takes the place of the queues, which an open PE shows beside it.
    match &chips::movable(frame, site)[..] {
        _ if card.width < ROOM_FOR_QUEUES => {}
        [] => gauges::contents(site, state, shapes),
        switches => chips::draw(site, switches, card.part(0.06, 0.59, 0.88, 0.34), shapes),
    }
}

fn badge(site: Site, rect: Rect, status: &Status, shapes: &mut Vec<Shape>) {
    let (scene, card) = (site.scene, site.card());
    let radius = (card.width * 0.05).min(8.0);
    let (fill, ink) = match status.mood {
        Mood::Resting => (None, Ink::FaintText),
        Mood::Scheduling => (Some(Ink::CardEdge.solid().faded(0.28)), Ink::Text),
        Mood::Computing => (Some(Ink::Computing.solid()), Ink::Inverse),
        Mood::Blocked => (Some(Ink::Blocked.solid().faded(0.1)), Ink::Blocked),
        Mood::Moving(color) => {
            let paint = match color.and_then(|color| scene.layout.channel(color)) {
                Some(channel) => scene.paint(channel).faded(0.32),
                None => Ink::Communicating.solid().faded(0.55),
            };
            (Some(paint), Ink::Text)
        }
    };
    if fill.is_some() && card.width >= ROOM_FOR_WORDS {
        shapes.push(Shape::filled(rect, radius, Ink::Card.solid()));
    }
    shapes.extend(fill.map(|fill| Shape::filled(rect, radius, fill)));
    if status.mood == Mood::Blocked {
        shapes.push(Shape::Hatch { rect, radius, paint: Ink::Blocked.solid().faded(0.3) });
    }
    if card.width >= ROOM_FOR_WORDS {
        // A long label gets smaller type, as far as that can be read, before it is cut.
        let fitting = |letters: f64| rect.width / (Text::LETTER * letters);
        let size =
            fitting(status.label.chars().count() as f64).clamp(9.5 * 0.92, type_size(card) * 0.92);
        let text = Text {
            text: shortened(&status.label, LETTERS.max(fitting(size).round() as usize)),
            at: rect.centre(),
            align: Align::Centre,
            size,
            face: if status.mood == Mood::Resting { Face::Plain } else { Face::Bold },
            ink,
        };
        match fill {
            Some(_) => shapes.push(Shape::Text(text)),
            None => write(site, text, shapes),
        }
    }
}

pub fn type_size(card: Rect) -> f64 {
    (card.width * 0.135).clamp(9.5, 22.0)
}

pub fn shortened(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.to_owned();
    }
    text.chars().take(letters.saturating_sub(1)).chain(['…']).collect()
}
