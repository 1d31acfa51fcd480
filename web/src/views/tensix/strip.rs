//! Below the chip: the buffers and streams of the core in focus.

use fabricscope_model::Cycle;
use fabricscope_model::tensix::HERTZ;
use fabricscope_scene::Size;
use fabricscope_scene::tensix::Strip;
use leptos::html::Canvas;
use leptos::prelude::*;

use crate::painter::{Medium, paint};
use crate::state::App;
use crate::state::tensix::reel::{Frame, Reel};
use crate::views::size::watch_size;
use crate::views::widgets::{group, span};

pub fn strip(app: App, reel: Reel) -> AnyView {
    let (canvas, size) = (NodeRef::<Canvas>::new(), RwSignal::<Size>::default());
    canvas.on_load(move |canvas| watch_size(canvas.into(), size));
    // It keeps its height from one run to the next, so that the chip above it holds still.
    let height = RwSignal::new(0.0);
    Effect::new(move || {
        let (frame, size, times) = (reel.frame.get(), size.get(), app.presenter.magnification());
        let size = Size { width: size.width / times, height: size.height / times };
        let strip = frame.as_ref().and_then(|Frame { view, time }| {
            let core = view.cores.iter().find(|core| core.place == view.covers.focus)?;
            Some(Strip {
                core,
                streams: &view.streams,
                cycle: Cycle(*time as u32),
                width: size.width,
            })
        });
        if let Some(strip) = strip.as_ref().filter(|it| it.height() != height.get_untracked()) {
            height.set(strip.height());
        }
        let shapes = strip.map(|strip| strip.shapes()).unwrap_or_default();
        let density = window().device_pixel_ratio() * times;
        if let Some(Err(error)) = canvas
            .get()
            .map(|it| paint(&it, Medium { size, density, theme: app.looks.theme() }, &shapes))
        {
            web_sys::console::error_1(&error);
        }
    });
    let title = move || app.pe_in_focus().map(|core| span("title", app.name_of(core)));
    let time = move || format!("{:.2} µs", f64::from(app.own_cycle().0) / HERTZ * 1e6);
    let about = move || match (app.pe_in_focus(), app.selection()) {
        (Some(_), _) => "Pale pages are reserved, and solid ones pushed",
        (None, Some(_)) => "This core gets no command",
        (None, None) => "No core gets a command",
    };
    let style = move || format!("height:{}px", height.get() * app.presenter.magnification());
    view! {
        <section class="core-strip" aria-label="Buffers and streams">
            {group("heading", vec![
                title.into_any(),
                view! { <span class="note">{about}</span> <span class="mono">{time}</span> }.into_any(),
            ])}
            <canvas node_ref=canvas role="img" prop:style=style
                aria-label="The core’s buffers page by page, and its streams block by block. Its panel has the same in words." />
        </section>
    }
    .into_any()
}
