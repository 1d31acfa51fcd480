use std::ops::{Add, Mul, Sub};

use fabricscope_model::{Pe, Port};

/// On the screen, CSS pixels from the top left. On the fabric, PEs from the centre of PE (0, 0),
/// with `y` upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction with length 1, or no direction.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    /// Turned by a right angle, from `x` towards `y`.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl From<Pe> for Point {
    fn from(pe: Pe) -> Self {
        Self::new(pe.x.into(), pe.y.into())
    }
}

impl From<Port> for Point {
    fn from(port: Port) -> Self {
        let (dx, dy) = port.step();
        Self::new(dx.into(), dy.into())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

impl Size {
    pub fn centre(self) -> Point {
        Point::new(self.width / 2.0, self.height / 2.0)
    }
}

/// On the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn square(centre: Point, side: f64) -> Self {
        Self { x: centre.x - side / 2.0, y: centre.y - side / 2.0, width: side, height: side }
    }

    /// A place in it, in shares of its sides.
    pub fn at(self, across: f64, down: f64) -> Point {
        Point::new(self.x + across * self.width, self.y + down * self.height)
    }

    /// A part of it, in shares of its sides.
    pub fn part(self, across: f64, down: f64, width: f64, height: f64) -> Self {
        let Point { x, y } = self.at(across, down);
        Self { x, y, width: width * self.width, height: height * self.height }
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let apart = self.centre() - other.centre();
        2.0 * apart.x.abs() < self.width + other.width
            && 2.0 * apart.y.abs() < self.height + other.height
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// A line with corners.
pub struct Path(pub Vec<Point>);

impl Path {
    /// Through `corners`, each cut by a curve that starts up to `radius` before it.
    pub fn rounded(corners: &[Point], radius: f64) -> Self {
        const STEPS: u8 = 6;
        let mut points: Vec<Point> = corners.first().copied().into_iter().collect();
        for three in corners.windows(3) {
            let (corner, back, on) = (three[1], three[0] - three[1], three[2] - three[1]);
            if (back.unit() + on.unit()).length() < 1e-6 {
                continue;
            }
            let reach = radius.min(back.length() / 2.0).min(on.length() / 2.0);
            points.extend((0..=STEPS).map(|step| {
                let share = f64::from(step) / f64::from(STEPS);
                corner + (back.unit() * (1.0 - share).powi(2) + on.unit() * share.powi(2)) * reach
            }));
        }
        points.extend(corners.last());
        Self(points)
    }

    fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.windows(2).map(|ends| (ends[0], ends[1] - ends[0]))
    }

    pub fn length(&self) -> f64 {
        self.segments().map(|(_, along)| along.length()).sum()
    }

    /// The point that lies `distance` from its start, or the nearer end.
    pub fn at(&self, distance: f64) -> Point {
        let mut left = distance.max(0.0);
        for (start, along) in self.segments() {
            if left <= along.length() {
                return start + along.unit() * left;
            }
            left -= along.length();
        }
        self.0.last().copied().unwrap_or_default()
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        let to_segment = |(start, along): (Point, Point)| {
            let (offset, direction) = (point - start, along.unit());
            let ahead = offset.x * direction.x + offset.y * direction.y;
            (offset - direction * ahead.max(0.0).min(along.length())).length()
        };
        self.segments().map(to_segment).fold(f64::INFINITY, f64::min)
    }
}
