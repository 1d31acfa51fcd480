//! The timeline: a canvas of tracks, between their names and a sentence on the marked cycles.

mod pointer;
mod sight;

use fabricscope_model::{Answer, ProfileRequest, Question, with_commas};
use fabricscope_scene::Ink;
use fabricscope_scene::timeline::{Part, ROW_HEIGHT, RULER_HEIGHT, Row};
use leptos::html::Canvas;
use leptos::prelude::*;
use web_sys::{Element, Event};

use self::pointer::Pointer;
use self::sight::Sight;
use crate::command::Command;
use crate::painter::{Medium, paint};
use crate::state::App;
use crate::state::dock::DockCommand;
use crate::views::size::watch_size;
use crate::views::widgets::{Button, Icon, group, inked, note, sentence, span};

const ZOOM_STEP: f64 = 2.0;

pub fn timeline(app: App) -> AnyView {
    let sight = Sight::new(app);
    let sheet = move |()| untrack(|| sight.look(|picture| picture.sheet()));
    app.dock.draughtsman.set_value(Some(Callback::new(sheet)));

    let names =
        move || sight.rows.get().into_iter().map(|row| name(app, sight, row)).collect::<Vec<_>>();
    let slide =
        move |event: Event| sight.scroll.set(event_target::<Element>(&event).scroll_top().into());
    let heights = format!("--ruler:{RULER_HEIGHT}px;--row:{ROW_HEIGHT}px");
    let busy = move || sight.asker.is_busy.get().to_string();
    view! {
        <div class="timeline" prop:style=heights aria-busy=busy>
            <div class="tracks" on:scroll=slide>
                <div class="names">{zoom_buttons(sight)} {names}</div>
                {canvas(app, sight)}
            </div>
            {group("timeline-foot", vec![limit(app), legend(app)])}
        </div>
    }
    .into_any()
}

fn canvas(app: App, sight: Sight) -> AnyView {
    let (canvas, pointer) = (NodeRef::<Canvas>::new(), Pointer::new(app, sight));
    canvas.on_load(move |canvas| watch_size(canvas.into(), sight.size));
    Effect::new(move || {
        let shapes = sight.look(|picture| picture.shapes()).unwrap_or_default();
        let (density, theme) = (window().device_pixel_ratio(), app.looks.theme());
        if let Some(Err(error)) = canvas
            .get()
            .map(|it| paint(&it, Medium { size: sight.size.get(), density, theme }, &shapes))
        {
            web_sys::console::error_1(&error);
        }
    });
    let description = move || {
        let cycles = sight.period.get().cycles();
        let [from, to] = [cycles.start, cycles.end - 1].map(|it| with_commas(it.0.into()));
        format!("Timeline of cycles {from} to {to}")
    };
    view! {
        <div class="sheet">
            <canvas
                node_ref=canvas
                role="img"
                aria-label=description
                on:pointerdown=move |event| pointer.press(&event)
                on:pointermove=move |event| pointer.drag(&event)
                on:pointerup=move |event| pointer.release(&event)
                on:pointercancel=move |_| pointer.cancel()
                on:pointerleave=move |_| pointer.leave()
                on:wheel=move |event| pointer.turn_wheel(&event)
            />
            {move || pointer.tooltip()}
        </div>
    }
    .into_any()
}

fn zoom_buttons(sight: Sight) -> AnyView {
    let button = |name: &'static str, content: AnyView, factor: f64| {
        let zoom = move |_| sight.zoom_at_playhead(factor);
        view! { <button class="button" title=name aria-label=name on:click=zoom>{content}</button> }
            .into_any()
    };
    let buttons = vec![
        button("Show more cycles", Icon::MINUS.view(), 1.0 / ZOOM_STEP),
        button("Show fewer cycles", Icon::PLUS.view(), ZOOM_STEP),
        button("Show all cycles", span("", "All"), f64::EPSILON),
    ];
    group("buttons", buttons)
}

/// A PE's name selects it, and then folds and unfolds its threads and buffers.
fn name(app: App, sight: Sight, row: Row) -> AnyView {
    let name = app.runner.run.get().map(|run| row.name(&run.layout)).unwrap_or_default();
    if row.part != Part::Core {
        return span("part", name);
    }
    let is_open = move || sight.unfolded.get() == Some(row.pe);
    let toggle = move |_| {
        sight.unfolded.set((!is_open()).then_some(row.pe));
        app.run(Command::Select(Some(row.pe)));
    };
    let label = format!("Tracks of {name}");
    view! { <button aria-label=label aria-expanded=move || is_open().to_string() on:click=toggle>{name}</button> }.into_any()
}

/// What limits the marked cycles.
fn limit(app: App) -> AnyView {
    let question = Memo::new(move |_| {
        let (cycles, pe) = (app.dock.interval.get()?, app.selection());
        Some(Question::Profile(ProfileRequest {
            from: cycles.start,
            to: cycles.end,
            pe,
            area: None,
        }))
    });
    let asker = app.runner.ask(move || question.get());
    let content = move || {
        let Some(cycles) = app.dock.interval.get() else {
            return vec![note("Drag across the tracks to see what limits those cycles.")];
        };
        let latest = asker.latest.get().filter(|it| Some(&it.question) == question.read().as_ref());
        let text = match latest.as_deref().map(|it| &it.answer) {
            Some(Answer::Profile(profile)) => &profile.limit.sentence,
            _ => "Counting…",
        };
        let [from, to] = [cycles.start, cycles.end - 1].map(|it| with_commas(it.0.into()));
        vec![
            span("when", format!("Cycles {from} to {to}: ")),
            sentence(text),
            Button::new(app, Command::Dock(DockCommand::Unmark)).class("link").text("Clear"),
        ]
    };
    view! { <div class="limit" aria-live="polite">{content}</div> }.into_any()
}

fn legend(app: App) -> AnyView {
    let on_chip = [
        ("sample", Ink::Computing, "compute"),
        ("sample pale", Ink::Communicating, "read"),
        ("sample", Ink::Communicating, "write"),
        ("sample stall", Ink::FaintText, "barrier"),
        ("sample stall", Ink::Blocked, "no room"),
        ("sample stall", Ink::Warning, "no data"),
        ("sample lid", Ink::Blocked, "full"),
    ];
    let on_wafer = [
        ("sample", Ink::Computing, "compute"),
        ("sample pale", Ink::CardEdge, "schedule"),
        ("sample", Ink::Channel(0), "send"),
        ("sample pale", Ink::Channel(0), "receive"),
        ("sample stall", Ink::Blocked, "no room"),
        ("sample stall", Ink::FaintText, "no data"),
        ("sample stall", Ink::Warning, "core busy"),
        ("sample lid", Ink::Blocked, "full"),
    ];
    let meaning = move |&(class, ink, text): &(_, _, &str)| {
        group("meaning", vec![inked(app, class, ink, String::new()), span("", text)])
    };
    let key = move || {
        let meanings = if app.is_tensix.get() { &on_chip[..] } else { &on_wafer };
        group("timeline-key", meanings.iter().map(meaning).collect())
    };
    key.into_any()
}
