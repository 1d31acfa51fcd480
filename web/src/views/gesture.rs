//! What a pointer means on any canvas.

use fabricscope_scene::Point;
use leptos::prelude::*;
use web_sys::{MouseEvent, WheelEvent};

use super::widgets::sentence;

/// A press that moves by fewer pixels is a click.
pub const CLICK_SLACK: f64 = 5.0;

pub fn place(event: &MouseEvent) -> Point {
    Point::new(event.offset_x().into(), event.offset_y().into())
}

/// The factor by which a turn of the wheel zooms in.
pub fn wheel_zoom(event: &WheelEvent) -> f64 {
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller amounts.
    let per_unit = match (event.delta_mode(), event.ctrl_key()) {
        (WheelEvent::DOM_DELTA_PIXEL, false) => 0.002,
        (WheelEvent::DOM_DELTA_PIXEL, true) => 0.01,
        _ => 0.06,
    };
    (-event.delta_y() * per_unit).clamp(-0.4, 0.4).exp()
}

/// Explains a pixel of a canvas that is `height` high, on the side of it that has more room.
pub fn tooltip_at(pixel: Point, height: f64, lines: Vec<String>) -> AnyView {
    let lines: Vec<AnyView> = lines.iter().map(|line| sentence(line)).collect();
    let (side, gap) =
        if pixel.y < height / 2.0 { ("top", pixel.y) } else { ("bottom", height - pixel.y) };
    let style = format!("--x:{}px;{side}:{}px", pixel.x as i32, gap as i32 + 18);
    view! { <div class="tooltip" role="tooltip" prop:style=style>{lines}</div> }.into_any()
}
