//! From the keyboard to commands.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::command::Command;
use crate::panes::Pane;
use crate::state::App;
use crate::state::sandbox::SandboxCommand;

pub fn take_key(app: App, event: &KeyboardEvent) {
    let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    let is_offered = |command: &Command| match command {
        Command::PreviousStep | Command::NextStep => app.panes.has(Pane::Guide),
        Command::Dock(_) => app.panes.has(Pane::Timeline),
        _ => true,
    };
    let command = match modified {
        true => history(app, event),
        false => {
            Command::for_key(&event.key(), event.shift_key(), app.presenter.is_on.get_untracked())
        }
    };
    if let Some(command) = command.filter(|it| is_offered(it) && !is_for_its_target(event)) {
        event.prevent_default();
        app.run(command);
    }
}

fn history(app: App, event: &KeyboardEvent) -> Option<Command> {
    app.sandbox.easel.get_untracked().filter(|_| !event.alt_key())?;
    match (event.key().as_str(), event.shift_key()) {
        ("z" | "Z", false) => Some(SandboxCommand::Undo.into()),
        ("z" | "Z" | "y", _) => Some(SandboxCommand::Redo.into()),
        _ => None,
    }
}

/// Whether the focused element has a use of its own for the key.
fn is_for_its_target(event: &KeyboardEvent) -> bool {
    let users = match event.key().as_str() {
        "Escape" if document().query_selector(":popover-open").is_ok_and(|it| it.is_some()) => {
            return true;
        }
        "Escape" => ".editor, .term",
        // A clicker must work wherever the presenter has left the focus.
        "PageDown" | "PageUp" | "F5" => ".editor",
        " " => "input:not([type=range]), select, textarea, .editor, button, summary",
        _ => "input:not([type=range]), select, textarea, .editor",
    };
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.closest(users).is_ok_and(|it| it.is_some()))
}
