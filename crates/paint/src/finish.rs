//! From the program's last region to a [`Layout`].

use fabricscope_source::{Span, composed};

use crate::evaluator::Evaluator;
use crate::layout::{Binding, Bound, Layout, PaintedRule, PlacedKernel};
use crate::limits::{MAX_COVERAGE, MAX_WIDTH};
use crate::region::{Content, Piece, Region, check_size};
use crate::transport::{self, Link};
use crate::value::{Argument, Entry, Value};
use crate::{Fallible, error, router};

impl Evaluator<'_> {
    pub fn finish(&mut self, result: &Argument) -> Fallible<Layout> {
        let (region, span) = (result.region()?, result.span);
        let (width, height) = size(region, span)?;
        let (links, mut region) = (transport::links(region)?, region.clone());
        region.pairs.extend(links.iter().filter_map(Link::pair));
        let colors = self.palette.allocate(&region)?;
        let mut layout = Layout { width, height, colors, rules: Vec::new(), kernels: Vec::new() };
        for piece in &region.pieces {
            self.add(piece, &mut layout)?;
        }
        check_coverage(&layout, span)?;
        let routes = router::route(&layout, &links, &self.palette)?;
        layout.rules.extend(routes);
        Ok(layout)
    }

    fn add(&mut self, piece: &Piece, layout: &mut Layout) -> Fallible<()> {
        match &piece.content {
            Content::Ground { .. } | Content::Terminal { .. } => {}
            Content::Rule { color, route, cut, span } => layout.rules.push(PaintedRule {
                lattice: piece.footprint.lattice(),
                color: self.palette.number(*color),
                route: route.clone(),
                cut: *cut,
                span: *span,
            }),
            Content::Kernel { code, region } => {
                self.spend(code.bindings.len(), code.span)?;
                if let Some(it) =
                    code.bindings.iter().find(|it| matches!(it.value.value, Value::Pending(_)))
                {
                    let (message, hint) = (
                        "no `arrayplace` gives this a value",
                        "name the index in its list, as in `[index:rows]`",
                    );
                    return Err(error("bad-binding", it.value.span, message, hint));
                }
                layout.kernels.push(PlacedKernel {
                    lattice: piece.footprint.lattice(),
                    kernel: code.kernel.to_owned(),
                    span: code.span,
                    region: region.as_deref().map(composed),
                    bindings: code.bindings.iter().filter_map(|it| self.binding(it)).collect(),
                });
            }
        }
        Ok(())
    }

    fn binding(&self, entry: &Entry) -> Option<Binding> {
        let value = match entry.value.value {
            Value::Color(color) => Bound::Color(self.palette.number(color)),
            Value::Integer(value) => Bound::Integer(value),
            Value::Float(value) => Bound::Float(value),
            _ => return None,
        };
        let key = entry.key?;
        Some(Binding { name: composed(key.text), value, span: key.span.to(entry.value.span) })
    }
}

fn size(region: &Region, span: Span) -> Fallible<(u16, u16)> {
    let Some(bounds) = region.bounds else {
        let hint = "look for a width, a height or a count of 0";
        return Err(error("empty-layout", span, "the layout has no PE", hint));
    };
    let (x, y) = bounds.low;
    if x < 0 || y < 0 {
        let hint = format!("move it with `place({} {})`", -x.min(0), -y.min(0));
        let message = format!("the layout begins at ({x}, {y}), outside the wafer");
        return Err(error("negative-coordinate", span, &message, &hint));
    }
    let (width, height) = bounds.high;
    check_size(width.into(), height.into(), MAX_WIDTH, span)?;
    Ok((width as u16, height as u16))
}

/// Whoever links the layout visits each PE of each rule and kernel.
fn check_coverage(layout: &Layout, span: Span) -> Fallible<()> {
    let rules = layout.rules.iter().map(|rule| &rule.lattice);
    let lattices = rules.chain(layout.kernels.iter().map(|kernel| &kernel.lattice));
    if lattices.map(|lattice| lattice.count() as u64).sum::<u64>() <= MAX_COVERAGE {
        return Ok(());
    }
    let message = "the layout paints the same PEs too many times over";
    Err(error("too-many-pieces", span, message, "put each region into the union once"))
}
