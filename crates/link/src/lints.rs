//! Mistakes that show only when a kernel meets its routes.

use std::collections::BTreeSet;

use fabricscope_isa::{Image, Op, Operation};
use fabricscope_source::Diagnostic;

/// A flip leaves the output switch where it is, so it suits only positions with the same outputs.
pub fn flips(image: &Image) -> Vec<Diagnostic> {
    let mut warned = BTreeSet::new();
    let mut warnings = Vec::new();
    for tile in &image.tiles {
        for instruction in image.kernel(tile).into_iter().flat_map(|kernel| &kernel.code) {
            if let Op::Compute(compute) = &instruction.op
                && compute.operation == Operation::Flip
                && let Some(color) =
                    compute.output().and_then(|at| tile.outputs[usize::from(at)].color)
                && let Some(route) = tile.route(color)
                && route.positions.windows(2).any(|pair| pair[0].outputs != pair[1].outputs)
                && warned.insert(instruction.span)
            {
                let message = format!(
                    "a flip moves only the input switch, and the positions of color {} have different outputs",
                    image.color_name(color)
                );
                let warning = Diagnostic::warning("flip-outputs-differ", instruction.span, message);
                warnings.push(warning.with_hint("send an advance, which moves both switches"));
            }
        }
    }
    warnings
}
