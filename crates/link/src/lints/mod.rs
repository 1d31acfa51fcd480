//! Mistakes that show only when kernels meet their routes.
//!
//! `flow` sends every socket's wavelets down the routes and gathers faults, and `wording` makes
//! one diagnostic of those with the same cause and the same place in the source.

mod fault;
mod flow;
mod seams;
mod site;
mod switches;
mod upstream;
mod wording;

use fabricscope_carbide::{Colors, RouterAccess};
use fabricscope_isa::Image;
use fabricscope_model::{Color, Pe, Port};
use fabricscope_paint::Layout;
use fabricscope_source::{Diagnostic, Span, Spot};

use self::fault::Cause;
use self::site::Site;
pub use self::site::packed_outputs;
use crate::kernels::Build;

pub const MAX_SPOTS: usize = Spot::MOST;

/// A linked program, with what the image has forgotten of its sources.
pub struct Linked<'a> {
    pub layout: &'a Layout,
    pub image: &'a Image,
    /// For each tile, the spans of its routes' rules.
    pub rules: &'a [Vec<Span>],
    /// For each of the image's kernels.
    pub builds: &'a [Build],
}

/// The fabric, as the lints see it.
struct Grid<'a> {
    layout: &'a Layout,
    image: &'a Image,
    /// One for each tile.
    sites: Vec<Site<'a>>,
}

pub fn check(linked: &Linked, diagnostics: &mut Vec<Diagnostic>) {
    let Linked { layout, image, .. } = *linked;
    let sites = (0..image.tiles.len()).map(|tile| Site::new(linked, tile)).collect();
    let grid = Grid { layout, image, sites };
    let cut_rules = seams::mark(&grid, diagnostics);
    let found = flow::faults(&grid).into_findings();
    // What a seam breaks needs no warning of its own.
    let found = found.filter(|finding| !cut_rules.contains(&finding.fault.span));
    diagnostics.extend(found.map(|finding| wording::describe(&grid, &finding)));
    diagnostics.extend(switches::check(&grid));
}

impl Grid<'_> {
    /// In a layout of routes alone, any core may send and every core receives.
    fn is_bare(&self) -> bool {
        self.image.kernels.is_empty()
    }

    /// What is amiss with how a kernel opens a color that starts closed.
    fn closure(&self, router: RouterAccess, color: Color) -> Option<Cause> {
        let is_fixed = || self.layout.colors.iter().any(|it| it.color == color && it.is_fixed);
        match router.opens {
            Colors::ALL => None,
            // A param may hold the color shut on purpose.
            Colors::NONE if router.is_mapped || self.is_bare() => None,
            opens if !opens.contains(color) => Some(Cause::NeverOpened),
            _ => (!is_fixed()).then_some(Cause::OpenedByNumber),
        }
    }

    #[inline]
    fn site(&self, pe: Pe) -> &Site<'_> {
        &self.sites[usize::from(self.image.tile_indices[self.cell(pe)])]
    }

    #[inline]
    fn cell(&self, pe: Pe) -> usize {
        usize::from(pe.y) * usize::from(self.image.area.width) + usize::from(pe.x)
    }

    #[inline]
    fn neighbour(&self, pe: Pe, port: Port) -> Option<Pe> {
        pe.neighbour(port).filter(|&next| self.image.area.contains(next))
    }
}

fn spot(pe: Pe, side: Port, color: Color) -> Spot {
    Spot { side: Some(side.letter()), color: Some(color.0), ..pe.spot() }
}
