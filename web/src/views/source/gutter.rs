//! Breakpoints on lines.

use fabricscope_model::{Breakpoint, Event};
use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::command::{Command, Line};
use crate::state::App;
use crate::state::travel::TravelCommand;

/// The lines of the open file that a core can come to.
pub fn statements(app: App) -> Option<Vec<u32>> {
    let run = app.run_of_open_file()?;
    let file = run.layout.plan.file_named(&app.open_name())?;
    let instructions = run.listings.iter().flat_map(|it| &it.lines).filter_map(|it| it.instruction);
    Some(instructions.filter(|(_, at)| at.file == file).map(|(_, at)| at.line).collect())
}

/// The line's breakpoint, or as an error the one that it would get.
pub fn breakpoint(app: App, Line { file, number }: Line) -> Result<Breakpoint, Breakpoint> {
    let event = Event::Line { file, line: number };
    // One that has since been confined to a PE is still this line's.
    let known = app.travel.breakpoints.read().iter().find(|it| it.event == event).cloned();
    known.ok_or(Breakpoint { event, pe: None })
}

pub fn toggle(app: App, line: Line) {
    let (Ok(breakpoint) | Err(breakpoint)) = breakpoint(app, line);
    app.run(Command::Travel(TravelCommand::ToggleBreakpoint(breakpoint)));
}

pub fn stop(app: App, line: StoredValue<Line>) -> AnyView {
    let click = move |click: MouseEvent| {
        click.prevent_default();
        toggle(app, line.get_value());
    };
    let name = format!("Stop at line {}", line.get_value().number);
    let is_set = move || breakpoint(app, line.get_value()).is_ok().to_string();
    view! { <button class="stop" title=name aria-pressed=is_set on:click=click></button> }
        .into_any()
}
