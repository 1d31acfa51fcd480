use serde::{Deserialize, Serialize};

/// A counter of arriving data wavelets, which lets only some of them reach the core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub count: u16,
    /// After this, the count returns to 0.
    pub limit: u16,
    /// The greatest count at which a wavelet passes.
    pub max_pass: u16,
}

impl Filter {
    pub const fn passes(self) -> bool {
        self.count <= self.max_pass
    }

    pub const fn tick(&mut self) {
        self.count = if self.count >= self.limit { 0 } else { self.count + 1 };
    }
}
