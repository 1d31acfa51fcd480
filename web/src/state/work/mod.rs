//! The reader's changes to the program, and what the page has to say about them.

mod files;
pub mod undo;

use std::sync::Arc;

use fabricscope_lesson::{Draft, Lesson, Program};
use leptos::prelude::*;

use super::App;
use crate::host::entries;
use crate::on_demand::{fetch, obey_later};

#[derive(Clone, Debug, PartialEq)]
pub enum WorkCommand {
    /// With the place where the cursor is to be, if the reader pointed at one.
    Edit(Option<Caret>),
    ToggleWide,
    Dismiss,
    NewFile(String),
    RenameFile(String),
    DeleteFile,
    /// With a remark on what was left out.
    Add(Program, String),
    /// Loads the open data file into the symbol at this place in the plan.
    LoadInto(usize),
    Reset,
    Undo,
    Download,
}

/// A line, and a point of it on the screen. All are 0 where the editor may choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Caret {
    pub line: u32,
    pub x: i32,
    pub y: i32,
}

impl WorkCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Edit(_) => "Edit this file",
            Self::ToggleWide => "Give the source more room, or less",
            Self::Dismiss => "Dismiss",
            Self::NewFile(_) | Self::Add(..) => "Add a file",
            Self::RenameFile(_) => "Rename this file",
            Self::DeleteFile => "Delete this file",
            Self::LoadInto(_) => "Load into",
            Self::Reset => "Go back to the program as it came",
            Self::Undo => "Undo this",
            Self::Download => "Download the project as a zip",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Work {
    /// With the reader's drafts.
    pub(super) lesson: RwSignal<Arc<Lesson>>,
    unedited: StoredValue<Arc<Lesson>>,
    /// What a link or a demo's author supplied.
    supplied: StoredValue<Option<Draft>>,
    /// That of a project of the reader's own.
    pub title: RwSignal<Option<String>>,
    /// What keeps the work from being saved.
    pub unsaved: RwSignal<Option<String>>,
    pub link: RwSignal<Option<String>>,
    pub news: RwSignal<Option<String>>,
    pub is_editing: RwSignal<bool>,
    /// Waits for the editor to take it.
    pub caret: RwSignal<Option<Caret>>,
    pub is_wide: RwSignal<bool>,
    /// For a moment after an edit the last verdict stays, so that typing does not make it flicker.
    pub is_hushed: RwSignal<bool>,
    pub edits: StoredValue<u32>,
}

impl Work {
    pub fn new(lesson: Lesson) -> Self {
        let (work, lesson) = (Self::default(), Arc::new(lesson));
        work.lesson.set(lesson.clone());
        work.unedited.set_value(lesson);
        work
    }

    pub fn remark(self, text: String) {
        self.news.set(Some(text));
    }

    /// What Reset goes back to.
    pub fn origin(self, variant: Option<usize>) -> Arc<Program> {
        match self.supplied.get_value().filter(|it| it.variant == variant) {
            Some(supplied) => supplied.program,
            None => self.unedited.get_value().program(variant),
        }
    }
}

impl App {
    pub fn can_reset(self) -> bool {
        let origin = self.work.origin(self.variant());
        !origin.files.is_empty() && origin != self.program()
    }
}

/// Sets or removes a variant's draft, and runs it if it is on the screen.
pub fn redraft(app: App, variant: Option<usize>, program: Option<Program>) {
    let mut drafts = app.lesson().drafts.clone();
    drafts.retain(|draft| draft.variant != variant);
    drafts.extend(program.map(|program| Draft::new(variant, program)));
    let lesson = Lesson::clone(&app.work.unedited.get_value()).with_drafts(&drafts);
    app.work.lesson.set(Arc::new(lesson));
    if app.runner.has_started() && variant == app.variant() {
        app.run_in_place();
    }
}

pub fn supply(app: App, variant: Option<usize>, program: Program) {
    app.work.supplied.set_value(Some(Draft::new(variant, program.clone())));
    redraft(app, variant, as_draft(app, variant, program));
}

/// The same for a change of the reader's, which the host may save.
pub fn change(app: App, variant: Option<usize>, program: Program) {
    let (lesson, draft) = (app.lesson(), as_draft(app, variant, program));
    let files = draft.as_ref().map(entries);
    redraft(app, variant, draft);
    app.host().edited(variant.map_or("", |index| &lesson.variants[index].name), files);
}

fn as_draft(app: App, variant: Option<usize>, program: Program) -> Option<Program> {
    let lesson = app.lesson();
    Some(program).filter(|it| lesson.is_blank() || *it != *lesson.unedited(variant))
}

pub fn obey(app: App, command: WorkCommand) {
    let work = app.work;
    match command {
        WorkCommand::Edit(caret) => {
            work.caret.set(Some(caret.unwrap_or_default()));
            work.is_editing.set(true);
        }
        WorkCommand::ToggleWide => work.is_wide.set(!work.is_wide.get()),
        WorkCommand::Dismiss => {
            if work.news.get().is_none() {
                undo::forget(app);
            }
            work.news.set(None);
        }
        _ => obey_later(app, command, fetch!(work, files::carry_out, fn(App, WorkCommand))),
    }
}
