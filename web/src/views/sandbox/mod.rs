//! The sandbox's tools. Each row keeps its place as the sketch changes, and so keeps the focus.

mod easel;
mod router;
mod script;

use std::sync::Arc;

use fabricscope_lesson::Program;
use fabricscope_model::{Area, Pe};
use fabricscope_sandbox::{Edit, LONGEST_SIDE, Pen, Sketch};
use leptos::prelude::*;

use super::widgets::{Button, Icon, choice, group, named_choice, note, sentence, span, swatch};
use crate::command::Command;
use crate::state::App;
use crate::state::sandbox::SandboxCommand;

pub fn sandbox(app: App) -> AnyView {
    let state = app.sandbox;
    let read = Memo::new(move |_| Sketch::read(&app.program()));
    easel::set_up(app, read);
    let last_drawn = Memo::new(move |last: Option<&Arc<Program>>| match (&*read.read(), last) {
        (Ok(_), _) => app.program(),
        (Err(_), Some(last)) => last.clone(),
        (Err(_), None) => Sketch::default().write(None, &Program::default()).into(),
    });
    // A memo sees only the programs that it is read under.
    Effect::new(move || last_drawn.with(|_| ()));
    let obstacle = Memo::new(move |_| read.get().err());
    let body = move || match obstacle.get() {
        None => tools(app),
        Some(file) => {
            let text = format!(
                "`{file}` now says more than the sandbox can draw. You can go on in the code."
            );
            let back = Button::new(app, SandboxCommand::Return(last_drawn.get()).into());
            group(
                "part",
                vec![sentence(&text), group("buttons", vec![back.text("Back to drawing")])],
            )
        }
    };
    let history = |command: SandboxCommand, kept: RwSignal<Vec<(Option<usize>, _)>>| {
        Button::new(app, command.into())
            .enabled(move || kept.read().iter().any(|it| it.0 == app.variant()))
    };
    let bar = vec![
        view! { <h2>"Sandbox"</h2> }.into_any(),
        history(SandboxCommand::Undo, state.past).text("Undo"),
        history(SandboxCommand::Redo, state.future).text("Redo"),
    ];
    let complaint = move || state.complaint.get().map(|it| group("departure", vec![sentence(&it)]));
    view! { <div class="sandbox">{group("buttons", bar)} <div aria-live="polite">{complaint}</div> {body}</div> }
        .into_any()
}

/// Something about the sketch, which changes only when that does.
fn part_of<T>(app: App, read: impl Fn(&Sketch) -> T + Send + Sync + 'static) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| app.sandbox.sketch.get().map(|it| read(&it)).unwrap_or_default())
}

fn tools(app: App) -> AnyView {
    let colors = part_of(app, Sketch::colors);
    let area = part_of(app, Sketch::area);
    let selection = Memo::new(move |_| app.selection());
    let about = move || {
        note(match app.sandbox.pen.get() {
            Pen::NewColor => "Drag from PE to PE. The first then sends, and the last receives.",
            Pen::Branch(_) => {
                "Drag from a PE on the route. Copies of its wavelets go this way too."
            }
            Pen::Turn(_) => "Drag the next route. Where it differs, routers get a switch position.",
        })
    };
    let erasers =
        move || colors.get().into_iter().map(|color| eraser(app, color)).collect::<Vec<_>>();
    let is_empty = part_of(app, Sketch::is_empty);
    let clear = Button::new(app, Edit::Clear.into()).class("link").enabled(move || !is_empty.get());
    let grid = vec![side(app, "Width", 0), side(app, "Height", 1), clear.text("Clear")];
    let pe = move || match selection.get() {
        Some(pe) => {
            group("", vec![script::script(app, pe, colors), router::router(app, pe, colors)])
        }
        None => note("Click a PE to order its sends and receives, or to change its router."),
    };
    let routes = vec![
        (move || pens(app, colors.get())).into_any(),
        about.into_any(),
        group("buttons", vec![erasers.into_any()]),
    ];
    let heading =
        group("buttons", vec![(move || selector(app, area.get())).into_any(), tracer(app)]);
    let parts = [vec![group("buttons", grid)], routes, vec![heading, pe.into_any()]];
    Vec::from(parts.map(|it| group("part", it))).into_any()
}

