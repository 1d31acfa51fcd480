//! A symbol that is spread over many PEs, as one picture.

use fabricscope_fabric::Fabric;
use fabricscope_isa::Symbol;
use fabricscope_model::{Area, Field, FieldRequest, Lattice, Machine};

/// A larger field is sampled down to this many columns and rows.
const MAX_SIDE: u32 = 512;

pub fn gather(fabric: &mut Fabric, symbol: &Symbol, request: FieldRequest) -> Field {
    sample(fabric, symbol, request, MAX_SIDE)
}

/// Only the middle of each PE's array, which is no ghost cell whatever the margin.
pub fn sketch(fabric: &mut Fabric, symbol: &Symbol, side: u32) -> Field {
    let (columns, rows) = extents(symbol);
    let margin = (if rows > 1 { columns.min(rows) } else { columns } - 1) / 2;
    let request =
        FieldRequest { symbol: symbol.name.clone(), cycle: fabric.cycle(), margin, area: None };
    sample(fabric, symbol, request, side)
}

pub fn bounds(symbol: &Symbol, within: Option<Area>) -> Area {
    let all = Area::around(symbol.lattices.iter().flat_map(Lattice::corners));
    within.map_or(all, |area| all.intersection(area))
}

/// A PE's columns and rows.
fn extents(symbol: &Symbol) -> (u32, u32) {
    let columns = symbol.shape.last().map_or(1, |&(_, extent)| extent.max(1));
    (columns, symbol.elements_per_pe() as u32 / columns)
}

fn sample(fabric: &mut Fabric, symbol: &Symbol, request: FieldRequest, side: u32) -> Field {
    let (columns, rows) = extents(symbol);
    let margin =
        |extent: u32| if extent > request.margin.saturating_mul(2) { request.margin } else { 0 };
    let (left, bottom) = (margin(columns), margin(rows));
    let block = (columns - 2 * left, rows - 2 * bottom);

    let area = bounds(symbol, request.area);
    let (full_width, full_height) =
        (u32::from(area.width) * block.0, u32::from(area.height) * block.1);
    let sampling = full_width.max(full_height).div_ceil(side).max(1);
    let (width, height) = (full_width.div_ceil(sampling), full_height.div_ceil(sampling));
    let mut values = vec![None; (width * height) as usize];

    // The sampled positions that fall in the PE that is `place` PEs along an axis.
    let sampled = |place: u16, extent: u32| {
        let start = u32::from(place) * extent;
        (start.div_ceil(sampling)..(start + extent).div_ceil(sampling))
            .map(move |at| (at, at * sampling - start))
    };
    for pe in symbol.pes().filter(|&pe| area.contains(pe)) {
        for (y, row) in sampled(pe.y - area.y, block.1) {
            for (x, column) in sampled(pe.x - area.x, block.0) {
                let element = (row + bottom) * columns + column + left;
                let bits = fabric.read_element(symbol, pe, element);
                values[(y * width + x) as usize] = Some(symbol.scalar.float(bits));
            }
        }
    }
    Field {
        request,
        cycle: fabric.cycle(),
        area,
        block,
        margin: (left, bottom),
        sampling,
        width,
        values,
    }
}
