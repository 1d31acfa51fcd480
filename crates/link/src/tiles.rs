//! Works out which kind of PE stands at each place. PEs of one kind share their description.

use std::borrow::Cow;
use std::collections::BTreeMap;

use fabricscope_model::{Area, Color, Lattice, Pe, Route, SourceLine, Tile};
use fabricscope_paint::Layout;
use fabricscope_source::{Diagnostic, Sources, Span};

use crate::kernels::Compiled;

/// The most rules and kernels put on PEs, counting each PE: 48 for each on the largest fabric.
const MAX_PLACEMENTS: usize = 48 * 1024 * 1280;
/// The most kinds of PE, counting those that a later rule changes.
const MAX_KINDS: usize = 1 << 16;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    /// The first of [`Compiled::cores`] that is like this PE's.
    core: Option<usize>,
    /// Each with the rule that first painted it.
    routes: [Option<(Cow<'a, Route>, Span)>; Color::COUNT],
}

struct Canvas<'a> {
    area: Area,
    kinds: Vec<Kind<'a>>,
    numbers: BTreeMap<Kind<'a>, u16>,
    cells: Vec<u16>,
    placements: usize,
}

pub struct Raster {
    pub tiles: Vec<Tile>,
    /// For each tile, the spans of its routes' rules.
    pub rules: Vec<Vec<Span>>,
    pub tile_indices: Vec<u16>,
}

pub fn rasterize(
    area: Area,
    layout: &Layout,
    compiled: &Compiled,
    sources: &Sources,
) -> Result<Raster, Diagnostic> {
    let mut canvas = Canvas {
        area,
        kinds: vec![Kind::default()],
        numbers: BTreeMap::new(),
        cells: vec![0; area.count()],
        placements: 0,
    };
    let mut first_alike = BTreeMap::new();
    for (index, (placed, core)) in layout.kernels.iter().zip(&compiled.cores).enumerate() {
        let colors: Vec<_> =
            core.inputs.iter().chain(&core.outputs).map(|queue| queue.color).collect();
        let core = *first_alike.entry((core.kernel, colors)).or_insert(index);
        canvas.paint(&placed.lattice, placed.span, &|kind, pe| match kind.core.replace(core) {
            Some(other) if other != core => {
                let message = format!("{pe} already runs `{}`", layout.kernels[other].kernel);
                Err(Diagnostic::error("code-conflict", placed.span, message)
                    .with_hint("a PE runs one kernel; move the regions apart"))
            }
            _ => Ok(()),
        })?;
    }
    for rule in &layout.rules {
        canvas.paint(&rule.lattice, rule.span, &|kind, pe| {
            let painted = &mut kind.routes[usize::from(rule.color.0)];
            let (route, first) = painted.get_or_insert((Cow::Borrowed(&rule.route), rule.span));
            if **route == rule.route {
                return Ok(());
            } else if let Some(merged) = route.merged(&rule.route) {
                *route = Cow::Owned(merged);
                return Ok(());
            }
            let color = layout.colors.iter().find(|it| it.color == rule.color);
            let name = color.map_or("this color", |color| &color.name);
            let message = format!("{pe} already has another rule for {name}");
            Err(Diagnostic::error("route-conflict", rule.span, message)
                .with_hint(
                    "a router takes one input for a color; use a colorpair, or switch positions",
                )
                .with_related(*first, "the other rule")
                .at(pe.spot()))
        })?;
    }
    Ok(canvas.finish(compiled, sources))
}

impl<'a> Canvas<'a> {
    /// Changes each PE of a lattice. The change is worked out once for each kind that it meets.
    fn paint(
        &mut self,
        lattice: &Lattice,
        span: Span,
        change: &dyn Fn(&mut Kind<'a>, Pe) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.placements = self.placements.saturating_add(lattice.count());
        if self.placements > MAX_PLACEMENTS {
            return Err(too_large(span, format!("{MAX_PLACEMENTS} rules and kernels on PEs")));
        }
        let mut changed = BTreeMap::new();
        for pe in lattice.pes() {
            let Some(cell) = self.area.index(pe) else { continue };
            let old = self.cells[cell];
            self.cells[cell] = match changed.get(&old) {
                Some(&new) => new,
                None => {
                    let mut kind = self.kinds[usize::from(old)].clone();
                    change(&mut kind, pe)?;
                    let new = self.number(kind, span)?;
                    *changed.entry(old).or_insert(new)
                }
            };
        }
        Ok(())
    }

    fn number(&mut self, kind: Kind<'a>, span: Span) -> Result<u16, Diagnostic> {
        if let Some(&number) = self.numbers.get(&kind) {
            return Ok(number);
        }
        let number = u16::try_from(self.kinds.len());
        let number = number.map_err(|_| too_large(span, format!("{MAX_KINDS} kinds of PE")))?;
        self.kinds.push(kind.clone());
        self.numbers.insert(kind, number);
        Ok(number)
    }

    /// Keeps only the kinds that some PE still is.
    fn finish(mut self, compiled: &Compiled, sources: &Sources) -> Raster {
        let (mut tiles, mut rules) = (Vec::new(), Vec::new());
        let mut renumbered = vec![None; self.kinds.len()];
        for cell in &mut self.cells {
            *cell = *renumbered[usize::from(*cell)].get_or_insert_with(|| {
                let kind = &self.kinds[usize::from(*cell)];
                let routes = (0..).zip(&kind.routes).filter_map(|(color, route)| {
                    Some((Color(color), Route::clone(&route.as_ref()?.0)))
                });
                let routes = routes.collect();
                let core = kind.core.map(|core| compiled.cores[core].clone()).unwrap_or_default();
                let spans: Vec<_> = kind.routes.iter().flatten().map(|&(_, span)| span).collect();
                let lines = spans.iter().map(|&span| SourceLine::of(span, sources));
                tiles.push(Tile { routes, rules: lines.collect(), ..core });
                rules.push(spans);
                (tiles.len() - 1) as u16
            });
        }
        Raster { tiles, rules, tile_indices: self.cells }
    }
}

fn too_large(span: Span, limit: String) -> Diagnostic {
    Diagnostic::error("layout-too-large", span, format!("the layout is past the limit of {limit}"))
        .with_hint("build it from repeats of fewer, larger regions")
}
