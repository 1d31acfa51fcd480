//! Puts a scene's shapes on a canvas.

use std::f64::consts::TAU;

use fabricscope_scene::{
    Align, Face, Ink, Paint, Point, Raster, Rect, Shape, Size, Stroke, Text, Theme,
};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::js_sys::Array;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, ImageData, OffscreenCanvas,
    OffscreenCanvasRenderingContext2d,
};

const SANS: &str = "Inter, system-ui, sans-serif";
const MONO: &str = "'JetBrains Mono', ui-monospace, monospace";

/// Replaces all that the canvas shows. `density` is the device's pixels to one of CSS.
pub fn paint(
    canvas: &HtmlCanvasElement,
    size: Size,
    density: f64,
    theme: Theme,
    shapes: &[Shape],
) -> Result<(), JsValue> {
    let pixels = |length: f64| (length * density).round() as u32;
    if (canvas.width(), canvas.height()) != (pixels(size.width), pixels(size.height)) {
        canvas.set_width(pixels(size.width));
        canvas.set_height(pixels(size.height));
    }
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("the canvas has no 2D context")?.unchecked_into();
    context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, size.width + 1.0, size.height + 1.0);
    context.set_text_baseline("middle");
    context.set_line_join("round");
    context.set_image_smoothing_enabled(false);
    let mut painter = Painter { context, theme, density, fill: None, stroke: None, font: None };
    shapes.iter().try_for_each(|shape| painter.shape(shape))
}

/// Remembers the context's styles, since setting one means parsing CSS.
struct Painter {
    context: CanvasRenderingContext2d,
    theme: Theme,
    density: f64,
    fill: Option<Ink>,
    stroke: Option<Ink>,
    font: Option<(u32, Face)>,
}

impl Painter {
    fn shape(&mut self, shape: &Shape) -> Result<(), JsValue> {
        self.context.begin_path();
        let (fill, edge) = match *shape {
            Shape::Box { rect, radius, fill, edge } => {
                self.trace_box(rect, radius, edge.map_or(0.0, |edge| edge.width))?;
                (fill, edge)
            }
            Shape::Line { ref points, stroke } => {
                self.trace(points);
                (None, Some(stroke))
            }
            Shape::Polygon { ref points, fill, edge } => {
                self.trace(points);
                self.context.close_path();
                (Some(fill), edge)
            }
            Shape::Dot { centre, radius, fill, edge } => {
                self.context.arc(centre.x, centre.y, radius, 0.0, TAU)?;
                (Some(fill), edge)
            }
            Shape::Dashes { ref points, stroke } => return self.dashes(points, stroke),
            Shape::Hatch { rect, radius, paint } => return self.hatch(rect, radius, paint),
            Shape::Text(ref text) => return self.text(text),
            Shape::Raster(ref raster) => return self.raster(raster),
        };
        if let Some(fill) = fill {
            self.use_fill(fill);
            self.context.fill();
        }
        if let Some(edge) = edge {
            self.use_stroke(edge);
            self.context.stroke();
        }
        Ok(())
    }

    fn trace(&self, points: &[Point]) {
        for point in points {
            self.context.line_to(point.x, point.y);
        }
    }

    /// Moves each side so that the outside of its edge falls between two of the device's pixels.
    fn trace_box(&self, rect: Rect, radius: f64, edge: f64) -> Result<(), JsValue> {
        let snap = |at: f64, out: f64| ((at + out) * self.density).round() / self.density - out;
        let (x, y) = (snap(rect.x, -edge / 2.0), snap(rect.y, -edge / 2.0));
        let right = snap(rect.x + rect.width, edge / 2.0);
        let bottom = snap(rect.y + rect.height, edge / 2.0);
        self.context.round_rect_with_f64(x, y, right - x, bottom - y, radius)
    }

    fn dashes(&mut self, points: &[Point], stroke: Stroke) -> Result<(), JsValue> {
        self.trace(points);
        self.use_stroke(stroke);
        self.context.set_line_dash(&Array::of1(&(stroke.width * 2.0).into()))?;
        self.context.stroke();
        self.context.set_line_dash(&Array::new())
    }

    fn hatch(&mut self, rect: Rect, radius: f64, paint: Paint) -> Result<(), JsValue> {
        self.use_stroke(Stroke { paint, width: Shape::STRIPE_WIDTH });
        self.trace_box(rect, radius, 0.0)?;
        self.context.save();
        self.context.clip();
        self.context.begin_path();
        for [top, bottom] in Shape::stripes(rect) {
            self.context.move_to(top.x, top.y);
            self.context.line_to(bottom.x, bottom.y);
        }
        self.context.stroke();
        self.context.restore();
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<(), JsValue> {
        let font = (text.size.round() as u32, text.face);
        if self.font.replace(font) != Some(font) {
            let (weight, family) = match text.face {
                Face::Plain => (400, SANS),
                Face::Bold => (600, SANS),
                Face::Code => (400, MONO),
            };
            self.context.set_font(&format!("{weight} {}px {family}", font.0));
        }
        self.context.set_text_align(match text.align {
            Align::Left => "left",
            Align::Centre => "center",
            Align::Right => "right",
        });
        self.use_fill(text.ink.solid());
        let y = ((text.at.y + 0.5) * self.density).round() / self.density;
        self.context.fill_text(&text.text, text.at.x, y)
    }

    fn raster(&mut self, Raster { rect, columns, cells }: &Raster) -> Result<(), JsValue> {
        let mut pixels = vec![[0; 4]; cells.len()];
        // Neighbours are mostly alike, and a wafer has a hundred thousand cells.
        let mut last = None;
        for index in 0..cells.len() {
            let (ink, pixel) = match last {
                Some((ink, pixel)) if ink == cells[index] => (ink, pixel),
                _ => {
                    let [red, green, blue] = self.theme.rgb(cells[index]).0;
                    (cells[index], [red, green, blue, u8::MAX])
                }
            };
            (pixels[index], last) = (pixel, Some((ink, pixel)));
        }
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), *columns)?;
        let sheet = OffscreenCanvas::new(image.width(), image.height())?;
        let context: OffscreenCanvasRenderingContext2d =
            sheet.get_context("2d")?.ok_or("the canvas has no 2D context")?.unchecked_into();
        context.put_image_data(&image, 0.0, 0.0)?;
        self.context.set_global_alpha(1.0);
        let Rect { x, y, width, height } = *rect;
        self.context.draw_image_with_offscreen_canvas_and_dw_and_dh(&sheet, x, y, width, height)
    }

    fn use_fill(&mut self, paint: Paint) {
        if self.fill.replace(paint.ink) != Some(paint.ink) {
            self.context.set_fill_style_str(&self.theme.rgb(paint.ink).to_string());
        }
        self.context.set_global_alpha(paint.opacity);
    }

    fn use_stroke(&mut self, Stroke { paint, width }: Stroke) {
        if self.stroke.replace(paint.ink) != Some(paint.ink) {
            self.context.set_stroke_style_str(&self.theme.rgb(paint.ink).to_string());
        }
        self.context.set_global_alpha(paint.opacity);
        self.context.set_line_width(width);
    }
}
