//! The source explorer.

mod costs;
mod gutter;
mod line;
mod lints;

use fabricscope_lesson::File;
use leptos::html::Div;
use leptos::prelude::*;

use self::line::Margins;
use super::language::Language;
use super::marks;
use super::widgets::{Button, download, group, reveal, span};
use crate::command::{Command, Line};
use crate::state::App;
use crate::state::dock::DockCommand;

pub fn source(app: App) -> AnyView {
    let file = Memo::new(move |_| open_file(app));
    let standing = Memo::new(move |_| marks::standing(app));
    let lints = Memo::new(move |_| lints::in_file(app, &file.read()));
    let margins = Margins {
        marks: Memo::new(move |_| [standing.get(), marks::running(app)].concat()),
        costs: costs::of_open_file(app),
        statements: Memo::new(move |_| gutter::statements(app).unwrap_or_default()),
    };
    let code = NodeRef::<Div>::new();
    Effect::new(move || {
        file.track();
        // Asking for the same line again brings it back, wherever the reader has scrolled to.
        app.focus.line.track();
        let lint = lints.read().first().map(|lint| lint.line);
        let first = standing.read().first().map(|mark| mark.line).or(lint);
        let first = first.or_else(|| Some(margins.marks.get_untracked().first()?.line));
        if let Some(code) = code.get() {
            // The new file's lines are not in the document before then.
            request_animation_frame(move || {
                _ = reveal(&code, &format!(":nth-child({} of .line)", first.unwrap_or(1)))
            });
        }
    });
    let tabs = app.lesson().files.iter().map(|file| tab(app, file.name.clone())).collect();
    let lines = move || {
        let (File { name, text }, lints) = (file.get(), lints.get());
        let mut rows = Vec::new();
        for (pieces, number) in Language::of(&name).lines(&text).into_iter().zip(1..) {
            let pieces = lints::underlined(pieces, number, &lints);
            rows.push(line::line(app, Line { file: name.clone(), number }, pieces, margins));
            rows.extend(lints.iter().filter(|lint| lint.line == number).map(lints::message));
        }
        group("lines", rows)
    };
    view! {
        <section class="source" aria-label="Source">
            {group("tabs", tabs)}
            <div class="code mono" node_ref=code tabindex="0">{lines}</div>
            {move || footer(app, file.get(), margins)}
        </section>
    }
    .into_any()
}

/// The chosen file, or the first if the lesson has none of that name.
fn open_file(app: App) -> File {
    let name = app.focus.file.get();
    let mut files = app.lesson().files_of(app.runner.settings.get().variant);
    files.swap_remove(files.iter().position(|file| file.name == name).unwrap_or(0))
}

fn tab(app: App, name: String) -> AnyView {
    let label = name.clone();
    Button::new(app, Command::OpenFile(name.clone()))
        .class("tab")
        .pressed(move || *app.focus.file.read() == name)
        .text(label)
}

fn footer(app: App, File { name, text }: File, margins: Margins) -> AnyView {
    let original = app.lesson().files.iter().all(|file| file.name != name || file.text == text);
    let facts = format!(
        "{} · {} lines · {}{}",
        Language::of(&name).name,
        text.lines().count(),
        size(text.len()),
        if original { "" } else { " · changed" }
    );
    let has_code = !margins.statements.read().is_empty();
    let facts = match has_code && app.dock.line_costs.get() {
        true => costs::caption(app, margins.costs.read().is_some()),
        false => facts,
    };
    let costs = move || {
        Button::new(app, Command::Dock(DockCommand::ToggleLineCosts))
            .class("link")
            .pressed(move || app.dock.line_costs.get())
            .text("Cycles by line")
    };
    group(
        "file-facts",
        vec![span("", facts), has_code.then(costs).into_any(), download(name, &text)],
    )
}

fn size(bytes: usize) -> String {
    let tenths = (bytes + 50) / 100;
    if bytes < 1000 { format!("{bytes} B") } else { format!("{}.{} KB", tenths / 10, tenths % 10) }
}
