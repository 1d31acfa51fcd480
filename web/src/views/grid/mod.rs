//! The canvas, and what pointers do on it.

pub mod navigator;
mod picture;
mod pointers;

use fabricscope_lesson::Panel;
use fabricscope_model::Area;
use fabricscope_model::protocol::Generation;
use fabricscope_scene::{Backdrop, Hit, Point, Scene, Size};
use leptos::html::Canvas;
use leptos::prelude::*;
use web_sys::{HtmlCanvasElement, MouseEvent, PointerEvent, WheelEvent};

pub use self::picture::sheet;
use self::picture::{Instant, chip_shapes, look};
use self::pointers::{Gesture, place};
use super::gesture::{tooltip_at, wheel_zoom};
use super::size::watch_size;
use crate::command::{Command, Line};
use crate::on_demand::lazy;
use crate::painter::{Medium, Underlay};
use crate::state::App;
use crate::state::explain::ExplainCommand;

pub fn grid(app: App) -> AnyView {
    let canvas = NodeRef::<Canvas>::new();
    let size = RwSignal::<Size>::default();
    canvas.on_load(move |canvas| watch_size(canvas.into(), size));
    Effect::new(move || {
        let (Size { width, height }, times) = (size.get(), app.presenter.magnification());
        if width > 0.0 {
            app.focus.screen.set(Size { width: width / times, height: height / times });
        }
    });
    // The last instant stays in view until the window of the next has come.
    let instant = Memo::new(move |last: Option<&Option<Instant>>| {
        Instant::now(app).or_else(|| last?.clone().filter(|last| last.is_of_this_run(app)))
    });
    let (mut kept, is_playing) = (Kept::default(), app.is_playing);
    Effect::new(move || {
        // A picture at rest is painted afresh, with any font that has come since.
        if !is_playing.get() {
            kept = Kept::default();
        }
        _ = canvas.get().map(|canvas| draw(app, &canvas, instant.get(), &mut kept));
    });

    let gesture = StoredValue::new(Gesture::default());
    let over_something = RwSignal::new(false);
    let pointer = RwSignal::new(None);
    let press = move |event: PointerEvent| {
        if let Some(canvas) = canvas.get().filter(|_| event.button() == 0) {
            _ = canvas.set_pointer_capture(event.pointer_id());
            gesture.write_value().press(app, &event);
        }
    };
    let drag = move |event: PointerEvent| {
        pointer.set(Some(place(app, &event)).filter(|_| event.buttons() == 0));
        over_something.set(hit(app, place(app, &event)).is_some());
        gesture.write_value().drag(app, &event);
    };
    let release = move |event: PointerEvent| {
        if gesture.write_value().release(app, &event) {
            pointer.set(Some(place(app, &event)));
            click(app, place(app, &event));
        }
    };
    // A finger leaves as it lifts, and what it tapped should stay explained.
    let leave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            pointer.set(None);
        }
    };
    let zoom = move |event: WheelEvent| {
        event.prevent_default();
        app.move_camera(|camera| camera.zoomed(wheel_zoom(&event), place(app, &event)));
    };
    let look_inside = move |event: MouseEvent| {
        if let Some(Hit::Pe(pe)) = hit(app, place(app, &event)) {
            app.run(Command::LookInside(pe));
        }
    };
    let is_large = Memo::new(move |_| app.is_large());
    let description = move || {
        let Area { width, height, .. } = app.fabric();
        let what = if app.is_tensix.get() { "places for cores and DRAM" } else { "PEs" };
        format!("A grid of {width} by {height} {what}. Shift and the arrow keys select one.")
    };
    view! {
        <div class="grid">
            <canvas
                node_ref=canvas
                role="img"
                aria-label=description
                class=move || match (over_something.get(), app.sandbox.sketch.read().is_some()) {
                    (true, true) => "drawing",
                    (true, false) => "pointing",
                    (false, _) => "",
                }
                on:pointerdown=press
                on:pointermove=drag
                on:pointerup=release
                on:pointercancel=release
                on:pointerleave=leave
                on:dblclick=look_inside
                on:wheel=zoom
            />
            {move || is_large.get().then(|| lazy!(expanse, navigator::minimap, app))}
            {move || tooltip(app, pointer.get()?)}
        </div>
    }
    .into_any()
}

