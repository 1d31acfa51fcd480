//! Answers what `reference.w` asks about routes and listings.

use std::collections::BTreeMap;

use fabricscope_isa::Image;
use fabricscope_model::{Listing, Pe, Port, Position, Tile};
use fabricscope_tungsten::host::{Design, Side};

/// How many of a kernel's instructions have each mnemonic.
pub type Census = BTreeMap<String, u64>;

pub struct Built<'a> {
    pub image: &'a Image,
    /// One for each kernel, or none if nothing asks.
    pub censuses: &'a [Census],
}

impl Built<'_> {
    fn tile(&self, (x, y): (i64, i64)) -> Option<&Tile> {
        self.image.tile(Pe::new(x.try_into().ok()?, y.try_into().ok()?))
    }
}

impl Design for Built<'_> {
    fn colors(&self) -> Vec<&str> {
        self.image.colors.iter().map(|info| info.name.as_str()).collect()
    }

    fn ports(&self, side: Side, color: &str, pe: (i64, i64), position: i64) -> Option<u8> {
        let color = self.image.colors.iter().find(|info| info.name == color)?.color;
        let route = self.tile(pe).and_then(|tile| tile.route(color));
        let position = route.and_then(|it| it.positions.get(usize::try_from(position).ok()?));
        Some(position.map_or(0, |position| port_bits(position, side)))
    }

    fn instructions(&self, mnemonic: &str, pe: (i64, i64)) -> u64 {
        let kernel = self.tile(pe).and_then(|tile| tile.kernel);
        let count = kernel.and_then(|it| self.censuses.get(usize::from(it))?.get(mnemonic));
        count.copied().unwrap_or(0)
    }
}

/// The bits of a region dump, whose order is not that of the color registers.
pub fn port_bits(position: &Position, side: Side) -> u8 {
    let bit = |port| match port {
        Port::Right => 1,
        Port::Up => 2,
        Port::Left => 4,
        Port::Down => 8,
        Port::Core => 16,
    };
    match side {
        Side::Input => position.input.map_or(0, bit),
        Side::Outputs => position.outputs.iter().map(bit).sum(),
    }
}

pub fn census(listing: &Listing) -> Census {
    let mut census = Census::new();
    for line in listing.lines.iter().filter(|line| line.instruction.is_some()) {
        // A predicate such as `[VF0]?` comes before the mnemonic.
        let mut words = line.text.split([' ', ';']);
        if let Some(mnemonic) = words.find(|word| !word.is_empty() && !word.ends_with('?')) {
            *census.entry(mnemonic.to_owned()).or_default() += 1;
        }
    }
    census
}
