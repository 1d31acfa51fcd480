use fabricscope_model::{Area, Color, ColorInfo, Pe, Tile};

use crate::{Kernel, Symbol};

/// A whole program, ready to be loaded onto a fabric.
#[derive(Clone, Debug)]
pub struct Image {
    pub area: Area,
    pub kernels: Vec<Kernel>,
    /// The distinct kinds of PE. A tile's queues are in the order of its kernel's.
    pub tiles: Vec<Tile>,
    /// An index into `tiles` for each PE of `area`.
    pub tile_indices: Vec<u16>,
    pub colors: Vec<ColorInfo>,
    pub symbols: Vec<Symbol>,
}

impl Image {
    pub fn tile(&self, pe: Pe) -> Option<&Tile> {
        Some(&self.tiles[usize::from(self.tile_indices[self.area.index(pe)?])])
    }

    /// The index of each PE's tile, in the order of a part's PEs.
    pub fn tiles_in(&self, part: Area) -> impl Iterator<Item = usize> {
        let rows =
            (part.y..part.y + part.height).filter_map(move |y| self.area.index(Pe::new(part.x, y)));
        rows.flat_map(move |first| &self.tile_indices[first..][..part.width.into()])
            .map(|&it| it.into())
    }

    pub fn kernel(&self, tile: &Tile) -> Option<&Kernel> {
        tile.kernel.map(|index| &self.kernels[usize::from(index)])
    }

    /// The layout's name for a color, or its number where it has none.
    pub fn color_name(&self, color: Color) -> String {
        let info = self.colors.iter().find(|info| info.color == color);
        info.map_or_else(|| color.0.to_string(), |info| info.name.clone())
    }
}
