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

    pub fn named(name: &str) -> Option<Knob> {
        Self::ALL.into_iter().find(|knob| knob.name() == name)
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

    /// Takes what was read as a number, or says what is wrong with it.
    pub fn check(self, value: Option<u32>) -> Result<u32, String> {
        value.filter(|value| self.range().contains(value)).ok_or_else(|| {
            let (least, most) = self.range().into_inner();
            format!("`{}` must be a whole number from {least} to {most}", self.name())
        })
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
