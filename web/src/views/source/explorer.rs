//! The open file before any edit, without the editor's download.

use fabricscope_lesson::File;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use super::margins::{Margins, Tag};
use super::{footer, gutter, lints};
use crate::command::{Command, Line};
use crate::host::encoded;
use crate::state::App;
use crate::state::work::{Caret, WorkCommand};
use crate::views::language::Language;
use crate::views::size::watch_size;
use crate::views::widgets::{cell, group, reveal};

pub fn explorer(app: App) -> AnyView {
    let (file, margins) = (Memo::new(move |_| super::open_file(app)), Margins::new(app));
    let lints = Memo::new(move |_| lints::in_file(app, &file.read()));
    let (code, size) = (NodeRef::<Div>::new(), RwSignal::default());
    code.on_load(move |code| watch_size(code.into(), size));
    Effect::new(move || {
        file.track();
        size.track();
        // Asking for the same line again brings it back, wherever the reader has scrolled to.
        app.focus.line.track();
        let first =
            margins.foremost(lints.read().first().filter(|it| !it.is_note()).map(|it| it.line));
        if let Some(code) = code.get() {
            // The new file's lines are not in the document before then.
            request_animation_frame(move || {
                _ = reveal(&code, &format!(":nth-child({} of .line)", first.unwrap_or(1)))
            });
        }
    });
    let lines = move || {
        let (File { name, text }, lints) = (file.get(), lints.get());
        let mut rows = Vec::new();
        for (pieces, number) in Language::of(&name).lines(&text).into_iter().zip(1..) {
            let pieces = lints::underlined(pieces, number, &lints);
            rows.push(line(app, Line { file: name.clone(), number }, pieces, margins));
            rows.extend(lints.iter().filter(|lint| lint.line == number).map(lints::message));
        }
        group("lines", rows)
    };
    view! {
        <div class="code mono" node_ref=code tabindex="0">{lines}</div>
        {footer::footer(app, margins, None)}
    }
    .into_any()
}

fn line(app: App, line: Line, pieces: Vec<AnyView>, margins: Margins) -> AnyView {
    let number = line.number;
    let margin = Memo::new(move |_| margins.of(number));
    let tag = |Tag { class, text, tooltip, style }| cell(class, text, tooltip, style);
    let tags = move || group("tags", margin.get().tags.into_iter().map(tag).collect());
    let line = StoredValue::new(line);
    let stop = move || margins.statements.read().contains(&number).then(|| gutter::stop(app, line));
    let href = move || {
        let (step, file) = (app.step.get() + 1, encoded(&line.get_value().file));
        let place = app.panes.is_page.then(|| app.host().place())?;
        Some(format!("{place}?step={step}&file={file}&line={number}"))
    };
    let click = move |event: MouseEvent| {
        if event.ctrl_key() || event.meta_key() || event.shift_key() || event.default_prevented() {
            return;
        }
        event.prevent_default();
        let target: Element = event.target().unwrap_or_else(|| window().into()).unchecked_into();
        // Neither a tap nor the end of a selection asks for a keyboard.
        let is_in_text = target.closest(".pieces:hover").is_ok_and(|it| it.is_some())
            && window()
                .match_media("(pointer:fine)")
                .is_ok_and(|it| it.is_some_and(|it| it.matches()))
            && window().get_selection().is_ok_and(|it| it.is_none_or(|it| it.type_() != "Range"));
        if is_in_text && app.panes.is_editable {
            let caret = Caret { line: number, x: event.client_x(), y: event.client_y() };
            app.run(Command::Work(WorkCommand::Edit(Some(caret))));
        }
        app.run(Command::ShowLine(line.get_value()));
    };
    view! {
        <div class=move || format!("line{}", margin.read().classes) on:click=click>
            {stop}
            <a href=href tabindex="-1">{number.to_string()}</a>
            {group("pieces", pieces)}
            {tags}
        </div>
    }
    .into_any()
}
