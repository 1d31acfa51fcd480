//! Values as shades: stronger away from zero, and in another hue below it.

use fabricscope_scene::{Ink, Rgb, Theme};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, MouseEvent};

use super::widgets::{group, note, span};

const ABOVE_ZERO: Ink = Ink::Channel(0);
const BELOW_ZERO: Ink = Ink::Channel(5);

#[derive(Clone, Copy)]
pub struct Scale {
    theme: Theme,
    least: f32,
    greatest: f32,
}

impl Scale {
    pub fn over(values: impl Iterator<Item = f32>, theme: Theme) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (least, greatest) =
            finite.fold((0f32, 0f32), |(least, most), it| (least.min(it), most.max(it)));
        Self { theme, least, greatest }
    }

    /// `strength` is how near to the full ink the largest value comes.
    pub fn shade(self, value: f32, strength: f32) -> Rgb {
        if !value.is_finite() {
            return self.theme.rgb(Ink::CardEdge);
        }
        let share = strength * value.abs() / self.greatest.max(-self.least).max(f32::MIN_POSITIVE);
        let Rgb(paper) = self.theme.rgb(Ink::Card);
        let Rgb(ink) = self.theme.rgb(if value < 0.0 { BELOW_ZERO } else { ABOVE_ZERO });
        Rgb([0, 1, 2].map(|at| {
            (f32::from(paper[at]) + share * (f32::from(ink[at]) - f32::from(paper[at]))) as u8
        }))
    }

    fn key(self) -> AnyView {
        let [low, zero, high] =
            [self.least, 0.0, self.greatest].map(|value| self.shade(value, 1.0));
        let zero_at = (100.0 * self.least / (self.least - self.greatest)) as u32;
        let style = format!("background:linear-gradient(to right,{low},{zero} {zero_at}%,{high})");
        let ramp = view! { <span class="ramp" prop:style=style></span> }.into_any();
        group("meaning", vec![span("", brief(self.least)), ramp, span("", brief(self.greatest))])
    }
}

/// A value in at most about six characters.
pub fn brief(value: f32) -> String {
    match value.abs() {
        _ if value.fract() == 0.0 && value.abs() < 1e6 => (value as i32).to_string(),
        100.0..1e6 => format!("{value:.0}"),
        10.0..100.0 => format!("{value:.1}"),
        0.01..10.0 => format!("{value:.2}"),
        _ => format!("{value:.0e}"),
    }
}

/// The column and row under the pointer.
pub type Pointed = RwSignal<Option<(u32, u32)>>;

/// A picture with a pixel for each value, row by row from the bottom.
pub struct HeatMap {
    pub values: Vec<Option<f32>>,
    pub width: u32,
    /// How many blocks lie across and up, which lines set apart.
    pub blocks: (u16, u16),
    pub label: String,
}

impl HeatMap {
    /// `name` puts a column and a row into words, and `pick` is told of those that are pressed.
    pub fn view(
        self,
        theme: Theme,
        pointed: Pointed,
        name: Box<dyn Fn(u32, u32) -> String + Send>,
        pick: Box<dyn Fn(u32, u32) + Send>,
    ) -> AnyView {
        let Self { values, width, blocks, label } = self;
        let height = values.len() as u32 / width.max(1);
        let scale = Scale::over(values.iter().flatten().copied(), theme);
        let rows = values.chunks(width.max(1) as usize).rev();
        let pixels: Vec<u8> = (rows.flatten())
            .flat_map(|value| match value.map(|value| scale.shade(value, 1.0)) {
                Some(Rgb([red, green, blue])) => [red, green, blue, u8::MAX],
                None => [0; 4],
            })
            .collect();
        let canvas = NodeRef::<Canvas>::new();
        // An empty array gives no image, and there is then nothing to show.
        Effect::new(move || _ = canvas.get().map(|canvas| paint(&canvas, &pixels, width)));
        let point = move |event: MouseEvent| {
            let Some(canvas) = canvas.get_untracked() else { return };
            let along = |offset: i32, size: i32, cells: u32| {
                (offset.max(0) as u32 * cells / size.max(1) as u32).min(cells.max(1) - 1)
            };
            let column = along(event.offset_x(), canvas.client_width(), width);
            pointed.set(Some((
                column,
                along(
                    canvas.client_height() - 1 - event.offset_y(),
                    canvas.client_height(),
                    height,
                ),
            )));
        };
        let press = move |event| {
            point(event);
            if let Some((x, y)) = pointed.get_untracked() {
                pick(x, y);
            }
        };
        let reading = move || {
            let read = |(x, y)| {
                Some(format!("{} = {:?}", name(x, y), (*values.get((y * width + x) as usize)?)?))
            };
            note(
                pointed
                    .get()
                    .and_then(read)
                    .unwrap_or_else(|| "Point at a value, or click it.".to_owned()),
            )
        };
        let style =
            format!("--wide:{width};--high:{height};--across:{};--up:{}", blocks.0, blocks.1);
        view! {
            <div class="heat" prop:style=style>
                <canvas role="img" aria-label=label node_ref=canvas on:mousemove=point on:mousedown=press on:mouseleave=move |_| pointed.set(None)></canvas>
            </div>
            {group("heat-key", vec![scale.key(), reading.into_any()])}
        }
        .into_any()
    }
}

fn paint(canvas: &HtmlCanvasElement, pixels: &[u8], width: u32) -> Result<(), JsValue> {
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels), width)?;
    canvas.set_width(image.width());
    canvas.set_height(image.height());
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.put_image_data(&image, 0.0, 0.0)
}
