//! One row of the timeline: what a thread does, or how full a buffer is.

use fabricscope_model::{Buffer, Color, Doing, Pe, Stretch};

use super::{Part, Picture, Row};
use crate::{Align, Face, Ink, Paint, Point, Rect, Shape, Stroke, Text};

const TEXT_SIZE: f64 = 11.0;
/// Enough for most letters of that size, since a scene cannot measure text.
const LETTER_WIDTH: f64 = 6.3;
/// A narrower stretch has no room for a gap, round corners or stripes.
const WIDE: f64 = 6.0;

struct Look {
    fill: Paint,
    hatch: Option<Ink>,
    text: Ink,
    /// The longest that fits is written.
    labels: Vec<String>,
}

impl Picture<'_> {
    pub(super) fn draw_row(&self, row: Row, band: Rect, shapes: &mut Vec<Shape>) {
        if self.selection == Some(row.pe) && row.part == Part::Core {
            shapes.push(Shape::filled(band, 0.0, Ink::Selection.solid().faded(0.16)));
        }
        let track = Rect { y: band.y + 3.0, height: band.height - 6.0, ..band };
        self.draw_levels(row, track, shapes);
        for stretch in self.stretches(row).unwrap_or_default() {
            self.draw_stretch(stretch, row.pe, track, shapes);
        }
    }

    fn draw_stretch(&self, stretch: &Stretch, pe: Pe, track: Rect, shapes: &mut Vec<Shape>) {
        let (left, right) = (self.x(stretch.from.0.into()), self.x(stretch.to.0.into()));
        if right <= 0.0 || left >= track.width {
            return;
        }
        let is_wide = right - left >= WIDE;
        let (gap, radius) = if is_wide { (1.0, 3.0) } else { (0.0, 0.0) };
        let rect = Rect { x: left, width: right - left - gap, ..track };
        let Look { fill, hatch, text: ink, labels } = self.look(stretch.doing, pe);
        let fill = hatch.filter(|_| !is_wide).map_or(fill, |ink| ink.solid().faded(0.35));
        shapes.push(Shape::filled(rect, radius, fill));
        if let Some(ink) = hatch.filter(|_| is_wide) {
            shapes.push(Shape::Hatch { rect, radius, paint: ink.solid().faded(0.35) });
        }

        let at = Point::new(left.max(0.0) + 6.0, track.centre().y);
        let width = |label: &String| LETTER_WIDTH * label.chars().count() as f64;
        let room = right.min(track.width) - at.x - 3.0;
        if let Some(text) = labels.into_iter().find(|label| width(label) <= room) {
            if hatch.is_some() {
                let plate =
                    Rect { x: at.x - 3.0, y: at.y - 7.0, width: width(&text) + 4.0, height: 14.0 };
                shapes.push(Shape::filled(plate, 3.0, Ink::Card.solid().faded(0.8)));
            }
            let (align, size, face) = (Align::Left, TEXT_SIZE, Face::Bold);
            shapes.push(Shape::Text(Text { text, at, align, size, face, ink }));
        }
        if self.line.is_some() && stretch.line == self.line {
            let edge = Some(Stroke { paint: Ink::Selection.solid(), width: 2.0 });
            let rect = Rect { y: rect.y - 1.0, height: rect.height + 2.0, ..rect };
            shapes.push(Shape::Box { rect, radius, fill: None, edge });
        }
    }

    fn look(&self, doing: Doing, pe: Pe) -> Look {
        let plain =
            |fill, text, label: &str| Look { fill, hatch: None, text, labels: vec![label.into()] };
        let plan = &self.layout.plan;
        let socket = |buffer| plan.queue(pe, buffer).map_or("", |queue| &queue.socket);
        let transfer = |verb: &str, buffer, opacity, text| {
            let ink = self.ink(plan.color_in(pe, buffer));
            let labels = vec![format!("{verb} {}", socket(buffer)), socket(buffer).into()];
            Look { fill: ink.solid().faded(opacity), hatch: None, text, labels }
        };
        let stall = |want: &str, buffer, ink: Ink| {
            let short = [format!("no {want} on {}", socket(buffer)), format!("no {want}")];
            let labels =
                plan.tile(pe).map(|tile| doing.describe(tile)).into_iter().chain(short).collect();
            Look { fill: ink.solid().faded(0.1), hatch: Some(ink), text: ink, labels }
        };
        let grey = |opacity| Ink::CardEdge.solid().faded(opacity);
        match doing {
            Doing::Starting => plain(grey(0.3), Ink::Text, "start"),
            Doing::Computing => plain(Ink::Computing.solid(), Ink::Inverse, "compute"),
            Doing::Scheduling => plain(grey(0.65), Ink::Text, "schedule"),
            Doing::Sending { output } => {
                transfer("send", Buffer::Output(output), 1.0, Ink::Inverse)
            }
            Doing::Receiving { input } => transfer("recv", Buffer::Input(input), 0.45, Ink::Text),
            Doing::WaitingForRoom { output } => stall("room", Buffer::Output(output), Ink::Blocked),
            Doing::WaitingForData { input } => stall("data", Buffer::Input(input), Ink::FaintText),
            Doing::WaitingForFifo { is_full, .. } => Look {
                hatch: Some(if is_full { Ink::Blocked } else { Ink::FaintText }),
                ..plain(grey(0.1), Ink::Text, if is_full { "FIFO full" } else { "FIFO empty" })
            },
            Doing::WaitingForCore => Look {
                hatch: Some(Ink::Warning),
                ..plain(Ink::Warning.solid().faded(0.1), Ink::Text, "waits for the core")
            },
            Doing::WaitingForArms => plain(grey(0.15), Ink::FaintText, "waits for its arms"),
            Doing::Idle => plain(grey(0.1), Ink::FaintText, "idle"),
            Doing::Ended => plain(grey(0.1), Ink::FaintText, "done"),
            Doing::Issuing { is_write } => {
                let paint = Ink::Communicating.solid();
                match is_write {
                    true => plain(paint, Ink::Inverse, "write"),
                    false => plain(paint.faded(0.45), Ink::Text, "read"),
                }
            }
            Doing::WaitingForNoc { .. } => {
                Look { hatch: Some(Ink::FaintText), ..plain(grey(0.1), Ink::Text, "barrier") }
            }
            Doing::WaitingForPages { is_full, .. } => Look {
                hatch: Some(if is_full { Ink::Blocked } else { Ink::Warning }),
                ..plain(grey(0.1), Ink::Text, if is_full { "no room" } else { "no data" })
            },
        }
    }

    /// Steps up and down, under a red lid wherever the buffer is full.
    fn draw_levels(&self, row: Row, track: Rect, shapes: &mut Vec<Shape>) {
        let (Some(timeline), Some(levels), Some((depth, color))) =
            (self.timeline, self.levels(row), row.capacity(self.layout))
        else {
            return;
        };
        let y = |used: u16| track.at(0.0, 1.0 - f64::from(used) / f64::from(depth.max(1))).y;
        let (start, end) = (self.x(timeline.from.0.into()), self.x(timeline.to.0.into()));
        let edges: Vec<f64> = levels
            .iter()
            .map(|it| self.x(self.shows_from(it).0.into()).min(end))
            .chain([end])
            .collect();
        let mut points = vec![Point::new(start, y(0)), Point::new(edges[0], y(0))];
        let mut lids = Vec::new();
        for (level, ends) in levels.iter().zip(edges.windows(2)) {
            points.extend(ends.iter().map(|&x| Point::new(x, y(level.used))));
            let lid = Rect { x: ends[0], y: track.y - 1.0, width: ends[1] - ends[0], height: 3.0 };
            lids.extend(
                (level.used >= depth).then(|| Shape::filled(lid, 0.0, Ink::Blocked.solid())),
            );
        }
        let paint = self.ink(color).solid();
        let area = points.iter().copied().chain([Point::new(end, y(0))]).collect();
        shapes.push(Shape::Polygon { points: area, fill: paint.faded(0.25), edge: None });
        shapes.push(Shape::Line { points, stroke: Stroke { paint, width: 1.2 } });
        shapes.extend(lids);
    }

    fn ink(&self, color: Option<Color>) -> Ink {
        let channel = color.and_then(|color| self.layout.channel(color));
        channel.map_or(Ink::Communicating, |channel| channel.ink)
    }
}
