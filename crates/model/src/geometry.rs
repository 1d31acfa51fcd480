use std::fmt;

use fabricscope_source::Spot;
use serde::{Deserialize, Serialize};

/// A processing element's place. `x` grows to the right and `y` upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pe {
    pub x: u16,
    pub y: u16,
}

impl Pe {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The whole PE, for a diagnostic.
    pub const fn spot(self) -> Spot {
        Spot { x: self.x, y: self.y, side: None, color: None }
    }

    /// The PE that a port leads to, unless it would have a negative coordinate.
    pub fn neighbour(self, port: Port) -> Option<Pe> {
        let (dx, dy) = port.step();
        Some(Pe::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }
}

impl fmt::Display for Pe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PE ({}, {})", self.x, self.y)
    }
}

/// A rectangle of PEs, from its low corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl Area {
    pub const fn of(Pe { x, y }: Pe) -> Self {
        Self { x, y, width: 1, height: 1 }
    }

    /// The smallest that holds them all.
    pub fn around(pes: impl Iterator<Item = Pe>) -> Self {
        let (mut x, mut y, mut right, mut top) = (u16::MAX, u16::MAX, 0, 0);
        for pe in pes {
            (x, y) = (x.min(pe.x), y.min(pe.y));
            (right, top) = (right.max(pe.x.saturating_add(1)), top.max(pe.y.saturating_add(1)));
        }
        Self {
            x: x.min(right),
            y: y.min(top),
            width: right.saturating_sub(x),
            height: top.saturating_sub(y),
        }
    }

    /// On each side, as far as there are coordinates.
    pub fn grown(self, margin: u16) -> Self {
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        let longer =
            |length: u16, before: u16| length.saturating_add(before).saturating_add(margin);
        Self {
            x,
            y,
            width: longer(self.width, self.x - x),
            height: longer(self.height, self.y - y),
        }
    }

    pub fn middle(self) -> Pe {
        Pe::new(self.x.saturating_add(self.width / 2), self.y.saturating_add(self.height / 2))
    }

    pub fn covers(self, other: Area) -> bool {
        self.intersection(other) == other
    }

    pub fn count(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, pe: Pe) -> bool {
        self.index(pe).is_some()
    }

    /// A PE's position in [`Area::pes`].
    pub fn index(self, pe: Pe) -> Option<usize> {
        let x = pe.x.checked_sub(self.x).filter(|&x| x < self.width)?;
        let y = pe.y.checked_sub(self.y).filter(|&y| y < self.height)?;
        Some(usize::from(y) * usize::from(self.width) + usize::from(x))
    }

    /// Row by row, from the bottom.
    pub fn pes(self) -> impl Iterator<Item = Pe> {
        let columns = self.x..self.x.saturating_add(self.width);
        let rows = self.y..self.y.saturating_add(self.height);
        rows.flat_map(move |y| columns.clone().map(move |x| Pe::new(x, y)))
    }

    pub fn intersection(self, other: Area) -> Area {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let top = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        Area { x, y, width: right.saturating_sub(x), height: top.saturating_sub(y) }
    }
}

/// One of a router's five ports, numbered as in the color registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Port {
    Left,
    Right,
    Up,
    Down,
    Core,
}

impl Port {
    pub const ALL: [Port; 5] = [Port::Left, Port::Right, Port::Up, Port::Down, Port::Core];

    /// The port at the other end of the link.
    pub const fn opposite(self) -> Port {
        match self {
            Port::Left => Port::Right,
            Port::Right => Port::Left,
            Port::Up => Port::Down,
            Port::Down => Port::Up,
            Port::Core => Port::Core,
        }
    }

    pub const fn step(self) -> (i16, i16) {
        match self {
            Port::Left => (-1, 0),
            Port::Right => (1, 0),
            Port::Up => (0, 1),
            Port::Down => (0, -1),
            Port::Core => (0, 0),
        }
    }

    /// As a router's own, such as "its left side".
    pub const fn side(self) -> &'static str {
        ["its left side", "its right side", "its upper side", "its lower side", "its core"]
            [self as usize]
    }

    /// The port's letter in a Paint rule.
    pub const fn letter(self) -> char {
        ['L', 'R', 'U', 'D', 'C'][self as usize]
    }
}

/// A set of ports, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ports(pub u8);

impl Ports {
    pub const NONE: Ports = Ports(0);

    pub const fn contains(self, port: Port) -> bool {
        self.0 & 1 << port as u8 != 0
    }

    pub const fn with(self, port: Port) -> Ports {
        Ports(self.0 | 1 << port as u8)
    }

    pub const fn without(self, port: Port) -> Ports {
        Ports(self.0 & !(1 << port as u8))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Port> {
        Port::ALL.into_iter().filter(move |&port| self.contains(port))
    }
}

impl FromIterator<Port> for Ports {
    fn from_iter<I: IntoIterator<Item = Port>>(ports: I) -> Self {
        ports.into_iter().fold(Ports::NONE, Ports::with)
    }
}
