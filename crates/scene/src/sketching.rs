//! What is drawn over the grid while a program is being sketched on it.

use fabricscope_model::Pe;

use crate::card::{shortened, type_size};
use crate::geometry::Path;
use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const MOST_LINES: usize = 3;
/// The smallest side of a card, in pixels, whose lines can be read.
const ROOM_FOR_LINES: f64 = 50.0;

impl Scene<'_> {
    /// Lists on a card what its core is to do, each line with the name of its color, if any.
    pub fn draw_script(&self, pe: Pe, lines: &[(String, Option<String>)], shapes: &mut Vec<Shape>) {
        let card = self.rect(pe);
        let shown = lines.iter().take(MOST_LINES).filter(|_| card.width >= ROOM_FOR_LINES);
        for (index, (line, color)) in shown.enumerate() {
            let rect = card.part(0.07, 0.28 + 0.225 * index as f64, 0.86, 0.2);
            let more = (index + 1 == MOST_LINES && lines.len() > MOST_LINES)
                .then(|| format!("{} more", lines.len() - index));
            let channel = color.as_ref().and_then(|name| self.layout.channel_named(name));
            let ink = channel.filter(|_| more.is_none()).map_or(Ink::CardEdge, |it| it.ink);
            shapes.extend(
                [Ink::Card.solid(), ink.solid().faded(0.28)].map(|it| Shape::filled(rect, 4.0, it)),
            );
            shapes.push(Shape::Text(Text {
                text: shortened(more.as_ref().unwrap_or(line), 11),
                at: rect.at(0.06, 0.5),
                align: Align::Left,
                size: type_size(card) * 0.92,
                face: Face::Bold,
                ink: Ink::Text,
            }));
        }
    }

    /// A route that is being drawn.
    pub fn draw_trail(&self, pes: &[Pe], shapes: &mut Vec<Shape>) {
        let corners: Vec<Point> = pes.iter().map(|&pe| self.rect(pe).centre()).collect();
        let width = (self.camera.scale * 0.035).clamp(3.0, 7.0);
        let stroke = Stroke { paint: Ink::Selection.solid(), width };
        if corners.len() > 1 {
            shapes.extend(Shape::arrow(
                Path::rounded(&corners, 4.0 * width).0,
                stroke,
                3.5 * width,
            ));
        }
        let start =
            |&centre| Shape::Dot { centre, radius: 1.6 * width, fill: stroke.paint, edge: None };
        shapes.extend(corners.first().map(start));
    }
}
