//! An evaluated layout. Repeats stay symbolic, so its size does not grow with the grid's.

use fabricscope_model::{Color, Lattice, Ports, Route};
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
    /// The program chose its number, or its partner's.
    pub is_fixed: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaintedRule {
    pub lattice: Lattice,
    pub color: Color,
    /// Without what `|` drops here, and turned with the region.
    pub route: Route,
    /// The ports that `|` drops here.
    pub cut: Ports,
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
