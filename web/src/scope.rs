//! One mounted page or demo, as the glue drives it. Freeing it takes all of it down.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use fabricscope_lesson::{Lesson, Program};
use fabricscope_model::{Cycle, Outcome, Report};
use fabricscope_scene::Theme;
use js_sys::{Array, Function};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::command::Command;
use crate::host::{Host, entries, overlay};
use crate::keys::take_key;
use crate::on_demand::fetch;
use crate::panes::Panes;
use crate::state::work::{self, WorkCommand};
use crate::state::{App, viewpoint};
use crate::views;

#[wasm_bindgen]
pub struct Scope {
    app: App,
    _mounted: Box<dyn Any>,
}

#[wasm_bindgen]
impl Scope {
    /// Takes a lesson as the build encoded it, or none for a project that stands alone. `places` and
    /// `titles` are those that the header's menu offers. Nothing runs until [`Scope::show`].
    pub fn page(
        parent: HtmlElement,
        host: Host,
        lesson: Option<Vec<u8>>,
        places: Vec<String>,
        titles: Vec<String>,
    ) -> Result<Scope, String> {
        let catalog = places.into_iter().zip(titles).collect();
        Self::mount(parent, host, lesson, Panes::PAGE, Box::new(|app| views::page(app, catalog)))
    }

    pub fn demo(
        parent: HtmlElement,
        host: Host,
        lesson: Option<Vec<u8>>,
        panes: &str,
        is_editable: bool,
    ) -> Result<Scope, String> {
        let panes = Panes::of_demo(panes, is_editable)?;
        Self::mount(parent, host, lesson, panes, Box::new(views::demo))
    }

    fn mount(
        parent: HtmlElement,
        host: Host,
        lesson: Option<Vec<u8>>,
        panes: Panes,
        view: Box<dyn FnOnce(App) -> AnyView>,
    ) -> Result<Scope, String> {
        console_error_panic_hook::set_once();
        let lesson = lesson.map_or(Ok(Lesson::blank()), |bytes| postcard::from_bytes(&bytes));
        let lesson = lesson.map_err(|_| "The lesson comes from another build.")?;
        let made = Rc::new(Cell::new(None));
        let out = made.clone();
        let mounted = leptos::mount::mount_to(parent, move || {
            let app = App::new(lesson, host, panes);
            out.set(Some(app));
            view(app)
        });
        Ok(Self { app: made.get().expect("mounting is done at once"), _mounted: Box::new(mounted) })
    }

    /// Takes a view in the form of a URL's query. Unless it is `afresh`, what it omits stays.
    pub fn show(&self, view: &str, afresh: bool) {
        untrack(|| viewpoint::adopt(self.app, view, afresh));
    }

    /// All of the view, for [`Scope::show`].
    pub fn view(&self) -> String {
        untrack(|| viewpoint::whole(self.app))
    }

    /// The same for a copy of the program without its lesson.
    #[wasm_bindgen(js_name = detachedView)]
    pub fn detached_view(&self) -> String {
        untrack(|| viewpoint::detached(self.app))
    }

    /// The files of the program on the screen, or those that it had before any edit.
    pub fn files(&self, unedited: bool) -> Array {
        let (lesson, variant) = untrack(|| (self.app.lesson(), self.app.variant()));
        if unedited {
            entries(&lesson.unedited(variant))
        } else {
            entries(&lesson.program(variant))
        }
    }

    /// Replaces a variant's whole draft, or with none removes it. The original's name is empty.
    pub fn restore(&self, variant: &str, files: Option<Array>) -> Result<(), String> {
        let program = files.map(|files| overlay(Program::default(), &files)).transpose()?;
        untrack(|| {
            work::redraft(self.app, self.app.variant_named(variant)?, program);
            Ok(())
        })
    }

    /// Writes files over a variant. The result is also what Reset goes back to.
    pub fn supply(&self, variant: &str, files: &Array) -> Result<(), String> {
        untrack(|| {
            let variant = self.app.variant_named(variant)?;
            let unedited = Program::clone(&self.app.lesson().unedited(variant));
            work::supply(self.app, variant, overlay(unedited, files)?);
            Ok(())
        })
    }

    /// Adds files as the reader's own change, which can be undone.
    pub fn add(&self, files: &Array, remark: String) -> Result<(), String> {
        let added = overlay(Program::default(), files)?;
        self.app.run(Command::Work(WorkCommand::Add(added, remark)));
        Ok(())
    }

    /// Throws if the files could not be a project.
    pub fn check(files: &Array) -> Result<(), String> {
        overlay(Program::default(), files).map(drop)
    }

    /// Tells the reader something, beside the source.
    pub fn remark(&self, text: String) {
        self.app.work.remark(text);
    }

    /// A project's own title, and what keeps the reader's work from being saved, if anything.
    pub fn label(&self, title: Option<String>, unsaved: Option<String>) {
        self.app.work.title.set(title);
        self.app.work.unsaved.set(unsaved);
    }

    /// Where a demo opens in the full page.
    pub fn link(&self, url: Option<String>) {
        self.app.work.link.set(url);
    }

    /// With none, the theme follows the system's.
    pub fn darken(&self, is_dark: Option<bool>) {
        self.app.looks.chosen.set(is_dark.map(|it| if it { Theme::Dark } else { Theme::Light }));
    }

    pub fn key(&self, event: &KeyboardEvent) {
        take_key(self.app, event);
    }

    pub fn seek(&self, cycle: u32) {
        self.app.run(Command::Aim(Cycle(cycle)));
    }

    pub fn play(&self, should_play: bool) {
        self.app.run(Command::Play(should_play));
    }

    /// While it rests, nothing is simulated.
    pub fn rest(&self, should_rest: bool) {
        untrack(|| self.app.runner.rest(should_rest));
    }

    /// Calls back with the report of the newest run, or with none if there is none to be had.
    pub fn report(&self, done: Function) {
        let outcome = untrack(|| self.app.runner.conclusion());
        spawn_local(async move {
            let write = fetch!(report, write_report, fn(&Outcome) -> JsValue).await.ok();
            let report = write.zip(outcome).map(|(write, outcome)| write(&outcome));
            _ = done.call1(&JsValue::NULL, &report.unwrap_or_default());
        });
    }

    /// The file for want of which the newest run was rejected, if any.
    pub fn lacks(&self) -> Option<String> {
        let outcome = untrack(|| self.app.runner.conclusion())?;
        let missing = outcome.diagnostics.iter().find(|it| it.code == "missing-file")?;
        missing.message.split('`').nth(1).map(str::to_owned)
    }
}

fn write_report(outcome: &Outcome) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    Report::of(outcome.clone()).serialize(&serializer).unwrap_or_default()
}