fn tooltip(app: App, pixel: Point) -> Option<AnyView> {
    let lines = look(app, Instant::now(app).as_ref(), &|scene| scene.tooltip(pixel));
    let lines = lines.unwrap_or_else(|| app.kit.get()?.tooltip(pixel))?;
    let times = app.presenter.magnification();
    Some(tooltip_at(pixel * times, app.focus.screen.get().height * times, lines))
}

/// What the last frame has left for the next.
#[derive(Default)]
struct Kept {
    underlay: Underlay,
    backdrop: Option<(Generation, Backdrop)>,
}

fn draw(app: App, canvas: &HtmlCanvasElement, instant: Option<Instant>, kept: &mut Kept) {
    let (easel, known) = (app.sandbox.easel.get(), kept.backdrop.take());
    let generation = instant.as_ref().filter(|_| easel.is_none()).map(|it| it.generation);
    let picture = |scene: Scene| {
        let backdrop = generation.zip(scene.backdrop());
        let is_known = backdrop.is_some() && backdrop == known;
        let shapes = match easel {
            Some(easel) => (easel.shapes)(app, scene),
            None if is_known => scene.foreground(),
            None => scene.shapes(),
        };
        (backdrop, is_known, shapes)
    };
    let (backdrop, is_known, shapes) =
        look(app, instant.as_ref(), &picture).unwrap_or_else(|| (None, false, chip_shapes(app)));
    kept.backdrop = backdrop;
    let density = window().device_pixel_ratio() * app.presenter.magnification();
    let medium = Medium { size: app.focus.screen.get(), density, theme: app.looks.theme() };
    let painted = match is_known {
        true => kept.underlay.paint_foreground(canvas, medium, &shapes),
        false => kept.underlay.paint(canvas, medium, shapes),
    };
    if let Err(error) = painted {
        web_sys::console::error_1(&error);
    }
}

fn hit(app: App, pixel: Point) -> Option<Hit> {
    look(app, Instant::now(app).as_ref(), &|scene| scene.hit(pixel))
        .unwrap_or_else(|| app.kit.get()?.core_under(pixel).map(Hit::Pe))
}

fn click(app: App, pixel: Point) {
    let commands = look(app, Instant::now(app).as_ref(), &|scene| commands_at(scene, pixel));
    let core = || vec![Command::Select(app.kit.get().and_then(|kit| kit.core_under(pixel)))];
    commands.unwrap_or_else(core).into_iter().for_each(|command| app.run(command));
}

fn commands_at(scene: Scene, pixel: Point) -> Vec<Command> {
    match scene.hit(pixel) {
        Some(Hit::Pe(pe)) => vec![Command::Select(Some(pe))],
        Some(Hit::Route(color)) => {
            Vec::from_iter(scene.layout.channel(color).map(|it| Command::Isolate(it.name.clone())))
        }
        Some(Hit::Wavelet(wavelet)) => vec![ExplainCommand::Follow(wavelet).into()],
        Some(Hit::Wait(index)) => {
            let visit = ExplainCommand::Visit((&scene.overlay.waits[index]).into());
            vec![visit.into(), Command::ShowPanel(Panel::Why)]
        }
        Some(Hit::Warning(index)) => {
            let warning = &scene.overlay.warnings[index];
            let line =
                warning.file.clone().zip(warning.line).map(|(file, number)| Line { file, number });
            line.map(Command::ShowLine)
                .into_iter()
                .chain([Command::ShowPanel(Panel::Checks)])
                .collect()
        }
        None => vec![Command::Deselect],
    }
}
