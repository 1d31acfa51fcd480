//! Joins a layout and its kernels into an image and a symbol map. Knows nothing of cycles.

mod kernels;
mod lints;
mod symbols;
mod tiles;

use std::collections::BTreeMap;

use fabricscope_isa::Image;
use fabricscope_model::{Area, Color, ColorInfo, Port, Tile};
use fabricscope_paint::{Layout, Variable};
use fabricscope_source::{Diagnostic, Sources};

/// The file that every project starts from.
pub const LAYOUT_FILE: &str = "bench.paint";

/// Builds a project with the variables of a row. There is no image only if an error was reported.
pub fn build(
    sources: &Sources,
    variables: &BTreeMap<String, Variable>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Image> {
    let file = sources.open(LAYOUT_FILE, None).map_err(|error| diagnostics.push(error)).ok()?;
    let (layout, reported) = fabricscope_paint::evaluate(sources, file, variables);
    diagnostics.extend(reported);
    let layout = layout?;
    let compiled = kernels::compile(sources, &layout, diagnostics)?;
    let area = Area { x: 0, y: 0, width: layout.width, height: layout.height };
    let tiles::Raster { tiles, rules, tile_indices } =
        tiles::rasterize(area, &layout, &compiled, sources)
            .map_err(|error| diagnostics.push(error))
            .ok()?;
    let image = Image {
        area,
        colors: colors(&layout, &tiles),
        symbols: symbols::map(&layout, &compiled, diagnostics),
        kernels: compiled.builds.iter().map(|build| build.kernel.clone()).collect(),
        tiles,
        tile_indices,
    };
    let (layout, builds) = (&layout, &compiled.builds);
    lints::check(&lints::Linked { layout, image: &image, rules: &rules, builds }, diagnostics);
    Some(image)
}

fn colors(layout: &Layout, tiles: &[Tile]) -> Vec<ColorInfo> {
    let queues = || tiles.iter().flat_map(|tile| tile.inputs.iter().chain(&tile.outputs));
    let has_socket = |color: Color| queues().any(|queue| queue.color == Some(color));
    let reaches_core = |color: Color| {
        let routes = tiles.iter().filter_map(|tile| tile.route(color));
        routes.flat_map(|it| &it.positions).any(|it| it.swap && it.outputs.contains(Port::Core))
    };
    let infos = layout.colors.iter().map(|it| {
        // Of a pair that no kernel uses yet, the one that reaches a core stands for both.
        let rank = |color| (has_socket(color), !has_socket(color) && reaches_core(color));
        let carrier_of = it.partner.filter(|&partner| rank(partner) > rank(it.color));
        ColorInfo {
            color: it.color,
            name: it.name.clone(),
            shown_as: carrier_of.unwrap_or(it.color),
        }
    });
    infos.collect()
}
