//! Puts a scene's shapes on a canvas.

use std::f64::consts::TAU;

use fabricscope_scene::{
    Align, Face, Ink, Paint, Point, Raster, Rect, Shape, Size, Stroke, Text, Theme,
};
use leptos::prelude::document;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

const SANS: &str = "Inter, system-ui, sans-serif";
const MONO: &str = "'JetBrains Mono', ui-monospace, monospace";

/// What a picture depends on besides its shapes.
#[derive(Clone, Copy, PartialEq)]
pub struct Medium {
    pub size: Size,
    /// The device's pixels to one of CSS.
    pub density: f64,
    pub theme: Theme,
}

/// Replaces all that the canvas shows.
pub fn paint(canvas: &HtmlCanvasElement, medium: Medium, shapes: &[Shape]) -> Result<(), JsValue> {
    paint_over(canvas, medium, None, shapes)
}

/// The painted first shapes of a moving picture, which most of its frames share.
#[derive(Default)]
pub struct Underlay {
    painted: Option<(HtmlCanvasElement, Medium)>,
    shapes: Vec<Shape>,
}

impl Underlay {
    /// As [`paint`] does, but copies what lies before [`Shape::Foreground`] if that is unchanged.
    pub fn paint(
        &mut self,
        canvas: &HtmlCanvasElement,
        medium: Medium,
        mut shapes: Vec<Shape>,
    ) -> Result<(), JsValue> {
        let Some(count) = shapes.iter().position(|it| matches!(it, Shape::Foreground)) else {
            return paint(canvas, medium, &shapes);
        };
        if self.shapes != shapes[..count] {
            // While it changes in every frame, as in a pan, a copy would only be more work.
            paint(canvas, medium, &shapes)?;
            shapes.truncate(count);
            *self = Self { painted: None, shapes };
            return Ok(());
        }
        self.paint_foreground(canvas, medium, &shapes[count..])
    }

    /// For a picture whose first shapes are known to be those of the last.
    pub fn paint_foreground(
        &mut self,
        canvas: &HtmlCanvasElement,
        medium: Medium,
        shapes: &[Shape],
    ) -> Result<(), JsValue> {
        let sheet = match self.painted.take() {
            Some((sheet, known)) if known == medium => sheet,
            _ => {
                let sheet = new_canvas()?;
                paint(&sheet, medium, &self.shapes)?;
                sheet
            }
        };
        let (sheet, _) = self.painted.insert((sheet, medium));
        paint_over(canvas, medium, Some(sheet), shapes)
    }
}

/// Makes the canvas `columns` wide, with a pixel for each ink.
pub fn put_pixels(
    canvas: &HtmlCanvasElement,
    theme: Theme,
    inks: &[Ink],
    columns: u32,
) -> Result<(), JsValue> {
    let pixels = theme.pixels(inks);
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), columns)?;
    context_of(canvas, image.width(), image.height())?.put_image_data(&image, 0.0, 0.0)
}

pub fn new_canvas() -> Result<HtmlCanvasElement, JsValue> {
    Ok(document().create_element("canvas")?.unchecked_into())
}

fn context_of(
    canvas: &HtmlCanvasElement,
    width: u32,
    height: u32,
) -> Result<CanvasRenderingContext2d, JsValue> {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    Ok(canvas.get_context("2d")?.ok_or("the canvas has no 2D context")?.unchecked_into())
}

fn paint_over(
    canvas: &HtmlCanvasElement,
    Medium { size, density, theme }: Medium,
    sheet: Option<&HtmlCanvasElement>,
    shapes: &[Shape],
) -> Result<(), JsValue> {
    let [width, height] = [size.width, size.height].map(|length| (length * density).round());
    let context = context_of(canvas, width as u32, height as u32)?;
    let [width, height] = [width / density, height / density];
    context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, width + 1.0, height + 1.0);
    context.set_text_baseline("middle");
    context.set_line_join("round");
    context.set_image_smoothing_enabled(false);
    let (fill, stroke, font, colors) = Default::default();
    let context = context.unchecked_into();
    let mut painter = Painter { context, theme, density, fill, stroke, font, colors };
    if let Some(sheet) = sheet {
        painter.copy(sheet, Rect { x: 0.0, y: 0.0, width, height })?;
    }
    shapes.iter().try_for_each(|shape| painter.shape(shape))
}

#[wasm_bindgen]
extern "C" {
    /// Takes colors that are JavaScript's strings already.
    #[wasm_bindgen(extends = CanvasRenderingContext2d)]
    type Context;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Context, color: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Context, color: &JsValue);
}

/// Remembers the context's styles, since setting one means parsing CSS.
struct Painter {
    context: Context,
    theme: Theme,
    density: f64,
    fill: Option<Ink>,
    stroke: Option<Ink>,
    font: Option<(u32, Face)>,
    colors: Vec<(Ink, JsValue)>,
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
            Shape::Foreground => return Ok(()),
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
        let sheet = new_canvas()?;
        put_pixels(&sheet, self.theme, cells, *columns)?;
        self.copy(&sheet, *rect)
    }

    fn copy(&self, sheet: &HtmlCanvasElement, rect: Rect) -> Result<(), JsValue> {
        let Rect { x, y, width, height } = rect;
        self.context.set_global_alpha(1.0);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(sheet, x, y, width, height)
    }

    /// Gives an ink's place among the `colors`.
    fn learn(&mut self, ink: Ink) -> usize {
        self.colors.iter().position(|it| it.0 == ink).unwrap_or_else(|| {
            self.colors.push((ink, self.theme.rgb(ink).to_string().into()));
            self.colors.len() - 1
        })
    }

    fn use_fill(&mut self, paint: Paint) {
        if self.fill.replace(paint.ink) != Some(paint.ink) {
            let color = self.learn(paint.ink);
            self.context.set_fill(&self.colors[color].1);
        }
        self.context.set_global_alpha(paint.opacity);
    }

    fn use_stroke(&mut self, Stroke { paint, width }: Stroke) {
        if self.stroke.replace(paint.ink) != Some(paint.ink) {
            let color = self.learn(paint.ink);
            self.context.set_stroke(&self.colors[color].1);
        }
        self.context.set_global_alpha(paint.opacity);
        self.context.set_line_width(width);
    }
}
