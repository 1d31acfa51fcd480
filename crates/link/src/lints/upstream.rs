//! Follows the routes back from each socket that waits for what no one can send it.

use fabricscope_carbide::Colors;
use fabricscope_model::{Color, Pe, Port};
use fabricscope_source::Span;

use super::Grid;
use super::fault::{Cause, Fault, Faults};

struct Search<'a> {
    grid: &'a Grid<'a>,
    faults: &'a mut Faults,
    /// For each PE, the colors that have been followed back from it.
    visited: Vec<Colors>,
}

/// Returns the colors on which a socket waits in vain. `fed` has, for each PE, the colors that can
/// reach its core, and `surely_fed` those that will.
pub fn trace(grid: &Grid, surely_fed: &[Colors], fed: &[Colors], faults: &mut Faults) -> Colors {
    let mut search = Search { grid, faults, visited: vec![Colors::NONE; fed.len()] };
    let mut starved = Colors::NONE;
    for (cell, pe) in grid.image.area.pes().enumerate() {
        let site = grid.site(pe);
        if !grid.is_bare() && site.reads.and(fed[cell]) == site.reads {
            continue;
        }
        let waiting = site.receives.iter().filter(|it| {
            let is_reached = it.gate.is_none_or(|gate| surely_fed[cell].contains(gate));
            it.transfer.times > 0 && !it.transfer.rests && is_reached
        });
        let waiting = waiting.map(|it| (it.color, it.transfer.span));
        let colors = if grid.is_bare() { Colors::ALL } else { Colors::NONE };
        let delivering = colors.iter().filter(|&it| site.outlets(it, Port::Core).next().is_some());
        let delivering = delivering.filter_map(|color| Some((color, site.rule(color)?.1)));
        for (color, span) in waiting.chain(delivering) {
            if !fed[cell].contains(color) {
                starved.insert(color);
                search.follow_back(pe, color, span);
            }
        }
    }
    starved
}

impl Search<'_> {
    fn follow_back(&mut self, reader: Pe, color: Color, read: Span) {
        let grid = self.grid;
        if grid.site(reader).outlets(color, Port::Core).next().is_none() {
            let (cause, side) = (Cause::NoWayIn, Port::Core);
            return self.faults.add(Fault { cause, span: read, pe: reader, side, color });
        }
        let mut pending = vec![(reader, color, Port::Core)];
        while let Some((pe, color, output)) = pending.pop() {
            let site = grid.site(pe);
            let Some((_, rule)) = site.rule(color) else { continue };
            if !self.visited[grid.cell(pe)].insert(color) {
                continue;
            }
            for intake in site.outlets(color, output) {
                let (sent, input) = (intake.sent(), intake.position().input);
                let side = input.unwrap_or(Port::Core);
                let fault = Fault { cause: Cause::FacesNothing, span: rule, pe, side, color };
                let feeds =
                    |&it: &Pe| grid.site(it).outlets(sent, side.opposite()).next().is_some();
                match (input, grid.neighbour(pe, side).filter(feeds)) {
                    // Only a kernel can show that an input which `|` has dropped is missed.
                    (None, _) if grid.is_bare() => {}
                    (Some(Port::Core), _) => self.faults.add(Fault {
                        cause: Cause::NoSender,
                        span: read,
                        color: sent,
                        ..fault
                    }),
                    (Some(_), Some(previous)) => pending.push((previous, sent, side.opposite())),
                    _ => self.faults.add(fault),
                }
            }
        }
    }
}
