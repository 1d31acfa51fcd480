use serde::{Deserialize, Serialize};

use crate::{Port, Ports};

/// One of the virtual channels that share each link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Color(pub u8);

impl Color {
    pub const COUNT: usize = 24;

    /// The other color of a colorpair.
    pub const fn partner(self) -> Color {
        Color(self.0 ^ 1)
    }
}

/// What one router does with one color.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Route {
    /// One to [`Route::MAX_POSITIONS`] switch positions.
    pub positions: Vec<Position>,
    pub start: u8,
    /// An advance in the last position returns to the first.
    pub ring: bool,
    /// The color starts in teardown.
    pub closed: bool,
    pub pop: Pop,
}

impl Route {
    pub const MAX_POSITIONS: usize = 4;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub input: Option<Port>,
    /// With no output, the router discards what it takes.
    pub outputs: Ports,
    /// Written `X`: the color takes its partner's wavelets from the input, and not its own.
    pub swap: bool,
}

/// When a router removes the first command of a control wavelet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pop {
    #[default]
    Never,
    Always,
    OnAdvance,
    OnAdvanceOrNop,
}
