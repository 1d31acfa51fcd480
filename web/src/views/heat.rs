//! Values as a picture, and the key to its shades.

use fabricscope_scene::{Scale, Theme, brief};
use leptos::html::Canvas;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::widgets::{group, note, span};
use crate::painter::put_pixels;

/// From the least value to the greatest.
pub fn key(scale: Scale, theme: Theme) -> AnyView {
    let Scale { least, greatest } = scale;
    let [low, zero, high] = [least, 0.0, greatest].map(|value| theme.rgb(scale.ink(value, 1.0)));
    let zero_at = (100.0 * least / (least - greatest)) as u32;
    let style = format!("background:linear-gradient(to right,{low},{zero} {zero_at}%,{high})");
    let ramp = view! { <span class="value-ramp" prop:style=style></span> }.into_any();
    group("meaning", vec![span("", brief(least)), ramp, span("", brief(greatest))])
}

/// The column and row under the pointer.
pub type Pointed = RwSignal<Option<(u32, u32)>>;

/// A picture with a pixel for each value, row by row from the bottom.
pub struct HeatMap {
    pub values: Vec<Option<f32>>,
    pub scale: Scale,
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
        let Self { values, scale, width, blocks, label } = self;
        let height = values.len() as u32 / width.max(1);
        let inks = scale.inks(&values, width);
        let canvas = NodeRef::<Canvas>::new();
        // An empty array gives no image, and there is then nothing to show.
        Effect::new(move || {
            _ = canvas.get().map(|canvas| put_pixels(&canvas, theme, &inks, width))
        });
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
            {group("heat-key", vec![key(scale, theme), reading.into_any()])}
        }
        .into_any()
    }
}
