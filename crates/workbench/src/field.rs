//! A symbol that is spread over many PEs, as one picture.

use fabricscope_fabric::Fabric;
use fabricscope_isa::Symbol;
use fabricscope_model::{Area, Field, FieldRequest};

/// A larger field is sampled down to this many columns and rows.
const MAX_SIDE: u32 = 512;

pub fn gather(fabric: &mut Fabric, symbol: &Symbol, request: FieldRequest) -> Field {
    let columns = symbol.shape.last().map_or(1, |&(_, extent)| extent.max(1));
    let rows = symbol.elements_per_pe() as u32 / columns;
    let margin =
        |extent: u32| if extent > request.margin.saturating_mul(2) { request.margin } else { 0 };
    let (left, bottom) = (margin(columns), margin(rows));
    let block = (columns - 2 * left, rows - 2 * bottom);

    let area = bounds(symbol);
    let (full_width, full_height) =
        (u32::from(area.width) * block.0, u32::from(area.height) * block.1);
    let sampling = full_width.max(full_height).div_ceil(MAX_SIDE).max(1);
    let (width, height) = (full_width.div_ceil(sampling), full_height.div_ceil(sampling));
    let mut values = vec![None; (width * height) as usize];

    // The sampled positions that fall in the PE that is `place` PEs along an axis.
    let sampled = |place: u16, extent: u32| {
        let start = u32::from(place) * extent;
        (start.div_ceil(sampling)..(start + extent).div_ceil(sampling))
            .map(move |at| (at, at * sampling - start))
    };
    for pe in symbol.pes() {
        for (y, row) in sampled(pe.y - area.y, block.1) {
            for (x, column) in sampled(pe.x - area.x, block.0) {
                let element = (row + bottom) * columns + column + left;
                let bits = fabric.read_element(symbol, pe, element);
                values[(y * width + x) as usize] = Some(symbol.scalar.float(bits));
            }
        }
    }
    Field { request, area, block, margin: (left, bottom), sampling, width, values }
}

fn bounds(symbol: &Symbol) -> Area {
    let (mut x, mut y, mut right, mut top) = (u16::MAX, u16::MAX, 0, 0);
    for pe in symbol.pes() {
        (x, y, right, top) = (x.min(pe.x), y.min(pe.y), right.max(pe.x + 1), top.max(pe.y + 1));
    }
    Area { x, y, width: right.saturating_sub(x), height: top.saturating_sub(y) }
}
