//! Where things lie on the chip. A place is a [`Pe`] in NoC 0's coordinates.

use serde::{Deserialize, Serialize};

use crate::Pe;

/// The torus's columns and rows.
pub const GRID: (u16, u16) = (17, 12);
pub const HERTZ: f64 = 1.35e9;
pub const CORES: u32 = 120;
pub const BANKS: u32 = 8;

const CORE_COLUMNS: [u16; 12] = [1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16];
const FIRST_CORE_ROW: u16 = 2;
/// The row at which each bank is reached, on NoC 0 and on NoC 1.
const BANK_ROWS: [[u16; BANKS as usize]; 2] =
    [[11, 2, 9, 5, 11, 3, 8, 6], [1, 10, 4, 7, 1, 10, 4, 7]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Noc {
    /// It goes +x, and then +y.
    Zero,
    /// It goes -y, and then -x.
    One,
}

impl Noc {
    pub const ALL: [Noc; 2] = [Self::Zero, Self::One];

    /// The place that a link from `from` leads to, round the torus at its edge.
    pub const fn next(self, from: Pe, is_vertical: bool) -> Pe {
        let (columns, rows) = GRID;
        match (self, is_vertical) {
            (Self::Zero, false) => Pe::new((from.x + 1) % columns, from.y),
            (Self::Zero, true) => Pe::new(from.x, (from.y + 1) % rows),
            (Self::One, false) => Pe::new((from.x + columns - 1) % columns, from.y),
            (Self::One, true) => Pe::new(from.x, (from.y + rows - 1) % rows),
        }
    }
}

/// One of a core's programmable processors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cpu {
    MoverA,
    MoverB,
    Compute,
}

impl Cpu {
    pub const ALL: [Cpu; 3] = [Self::MoverA, Self::MoverB, Self::Compute];

    pub const fn name(self) -> &'static str {
        ["mover A", "mover B", "compute"][self as usize]
    }

    pub const fn noc(self) -> Option<Noc> {
        [Some(Noc::Zero), Some(Noc::One), None][self as usize]
    }
}

/// Cores are numbered by rows, from 0 to [`CORES`].
pub const fn core_place(core: u32) -> Pe {
    let across = CORE_COLUMNS.len();
    Pe::new(CORE_COLUMNS[core as usize % across], FIRST_CORE_ROW + (core as usize / across) as u16)
}

pub fn core_at(place: Pe) -> Option<u32> {
    let column = CORE_COLUMNS.iter().position(|&x| x == place.x)?;
    let row = u32::from(place.y.checked_sub(FIRST_CORE_ROW)?);
    Some(row * CORE_COLUMNS.len() as u32 + column as u32).filter(|&core| core < CORES)
}

pub const fn bank_place(bank: u32, noc: Noc) -> Pe {
    Pe::new(if bank < BANKS / 2 { 0 } else { 9 }, BANK_ROWS[noc as usize][bank as usize])
}

/// The links that a packet crosses: the place that each leaves, and whether it is vertical.
pub fn path(noc: Noc, from: Pe, to: Pe) -> impl Iterator<Item = (Pe, bool)> {
    let link = move |at: Pe| {
        let is_vertical = if noc == Noc::Zero { at.x == to.x } else { at.y != to.y };
        (at != to).then_some((at, is_vertical))
    };
    std::iter::successors(link(from), move |&(at, is_vertical)| link(noc.next(at, is_vertical)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cores_are_numbered_by_rows_around_the_dram_columns() {
        assert_eq!([0, 6, 119].map(core_place), [Pe::new(1, 2), Pe::new(11, 2), Pe::new(16, 11)]);
        assert!((0..CORES).all(|core| core_at(core_place(core)) == Some(core)));
        assert_eq!(core_at(bank_place(5, Noc::Zero)), None);
    }

    #[test]
    fn each_noc_goes_its_one_way_round_the_torus() {
        let links = |noc| path(noc, Pe::new(16, 0), Pe::new(0, 11)).collect::<Vec<_>>();
        assert_eq!(links(Noc::Zero)[..2], [(Pe::new(16, 0), false), (Pe::new(0, 0), true)]);
        assert_eq!(links(Noc::One)[..2], [(Pe::new(16, 0), true), (Pe::new(16, 11), false)]);
        assert_eq!((links(Noc::Zero).len(), links(Noc::One).len()), (12, 17));
    }
}
