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

    /// What two rules for one PE come to, if one of them is a half that fits the other.
    pub fn merged(&self, other: &Route) -> Option<Route> {
        self.completed_by(other).or_else(|| other.completed_by(self))
    }

    fn completed_by(&self, half: &Route) -> Option<Route> {
        let &[part] = &half.positions[..] else { return None };
        let joined = |own: &Position| {
            let fits = match part.input.zip(own.input) {
                Some(_) => (part.input, part.swap) == (own.input, own.swap),
                None => true,
            };
            let intake = if own.input.is_some() { own } else { &part };
            let outputs = Ports(own.outputs.0 | part.outputs.0);
            (fits && (part.input.is_none() || part.outputs.is_empty()))
                .then_some(Position { outputs, ..*intake })
        };
        let positions = match &self.positions[..] {
            [only] => vec![joined(only)?],
            // A switch takes only a half that one of its positions has already.
            all => all.iter().any(|it| joined(it) == Some(*it)).then(|| all.to_vec())?,
        };
        Some(Route { positions, closed: self.closed || half.closed, ..*self })
    }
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
