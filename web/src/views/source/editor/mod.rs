//! Keeps the glue's CodeMirror editor and the state in step.

mod hooks;
mod offsets;

use std::rc::Rc;

use js_sys::futures::JsFuture;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use self::hooks::{Hooks, document_name};
use self::offsets::utf16;
use super::margins::Margins;
use super::{footer, gutter, lints};
use crate::command::Line;
use crate::host::plain;
use crate::state::{App, Attempt};
use crate::views::widgets::{group, note};

#[wasm_bindgen]
extern "C" {
    /// See `web/glue/editor/index.ts`.
    type Editor;
    #[wasm_bindgen(method)]
    fn show(this: &Editor, document: &str, text: &str, is_editable: bool);
    #[wasm_bindgen(method)]
    fn decorate(this: &Editor, margins: JsValue);
    #[wasm_bindgen(method, js_name = offerStops)]
    fn offer_stops(this: &Editor, stops: JsValue);
    #[wasm_bindgen(method)]
    fn underline(this: &Editor, underlines: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    fn place(this: &Editor, caret: JsValue);
    #[wasm_bindgen(method)]
    fn insert(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

/// An editor, and the hooks that must live as long.
struct Open(Editor, #[expect(dead_code)] Hooks);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

type Opened = RwSignal<Option<Rc<Open>>, LocalStorage>;

pub fn editor(app: App) -> AnyView {
    let (parent, margins) = (NodeRef::<Div>::new(), Margins::new(app));
    let (opened, has_failed): (Opened, _) = (RwSignal::new_local(None), RwSignal::new(false));
    parent.on_load(move |parent| open(app, parent.into(), opened, has_failed));
    follow(app, margins, opened);

    let key = move |(symbol, spelling): (&'static str, &str)| {
        let insert = move |_| opened.get().iter().for_each(|it| it.0.insert(symbol));
        let tooltip = format!("Type {symbol}. So does \\{spelling}");
        view! { <button class="key" title=tooltip on:click=insert>{symbol}</button> }.into_any()
    };
    let keys = [("∀", "forall"), ("∈", "in"), ("∞", "infty")];
    let are_wanted = app.panes.is_editable && !app.is_tensix.get_untracked();
    let keys = group("keys", keys.into_iter().filter(|_| are_wanted).map(key).collect());
    let failure = "The editor could not be fetched. Reload the page to try again.";
    view! {
        <div class="editor mono" node_ref=parent>{move || has_failed.get().then(|| note(failure))}</div>
        {footer::footer(app, margins, Some(keys))}
    }
    .into_any()
}

fn open(app: App, parent: HtmlElement, opened: Opened, has_failed: RwSignal<bool>) {
    let hooks = Hooks::new(app);
    let opening = JsFuture::from(app.host().open_editor(&parent, &hooks.object));
    spawn_local(async move {
        match opening.await {
            Ok(editor) => _ = opened.try_set(Some(Rc::new(Open(editor.unchecked_into(), hooks)))),
            Err(_) => _ = has_failed.try_set(true),
        }
    });
}

#[derive(Serialize)]
struct Underline {
    from: u32,
    to: u32,
    severity: &'static str,
    message: String,
    hint: Option<String>,
}

fn follow(app: App, margins: Margins, opened: Opened) {
    let file = Memo::new(move |_| super::open_file(app));
    let name = Memo::new(move |_| document_name(app.variant(), &file.read().name));
    // Effects run in no fixed order, and each needs the editor to have the text that it speaks of.
    let with_editor = move |act: Box<dyn Fn(&Editor)>| {
        Effect::new(move || {
            if let Some(open) = opened.get() {
                untrack(|| open.0.show(&name.get(), &file.get().text, app.panes.is_editable));
                name.track();
                act(&open.0);
            }
        });
    };
    // Until an edit has been built, the editor moves the old marks along with the text.
    let is_built = move || app.runner.attempt.get() != Attempt::Building;
    with_editor(Box::new(move |_| file.track()));
    with_editor(Box::new(move |editor| {
        let (marks, costs) = (margins.marks.get(), margins.costs.get());
        let lines =
            marks.iter().map(|it| it.line).chain(costs.iter().flatten().map(|it| it.line.line));
        let lines = std::collections::BTreeSet::from_iter(lines);
        if is_built() {
            editor.decorate(plain(&lines.into_iter().map(|it| margins.of(it)).collect::<Vec<_>>()));
        }
    }));
    with_editor(Box::new(move |editor| {
        let name = app.open_name();
        let is_set = |number| gutter::breakpoint(app, Line { file: name.clone(), number }).is_ok();
        let stops: Vec<_> =
            margins.statements.get().into_iter().map(|it| (it, is_set(it))).collect();
        if is_built() {
            editor.offer_stops(plain(&stops));
        }
    }));
    with_editor(Box::new(move |editor| {
        let text = &file.get().text;
        let underlines = lints::diagnostics(app).into_iter().filter_map(|it| {
            let (from, to) = it.span?;
            let (from, to) = (utf16(text, from as usize), utf16(text, to as usize));
            let severity = ["error", "warning", "info"][it.severity as usize];
            Some(Underline { from, to, severity, message: it.message, hint: it.hint })
        });
        if is_built() {
            editor.underline(plain(&underlines.collect::<Vec<_>>()));
        }
    }));
    let foremost = Memo::new(move |_| margins.standing.read().first().map(|mark| mark.line));
    with_editor(Box::new(move |editor| {
        app.focus.line.track();
        let (line, caret) = (foremost.get(), app.work.caret.get());
        match caret {
            Some(caret) => {
                let line = if caret.line == 0 { line.unwrap_or(1) } else { caret.line };
                editor.place(plain(&crate::state::work::Caret { line, ..caret }));
                app.work.caret.set(None);
            }
            None => line.into_iter().for_each(|line| editor.reveal(line)),
        }
    }));
}
