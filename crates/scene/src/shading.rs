//! A symbol's values, each PE's on its own card, so that the grid shows what it computes.

use std::ops::Range;

use fabricscope_model::{Field, Pe};

use crate::site::Site;
use crate::{
    Align, Face, Ink, Level, Point, Raster, Rect, Scale, Scene, Shape, Stroke, Text, brief,
};

/// In pixels: the least width of a letter in a cell, and the largest type.
const SMALLEST_LETTER: f64 = 5.6;
const LARGEST_TYPE: f64 = 17.0;
/// So that numbers can be read on the shades.
const UNDER_NUMBERS: f32 = 0.55;
/// A longer row is folded, as in the memory panel.
const LONGEST_STRIP: u32 = 8;

#[derive(Clone, Copy)]
pub struct Shading<'a> {
    field: &'a Field,
    scale: Scale,
    /// A scene reaches this code only through here, so that a page can do without it at first.
    pub(crate) draw: fn(Shading, &Scene, &mut Vec<Shape>),
    pub(crate) lines: fn(Shading, &Scene, Pe, Point) -> Option<Vec<String>>,
}

/// One PE's part of the field, as it lies on the screen.
struct Block {
    rect: Rect,
    columns: usize,
    /// Row by row from the top, each with its column and row in the PE's array.
    cells: Vec<Option<(f32, [u32; 2])>>,
}

impl<'a> Shading<'a> {
    pub fn new(field: &'a Field, scale: Scale) -> Self {
        Self { field, scale, draw, lines: |it, scene, pe, pixel| it.lines(scene, pe, pixel) }
    }

    /// A few values in a row take only the place of the queues.
    pub(crate) fn fills_cards(self) -> bool {
        self.field.block.1 > 1 || self.field.block.0 > LONGEST_STRIP
    }

    fn value(self, column: u32, row: u32) -> Option<f32> {
        let is_inside = column < self.field.width;
        *self.field.values.get((row * self.field.width + column) as usize).filter(|_| is_inside)?
    }

    /// The field's columns and rows that fall in a PE of its area.
    fn samples(self, pe: Pe) -> (Range<u32>, Range<u32>) {
        let Field { area, block, sampling, .. } = *self.field;
        let along = |place: u16, extent: u32| {
            let start = u32::from(place) * extent;
            // Where samples are further apart than PEs, the one before stands in.
            let first = start.div_ceil(sampling).min((start + extent - 1) / sampling);
            first..(start + extent).div_ceil(sampling)
        };
        (along(pe.x - area.x, block.0), along(pe.y - area.y, block.1))
    }

    fn block(self, scene: &Scene, pe: Pe) -> Option<Block> {
        let Field { area, block, sampling, .. } = *self.field;
        let (columns, rows) = area.contains(pe).then(|| self.samples(pe))?;
        self.value(columns.start, rows.start)?;
        let cell = |column: u32, row: u32| {
            let place = [column * sampling % block.0, row * sampling % block.1];
            Some((self.value(column, row)?, place))
        };
        let row = |row| columns.clone().map(move |column| cell(column, row));
        let mut cells: Vec<_> = rows.rev().flat_map(row).collect();
        let site = Site::new(scene, pe)?;
        let rect = match (site.is_open(), self.fills_cards()) {
            // Queues and a router leave no room, and the panel has the values.
            (true, _) if !site.tile.is_alone() => return None,
            (true, true) => site.card().part(0.055, 0.215, 0.89, 0.73),
            (true, false) => site.card().part(0.055, 0.45, 0.89, 0.2),
            (false, true) => site.card().part(0.035, 0.035, 0.93, 0.93),
            (false, false) => site.card().part(0.07, 0.59, 0.86, 0.37),
        };
        let columns = match block.1 {
            1 if self.fills_cards() => {
                ((cells.len() as f64).sqrt().ceil() as usize).next_power_of_two()
            }
            _ => columns.len(),
        };
        cells.resize(cells.len().next_multiple_of(columns), None);
        Some(Block { rect, columns, cells })
    }

