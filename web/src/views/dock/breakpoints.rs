//! The list of breakpoints, and a menu of those that no other pane offers.

use fabricscope_model::{Breakpoint, Event};
use leptos::html::Select;
use leptos::prelude::*;

use crate::command::Command;
use crate::state::travel::TravelCommand;
use crate::state::{App, Run};
use crate::views::widgets::{Button, Icon, group, line_link, note, sentence};

pub fn breakpoints(app: App) -> AnyView {
    let list = move || {
        let all = app.travel.breakpoints.get();
        if all.is_empty() {
            let places = match app.is_tensix.get() {
                true => "here, or beside a line of a kernel",
                false => "here, beside a line of a kernel, or on a value in Memory",
            };
            return note(format!("Play stops at breakpoints. Set one {places}."));
        }
        let items: Vec<_> =
            all.into_iter().enumerate().map(|(index, it)| item(app, index, it)).collect();
        view! { <ul>{items}</ul> }.into_any()
    };
    let menu = move || app.runner.run.get().map(|run| menu(app, &run));
    group("breakpoints", vec![menu.into_any(), list.into_any()])
}

fn item(app: App, index: usize, breakpoint: Breakpoint) -> AnyView {
    let button = move |command| Button::new(app, Command::Travel(command));
    let what = match &breakpoint.event {
        Event::Line { file, line } => {
            vec![sentence("a core comes to "), line_link(app, file, *line)]
        }
        event => vec![sentence(&describe(event, app.is_tensix.get()))],
    };
    let confined = breakpoint.pe;
    let scope = move || match confined {
        Some(pe) => {
            button(TravelCommand::Confine(index, None)).text(format!("on {}", app.name_of(pe)))
        }
        None => button(TravelCommand::Confine(index, app.selection()))
            .enabled(move || app.selection().is_some())
            .text(if app.is_tensix.get() { "on any core" } else { "on any PE" }),
    };
    let buttons = vec![
        button(TravelCommand::ToPrevious(breakpoint.clone())).icon(Icon::PREVIOUS),
        button(TravelCommand::ToNext(breakpoint.clone())).icon(Icon::NEXT),
        button(TravelCommand::ToggleBreakpoint(breakpoint)).icon(Icon::CROSS),
    ];
    view! { <li>{group("what", what)} {scope} {group("buttons", buttons)}</li> }.into_any()
}

fn menu(app: App, run: &Run) -> AnyView {
    let (mut events, mut sections) = (Vec::new(), Vec::new());
    for (title, section) in offers(run) {
        let words = |event| describe(event, run.layout.plan.is_tensix).replace('`', "");
        let options = section.iter().map(|it| view! { <option>{words(it)}</option> });
        sections.push(view! { <optgroup label=title>{options.collect_view()}</optgroup> });
        events.extend(section);
    }
    let select = NodeRef::<Select>::new();
    let add = move |_| {
        let chosen =
            select.get().and_then(|it| events.get(usize::try_from(it.selected_index()).ok()?));
        let breakpoint = chosen.map(|event| Breakpoint { event: event.clone(), pe: None });
        if let Some(new) = breakpoint.filter(|it| !app.travel.breakpoints.read().contains(it)) {
            app.run(Command::Travel(TravelCommand::ToggleBreakpoint(new)));
        }
    };
    view! {
        <div class="offer">
            <label class="field">
                <span>"Stop when"</span>
                <select aria-label="Stop when" node_ref=select>{sections}</select>
            </label>
            <button class="button" on:click=add>"Add"</button>
        </div>
    }
    .into_any()
}

/// The events of a run's colors and variables, under titles.
fn offers(run: &Run) -> Vec<(String, Vec<Event>)> {
    let of_color = |color: Option<String>| {
        let title =
            color.as_ref().map_or_else(|| "Any color".to_owned(), |it| format!("Color {it}"));
        let kinds: [fn(_) -> _; 6] = [
            |color| Event::Send { color },
            |color| Event::Hop { color },
            |color| Event::Receive { color },
            |color| Event::QueueFull { color },
            |color| Event::Switch { color },
            |color| Event::Open { color },
        ];
        (title, kinds.map(|kind| kind(color.clone())).into())
    };
    if run.layout.plan.is_tensix {
        let (_, mut events): (_, Vec<_>) = of_color(None);
        events.retain(|it| !matches!(it, Event::Switch { .. } | Event::Open { .. }));
        return vec![("The chip".to_owned(), events)];
    }
    let colors = run.layout.channels.iter().map(|channel| Some(channel.name.clone()));
    let mut offers: Vec<_> = [None].into_iter().chain(colors).map(of_color).collect();

    let mut writes = Vec::new();
    for name in run.layout.plan.symbols.iter().filter_map(|it| it.name.rsplit('.').next()) {
        let write = Event::Write { variable: name.to_owned(), element: None };
        if !writes.contains(&write) {
            writes.push(write);
        }
    }
    offers.push(("Variables".to_owned(), writes));
    offers
}

/// To follow "when".
fn describe(event: &Event, is_tensix: bool) -> String {
    let (deed, color) = match event {
        Event::Send { color } if is_tensix => ("a mover issues a request", color),
        Event::Hop { color } if is_tensix => ("a packet enters a link", color),
        Event::Receive { color } if is_tensix => ("a packet lands at a core", color),
        Event::QueueFull { color } if is_tensix => ("a buffer fills", color),
        Event::Send { color } => ("a core sends a wavelet", color),
        Event::Hop { color } => ("a wavelet crosses a link", color),
        Event::Receive { color } => ("a core reads a wavelet", color),
        Event::QueueFull { color } => ("a queue fills", color),
        Event::Switch { color } => ("a switch moves", color),
        Event::Open { color } => ("a gate opens", color),
        Event::Write { variable, element: None } => {
            return format!("a core writes to `{variable}`");
        }
        Event::Write { variable, element: Some(element) } => {
            return format!("a core writes to element {element} of `{variable}`");
        }
        _ => ("something happens", &None),
    };
    color.as_ref().map_or_else(|| deed.to_owned(), |color| format!("{deed} on color `{color}`"))
}
