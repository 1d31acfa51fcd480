//! Works out which kind of PE stands at each place. PEs of one kind share their description.

use std::collections::BTreeMap;

use fabricscope_model::{Area, Color, Lattice, Pe, Route, Tile};
use fabricscope_paint::Layout;
use fabricscope_source::{Diagnostic, Span};

use crate::kernels::Compiled;

/// The most rules and kernels put on PEs, counting each PE: 48 for each on the largest fabric.
const MAX_PLACEMENTS: usize = 48 * 1024 * 1280;
/// The most kinds of PE, counting those that a later rule changes.
const MAX_KINDS: usize = 1 << 16;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    /// The first of [`Compiled::cores`] that is like this PE's.
    core: Option<usize>,
    routes: [Option<&'a Route>; Color::COUNT],
}

struct Canvas<'a> {
    area: Area,
    kinds: Vec<Kind<'a>>,
    numbers: BTreeMap<Kind<'a>, u16>,
    cells: Vec<u16>,
    placements: usize,
}

pub fn rasterize(
    area: Area,
    layout: &Layout,
    compiled: &Compiled,
) -> Result<(Vec<Tile>, Vec<u16>), Diagnostic> {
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
        canvas.paint(&rule.lattice, rule.span, &|kind, pe| match kind.routes
            [usize::from(rule.color.0)]
        .replace(&rule.route)
        {
            Some(other) if *other != rule.route => {
                let color = layout.colors.iter().find(|it| it.color == rule.color);
                let name = color.map_or("this color", |color| &color.name);
                let message = format!("{pe} already has another rule for {name}");
                Err(Diagnostic::error("route-conflict", rule.span, message).with_hint(
                    "a router takes one input for a color; use a colorpair, or switch positions",
                ))
            }
            _ => Ok(()),
        })?;
    }
    Ok(canvas.finish(compiled))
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
    fn finish(mut self, compiled: &Compiled) -> (Vec<Tile>, Vec<u16>) {
        let mut tiles = Vec::new();
        let mut renumbered = vec![None; self.kinds.len()];
        for cell in &mut self.cells {
            *cell = *renumbered[usize::from(*cell)].get_or_insert_with(|| {
                let kind = &self.kinds[usize::from(*cell)];
                let routes = (0..)
                    .zip(kind.routes)
                    .filter_map(|(color, route)| Some((Color(color), route?.clone())));
                let routes = routes.collect();
                let core = kind.core.map(|core| compiled.cores[core].clone()).unwrap_or_default();
                tiles.push(Tile { routes, ..core });
                (tiles.len() - 1) as u16
            });
        }
        (tiles, self.cells)
    }
}

fn too_large(span: Span, limit: String) -> Diagnostic {
    Diagnostic::error("layout-too-large", span, format!("the layout is past the limit of {limit}"))
        .with_hint("build it from repeats of fewer, larger regions")
}
