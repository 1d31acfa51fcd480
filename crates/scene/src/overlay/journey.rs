//! The way of the wavelet that is followed, and a ring around it.

use fabricscope_model::{Buffer, Cycle, Leg, Port};

use super::Caption;
use super::course::bands;
use crate::frame::Frame;
use crate::mark::Mark;
use crate::{Ink, Point, Rect, Scene, Shape, Stroke};

pub fn trail(scene: &Scene, shapes: &mut Vec<Shape>) {
    let Some(journey) = scene.overlay.journey else { return };
    let mut links: Vec<_> = (journey.legs.iter())
        .filter_map(|leg| match leg.hop.buffer {
            Buffer::Lane { color, from } if from != Port::Core => {
                Some((leg.hop.pe.neighbour(from)?, from.opposite(), color))
            }
            _ => None,
        })
        .collect();
    // A wavelet that circles crosses each link many times.
    fabricscope_source::sort_by_key(&mut links, |&it| it);
    links.dedup();
    bands(scene, links.into_iter(), Ink::Selection.solid(), shapes);
}

pub fn rings(scene: &Scene, frame: &Frame, marks: &[Mark], shapes: &mut Vec<Shape>) {
    let Some(journey) = scene.overlay.journey else { return };
    // Between two cycles it is in the buffer that it will have reached.
    let cycle = Cycle(scene.time.ceil() as u32);
    for leg in &journey.legs {
        let Some(behind) = leg.behind_at(cycle) else { continue };
        let rank = frame.state(leg.hop.pe).and_then(|it| it.rank(leg.hop.buffer, cycle, behind));
        let is_it = |mark: &&Mark| {
            (mark.hop.pe, mark.hop.buffer, Some(mark.rank)) == (leg.hop.pe, leg.hop.buffer, rank)
        };
        let (centre, radius) =
            marks.iter().find(is_it).map_or_else(|| hidden_at(scene, leg), Mark::circle);
        let rect = Rect::square(centre, 2.0 * radius + 8.0);
        for (ink, width) in [(Ink::Background, 5.0), (Ink::Selection, 2.5)] {
            let edge = Some(Stroke { paint: ink.solid(), width });
            shapes.push(Shape::Box { rect, radius: rect.width / 2.0, fill: None, edge });
        }
    }
}

/// A shut card shows its queues only as gauges, inputs to the left.
fn hidden_at(scene: &Scene, leg: &Leg) -> (Point, f64) {
    let card = scene.rect(leg.hop.pe);
    let at = match leg.hop.buffer {
        _ if !scene.camera.level().shows_routes() => card.centre(),
        Buffer::Input(_) => card.at(0.28, 0.73),
        Buffer::Output(_) => card.at(0.72, 0.73),
        Buffer::Lane { .. } => card.centre(),
    };
    (at, (card.width * 0.17).clamp(3.0, 24.0))
}

/// What each PE does with it, besides passing it on.
pub fn captions(scene: &Scene) -> impl Iterator<Item = Caption> {
    let legs = scene.overlay.journey.map_or(&[][..], |journey| &journey.legs);
    let sender = legs.first().map(|leg| leg.hop.pe);
    let readers = legs.iter().filter(|leg| leg.taken_by.is_some()).map(|leg| leg.hop.pe);
    let readers =
        readers.map(move |pe| (pe, if Some(pe) == sender { "sends, reads" } else { "reads it" }));
    let all = sender.map(|pe| (pe, "sends it")).into_iter().chain(readers);
    all.map(|(pe, deed)| (pe, (deed, Ink::Selection)))
}
