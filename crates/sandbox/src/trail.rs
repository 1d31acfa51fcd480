//! A route while it is being drawn.

use fabricscope_model::{Pe, Port};

/// Neighbouring PEs. None comes twice, since a router takes a color from one side at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail(Vec<Pe>);

impl Trail {
    pub fn new(start: Pe) -> Self {
        Self(vec![start])
    }

    pub fn pes(&self) -> &[Pe] {
        &self.0
    }

    pub fn end(&self) -> Pe {
        self.0[self.0.len() - 1]
    }

    /// Goes on towards a PE, which a quick pointer may have left far behind, or takes a step back.
    /// Says whether it got there, which it cannot across itself.
    pub fn reach(&mut self, target: Pe) -> bool {
        while self.end() != target {
            let Pe { x, y } = self.end();
            let ways = [
                (target.x > x, Port::Right),
                (target.x < x, Port::Left),
                (target.y > y, Port::Up),
                (target.y < y, Port::Down),
            ];
            let mut nearer =
                ways.into_iter().filter(|it| it.0).filter_map(|it| self.end().neighbour(it.1));
            let before = self.0.iter().nth_back(1).copied();
            match nearer.find(|pe| Some(*pe) == before || !self.0.contains(pe)) {
                Some(pe) if Some(pe) == before => _ = self.0.pop(),
                Some(pe) => self.0.push(pe),
                None => return false,
            }
        }
        true
    }

    /// Each PE with the port by which the route enters its router, and the one by which it leaves.
    pub(crate) fn ways(&self) -> impl Iterator<Item = (Pe, Port, Port)> {
        self.0.iter().enumerate().map(|(index, &pe)| {
            let towards = |other: Option<usize>| {
                let other = other.and_then(|index| self.0.get(index))?;
                Port::ALL.into_iter().find(|&port| pe.neighbour(port) == Some(*other))
            };
            let [from, to] = [index.checked_sub(1), Some(index + 1)].map(towards);
            (pe, from.unwrap_or(Port::Core), to.unwrap_or(Port::Core))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dragged(places: &[(u16, u16)]) -> Vec<(u16, u16)> {
        let mut trail = Trail::new(Pe::new(0, 0));
        places.iter().for_each(|&(x, y)| _ = trail.reach(Pe::new(x, y)));
        trail.pes().iter().map(|pe| (pe.x, pe.y)).collect()
    }

    #[test]
    fn a_quick_drag_skips_no_pe_and_going_back_shortens_it() {
        assert_eq!(dragged(&[(2, 1)]), [(0, 0), (1, 0), (2, 0), (2, 1)]);
        assert_eq!(dragged(&[(3, 0), (1, 0)]), [(0, 0), (1, 0)]);
    }

    #[test]
    fn it_does_not_cross_itself() {
        assert_eq!(dragged(&[(1, 0), (1, 1), (0, 1), (0, 0)]), [(0, 0), (1, 0), (1, 1), (0, 1)]);
    }
}
