use crate::Pe;

/// PEs at regular steps along several axes. It stays small however many PEs it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub origin: Pe,
    /// Slowest first.
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The dimension in the symbol map, or `None` where the map leaves it out.
    pub name: Option<String>,
    pub count: u32,
    pub dx: i32,
    pub dy: i32,
}

impl Lattice {
    pub fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.count as usize).product()
    }

    /// The PE at a position in [`Lattice::pes`].
    pub fn pe(&self, mut index: usize) -> Pe {
        let (mut x, mut y) = (i32::from(self.origin.x), i32::from(self.origin.y));
        for axis in self.axes.iter().rev() {
            let steps = (index % axis.count as usize) as i32;
            index /= axis.count as usize;
            x += steps * axis.dx;
            y += steps * axis.dy;
        }
        Pe::new(x as u16, y as u16)
    }

    pub fn pes(&self) -> impl Iterator<Item = Pe> + '_ {
        (0..self.count()).map(|index| self.pe(index))
    }
}
