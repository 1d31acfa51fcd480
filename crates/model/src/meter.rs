//! The state of FIFOs and filters, which are drawn alike.

use serde::{Deserialize, Serialize};

use crate::{Cycle, Filter, Pe, Tile};

/// How a FIFO or a filter stands as each of a stretch of cycles begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub pe: Pe,
    pub from: Cycle,
    /// The first cycle after it.
    pub to: Cycle,
    pub meter: Meter,
}

/// Places in a ring, of which a stretch is marked: a FIFO's memory and its values, or a filter's
/// counts and those that pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meter {
    pub of: Metered,
    pub places: u32,
    /// The place of a FIFO's oldest value, or a filter's count.
    pub at: u32,
    /// How many places are marked.
    pub marked: u32,
    /// A filter kept a wavelet from its core in the cycle before.
    pub has_dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Metered {
    /// An index into [`Tile::inputs`](crate::Tile::inputs).
    Filter(u8),
    /// An index into [`Tile::fifos`](crate::Tile::fifos).
    Fifo(u8),
}

impl Meter {
    pub fn of_filter(
        input: u8,
        Filter { count, limit, max_pass }: Filter,
        has_dropped: bool,
    ) -> Self {
        let [at, places, marked] = [count.into(), u32::from(limit) + 1, u32::from(max_pass) + 1];
        Self { of: Metered::Filter(input), places, at, marked, has_dropped }
    }

    pub fn first_marked(self) -> u32 {
        if matches!(self.of, Metered::Fifo(_)) { self.at } else { 0 }
    }

    /// Whether the next value cannot get in: a FIFO is full, or a filter will drop it.
    pub fn refuses(self) -> bool {
        match self.of {
            Metered::Filter(_) => self.at >= self.marked,
            Metered::Fifo(_) => self.marked == self.places,
        }
    }

    /// That of the FIFO, or of the filter's socket.
    pub fn name(self, tile: &Tile) -> &str {
        match self.of {
            Metered::Filter(input) => tile.inputs.get(usize::from(input)).map(|it| &it.socket),
            Metered::Fifo(fifo) => tile.fifos.get(usize::from(fifo)),
        }
        .map_or("", String::as_str)
    }
}
