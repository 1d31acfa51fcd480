use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A point in simulated time. What happens in cycle `n` happens between times `n` and `n + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cycle(pub u32);

impl Cycle {
    /// Later than any cycle of any run.
    pub const NEVER: Cycle = Cycle(u32::MAX);
    /// The longest run.
    pub const LIMIT: Cycle = Cycle(1_000_000_000);
}

impl Add<u32> for Cycle {
    type Output = Cycle;

    fn add(self, cycles: u32) -> Cycle {
        Cycle(self.0.saturating_add(cycles))
    }
}

impl Sub<u32> for Cycle {
    type Output = Cycle;

    fn sub(self, cycles: u32) -> Cycle {
        Cycle(self.0.saturating_sub(cycles))
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
