//! The geometry of a repeated rectangle, and the moves that it can make.

use fabricscope_model::{Axis, Lattice, Pe, Port, Ports};

pub type Point = (i32, i32);

/// A rectangle, from its low corner up to but without `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

/// A [`Lattice`] that may still lie anywhere.
#[derive(Clone, Debug)]
pub struct Footprint<'a> {
    origin: Point,
    /// Slowest first.
    repeats: Vec<Stride<'a>>,
    /// The rectangle's rows and then its columns, each one PE from the next.
    sides: [Stride<'a>; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Stride<'a> {
    pub name: Option<&'a str>,
    pub count: i32,
    pub step: Point,
}

/// Turns or mirrors about the origin, and then shifts.
#[derive(Clone, Copy)]
pub struct Motion {
    /// Where a step to the right leads afterwards.
    pub right: Point,
    pub up: Point,
    pub shift: Point,
}

impl Bounds {
    pub fn size(self) -> Point {
        (self.high.0 - self.low.0, self.high.1 - self.low.1)
    }

    pub fn with(self, other: Bounds) -> Bounds {
        Bounds {
            low: (self.low.0.min(other.low.0), self.low.1.min(other.low.1)),
            high: (self.high.0.max(other.high.0), self.high.1.max(other.high.1)),
        }
    }

    pub fn moved(self, motion: Motion) -> Bounds {
        let pe = |at: Point| Bounds { low: at, high: (at.0 + 1, at.1 + 1) };
        pe(motion.point(self.low)).with(pe(motion.point((self.high.0 - 1, self.high.1 - 1))))
    }

    /// With the copies of a repeat.
    pub fn repeated(self, stride: Stride) -> Bounds {
        self.with(self.moved(Motion::by(advance((0, 0), stride.step, stride.count - 1))))
    }

    /// Whether `other` begins right beyond one of the sides.
    pub fn meets(self, other: Bounds, sides: Ports) -> bool {
        let shares_columns = self.low.0 < other.high.0 && other.low.0 < self.high.0;
        let shares_rows = self.low.1 < other.high.1 && other.low.1 < self.high.1;
        sides.iter().any(|side| match side {
            Port::Left => shares_rows && other.high.0 == self.low.0,
            Port::Right => shares_rows && other.low.0 == self.high.0,
            Port::Down => shares_columns && other.high.1 == self.low.1,
            Port::Up => shares_columns && other.low.1 == self.high.1,
            Port::Core => false,
        })
    }
}

impl Motion {
    pub const fn by(shift: Point) -> Self {
        Self { right: (1, 0), up: (0, 1), shift }
    }

    fn vector(self, (x, y): Point) -> Point {
        advance(advance((0, 0), self.right, x), self.up, y)
    }

    fn point(self, at: Point) -> Point {
        advance(self.shift, self.vector(at), 1)
    }

    pub fn port(self, port: Port) -> Port {
        let (x, y) = port.step();
        facing(self.vector((x.into(), y.into())))
    }
}

impl<'a> Stride<'a> {
    /// Without a name of its own, it is `x` or `y`, or is left out of the map at a count of 1.
    pub fn new(name: Option<&'a str>, count: i32, step: Point) -> Self {
        let usual = if step.1 == 0 { "x" } else { "y" };
        Self { name: name.or((count != 1).then_some(usual)), count, step }
    }
}

impl<'a> Footprint<'a> {
    pub fn new(origin: Point, columns: Stride<'a>, rows: Stride<'a>) -> Self {
        Self { origin, repeats: Vec::new(), sides: [rows, columns] }
    }

    pub fn repeat_count(&self) -> usize {
        self.repeats.len()
    }

    /// The first copy.
    fn rectangle(&self) -> Bounds {
        let first = Bounds { low: self.origin, high: advance(self.origin, (1, 1), 1) };
        self.sides.iter().copied().fold(first, Bounds::repeated)
    }

    pub fn bounds(&self) -> Bounds {
        self.repeats.iter().copied().fold(self.rectangle(), Bounds::repeated)
    }

    /// Whether one of its copies begins right beyond one of the sides of another.
    pub fn meets_itself(&self, sides: Ports) -> bool {
        let first = self.rectangle();
        let copies = self.repeats.iter().filter(|stride| stride.count > 1);
        copies
            .map(|stride| first.moved(Motion::by(stride.step)))
            .any(|second| first.meets(second, sides) || second.meets(first, sides))
    }

    pub fn repeat(&mut self, stride: Stride<'a>) {
        self.repeats.insert(0, stride);
    }

    pub fn apply(&mut self, motion: Motion) {
        self.origin = motion.point(self.origin);
        for stride in self.repeats.iter_mut().chain(&mut self.sides) {
            stride.step = motion.vector(stride.step);
        }
    }

    /// Cuts the rectangle's edge off on each of `sides`. Each part comes with those that it is on.
    pub fn split(&self, sides: Ports) -> Vec<(Self, Ports)> {
        let rows = self.cut(0, sides, Ports::NONE);
        rows.iter().flat_map(|(band, on)| band.cut(1, sides, *on)).collect()
    }

    fn cut(&self, along: usize, sides: Ports, on: Ports) -> Vec<(Self, Ports)> {
        let Stride { count, step, .. } = self.sides[along];
        let edge = |side: Port| Ports(sides.0 & Ports::NONE.with(side).0);
        let (first, last) = (edge(facing(step).opposite()), edge(facing(step)));
        let (start, end) = (i32::from(!first.is_empty()), count - i32::from(!last.is_empty()));
        let bands = match count {
            1 => vec![(0..1, first.0 | last.0)],
            _ => vec![(0..start, first.0), (start..end, 0), (end..count, last.0)],
        };
        let part = |(range, edges): (std::ops::Range<i32>, u8)| {
            let mut part = self.clone();
            part.origin = advance(self.origin, step, range.start);
            part.sides[along].count = range.end - range.start;
            (part, Ports(on.0 | edges))
        };
        bands.into_iter().filter(|(range, _)| !range.is_empty()).map(part).collect()
    }

    /// For a footprint inside the layout. A name that an outer axis has too gets a number.
    pub fn lattice(&self) -> Lattice {
        let strides: Vec<&Stride> = self.repeats.iter().chain(&self.sides).collect();
        let axis = |(index, stride): (usize, &&Stride)| {
            let earlier = strides[..index].iter().filter(|outer| outer.name == stride.name).count();
            let name = stride.name.map(|name| match earlier {
                0 => name.to_owned(),
                _ => format!("{name}_{earlier}"),
            });
            Axis { name, count: stride.count as u32, dx: stride.step.0, dy: stride.step.1 }
        };
        let origin = Pe::new(self.origin.0 as u16, self.origin.1 as u16);
        Lattice { origin, axes: strides.iter().enumerate().map(axis).collect() }
    }
}

fn advance(from: Point, step: Point, times: i32) -> Point {
    (from.0 + step.0 * times, from.1 + step.1 * times)
}

fn facing(step: Point) -> Port {
    match step {
        (..=-1, _) => Port::Left,
        (1.., _) => Port::Right,
        (_, 1..) => Port::Up,
        (_, ..=-1) => Port::Down,
        _ => Port::Core,
    }
}
