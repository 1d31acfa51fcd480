//! Puts a program on hardware that differs from the real one.

use fabricscope_fabric::Costs;
use fabricscope_isa::Image;
use fabricscope_model::{Knob, WhatIf};
use fabricscope_source::Diagnostic;

/// Gives the costs, and changes the depths of the image's queues.
pub fn apply(what_if: WhatIf, image: &mut Image) -> Result<Costs, Diagnostic> {
    let mut costs = Costs::default();
    for knob in Knob::ALL {
        let Some(value) = what_if.get(knob) else { continue };
        knob.check(Some(value)).map_err(|why| Diagnostic::error("bad-what-if", None, why))?;
        let (value, tiles) = (value as u8, image.tiles.iter_mut());
        match knob {
            Knob::Hop => costs.hop = value,
            Knob::RouterDepth => costs.lane_depth = value,
            Knob::InputDepth => tiles.flat_map(|it| &mut it.inputs).for_each(|it| it.depth = value),
            Knob::OutputDepth => {
                tiles.flat_map(|it| &mut it.outputs).for_each(|it| it.depth = value)
            }
        }
    }
    Ok(costs)
}
