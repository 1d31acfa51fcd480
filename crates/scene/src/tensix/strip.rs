//! One core in rows: each buffer page by page, and each stream block by block.

use fabricscope_model::tensix::{BlockMove, CoreView, HalfView, StreamView};
use fabricscope_model::{Cycle, with_commas};

use super::moment::{buffer_name, fill_at, letter};
use super::{mover_ink, text};
use crate::{Align, Ink, Paint, Rect, Shape};

const ROW: f64 = 21.0;
const TYPE_SIZE: f64 = 11.5;
/// In pixels, for a row's name at its left and its count at its right.
const NAME_ROOM: f64 = 58.0;
const COUNT_ROOM: f64 = 104.0;
/// Narrower cells get no gaps, and the blocks of a longer stream are shown a stretch at a time.
const NARROWEST: f64 = 4.0;
const WIDEST: f64 = 40.0;
const MOST_BUFFERS: usize = 4;
const MOST_STREAMS: usize = 4;

pub struct Strip<'a> {
    pub core: &'a CoreView,
    pub streams: &'a [StreamView],
    pub cycle: Cycle,
    pub width: f64,
}

impl Strip<'_> {
    pub fn height(&self) -> f64 {
        ROW * (self.buffers().count() + self.streams().count()) as f64
    }

    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let width = (self.width - NAME_ROOM - COUNT_ROOM).max(NARROWEST);
        let mut tracks = (0..).map(|row| Rect {
            x: NAME_ROOM,
            y: f64::from(row) * ROW + 2.0,
            width,
            height: 16.0,
        });
        for (buffer, track) in self.buffers().zip(&mut tracks) {
            self.ring(buffer, track, &mut shapes);
        }
        for (stream, track) in self.streams().zip(tracks) {
            self.blocks(stream, track, &mut shapes);
        }
        shapes
    }

    fn buffers(&self) -> impl Iterator<Item = &HalfView> {
        self.core.buffers.iter().take(MOST_BUFFERS)
    }

    /// Those that were begun last, or before any has begun the first.
    fn streams(&self) -> impl Iterator<Item = &StreamView> {
        let starts = || self.streams.iter().map(|stream| stream.from);
        let latest = starts().filter(|&from| from <= self.cycle).max().or(starts().min());
        let is_current =
            move |it: &&StreamView| latest.is_some_and(|at| it.from <= at && at <= it.to);
        self.streams.iter().filter(is_current).take(MOST_STREAMS)
    }

    fn labels(&self, name: String, count: String, track: Rect, shapes: &mut Vec<Shape>) {
        let whole = Rect { x: 0.0, width: self.width, ..track };
        shapes.push(text(name, whole.at(0.0, 0.5), Align::Left, TYPE_SIZE, Ink::Text));
        shapes.push(text(count, whole.at(1.0, 0.5), Align::Right, TYPE_SIZE, Ink::FaintText));
    }

    fn ring(&self, buffer: &HalfView, track: Rect, shapes: &mut Vec<Shape>) {
        let (fill, pages) = (fill_at(buffer, self.cycle), buffer.pages.max(1));
        let count = format!("{} of {} pages", fill.pushed, with_commas(pages.into()));
        self.labels(buffer_name(buffer), count, track, shapes);
        let cells = pages.min(track.width as u32);
        for cell in 0..cells {
            let slot = (u64::from(cell) * u64::from(pages) / u64::from(cells)) as u32;
            let ink = mover_ink(buffer.mover).solid();
            let paint = match (slot + pages - fill.front % pages) % pages {
                behind if behind < fill.pushed => ink,
                behind if behind < fill.pushed + fill.reserved => ink.faded(0.35),
                _ => Ink::CardEdge.solid().faded(0.22),
            };
            draw_cell(track, cell as usize, cells as usize, paint, shapes);
        }
    }

    fn blocks(&self, stream: &StreamView, track: Rect, shapes: &mut Vec<Shape>) {
        let is_done = |block: &&BlockMove| block.done <= self.cycle;
        let (all, done) = (stream.blocks.len(), stream.blocks.iter().filter(is_done).count());
        let name = if stream.is_write { "write" } else { "read" };
        let count = format!("{} of {} blocks", with_commas(done as u64), with_commas(all as u64));
        self.labels(name.into(), count, track, shapes);

        let cells = all.min((track.width / NARROWEST) as usize).max(1);
        let first = (done - done % cells).min(all.saturating_sub(cells));
        for (cell, block) in stream.blocks.iter().skip(first).take(cells).enumerate() {
            let (opacity, ink) = match (is_done(&block), block.begun <= self.cycle) {
                (true, _) => (1.0, Ink::Inverse),
                (_, true) => (0.5, Ink::Text),
                _ => (0.16, Ink::FaintText),
            };
            let paint = mover_ink(Some(block.mover)).solid().faded(opacity);
            let rect = draw_cell(track, cell, cells, paint, shapes);
            if rect.width >= 9.0 {
                let letter = letter(block.mover).to_string();
                shapes.push(text(letter, rect.centre(), Align::Centre, 10.0, ink));
            }
        }
    }
}

fn draw_cell(
    track: Rect,
    index: usize,
    count: usize,
    paint: Paint,
    shapes: &mut Vec<Shape>,
) -> Rect {
    let pitch = (track.width / count as f64).min(WIDEST);
    let (gap, radius) = if pitch >= NARROWEST { (1.0, 2.0) } else { (0.0, 0.0) };
    let rect = Rect { x: track.x + index as f64 * pitch, width: pitch - gap, ..track };
    shapes.push(Shape::filled(rect, radius, paint));
    rect
}