fn side(app: App, label: &'static str, axis: usize) -> AnyView {
    let size = part_of(app, |it| [it.width, it.height]);
    let resize = move |index: usize| {
        let mut sides = size.get_untracked();
        sides[axis] = index as u16 + 1;
        Edit::Resize(sides[0], sides[1]).into()
    };
    let chosen = Signal::derive(move || usize::from(size.get()[axis]).checked_sub(1));
    named_choice(
        app,
        label,
        (1..=LONGEST_SIDE).map(|it| it.to_string()).collect(),
        chosen,
        Box::new(resize),
    )
}

fn pens(app: App, colors: Vec<char>) -> AnyView {
    let others = colors.into_iter().flat_map(|color| [Pen::Branch(color), Pen::Turn(color)]);
    let pens: Vec<Pen> = [Pen::NewColor].into_iter().chain(others).collect();
    let name = |pen: &Pen| match pen {
        Pen::NewColor => "a new color".to_owned(),
        Pen::Branch(color) => format!("a branch of {color}"),
        Pen::Turn(color) => format!("a switch position of {color}"),
    };
    let (names, known) = (pens.iter().map(name).collect(), pens.clone());
    let chosen = Signal::derive(move || known.iter().position(|&it| it == app.sandbox.pen.get()));
    choice(app, names, chosen, move |index| SandboxCommand::ChoosePen(pens[index]).into())
}

/// With the ink that the grid has for it.
fn color_name(app: App, color: char) -> AnyView {
    let ink = move || Some(app.runner.run.get()?.layout.channel_named(&color.to_string())?.ink);
    (move || ink().map(|ink| swatch(app, ink)), span("mono", color)).into_any()
}

fn eraser(app: App, color: char) -> AnyView {
    Button::new(app, Edit::Erase(color).into())
        .class("chip")
        .named(format!("Erase color {color}"))
        .with((color_name(app, color), Icon::CROSS.view()).into_any())
}

fn selector(app: App, area: Area) -> AnyView {
    let pes: Vec<Option<Pe>> = [None].into_iter().chain(area.pes().map(Some)).collect();
    let names = pes.iter().map(|pe| pe.map_or("No PE".to_owned(), |pe| pe.to_string())).collect();
    let chosen = Signal::derive(move || {
        Some(app.selection().and_then(|pe| area.index(pe)).map_or(0, |it| it + 1))
    });
    named_choice(app, "Selected", names, chosen, Box::new(move |index| Command::Select(pes[index])))
}

/// Draws a route without a drag: it follows the selection, from one press to the next.
fn tracer(app: App) -> AnyView {
    let is_tracing = Memo::new(move |_| app.sandbox.trail.read().is_some());
    let press = move |_| {
        let start = app.selection().filter(|_| !is_tracing.get());
        app.run(start.map_or(SandboxCommand::Finish, SandboxCommand::Trace).into());
    };
    let help = "Select the PEs on its way, by clicking or with Shift and the arrow keys.";
    view! {
        <button class="button" title=help aria-pressed=move || is_tracing.get().to_string()
            disabled=move || app.selection().is_none() on:click=press>
            {move || if is_tracing.get() { "End it here" } else { "Route from here" }}
        </button>
        {move || (is_tracing.get() && app.selection().is_some()).then(|| note(help))}
    }
    .into_any()
}

/// A view for each index below a count. Those that stay are not built again.
fn rows(
    count: Memo<usize>,
    most: usize,
    row: impl Fn(usize) -> AnyView + Copy + Send + 'static,
) -> AnyView {
    let slot = |index| {
        let is_there = Memo::new(move |_| index < count.get());
        move || is_there.get().then(|| row(index))
    };
    (0..most).map(slot).collect::<Vec<_>>().into_any()
}
