//! Where on the grid `|` cuts a rule between two of its own rectangles.

use fabricscope_model::Pe;
use fabricscope_source::{Diagnostic, Span, Spot};

use super::{Grid, MAX_SPOTS, spot};

/// Gives Paint's warnings of seams their places, and returns the rules. A seam that is not in the
/// final layout, such as one in a branch that `setif` left, loses its warning.
pub fn mark(grid: &Grid, diagnostics: &mut Vec<Diagnostic>) -> Vec<Span> {
    let mut cut_rules = Vec::new();
    let marked = std::mem::take(diagnostics).into_iter().filter_map(|diagnostic| {
        let Some(rule) = diagnostic.span.filter(|_| diagnostic.code == "edge-rule-on-union") else {
            return Some(diagnostic);
        };
        let mut spots = seams(grid, rule).take(MAX_SPOTS).peekable();
        spots.peek()?;
        cut_rules.push(rule);
        Some(spots.fold(diagnostic, Diagnostic::at))
    });
    *diagnostics = marked.collect();
    cut_rules
}

fn seams(grid: &Grid, rule: Span) -> impl Iterator<Item = Spot> {
    let pieces = grid.layout.rules.iter().filter(move |it| it.span == rule && !it.cut.is_empty());
    pieces.flat_map(move |piece| {
        let has_rule = move |pe: Pe| grid.site(pe).rule(piece.color).is_some_and(|it| it.1 == rule);
        let sides = piece.lattice.pes().flat_map(|pe| piece.cut.iter().map(move |side| (pe, side)));
        let seams = sides.filter(move |&(pe, side)| grid.neighbour(pe, side).is_some_and(has_rule));
        seams.map(|(pe, side)| spot(pe, side, piece.color))
    })
}
