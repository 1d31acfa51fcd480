//! FIFOs and filters: each a row of places, of which a stretch is filled.

use fabricscope_model::{Meter, Metered};

use crate::site::Site;
use crate::{Ink, Rect, Shape, Stroke};

/// The narrowest place, in pixels, that is ruled off from the next.
const ROOM_FOR_RULES: f64 = 5.0;

/// A FIFO's values as they lie in its memory, or a filter's round with a frame on its count.
pub fn draw(site: Site, meter: Meter, rect: Rect, shapes: &mut Vec<Shape>) {
    let Meter { of, places, at, marked, .. } = meter;
    let stretch = |from: u32, to: u32| {
        let share = |place: u32| f64::from(place.min(places)) / f64::from(places);
        rect.part(share(from), 0.0, share(to) - share(from), 1.0)
    };
    let paint = match of {
        Metered::Fifo(_) if meter.refuses() => Ink::Blocked.solid(),
        Metered::Fifo(_) => Ink::Selection.solid(),
        Metered::Filter(input) => (site.tile.inputs.get(usize::from(input)))
            .map_or(Ink::CardEdge.solid(), |queue| site.paint_of(queue)),
    };
    shapes.push(Shape::filled(rect, 0.0, Ink::QuietEdge.solid()));
    let (first, end) = (meter.first_marked(), meter.first_marked() + marked);
    for part in [stretch(first, end), stretch(0, end.saturating_sub(places))] {
        shapes.extend((part.width > 0.0).then(|| Shape::filled(part, 0.0, paint)));
    }
    if stretch(0, 1).width >= ROOM_FOR_RULES {
        let stroke = Stroke { paint: Ink::Card.solid(), width: 1.0 };
        for place in (1..places).map(|place| stretch(place, place)) {
            shapes
                .push(Shape::Line { points: vec![place.at(0.0, 0.0), place.at(0.0, 1.0)], stroke });
        }
    }
    if let Metered::Filter(_) = of {
        let edge = Some(Stroke { paint: Ink::Text.solid(), width: 1.5 });
        shapes.push(Shape::Box { rect: stretch(at, at + 1), radius: 0.0, fill: None, edge });
    }
}

pub fn kind(meter: Meter) -> &'static str {
    if matches!(meter.of, Metered::Fifo(_)) { "FIFO" } else { "filter" }
}

pub fn state(meter: Meter) -> String {
    match meter.of {
        Metered::Fifo(_) => format!("{} of {}", meter.marked, meter.places),
        Metered::Filter(_) if meter.refuses() => "drops next".to_owned(),
        Metered::Filter(_) => "passes next".to_owned(),
    }
}
