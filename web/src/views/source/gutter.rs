//! Breakpoints on lines.

use fabricscope_model::{Breakpoint, Event};
use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::command::{Command, Line};
use crate::state::App;
use crate::state::travel::TravelCommand;

/// The lines of the open file that a core can come to.
pub fn statements(app: App) -> Option<Vec<u32>> {
    let run = app.runner.run.get()?;
    let file = run.layout.plan.file_named(&app.focus.file.read())?;
    let instructions = run.listings.iter().flat_map(|it| &it.lines).filter_map(|it| it.instruction);
    Some(instructions.filter(|(_, at)| at.file == file).map(|(_, at)| at.line).collect())
}

pub fn stop(app: App, Line { file, number }: Line) -> AnyView {
    let event = Event::Line { file, line: number };
    // One that has since been confined to a PE is still this line's.
    let known = Memo::new(move |_| {
        let known = app.travel.breakpoints.read().iter().find(|it| it.event == event).cloned();
        known.ok_or_else(|| Breakpoint { event: event.clone(), pe: None })
    });
    let toggle = move |click: MouseEvent| {
        click.prevent_default();
        let (Ok(breakpoint) | Err(breakpoint)) = known.get();
        app.run(Command::Travel(TravelCommand::ToggleBreakpoint(breakpoint)));
    };
    let (name, is_set) =
        (format!("Stop at line {number}"), move || known.read().is_ok().to_string());
    view! { <button class="stop" title=name aria-pressed=is_set on:click=toggle></button> }
        .into_any()
}