    /// For a pointer on a PE.
    fn lines(self, scene: &Scene, pe: Pe, pixel: Point) -> Option<Vec<String>> {
        let block = self.block(scene, pe).filter(|_| scene.camera.level().shows_routes())?;
        let under = (0..block.cells.len()).find(|&index| block.cell(index).contains(pixel))?;
        let (value, [column, row]) = block.cells[under]?;
        let (symbol, margin) = (&self.field.request.symbol, self.field.margin);
        let (column, row) = (column + margin.0, row + margin.1);
        let indices = match self.field.block {
            (1, 1) if margin == (0, 0) => String::new(),
            (_, 1) if margin.1 == 0 => format!("[{column}]"),
            _ => format!("[{row}][{column}]"),
        };
        Some(vec![format!("{symbol}{indices} = {value:?}"), format!("On {pe}")])
    }

    fn ink(self, value: Option<f32>, strength: f32) -> Ink {
        value.map_or(Ink::Quiet, |value| self.scale.ink(value, strength))
    }
}

impl Block {
    fn cell(&self, index: usize) -> Rect {
        let (wide, high) =
            (1.0 / self.columns as f64, self.columns as f64 / self.cells.len() as f64);
        let (column, row) = (index % self.columns, index / self.columns);
        self.rect.part(column as f64 * wide, row as f64 * high, wide, high)
    }

    fn borders(&self) -> impl Iterator<Item = Shape> {
        let shares = |count: usize| (0..=count).map(move |at| at as f64 / count as f64);
        let (rect, stroke) =
            (self.rect, Stroke { paint: Ink::CardEdge.solid().faded(0.3), width: 1.0 });
        let upright = shares(self.columns).map(move |it| vec![rect.at(it, 0.0), rect.at(it, 1.0)]);
        let level = shares(self.cells.len() / self.columns)
            .map(move |it| vec![rect.at(0.0, it), rect.at(1.0, it)]);
        upright.chain(level).map(move |points| Shape::Line { points, stroke })
    }

    /// Absent unless every one fits its cell.
    fn numbers(&self) -> Option<Vec<Text>> {
        let Rect { width, height, .. } = self.cell(0);
        if width.min(height) < 2.5 * SMALLEST_LETTER {
            return None;
        }
        let texts =
            self.cells.iter().enumerate().filter_map(|(at, it)| Some((at, brief(it.as_ref()?.0))));
        let texts: Vec<_> = texts.collect();
        let letter = (width - 5.0) / texts.iter().map(|it| it.1.len()).max()?.max(2) as f64;
        let size = (letter / 0.6).min(height * 0.6);
        let text = |(index, text)| Text {
            text,
            at: self.cell(index).centre(),
            align: Align::Centre,
            size,
            face: Face::Plain,
            ink: Ink::Text,
        };
        (letter >= SMALLEST_LETTER).then(|| texts.into_iter().map(text).collect())
    }
}

fn draw(shading: Shading, scene: &Scene, shapes: &mut Vec<Shape>) {
    if !scene.camera.level().shows_routes() {
        return shapes.push(whole(scene, shading));
    }
    let blocks: Vec<_> = scene.visible().pes().filter_map(|pe| shading.block(scene, pe)).collect();
    // On all cards or none, since the shades under them are paler.
    let numbers: Option<Vec<_>> = blocks.iter().map(Block::numbers).collect();
    let strength = if numbers.is_some() { UNDER_NUMBERS } else { 1.0 };
    for block in blocks {
        let (rect, columns) = (block.rect, block.columns as u32);
        let cells = block.cells.iter().map(|it| shading.ink(it.map(|it| it.0), strength)).collect();
        shapes.push(Shape::Raster(Raster { rect, columns, cells }));
        // Zeros have the card's own shade.
        if numbers.is_some() {
            shapes.extend(block.borders());
        }
        if scene.camera.level() == Level::Inside {
            let (text, at) =
                (shading.field.request.symbol.clone(), rect.at(0.0, 0.0) - Point::new(0.0, 10.0));
            let (align, size, face) = (Align::Left, 12.0, Face::Code);
            shapes.push(Shape::Text(Text { text, at, align, size, face, ink: Ink::FaintText }));
        }
    }
    let numbers = numbers.unwrap_or_default().concat();
    let size = numbers.iter().map(|it| it.size).fold(LARGEST_TYPE, f64::min);
    shapes.extend(numbers.into_iter().map(|it| Shape::Text(Text { size, ..it })));
}

/// From far out, the blocks join into one picture.
fn whole(scene: &Scene, shading: Shading) -> Shape {
    let Field { area, width, ref values, .. } = *shading.field;
    let cells = shading.scale.inks(values, width);
    Shape::Raster(Raster { rect: scene.camera.rect_of(area), columns: width, cells })
}
