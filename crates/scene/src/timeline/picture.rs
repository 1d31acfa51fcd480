//! The tracks that are in view, under their ruler.

use std::ops::Range;

use fabricscope_model::{Cycle, Level, Pe, SourceLine, Stretch, Timeline, with_commas};

use super::{Part, Period, Row};
use crate::{Align, Face, Ink, Layout, Point, Rect, Shape, Size, Stroke, Text};

pub const RULER_HEIGHT: f64 = 26.0;
pub const ROW_HEIGHT: f64 = 22.0;
/// The least room for each number on the ruler.
const TICK_PITCH: f64 = 100.0;
/// The room for the rows' names, on a sheet.
const NAMES_WIDTH: f64 = 150.0;

#[derive(Clone)]
pub struct Picture<'a> {
    pub layout: &'a Layout,
    /// It need not cover the period. What it lacks stays blank.
    pub timeline: Option<&'a Timeline>,
    pub rows: &'a [Row],
    pub period: Period,
    pub size: Size,
    /// How far the rows have slid up under the ruler.
    pub scroll: f64,
    pub playhead: f64,
    pub interval: Option<Range<Cycle>>,
    pub selection: Option<Pe>,
    /// The line whose stretches stand out.
    pub line: Option<SourceLine>,
}

impl<'a> Picture<'a> {
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let ticks = || self.period.ticks(self.size.width / TICK_PITCH);
        for tick in ticks() {
            shapes.push(self.upright(tick.into(), Ink::QuietEdge, 1.0));
        }
        for (index, &row) in self.rows.iter().enumerate() {
            let y = RULER_HEIGHT + index as f64 * ROW_HEIGHT - self.scroll;
            let band = Rect { x: 0.0, y, width: self.size.width, height: ROW_HEIGHT };
            if y + ROW_HEIGHT > RULER_HEIGHT && y < self.size.height {
                self.draw_row(row, band, &mut shapes);
            }
        }
        let ruler = Rect { x: 0.0, y: 0.0, width: self.size.width, height: RULER_HEIGHT };
        shapes.push(Shape::filled(ruler, 0.0, Ink::Background.solid()));
        shapes.extend(ticks().filter_map(|tick| self.number(tick)));
        self.draw_interval(&mut shapes);
        self.draw_playhead(&mut shapes);
        shapes
    }

    /// All the rows, each with its name after it, as a picture that stands alone.
    pub fn sheet(&self) -> (Size, Vec<Shape>) {
        let (width, height) = (self.size.width, RULER_HEIGHT + self.rows.len() as f64 * ROW_HEIGHT);
        let mut shapes =
            Self { size: Size { width, height }, scroll: 0.0, ..self.clone() }.shapes();
        let names = Rect { x: width, y: 0.0, width: NAMES_WIDTH, height };
        shapes.push(Shape::filled(names, 0.0, Ink::Background.solid()));
        for (index, row) in self.rows.iter().enumerate() {
            let (indent, face) =
                if row.part == Part::Core { (8.0, Face::Bold) } else { (20.0, Face::Plain) };
            let at = Point::new(width + indent, RULER_HEIGHT + (index as f64 + 0.5) * ROW_HEIGHT);
            let (text, align) = (row.name(self.layout), Align::Left);
            shapes.push(Shape::Text(Text { text, at, align, size: 12.0, face, ink: Ink::Text }));
        }
        (Size { width: width + NAMES_WIDTH, height }, shapes)
    }

    pub fn cycle_at(&self, x: f64) -> Cycle {
        let cycle = Cycle(self.period.at(x.max(0.0) / self.size.width) as u32);
        cycle.min(self.period.cycles().end - 1)
    }

    pub fn row_at(&self, y: f64) -> Option<Row> {
        let index = (y - RULER_HEIGHT + self.scroll) / ROW_HEIGHT;
        self.rows.get(index as usize).copied().filter(|_| y >= RULER_HEIGHT)
    }

    pub fn stretch_at(&self, pixel: Point) -> Option<Stretch> {
        let (stretches, cycle) = (self.stretches(self.row_at(pixel.y)?)?, self.cycle_at(pixel.x));
        stretches.iter().find(|it| (it.from..it.to).contains(&cycle)).copied()
    }

    /// What lies at a pixel, in a heading and a few lines.
    pub fn tooltip(&self, pixel: Point) -> Option<Vec<String>> {
        let (row, timeline) = (self.row_at(pixel.y)?, self.timeline?);
        let (name, count) = (row.name(self.layout), |cycle: Cycle| with_commas(cycle.0.into()));
        let mut lines = if let Some((depth, _)) = row.capacity(self.layout) {
            let cycle = self.cycle_at(pixel.x);
            let level = self.levels(row)?.iter().rfind(|level| self.shows_from(level) <= cycle);
            let used = level.map_or(0, |it| it.used);
            vec![format!("{name} holds {used} of {depth}"), format!("Cycle {}", count(cycle))]
        } else {
            let Stretch { from, to, doing, line } = self.stretch_at(pixel)?;
            let mut when = match to.0 - from.0 {
                1 => format!("Cycle {}", count(from)),
                _ => format!("Cycles {} to {}", count(from), count(to - 1)),
            };
            if let Some(line) = line {
                when += &format!(", at {}", self.layout.plan.place(line));
            }
            vec![format!("{name} {}", doing.describe(self.layout.plan.tile(row.pe)?)), when]
        };
        if timeline.cycles_per_bucket > 1 {
            let cycles = count(Cycle(timeline.cycles_per_bucket));
            lines.push(format!("Summed up {cycles} cycles at a time. Zoom in to see each."));
        }
        Some(lines)
    }

    pub(super) fn stretches(&self, row: Row) -> Option<&'a [Stretch]> {
        let tracks = self.timeline?.pes.iter().find(|tracks| tracks.pe == row.pe)?;
        match row.part {
            Part::Core => Some(&tracks.core),
            Part::Thread(thread) => Some(&tracks.threads.iter().find(|it| it.0 == thread)?.1),
            Part::Buffer(_) | Part::Circular(_) => None,
        }
    }

    pub(super) fn levels(&self, row: Row) -> Option<&'a [Level]> {
        let tracks = self.timeline?.pes.iter().find(|tracks| tracks.pe == row.pe)?;
        match row.part {
            Part::Circular(buffer) => Some(&tracks.circular.iter().find(|it| it.0 == buffer)?.1),
            part => Some(&tracks.buffers.iter().find(|it| Part::Buffer(it.0) == part)?.1),
        }
    }

    /// The grid shows a cycle's effect as the next begins, and so does a track that has the room.
    pub(super) fn shows_from(&self, level: &Level) -> Cycle {
        level.from + u32::from(self.timeline.is_some_and(|it| it.cycles_per_bucket == 1))
    }

    /// What is out of view is brought to just beyond the edge, however far away it is.
    pub(super) fn x(&self, time: f64) -> f64 {
        (self.period.share(time) * self.size.width).clamp(-8.0, self.size.width + 8.0)
    }

    fn upright(&self, time: f64, ink: Ink, width: f64) -> Shape {
        let (x, y) = (self.x(time) - width / 2.0, RULER_HEIGHT - 6.0);
        Shape::filled(Rect { x, y, width, height: self.size.height - y }, 0.0, ink.solid())
    }

    fn number(&self, tick: u32) -> Option<Shape> {
        let (text, x) = (with_commas(tick.into()), self.x(tick.into()));
        let half = 3.5 * text.len() as f64;
        let at = Point::new(x.max(half + 2.0), 11.0);
        let (align, face, ink) = (Align::Centre, Face::Plain, Ink::FaintText);
        let fits = (tick == 0 || x >= half) && x + half <= self.size.width;
        fits.then_some(Shape::Text(Text { text, at, align, size: 11.0, face, ink }))
    }

    fn draw_interval(&self, shapes: &mut Vec<Shape>) {
        let Some(Range { start, end }) = self.interval else { return };
        let (left, right) = (self.x(start.0.into()), self.x(end.0.into()));
        let rect = Rect { x: left, y: 0.0, width: right - left, height: self.size.height };
        let paint = Ink::Selection.solid();
        let edge = Some(Stroke { paint, width: 1.0 });
        shapes.push(Shape::Box { rect, radius: 0.0, fill: Some(paint.faded(0.14)), edge });
    }

    fn draw_playhead(&self, shapes: &mut Vec<Shape>) {
        let (x, y) = (self.x(self.playhead), RULER_HEIGHT - 8.0);
        let points = vec![Point::new(x - 5.0, y), Point::new(x + 5.0, y), Point::new(x, y + 7.0)];
        shapes.push(self.upright(self.playhead, Ink::Text, 2.0));
        shapes.push(Shape::Polygon { points, fill: Ink::Text.solid(), edge: None });
    }
}
