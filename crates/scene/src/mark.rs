//! What a wavelet looks like: a dot with its value, a diamond with its command, or a full slot.

use fabricscope_model::{Hop, Port, WaveletKind};

use crate::site::Site;
use crate::{Align, Channel, Face, Ink, Point, Rect, Shape, Stroke, Text, tooltip};

const SMALLEST_TYPE: f64 = 7.5;
/// The least radius at which a diamond is named.
const ROOM_FOR_COMMAND: f64 = 3.5;
/// How near to a wavelet a pointer must come, in pixels.
const REACH: f64 = 6.0;

pub struct Mark<'a> {
    pub site: Site<'a>,
    pub channel: &'a Channel,
    pub hop: Hop,
    /// Its place among the PE's hops of the same buffer, which may look alike.
    pub rank: usize,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Dot { centre: Point, radius: f64 },
    Slot(Rect),
}

impl Mark<'_> {
    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        let paint = self.site.scene.paint(self.channel);
        let background = Ink::Background.solid().faded(paint.opacity);
        let is_data = is_data(&self.hop);
        let (centre, radius) = match self.form {
            Form::Slot(rect) if is_data => return shapes.push(Shape::filled(rect, 2.0, paint)),
            _ => self.circle(),
        };
        if is_data {
            let edge = Stroke { paint: background, width: (radius * 0.22).min(1.5) };
            let edge = (edge.width >= 0.5).then_some(edge);
            shapes.push(Shape::Dot { centre, radius, fill: paint, edge });
            shapes.extend(self.value(centre, radius).filter(|_| self.is_shown()).map(Shape::Text));
        } else {
            let corners = [Port::Left, Port::Up, Port::Right, Port::Down];
            let points = corners.map(|port| centre + Point::from(port) * (radius * 1.2)).into();
            let edge = Stroke { paint, width: (radius * 0.35).min(2.5) };
            shapes.push(Shape::Polygon { points, fill: background, edge: Some(edge) });
        }
    }

    fn is_shown(&self) -> bool {
        self.site.scene.paint(self.channel).opacity == 1.0
    }

    /// Its centre and its radius.
    pub fn circle(&self) -> (Point, f64) {
        match self.form {
            Form::Dot { centre, radius } => (centre, radius),
            Form::Slot(rect) => (rect.centre(), rect.width * 0.28),
        }
    }

    /// How far a pixel is from its middle, if it is in reach.
    pub fn distance_to(&self, pixel: Point) -> Option<f64> {
        let (centre, radius) = self.circle();
        Some((pixel - centre).length()).filter(|&distance| distance <= radius + REACH)
    }

    fn value(&self, at: Point, radius: f64) -> Option<Text> {
        if radius < SMALLEST_TYPE {
            return None;
        }
        let text = brief(&tooltip::values(self.hop.wavelet));
        let size = (radius * 2.75 / text.len() as f64).min(radius);
        let (align, face, ink) = (Align::Centre, Face::Bold, Ink::Inverse);
        (size >= SMALLEST_TYPE).then_some(Text { text, at, align, size, face, ink })
    }

    /// At one of the diamond's corners, which are clear of both level and upright lanes.
    fn command(&self, corner: Point) -> Text {
        let (centre, radius) = self.circle();
        let size = (radius * 1.4).clamp(9.5, 13.0);
        let out = Point::new(corner.x * (radius * 0.9 + 2.0), corner.y * (radius + size * 0.5));
        Text {
            text: tooltip::mnemonic(self.hop.wavelet),
            at: centre + out,
            align: if corner.x > 0.0 { Align::Left } else { Align::Right },
            size,
            face: Face::Bold,
            ink: self.channel.ink,
        }
    }
}

/// Names each diamond at the corner where that covers the fewest other words.
pub fn name_commands(marks: &[Mark], shapes: &mut Vec<Shape>) {
    const CORNERS: [[f64; 2]; 4] = [[1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0]];
    for mark in marks {
        if is_data(&mark.hop) || mark.circle().1 < ROOM_FOR_COMMAND || !mark.is_shown() {
            continue;
        }
        let mut best = (usize::MAX, None);
        for [x, y] in CORNERS {
            let name = mark.command(Point::new(x, y));
            let room = name.extent();
            let is_covered =
                |shape: &&Shape| matches!(shape, Shape::Text(it) if it.extent().overlaps(room));
            let covered = shapes.iter().filter(is_covered).count();
            if covered < best.0 {
                best = (covered, Some(name));
            }
        }
        shapes.extend(best.1.map(Shape::Text));
    }
}

pub fn is_data(hop: &Hop) -> bool {
    matches!(hop.wavelet.kind, WaveletKind::Full | WaveletKind::Half)
}

/// Each value without the decimals that a dot has no room for.
fn brief(values: &[String]) -> String {
    let cut = |value: &String| match value.find('.').filter(|_| !value.contains('e')) {
        Some(point) => {
            let kept = &value[..value.len().min(point.max(4))];
            let kept = kept.strip_suffix(".0").unwrap_or(kept);
            kept.trim_end_matches('.').to_owned()
        }
        None => value.clone(),
    };
    values.iter().map(cut).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_brief_value_keeps_its_magnitude() {
        let values = ["17.0", "0.37512", "-1.25", "300.0", "123456.5", "1.5e-9", "42"];
        assert_eq!(super::brief(&values.map(String::from)), "17 0.37 -1.2 300 123456 1.5e-9 42");
    }
}
