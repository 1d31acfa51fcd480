//! What has been drawn.

use std::collections::BTreeMap;
use std::fmt;

use fabricscope_model::{Area, Pe, Port, Ports};

/// With a kernel on every PE, the project's files then stay within their limit.
pub const LONGEST_SIDE: u16 = 8;
/// A PE's arrays then fit its memory, however many transfers it has.
pub const MOST_VALUES: u16 = 500;
pub const MOST_ACTIONS: usize = 16;
/// As on the hardware.
pub const MOST_POSITIONS: usize = 4;
/// The colors' names. The page has this many inks.
pub const COLORS: &str = "abcdefg";

#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub width: u16,
    pub height: u16,
    pub rules: BTreeMap<(char, Pe), Rule>,
    /// What each core does, in order. None is empty.
    pub scripts: BTreeMap<Pe, Vec<Action>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    /// At least one. More make a switch.
    pub positions: Vec<Position>,
    pub is_ring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub input: Port,
    pub outputs: Ports,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    pub deed: Deed,
    /// Whether it runs in parallel with the one before.
    pub is_joined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Send(char, Count),
    Receive(char, Count),
    /// Sends a control wavelet, which moves each switch that it passes.
    Advance(char),
    /// Keeps the core busy.
    Compute(Count),
}

/// A number, or else the variable `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count(pub Option<u16>);

impl Count {
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim() {
            "" | "N" | "n" => Some(Self(None)),
            digits => {
                Some(Self(Some(digits.parse().ok().filter(|it| (1..=MOST_VALUES).contains(it))?)))
            }
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) => write!(f, "{number}"),
            None => f.write_str("N"),
        }
    }
}

impl Deed {
    pub fn color(self) -> Option<char> {
        match self {
            Self::Send(color, _) | Self::Receive(color, _) | Self::Advance(color) => Some(color),
            Self::Compute(_) => None,
        }
    }

    pub fn count(self) -> Option<Count> {
        match self {
            Self::Send(_, count) | Self::Receive(_, count) | Self::Compute(count) => Some(count),
            Self::Advance(_) => None,
        }
    }

    /// In the words that a PE's card has for it.
    pub fn label(self) -> String {
        match self {
            Self::Send(color, _) => format!("send {color}"),
            Self::Receive(color, _) => format!("recv {color}"),
            Self::Advance(color) => format!("advance {color}"),
            Self::Compute(_) => "compute".to_owned(),
        }
    }
}

impl Default for Sketch {
    fn default() -> Self {
        Self::empty(3, 2)
    }
}

impl Sketch {
    pub fn empty(width: u16, height: u16) -> Self {
        Self { width, height, rules: BTreeMap::new(), scripts: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.scripts.is_empty()
    }

    pub fn area(&self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// Those that have a rule or an action.
    pub fn colors(&self) -> Vec<char> {
        let is_used = |&color: &char| {
            self.rules.keys().any(|key| key.0 == color)
                || self.scripts.values().flatten().any(|it| it.deed.color() == Some(color))
        };
        COLORS.chars().filter(is_used).collect()
    }

    pub fn script(&self, pe: Pe) -> &[Action] {
        self.scripts.get(&pe).map_or(&[], |script| script)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if let Some((pe, _)) = self.scripts.iter().find(|(_, it)| it.len() > MOST_ACTIONS) {
            return Err(format!("{pe} may do {MOST_ACTIONS} things. For more, go on in the code."));
        }
        match self.rules.iter().find(|(_, rule)| rule.positions.len() > MOST_POSITIONS) {
            Some(((color, pe), _)) => {
                Err(format!("The switch for `{color}` at {pe} has all its four positions already."))
            }
            None => Ok(()),
        }
    }
}
