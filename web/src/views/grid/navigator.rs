//! Finding one's way on a large fabric: a map of all of it, and a box for a PE's coordinates.

use fabricscope_model::{Area, Pe, with_commas};
use fabricscope_scene::{Camera, Overlay, Point, Scene, Size};
use leptos::html::{Canvas, Input};
use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use crate::command::Command;
use crate::painter::{Medium, paint};
use crate::state::App;
use crate::views::widgets::span;

/// The map's longer side and the least for its shorter, in pixels.
const MAP_SIDE: f64 = 140.0;
const THINNEST: f64 = 14.0;

pub fn minimap(app: App) -> AnyView {
    let is_shown = Memo::new(move |_| app.map_need().is_some());
    let age = Memo::new(move |_| age(app));
    (move || is_shown.get().then(|| map(app)), move || age.get().map(|it| span("age", it)))
        .into_any()
}

/// From far out, a vast fabric is known only in some cycles.
fn age(app: App) -> Option<String> {
    app.runner.run.get().filter(|run| run.layout.plan.is_vast)?;
    let now = Some(app.cycle.get()).filter(|&now| now < app.runner.last())?;
    let shown = if app.explain.values.get().is_some() {
        let Some(field) = app.field_on_grid() else {
            return Some("No values yet. Some symbols are kept only close up.".to_owned());
        };
        Some(field.cycle).filter(|&kept| kept < field.request.cycle)?
    } else {
        let window = app.runner.feed.read().best(app.grid_need())?.clone();
        let is_one_picture = window.glances.len() == window.sampling().count();
        let is_in_view = app.explain.heat.get().is_none_or(|it| it.is_gauge());
        Some(window.covers.from).filter(|&kept| is_one_picture && is_in_view && kept < now)?
    };
    Some(format!("As of cycle {}. Zoom in for every cycle.", with_commas(shown.0.into())))
}

fn map(app: App) -> AnyView {
    let canvas = NodeRef::<Canvas>::new();
    let fabric = Memo::new(move |_| app.fabric());
    let need = Memo::new(move |_| app.map_need());
    Effect::new(move |_: Option<Option<()>>| {
        let (need, canvas) = (need.get()?, canvas.get()?);
        let window = app.runner.feed.read().find(need)?.clone();
        let (camera, run) = (camera_on(need.area), app.runner.run.get()?);
        let gauge = app.explain.heat.get().filter(|it| it.is_gauge());
        let scene = Scene {
            window: Some(&window),
            time: need.cycle.0.into(),
            ..Scene::overlaid(&run.layout, camera, Overlay { gauge, ..Overlay::ABSENT })
        };
        let medium = Medium { size: camera.screen, density: 1.0, theme: app.looks.theme() };
        paint(&canvas, medium, &scene.pixels()).ok()
    });
    let steer = move |event: PointerEvent| {
        let Some(canvas) = canvas.get().filter(|_| event.buttons() == 1) else { return };
        _ = canvas.set_pointer_capture(event.pointer_id());
        let share = |offset: i32, size: i32| f64::from(offset) / f64::from(size.max(1));
        let Area { width, height, .. } = fabric.get();
        let centre = Point::new(
            share(event.offset_x(), canvas.client_width()) * f64::from(width) - 0.5,
            (1.0 - share(event.offset_y(), canvas.client_height())) * f64::from(height) - 0.5,
        );
        app.move_camera(|camera| Camera { centre, ..camera });
    };
    let style = move || {
        let (fabric, Size { width, height }) = (fabric.get(), camera_on(fabric.get()).screen);
        let seen = app.camera().visible(fabric);
        let percent = |part: f64, whole: u16| 100.0 * part / f64::from(whole);
        let middle = |from: u16, length: u16| f64::from(from) + f64::from(length) / 2.0;
        format!(
            "width:{}px;height:{}px;--x:{}%;--y:{}%;--wide:{}%;--high:{}%",
            width.max(THINNEST),
            height.max(THINNEST),
            percent(middle(seen.x, seen.width), fabric.width),
            percent(middle(seen.y, seen.height), fabric.height),
            percent(seen.width.into(), fabric.width),
            percent(seen.height.into(), fabric.height),
        )
    };
    view! {
        <div class="minimap" prop:style=style title="The whole fabric. Click or drag to move the view.">
            <canvas node_ref=canvas role="img" aria-label="Map of the whole fabric" on:pointerdown=steer on:pointermove=steer />
        </div>
    }
    .into_any()
}

fn camera_on(fabric: Area) -> Camera {
    let (width, height) = (f64::from(fabric.width), f64::from(fabric.height));
    let scale = MAP_SIDE / width.max(height);
    let screen = Size { width: (width * scale).ceil(), height: (height * scale).ceil() };
    Camera { centre: Point::new(width - 1.0, height - 1.0) * 0.5, scale, screen }
}

pub fn go_to(app: App) -> AnyView {
    let input = NodeRef::<Input>::new();
    let enter = move |event: KeyboardEvent| {
        let Some(input) = input.get() else { return };
        input.set_custom_validity("");
        if event.key() != "Enter" {
            return;
        }
        match pe_in(&input.value(), app.fabric()) {
            Ok(pe) => {
                app.run(Command::GoTo(pe));
                _ = input.blur();
            }
            Err(complaint) => {
                input.set_custom_validity(&complaint);
                input.report_validity();
            }
        }
    };
    view! {
        <input class="go-to" type="text" node_ref=input aria-label="Go to PE" placeholder="Go to x, y"
            title="Type a PE's x and y, and press Enter" autocomplete="off" on:keydown=enter />
    }
    .into_any()
}

/// Takes two numbers, also as the page writes them: `PE (3, 4)`.
fn pe_in(text: &str, fabric: Area) -> Result<Pe, String> {
    let words = text.split([' ', ',', '(', ')']).filter(|it| !matches!(*it, "" | "PE"));
    let numbers: Option<Vec<u16>> = words.map(|it| it.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y]) if fabric.contains(Pe::new(x, y)) => Ok(Pe::new(x, y)),
        _ => Err(format!(
            "Give x from 0 to {}, and y from 0 to {}.",
            fabric.width - 1,
            fabric.height - 1
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pe_is_two_numbers_on_the_fabric() {
        let fabric = Area { x: 0, y: 0, width: 50, height: 9 };
        for text in ["49, 8", " 49 8 ", "PE (49, 8)"] {
            assert_eq!(pe_in(text, fabric), Ok(Pe::new(49, 8)));
        }
        for text in ["", "50, 8", "-1, 2", "1", "1, 2, 3", "x, y"] {
            assert_eq!(pe_in(text, fabric).unwrap_err(), "Give x from 0 to 49, and y from 0 to 8.");
        }
    }
}
