//! Hardware that differs from the real one, to see what a program depends on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Knob {
    Hop,
    RouterDepth,
    InputDepth,
    OutputDepth,
}

impl Knob {
    pub const ALL: [Knob; 4] = [Self::Hop, Self::RouterDepth, Self::InputDepth, Self::OutputDepth];

    pub const fn name(self) -> &'static str {
        ["hop", "router-depth", "input-depth", "output-depth"][self as usize]
    }

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Hop => "Cycles for a hop",
            Self::RouterDepth => "Router slots for each color",
            Self::InputDepth => "Slots in each input queue",
            Self::OutputDepth => "Slots in each output queue",
        }
    }

    pub const fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Hop => 1..=16,
            // A 32-bit read may need two wavelets at once.
            Self::InputDepth => 2..=128,
            Self::RouterDepth | Self::OutputDepth => 1..=128,
        }
    }
}

/// The knobs that have been turned. The others are as on the real hardware.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WhatIf([Option<u32>; Knob::ALL.len()]);

impl WhatIf {
    pub const fn get(self, knob: Knob) -> Option<u32> {
        self.0[knob as usize]
    }

    pub const fn with(mut self, knob: Knob, value: Option<u32>) -> Self {
        self.0[knob as usize] = value;
        self
    }
}
