//! The canvas, and what pointers do on it.

use std::sync::Arc;

use fabricscope_model::protocol::Generation;
use fabricscope_model::{VerdictKind, Window};
use fabricscope_scene::{Hit, Point, Scene, Size};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MouseEvent, PointerEvent, ResizeObserver, WheelEvent};

use super::widgets::span;
use crate::command::Command;
use crate::painter::paint;
use crate::state::{App, Run};

/// A press that moves by fewer pixels is a click.
const CLICK_SLACK: f64 = 5.0;

pub fn grid(app: App) -> AnyView {
    let canvas = NodeRef::<Canvas>::new();
    canvas.on_load(move |canvas| watch_size(app, canvas));
    Effect::new(move |last: Option<Option<Drawn>>| draw(app, &canvas.get()?, last.flatten()));

    let gesture = StoredValue::new(Gesture::default());
    let over_something = RwSignal::new(false);
    let pointer = RwSignal::new(None);
    let press = move |event: PointerEvent| {
        if let Some(canvas) = canvas.get().filter(|_| event.button() == 0) {
            _ = canvas.set_pointer_capture(event.pointer_id());
            gesture.write_value().press(&event);
        }
    };
    let drag = move |event: PointerEvent| {
        pointer.set(Some(place(&event)).filter(|_| event.buttons() == 0));
        over_something.set(hit(app, place(&event)).is_some());
        gesture.write_value().drag(app, &event);
    };
    let release = move |event: PointerEvent| {
        if gesture.write_value().release(&event) && event.type_() == "pointerup" {
            pointer.set(Some(place(&event)));
            click(app, place(&event));
        }
    };
    // A finger leaves as it lifts, and what it tapped should stay explained.
    let leave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            pointer.set(None);
        }
    };
    let look_inside = move |event: MouseEvent| {
        if let Some(Hit::Pe(pe)) = hit(app, place(&event)) {
            app.run(Command::LookInside(pe));
        }
    };
    let description = move || {
        let fabric = app.fabric();
        format!(
            "A grid of {} by {} PEs. Shift and the arrow keys select one.",
            fabric.width, fabric.height
        )
    };
    view! {
        <div class="grid">
            <canvas
                node_ref=canvas
                role="img"
                aria-label=description
                class=move || if over_something.get() { "pointing" } else { "" }
                on:pointerdown=press
                on:pointermove=drag
                on:pointerup=release
                on:pointercancel=release
                on:pointerleave=leave
                on:dblclick=look_inside
                on:wheel=move |event| zoom_by_wheel(app, &event)
            />
            {move || tooltip(app, pointer.get()?)}
        </div>
    }
    .into_any()
}

/// Explains the wavelet under the pointer, on the side of it that has more room.
fn tooltip(app: App, pixel: Point) -> Option<AnyView> {
    let (run, screen) = (app.runner.run.get()?, app.focus.screen.get());
    let window = app.runner.feed.read().best(app.grid_need())?.clone();
    let scene = Scene { window: Some(&window), time: app.time(), ..still_scene(app, &run) };
    let lines: Vec<AnyView> = scene.tooltip(pixel)?.into_iter().map(|it| span("", it)).collect();
    let (side, gap) = match pixel.y < screen.height / 2.0 {
        true => ("top", pixel.y),
        false => ("bottom", screen.height - pixel.y),
    };
    let style = format!("--x:{}px;{side}:{}px", pixel.x as i32, gap as i32 + 18);
    Some(view! { <div class="tooltip" role="tooltip" style=style>{lines}</div> }.into_any())
}

/// The instant that was last drawn, which stays until the window of the next has come.
struct Drawn {
    generation: Generation,
    window: Arc<Window>,
    time: f64,
}

