//! The region dump: an evaluated layout as a tree of repeats and rectangles.

use std::collections::BTreeMap;

use fabricscope_link::LAYOUT_FILE;
use fabricscope_model::{Axis, Color, Lattice, Options, Pop};
use fabricscope_paint::{Bound, Layout, PaintedRule, PlacedKernel};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources};
use fabricscope_tungsten::host::Side;
use serde::Serialize;

use crate::design::port_bits;
use crate::{Files, project};

/// The version of a dump's shape. Fields may be added under one version, but never changed.
pub const REGIONS_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RegionDump {
    pub format: u32,
    pub width: u16,
    pub height: u16,
    pub colors: Vec<DumpedColor>,
    pub parts: Vec<Region>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DumpedColor {
    pub color: Color,
    pub name: String,
    pub partner: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Region {
    /// From the low corner of the copy that it lies in, or of the layout.
    pub x: i32,
    pub y: i32,
    #[serde(flatten)]
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Shape {
    /// `count` copies of the parts, each `(dx, dy)` from the one before.
    Repeat { name: Option<String>, count: u32, dx: i32, dy: i32, parts: Vec<Region> },
    /// Every PE of it has all the rules and kernels.
    Rect { width: u32, height: u32, rules: Vec<DumpedRule>, kernels: Vec<DumpedKernel> },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DumpedRule {
    pub color: Color,
    /// The input of each position, as port bits.
    pub irt: Vec<u8>,
    /// The outputs of each.
    pub ort: Vec<u8>,
    /// Whether each is written with `X`.
    pub swap: Vec<bool>,
    pub start: u8,
    pub ring: bool,
    pub tip: bool,
    pub pop: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DumpedKernel {
    pub kernel: String,
    /// The prefix of its symbols.
    pub region: Option<String>,
    pub sockets: BTreeMap<String, Color>,
    pub params: BTreeMap<String, DumpedParam>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum DumpedParam {
    Integer(i64),
    Float(f64),
}

/// The dump, unless the layout has an error, and the diagnostics. No kernel is read.
pub fn regions(files: &Files, options: &Options) -> (Option<RegionDump>, Vec<LocatedDiagnostic>) {
    let sources = Sources::from_iter(files);
    let (layout, diagnostics) =
        evaluate(&sources, options).unwrap_or_else(|error| (None, vec![error]));
    (layout.as_ref().map(dump), project::locate(&diagnostics, &sources))
}

fn evaluate(
    sources: &Sources,
    options: &Options,
) -> Result<(Option<Layout>, Vec<Diagnostic>), Diagnostic> {
    let variables = project::variables(sources, options)?;
    Ok(fabricscope_paint::evaluate(sources, sources.open(LAYOUT_FILE, None)?, &variables))
}

fn dump(layout: &Layout) -> RegionDump {
    let rules = layout.rules.iter().map(|it| Piece::new(&it.lattice, Content::Rule(it)));
    let kernels = layout.kernels.iter().map(|it| Piece::new(&it.lattice, Content::Kernel(it)));
    let colors = layout.colors.iter().map(|it| DumpedColor {
        color: it.color,
        name: it.name.clone(),
        partner: it.partner,
    });
    RegionDump {
        format: REGIONS_FORMAT,
        width: layout.width,
        height: layout.height,
        colors: colors.collect(),
        parts: nest(rules.chain(kernels).collect(), (0, 0)),
    }
}

/// A rule or a kernel on a repeated rectangle.
struct Piece<'a> {
    /// Those that the tree does not have yet, outermost first.
    repeats: &'a [Axis],
    /// Of the first copy.
    low: (i32, i32),
    size: (u32, u32),
    content: Content<'a>,
}

enum Content<'a> {
    Rule(&'a PaintedRule),
    Kernel(&'a PlacedKernel),
}

/// What the pieces of one node have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Node<'a> {
    Rect { low: (i32, i32), size: (u32, u32) },
    Repeat { name: Option<&'a str>, count: u32, dx: i32, dy: i32 },
}

impl<'a> Piece<'a> {
    /// A lattice's last two axes are its rectangle's, which a turn may have swapped or reversed.
    fn new(lattice: &'a Lattice, content: Content<'a>) -> Self {
        let (repeats, sides) = lattice.axes.split_at(lattice.axes.len().saturating_sub(2));
        let (mut low, mut size) = ((lattice.origin.x.into(), lattice.origin.y.into()), (1, 1));
        for side in sides {
            let (x, y) = (side.dx * (side.count as i32 - 1), side.dy * (side.count as i32 - 1));
            low = (low.0 + x.min(0), low.1 + y.min(0));
            size = (size.0 + x.unsigned_abs(), size.1 + y.unsigned_abs());
        }
        Self { repeats, low, size, content }
    }

    /// Takes the outermost repeat off, if any is left.
    fn enter(&mut self) -> Node<'a> {
        match self.repeats.split_off_first() {
            Some(&Axis { ref name, count, dx, dy }) => {
                Node::Repeat { name: name.as_deref(), count, dx, dy }
            }
            None => Node::Rect { low: self.low, size: self.size },
        }
    }
}

/// Regions from the bottom row up, with their places measured from `corner`.
fn nest(pieces: Vec<Piece>, corner: (i32, i32)) -> Vec<Region> {
    let mut nodes: BTreeMap<Node, Vec<Piece>> = BTreeMap::new();
    for mut piece in pieces {
        nodes.entry(piece.enter()).or_default().push(piece);
    }
    let regions = nodes.into_iter().map(|(node, pieces)| {
        let lows = pieces.iter().map(|piece| piece.low);
        let low = lows.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or(corner);
        let shape = match node {
            Node::Rect { size, .. } => rectangle(size, &pieces),
            Node::Repeat { name, count, dx, dy } => {
                let (name, parts) = (name.map(str::to_owned), nest(pieces, low));
                Shape::Repeat { name, count, dx, dy, parts }
            }
        };
        Region { x: low.0 - corner.0, y: low.1 - corner.1, shape }
    });
    let mut regions: Vec<_> = regions.collect();
    regions.sort_by_key(|region| (region.y, region.x));
    regions
}

fn rectangle((width, height): (u32, u32), pieces: &[Piece]) -> Shape {
    let (mut rules, mut kernels) = (Vec::new(), Vec::new());
    for piece in pieces {
        match piece.content {
            Content::Rule(painted) => rules.push(rule(painted)),
            Content::Kernel(placed) => kernels.push(kernel(placed)),
        }
    }
    Shape::Rect { width, height, rules, kernels }
}

fn rule(PaintedRule { color, route, .. }: &PaintedRule) -> DumpedRule {
    let bits = |side| route.positions.iter().map(|position| port_bits(position, side)).collect();
    DumpedRule {
        color: *color,
        irt: bits(Side::Input),
        ort: bits(Side::Outputs),
        swap: route.positions.iter().map(|position| position.swap).collect(),
        start: route.start,
        ring: route.ring,
        tip: route.closed,
        pop: match route.pop {
            Pop::Never => "never",
            Pop::Always => "always",
            Pop::OnAdvance => "adv",
            Pop::OnAdvanceOrNop => "advnop",
        },
    }
}

fn kernel(placed: &PlacedKernel) -> DumpedKernel {
    let (mut sockets, mut params) = (BTreeMap::new(), BTreeMap::new());
    for binding in &placed.bindings {
        let name = binding.name.clone();
        match binding.value {
            Bound::Color(color) => _ = sockets.insert(name, color),
            Bound::Integer(value) => _ = params.insert(name, DumpedParam::Integer(value)),
            Bound::Float(value) => _ = params.insert(name, DumpedParam::Float(value)),
        }
    }
    DumpedKernel { kernel: placed.kernel.clone(), region: placed.region.clone(), sockets, params }
}
