use crate::{Point, Rect, Size};

/// What a color means. A [`Theme`](crate::Theme) says what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Background,
    Card,
    CardEdge,
    /// A PE that is scenery, or has nothing to do.
    Quiet,
    QuietEdge,
    Text,
    FaintText,
    Selection,
    Computing,
    Communicating,
    Blocked,
    /// Where that is told apart from a lack of room, which keeps `Blocked`.
    LacksData,
    Warning,
    /// From 0 for none of the time to 100 for all of it.
    Heat(u8),
    /// From -100 to 100 percent of the largest magnitude.
    Value(i8),
    /// Text on `Blocked` or `Computing`.
    Inverse,
    /// A color of the fabric, by its place in the legend.
    Channel(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

impl Paint {
    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }
}

impl Ink {
    pub fn solid(self) -> Paint {
        Paint { ink: self, opacity: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f64,
}

/// In pixels of the screen. Later shapes cover earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        rect: Rect,
        radius: f64,
        fill: Option<Paint>,
        edge: Option<Stroke>,
    },
    /// Diagonal stripes, which say "blocked" without relying on hue.
    Hatch {
        rect: Rect,
        radius: f64,
        paint: Paint,
    },
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Dashes {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Polygon {
        points: Vec<Point>,
        fill: Paint,
        edge: Option<Stroke>,
    },
    Dot {
        centre: Point,
        radius: f64,
        fill: Paint,
        edge: Option<Stroke>,
    },
    Text(Text),
    Raster(Raster),
    /// Draws nothing. The shapes before it seldom change from one frame to the next.
    Foreground,
}

impl Shape {
    pub const STRIPE_WIDTH: f64 = 1.4;

    /// The ends of a hatch's stripes, which its rectangle clips.
    pub fn stripes(rect: Rect) -> impl Iterator<Item = [Point; 2]> {
        const PITCH: f64 = 6.0;
        (0..=((rect.width + rect.height) / PITCH) as u32).map(move |stripe| {
            let x = rect.x + f64::from(stripe) * PITCH;
            [Point::new(x, rect.y), Point::new(x - rect.height, rect.y + rect.height)]
        })
    }

    /// For a picture that leaves the page, which otherwise shows through.
    pub fn backdrop(Size { width, height }: Size) -> Self {
        Self::filled(Rect { x: 0.0, y: 0.0, width, height }, 0.0, Ink::Background.solid())
    }

    pub fn filled(rect: Rect, radius: f64, fill: Paint) -> Self {
        Self::Box { rect, radius, fill: Some(fill), edge: None }
    }

    /// A line whose last point is the tip of an arrowhead.
    pub fn arrow(mut points: Vec<Point>, stroke: Stroke, head: f64) -> impl Iterator<Item = Self> {
        let head = match points[..] {
            [.., before, tip] => {
                let back = (before - tip).unit() * head;
                let (base, side) = (tip + back, back.turned() * 0.52);
                points.pop();
                points.push(base);
                let points = vec![tip, base + side, base - side];
                Some(Self::Polygon { points, fill: stroke.paint, edge: None })
            }
            _ => None,
        };
        std::iter::once(Self::Line { points, stroke }).chain(head)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// Halfway up the letters.
    pub at: Point,
    pub align: Align,
    pub size: f64,
    pub face: Face,
    pub ink: Ink,
}

impl Text {
    /// The width of a letter of code, as a share of its size. Other letters are mostly narrower.
    pub const LETTER: f64 = 0.6;

    /// About the room that it takes.
    pub fn extent(&self) -> Rect {
        let (width, height) =
            (self.text.chars().count() as f64 * Self::LETTER * self.size, self.size * 1.1);
        let before = match self.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        Rect { x: self.at.x - before, y: self.at.y - height / 2.0, width, height }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Cells of one ink each, stretched over a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub rect: Rect,
    pub columns: u32,
    /// Row by row, from the top.
    pub cells: Vec<Ink>,
}