fn draw(app: App, canvas: &HtmlCanvasElement, last: Option<Drawn>) -> Option<Drawn> {
    let run = app.runner.run.get();
    let drawn = run.as_ref().and_then(|run| {
        let (generation, time) = (run.generation, app.time());
        match app.runner.feed.read().best(app.grid_need()) {
            Some(window) => Some(Drawn { generation, window: window.clone(), time }),
            None => last.filter(|last| last.generation == generation),
        }
    });
    let outcome = app.outcome_reached();
    let verdict = outcome.as_ref().map(|outcome| &outcome.verdict);
    let shapes = run.as_ref().map(|run| {
        let text = |name: &String| run.files.iter().find(|file| file.name == *name);
        let sources: Vec<&str> =
            run.layout.plan.files.iter().map(|name| text(name).map_or("", |it| &it.text)).collect();
        let scene = Scene {
            sources: &sources,
            window: drawn.as_ref().map(|drawn| &*drawn.window),
            time: drawn.as_ref().map_or(0.0, |drawn| drawn.time),
            waits: verdict.map_or(&[], |verdict| &verdict.waits),
            waits_close: verdict.is_some_and(|verdict| verdict.kind == VerdictKind::Deadlock),
            ..still_scene(app, run)
        };
        scene.shapes()
    });
    let (size, density) = (app.focus.screen.get(), window().device_pixel_ratio());
    if let Err(error) = paint(canvas, size, density, app.looks.theme(), &shapes.unwrap_or_default())
    {
        web_sys::console::error_1(&error);
    }
    drawn
}

fn still_scene(app: App, run: &Run) -> Scene<'_> {
    let isolated = app.focus.isolated.get().and_then(|name| run.layout.channel_named(&name));
    Scene {
        layout: &run.layout,
        sources: &[],
        window: None,
        time: 0.0,
        camera: app.camera(),
        selection: app.selection(),
        isolated: isolated.map(|channel| channel.color),
        waits: &[],
        waits_close: false,
    }
}

fn hit(app: App, pixel: Point) -> Option<Hit> {
    still_scene(app, &*app.runner.run.get()?).hit(pixel)
}

fn click(app: App, pixel: Point) {
    let name = |color| Some(app.runner.run.get()?.layout.channel(color)?.name.clone());
    app.run(match hit(app, pixel) {
        Some(Hit::Pe(pe)) => Command::Select(Some(pe)),
        Some(Hit::Route(color)) => name(color).map_or(Command::Deselect, Command::Isolate),
        None => Command::Deselect,
    });
}

fn place(event: &MouseEvent) -> Point {
    Point::new(event.offset_x().into(), event.offset_y().into())
}

fn zoom_by_wheel(app: App, event: &WheelEvent) {
    event.prevent_default();
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller amounts.
    let per_unit = match (event.delta_mode(), event.ctrl_key()) {
        (WheelEvent::DOM_DELTA_PIXEL, false) => 0.002,
        (WheelEvent::DOM_DELTA_PIXEL, true) => 0.01,
        _ => 0.06,
    };
    let factor = (-event.delta_y() * per_unit).clamp(-0.4, 0.4).exp();
    app.move_camera(|camera| camera.zoomed(factor, place(event)));
}

/// The pointers that are down: one pans, and two also zoom.
#[derive(Default)]
struct Gesture {
    pointers: Vec<(i32, Point)>,
    dragging: bool,
}

impl Gesture {
    fn press(&mut self, event: &PointerEvent) {
        self.dragging = !self.pointers.is_empty();
        self.pointers.push((event.pointer_id(), place(event)));
    }

    fn drag(&mut self, app: App, event: &PointerEvent) {
        let moved = self.pointers.iter().position(|&(id, _)| id == event.pointer_id());
        let Some(moved) = moved else { return };
        let (from, to) = (self.pointers[moved].1, place(event));
        self.dragging |= (to - from).length() >= CLICK_SLACK;
        if !self.dragging {
            return;
        }
        self.pointers[moved].1 = to;
        app.move_camera(|camera| match self.pointers[..] {
            [_, _] => {
                let other = self.pointers[1 - moved].1;
                let factor = (to - other).length() / (from - other).length().max(1.0);
                camera.panned((to - from) * 0.5).zoomed(factor, (to + other) * 0.5)
            }
            _ => camera.panned(to - from),
        });
    }

    /// Whether it was a click.
    fn release(&mut self, event: &PointerEvent) -> bool {
        let count = self.pointers.len();
        self.pointers.retain(|&(id, _)| id != event.pointer_id());
        self.pointers.len() < count && !self.dragging
    }
}

/// Observes for as long as it lives.
struct SizeWatch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

fn watch_size(app: App, canvas: HtmlCanvasElement) {
    let observed = canvas.clone();
    let listener = Closure::<dyn Fn()>::new(move || {
        let rect = canvas.get_bounding_client_rect();
        app.focus.screen.set(Size { width: rect.width(), height: rect.height() });
    });
    if let Ok(observer) = ResizeObserver::new(listener.as_ref().unchecked_ref()) {
        observer.observe(&observed);
        StoredValue::new_local(SizeWatch { observer, _listener: listener });
    }
}
