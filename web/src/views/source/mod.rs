//! The project's files: their tabs, and the open one in the explorer or the editor.

mod costs;
mod data;
mod editor;
mod explorer;
mod footer;
mod gutter;
mod lints;
mod margins;

use fabricscope_lesson::File;
use leptos::prelude::*;

use super::widgets::{Button, Icon, group, popover, sentence, short_name};
use super::{menus, tensix};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::App;
use crate::state::tensix::Part;
use crate::state::work::{WorkCommand, undo};

/// The explorer builds every line of a file, and the editor only those in view.
const MOST_EXPLORED_BYTES: usize = 30_000;

pub fn source(app: App) -> AnyView {
    let names = Memo::new(move |_| app.program().names());
    let tabs = move || names.get().into_iter().map(|name| tab(app, name)).collect::<Vec<_>>();
    let is_text = Memo::new(move |_| app.program().text(&app.open_name()).is_some());
    let needs_editor = Memo::new(move |_| {
        app.work.is_editing.get()
            || app.panes.is_page && app.lesson().is_blank()
            || open_file(app).text.len() > MOST_EXPLORED_BYTES
    });
    let body = move || {
        // It brings the colors of more languages.
        app.kit.track();
        match (is_text.get(), needs_editor.get()) {
            (false, _) => lazy!(work, data::data, app),
            (true, true) => lazy!(editing, editor::editor, app),
            (true, false) => explorer::explorer(app),
        }
    };
    let work = move |command| Button::new(app, Command::Work(command));
    let edit = move || {
        (app.panes.is_editable && is_text.get() && !needs_editor.get())
            .then(|| work(WorkCommand::Edit(None)).text("Edit"))
    };
    let action = tensix::pane(app, Part::FileAction);
    let mut bar = vec![group("tabs", vec![tabs.into_any()]), action, edit.into_any()];
    if app.panes.is_page {
        bar.push(popover(app, "Files", "files", |app| lazy!(work, menus::files, app), false));
        let widen = move || work(WorkCommand::ToggleWide).pressed(move || app.work.is_wide.get());
        bar.push((move || needs_editor.get().then(|| widen().icon(Icon::WIDEN))).into_any());
    }
    let unsaved = move || {
        let download = || work(WorkCommand::Download).class("link").text("Download");
        app.work.unsaved.get().map(|why| notice("notice warned", &why, vec![download()]))
    };
    let news = move || {
        let (text, undo) = match app.work.news.get() {
            Some(text) => (text, None),
            None => {
                (undo::offered(app)?.news, Some(work(WorkCommand::Undo).class("link").text("Undo")))
            }
        };
        let buttons = undo.into_iter().chain([work(WorkCommand::Dismiss).icon(Icon::CROSS)]);
        Some(notice("notice", &text, buttons.collect()))
    };
    view! {
        <section class="source" aria-label="Source">
            {group("file-bar", bar)} <div aria-live="polite">{unsaved} {news}</div> {body}
        </section>
    }
    .into_any()
}

fn notice(class: &'static str, text: &str, mut buttons: Vec<AnyView>) -> AnyView {
    buttons.insert(0, sentence(text));
    group(class, buttons)
}

fn open_file(app: App) -> File {
    let name = app.open_name();
    File { text: app.program().text(&name).unwrap_or_default().to_owned(), name }
}

fn tab(app: App, name: String) -> AnyView {
    let label = short_name(&name).to_owned();
    Button::new(app, Command::OpenFile(name.clone()))
        .class("tab")
        .pressed(move || app.open_name() == name)
        .text(label)
}
