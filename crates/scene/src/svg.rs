//! Shapes as an SVG document that stands alone.

use std::fmt::{self, Display, Formatter, Write};

use crate::{Align, Face, Ink, Paint, Point, Raster, Rect, Shape, Size, Stroke, Text, Theme};

/// The page's fonts, and then those that most systems have.
const SANS: &str = "Inter, Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";
const MONO: &str = "'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/// From the middle of the letters to their baseline, in ems. Not every viewer knows
/// `dominant-baseline`.
const BASELINE: f64 = 0.35;

/// Displays as the document.
pub struct Svg<'a> {
    pub shapes: &'a [Shape],
    pub size: Size,
    pub theme: Theme,
    /// What the picture shows, for those who cannot see it.
    pub title: &'a str,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (Short(self.size.width), Short(self.size.height));
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" version="1.1" role="img""#)?;
        write!(f, r#" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#)?;
        writeln!(f, r#" font-family="{SANS}" stroke-linejoin="round">"#)?;
        writeln!(f, "<title>{}</title>", Escaped(self.title))?;
        self.shape(f, &Shape::backdrop(self.size), 0)?;
        (self.shapes.iter().enumerate()).try_for_each(|(id, shape)| self.shape(f, shape, id))?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn shape(&self, f: &mut Formatter<'_>, shape: &Shape, id: usize) -> fmt::Result {
        let (fill, edge) = match *shape {
            Shape::Box { rect, radius, fill, edge } => {
                open_rect(f, rect, radius)?;
                (fill, edge)
            }
            Shape::Line { ref points, stroke } => {
                open_points(f, "polyline", points)?;
                (None, Some(stroke))
            }
            Shape::Dashes { ref points, stroke } => {
                open_points(f, "polyline", points)?;
                write!(f, r#" stroke-dasharray="{}""#, Short(2.0 * stroke.width))?;
                (None, Some(stroke))
            }
            Shape::Polygon { ref points, fill, edge } => {
                open_points(f, "polygon", points)?;
                (Some(fill), edge)
            }
            Shape::Dot { centre, radius, fill, edge } => {
                let [x, y, radius] = [centre.x, centre.y, radius].map(Short);
                write!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
                (Some(fill), edge)
            }
            Shape::Hatch { rect, radius, paint } => {
                open_hatch(f, rect, radius, id)?;
                (None, Some(Stroke { paint, width: Shape::STRIPE_WIDTH }))
            }
            Shape::Text(ref text) => return self.text(f, text),
            Shape::Raster(ref raster) => return self.raster(f, raster),
            Shape::Foreground => return Ok(()),
        };
        match fill {
            Some(fill) => self.paint(f, "fill", fill)?,
            None => f.write_str(r#" fill="none""#)?,
        }
        if let Some(Stroke { paint, width }) = edge {
            self.paint(f, "stroke", paint)?;
            write!(f, r#" stroke-width="{}""#, Short(width))?;
        }
        writeln!(f, "/>")
    }

    fn paint(&self, f: &mut Formatter<'_>, part: &str, paint: Paint) -> fmt::Result {
        write!(f, r#" {part}="{}""#, self.theme.rgb(paint.ink))?;
        if paint.opacity < 1.0 {
            write!(f, r#" {part}-opacity="{}""#, Short(paint.opacity))?;
        }
        Ok(())
    }

    fn text(&self, f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
        let size = text.size.round();
        let (x, y) = (Short(text.at.x), Short(text.at.y + BASELINE * size));
        let anchor = match text.align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        write!(f, r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}""#, Short(size))?;
        match text.face {
            Face::Plain => {}
            Face::Bold => f.write_str(r#" font-weight="600""#)?,
            Face::Code => write!(f, r#" font-family="{MONO}" xml:space="preserve""#)?,
        }
        self.paint(f, "fill", text.ink.solid())?;
        writeln!(f, ">{}</text>", Escaped(&text.text))
    }

    /// One path for each ink, with a stroke for each run of cells in a row.
    fn raster(&self, f: &mut Formatter<'_>, raster: &Raster) -> fmt::Result {
        let (Rect { x, y, width, height }, columns) = (raster.rect, raster.columns.max(1) as usize);
        let mut paths: Vec<(Ink, String)> = Vec::new();
        for (row, cells) in raster.cells.chunks(columns).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(Ink::eq) {
                let index = paths.iter().position(|(ink, _)| *ink == run[0]).unwrap_or_else(|| {
                    paths.push((run[0], String::new()));
                    paths.len() - 1
                });
                write!(paths[index].1, "M{column} {row}.5h{}", run.len())?;
                column += run.len();
            }
        }
        let (across, up) = (width / columns as f64, height / (raster.cells.len() / columns) as f64);
        write!(f, r#"<g transform="matrix({across} 0 0 {up} {x} {y})""#)?;
        writeln!(f, r#" shape-rendering="crispEdges">"#)?;
        for (ink, path) in paths {
            writeln!(f, r#"<path stroke="{}" d="{path}"/>"#, self.theme.rgb(ink))?;
        }
        writeln!(f, "</g>")
    }
}

fn open_rect(f: &mut Formatter<'_>, rect: Rect, radius: f64) -> fmt::Result {
    let [x, y] = [rect.x, rect.y].map(Short);
    let [width, height, radius] = [rect.width, rect.height, radius].map(|it| Short(it.max(0.0)));
    write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#)
}

fn open_points(f: &mut Formatter<'_>, element: &str, points: &[Point]) -> fmt::Result {
    write!(f, r#"<{element} points=""#)?;
    points.iter().try_for_each(|point| write!(f, "{},{} ", Short(point.x), Short(point.y)))?;
    f.write_char('"')
}

fn open_hatch(f: &mut Formatter<'_>, rect: Rect, radius: f64, id: usize) -> fmt::Result {
    write!(f, r#"<clipPath id="hatch{id}">"#)?;
    open_rect(f, rect, radius)?;
    write!(f, r#"/></clipPath><path clip-path="url(#hatch{id})" d=""#)?;
    for [top, bottom] in Shape::stripes(rect) {
        write!(f, "M{} {} {} {}", Short(top.x), Short(top.y), Short(bottom.x), Short(bottom.y))?;
    }
    f.write_char('"')
}

/// To a hundredth, without trailing zeros.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to write most of these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(shape: Shape, title: &str) -> String {
        let size = Size { width: 40.0, height: 20.0 };
        Svg { shapes: &[shape], size, theme: Theme::Light, title }.to_string()
    }

    #[test]
    fn text_stays_text() {
        let (text, at) = ("a[] <- b & \u{7}c".into(), Point::new(1.0, 2.0));
        let text =
            Text { text, at, align: Align::Left, size: 10.0, face: Face::Code, ink: Ink::Text };
        let svg = svg(Shape::Text(text), "<b>");
        assert!(svg.contains(">a[] &lt;- b &amp;  c</text>") && svg.contains("<title>&lt;b&gt;<"));
    }

    #[test]
    fn equal_cells_of_a_raster_share_a_stroke() {
        let rect = Rect { x: 5.0, y: 0.0, width: 30.0, height: 20.0 };
        let (a, b) = (Ink::Quiet, Ink::Blocked);
        let svg =
            svg(Shape::Raster(Raster { rect, columns: 3, cells: vec![a, a, b, b, b, b] }), "");
        for part in ["matrix(10 0 0 10 5 0)", r#"d="M0 0.5h2""#, r#"d="M2 0.5h1M0 1.5h3""#] {
            assert!(svg.contains(part), "{svg}");
        }
    }
}
