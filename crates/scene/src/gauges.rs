//! How full a card's queues are: inputs to the left, and outputs to the right.

use fabricscope_model::{Buffer, QueueInfo};

use crate::card::{PADDING, type_size, write};
use crate::site::Site;
use crate::{Align, Face, Ink, Paint, PeState, Rect, Shape, Stroke, Text};

/// The smallest sides of a card, in pixels, on which each part can be made out.
const ROOM_FOR_CAPTIONS: f64 = 84.0;
const ROOM_FOR_SLOTS: f64 = 150.0;
/// Of the inputs or the outputs together, as a share of the card's side.
const WIDTH: f64 = 0.375;
const RADIUS: f64 = 1.5;

struct Gauge {
    buffer: Buffer,
    depth: u8,
    rect: Rect,
    paint: Paint,
}

/// The gauges with nothing in them, and their captions. Scenery has neither.
pub fn empty(site: Site, shapes: &mut Vec<Shape>) {
    if site.scene.layout.is_scenery(site.pe) {
        return;
    }
    each(site, &mut |gauge| shapes.push(gauge.glass()));
    let card = site.card();
    for (caption, left, queues, _) in groups(site) {
        if card.width >= ROOM_FOR_CAPTIONS && !queues.is_empty() {
            let (text, at) = (caption.to_owned(), card.at(left + WIDTH / 2.0, 0.9));
            let (align, size) = (Align::Centre, type_size(card) * 0.74);
            write(
                site,
                Text { text, at, align, size, face: Face::Plain, ink: Ink::FaintText },
                shapes,
            );
        }
    }
}

/// What they hold. Scenery shows a gauge only while it is in use.
pub fn contents(site: Site, state: &PeState, shapes: &mut Vec<Shape>) {
    let is_scenery = site.scene.layout.is_scenery(site.pe);
    each(site, &mut |gauge| {
        let Gauge { buffer, depth, rect, paint } = gauge;
        let fill = state.fill(|other| other == buffer, site.scene.time);
        if fill > 0.0 {
            let share = (fill / f64::from(depth.max(1))).min(1.0);
            shapes.extend(is_scenery.then(|| gauge.glass()));
            shapes.push(Shape::filled(rect.part(0.0, 1.0 - share, 1.0, share), RADIUS, paint));
        }
        if site.card().width >= ROOM_FOR_SLOTS && (fill > 0.0 || !is_scenery) {
            let stroke = Stroke { paint: Ink::Card.solid(), width: 0.75 };
            for down in (1..depth).map(|slot| f64::from(slot) / f64::from(depth)) {
                shapes.push(Shape::Line {
                    points: vec![rect.at(0.0, down), rect.at(1.0, down)],
                    stroke,
                });
            }
        }
    });
}

impl Gauge {
    fn glass(&self) -> Shape {
        Shape::filled(self.rect, RADIUS, self.paint.faded(0.17))
    }
}

/// A caption, where the group begins, its queues, and what names their buffers.
type Group<'a> = (&'static str, f64, &'a [QueueInfo], fn(u8) -> Buffer);

fn groups(site: Site<'_>) -> [Group<'_>; 2] {
    [
        ("in", PADDING, &site.tile.inputs, Buffer::Input),
        ("out", 1.0 - PADDING - WIDTH, &site.tile.outputs, Buffer::Output),
    ]
}

fn each(site: Site, found: &mut dyn FnMut(Gauge)) {
    let card = site.card();
    let height = if card.width >= ROOM_FOR_CAPTIONS { 0.21 } else { 0.29 };
    for (_, left, queues, buffer) in groups(site) {
        let group = card.part(left, 0.61, WIDTH, height);
        let pitch = 1.0 / queues.len().max(3) as f64;
        let first = (1.0 - pitch * queues.len() as f64) / 2.0;
        for (index, queue) in queues.iter().enumerate() {
            found(Gauge {
                buffer: buffer(queue.id),
                depth: queue.depth,
                rect: group.part(first + (index as f64 + 0.1) * pitch, 0.0, 0.8 * pitch, 1.0),
                paint: site.paint_of(queue),
            });
        }
    }
}
