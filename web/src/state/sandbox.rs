//! Drawing a program. The sources are all that is kept, and the sketch is read back from them.

use std::sync::Arc;

use fabricscope_lesson::Program;
use fabricscope_model::{Cycle, Pe};
use fabricscope_sandbox::{Edit, LAYOUT, Pen, Sketch, Trail, kernel_name};
use fabricscope_scene::{Scene, Shape};
use leptos::prelude::*;

use super::{App, work};
use crate::command::Command;

const MOST_UNDONE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum SandboxCommand {
    Edit(Edit),
    ChoosePen(Pen),
    /// Begins a route at this PE, or leads the one that is begun on to it.
    Trace(Pe),
    Finish,
    Abandon,
    Undo,
    Redo,
    /// In place of sources that cannot be drawn.
    Return(Arc<Program>),
}

impl From<SandboxCommand> for Command {
    fn from(command: SandboxCommand) -> Self {
        Self::Sandbox(command)
    }
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        SandboxCommand::Edit(edit).into()
    }
}

impl SandboxCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Edit(_) => "Change the drawing",
            Self::ChoosePen(_) => "A drag draws",
            Self::Trace(_) => "Begin a route, and select the PEs that it passes",
            Self::Finish => "End the route at the selected PE",
            Self::Abandon => "Draw no route",
            Self::Undo => "Undo (Ctrl Z)",
            Self::Redo => "Redo (Ctrl Shift Z)",
            Self::Return(_) => "Go back to a drawing. Undo brings the code back.",
        }
    }
}

/// What the sandbox's pane lends to the rest of the page, which then needs none of its code.
#[derive(Clone, Copy)]
pub struct Easel {
    pub carry_out: fn(App, SandboxCommand),
    pub shapes: fn(App, Scene) -> Vec<Shape>,
}

type History = RwSignal<Vec<(Option<usize>, Arc<Program>)>>;

#[derive(Clone, Copy, Default)]
pub struct Sandbox {
    /// Present while the pane is.
    pub easel: RwSignal<Option<Easel>>,
    /// Absent while the program cannot be drawn, or the pane is away.
    pub sketch: RwSignal<Option<Arc<Sketch>>>,
    pub pen: RwSignal<Pen>,
    pub trail: RwSignal<Option<Trail>>,
    pub complaint: RwSignal<Option<String>>,
    /// Programs, each with its variant.
    pub past: History,
    pub future: History,
}

pub fn obey(app: App, command: SandboxCommand) {
    if let Some(easel) = app.sandbox.easel.get() {
        (easel.carry_out)(app, command);
    }
}

const CROSSING: &str =
    "A route cannot come to a PE twice, so it ends before it would. A ring needs two routes.";

pub fn carry_out(app: App, command: SandboxCommand) {
    let Sandbox { pen, trail, complaint, past, future, .. } = app.sandbox;
    let earlier = complaint.write().take();
    match command {
        SandboxCommand::Edit(edit) => complaint.set(apply(app, edit).err()),
        SandboxCommand::ChoosePen(chosen) => pen.set(chosen),
        SandboxCommand::Trace(pe) => {
            let is_reached = trail.write().get_or_insert_with(|| Trail::new(pe)).reach(pe);
            complaint.set((!is_reached).then(|| CROSSING.to_owned()));
        }
        SandboxCommand::Finish => {
            let drawn = trail.write().take();
            let refusal = drawn.and_then(|it| apply(app, Edit::Draw(it, pen.get())).err());
            complaint.set(refusal.or(earlier.filter(|it| it == CROSSING)));
        }
        SandboxCommand::Abandon => trail.set(None),
        SandboxCommand::Undo => travel(app, past, future),
        SandboxCommand::Redo => travel(app, future, past),
        SandboxCommand::Return(program) => commit(app, Program::clone(&program)),
    }
}

fn apply(app: App, edit: Edit) -> Result<(), String> {
    let program = app.program();
    let Ok(earlier) = Sketch::read(&program) else { return Ok(()) };
    let changed_file = match edit {
        Edit::Append(pe, _) | Edit::Action(pe, ..) => format!("{}.w", kernel_name(pe)),
        _ => LAYOUT.to_owned(),
    };
    let sketch = earlier.clone().edited(edit)?;
    if sketch != earlier {
        let written = sketch.write(Some(&earlier), &program);
        written.check()?;
        app.focus.file.set(changed_file);
        commit(app, written);
    }
    Ok(())
}

fn commit(app: App, program: Program) {
    remember(app, app.sandbox.past);
    app.sandbox.future.write().retain(|it| it.0 != app.variant());
    show(app, program);
}

fn travel(app: App, from: History, to: History) {
    let newest = from.read().iter().rposition(|it| it.0 == app.variant());
    if let Some((_, program)) = newest.map(|index| from.write().remove(index)) {
        remember(app, to);
        show(app, Program::clone(&program));
    }
}

fn remember(app: App, history: History) {
    let mut kept = history.write();
    kept.push((app.variant(), app.program()));
    if kept.len() > MOST_UNDONE {
        kept.remove(0);
    }
}

/// At the start of its run, where the cards list what their cores are to do.
fn show(app: App, program: Program) {
    app.sandbox.trail.set(None);
    work::change(app, app.variant(), program);
    app.obey(Command::Aim(Cycle(0)));
}
