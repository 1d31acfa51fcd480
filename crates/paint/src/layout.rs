//! An evaluated layout. Repeats stay symbolic, so its size does not grow with the grid's.

use fabricscope_model::{Color, Pe, Route};
use fabricscope_source::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// From (0, 0) to the far corner of everything, padding too.
    pub width: u16,
    pub height: u16,
    /// Those that are used or fixed, in order of creation.
    pub colors: Vec<LayoutColor>,
    /// In the order painted. They may overlap.
    pub rules: Vec<PaintedRule>,
    /// One for each rectangle that a `code` covers. They may overlap.
    pub kernels: Vec<PlacedKernel>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutColor {
    pub color: Color,
    /// The first name that a `let` gave it, or else one like `color7`.
    pub name: String,
    pub partner: Option<Color>,
    pub span: Span,
}

/// The PEs at `origin + Σ index · (dx, dy)`. No PE occurs twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub origin: Pe,
    /// Slowest first.
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The map's dimension. An unnamed one of extent 1 is left out of the map, and has none.
    pub name: Option<String>,
    pub count: u32,
    pub dx: i32,
    pub dy: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaintedRule {
    pub lattice: Lattice,
    pub color: Color,
    /// Without what `|` drops here, and turned with the region.
    pub route: Route,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedKernel {
    pub lattice: Lattice,
    /// The file's name without `.w`.
    pub kernel: String,
    /// Of the kernel's name.
    pub span: Span,
    /// The prefix of its symbols, with nested names joined by dots.
    pub region: Option<String>,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub name: String,
    pub value: Bound,
    pub span: Span,
}

/// A color binds a socket, and a number a param.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Color(Color),
    Integer(i64),
    Float(f64),
}

impl Lattice {
    pub fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.count as usize).product()
    }

    /// The PE at a position of [`Lattice::pes`].
    pub fn pe(&self, mut index: usize) -> Pe {
        let (mut x, mut y) = (i32::from(self.origin.x), i32::from(self.origin.y));
        for axis in self.axes.iter().rev().filter(|axis| axis.count > 1) {
            let along = (index % axis.count as usize) as i32;
            index /= axis.count as usize;
            (x, y) = (x + along * axis.dx, y + along * axis.dy);
        }
        Pe::new(x as u16, y as u16)
    }

    /// In the map's order: the last axis varies fastest.
    pub fn pes(&self) -> impl ExactSizeIterator<Item = Pe> + '_ {
        (0..self.count()).map(|index| self.pe(index))
    }
}
