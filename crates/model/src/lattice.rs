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
        // Only the first PE along the fastest axis takes divisions.
        let (run, dx, dy) = self.axes.last().map_or((1, 0, 0), |it| (it.count, it.dx, it.dy));
        let (mut pe, mut left) = (self.origin, 0);
        (0..self.count()).map(move |index| {
            (pe, left) = match left {
                0 => (self.pe(index), run - 1),
                _ => {
                    (Pe::new(pe.x.wrapping_add(dx as u16), pe.y.wrapping_add(dy as u16)), left - 1)
                }
            };
            pe
        })
    }

    /// The lowest and the highest corner of a rectangle around it.
    pub fn corners(&self) -> [Pe; 2] {
        [i32::min, i32::max].map(|outer| {
            let (mut x, mut y) = (i32::from(self.origin.x), i32::from(self.origin.y));
            for axis in &self.axes {
                x += outer(0, axis.dx * (axis.count as i32 - 1));
                y += outer(0, axis.dy * (axis.count as i32 - 1));
            }
            Pe::new(x as u16, y as u16)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Area;

    #[test]
    fn its_pes_and_corners_agree_with_its_positions() {
        let axis = |count, dx, dy| Axis { name: None, count, dx, dy };
        for axes in [vec![], vec![axis(2, 10, 0), axis(3, 0, 2), axis(4, -1, -1)]] {
            let lattice = Lattice { origin: Pe::new(5, 7), axes };
            assert!(lattice.pes().eq((0..lattice.count()).map(|index| lattice.pe(index))));
            assert_eq!(Area::around(lattice.corners().into_iter()), Area::around(lattice.pes()));
        }
    }
}
