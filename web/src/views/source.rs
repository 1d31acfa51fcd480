//! The source explorer.

use fabricscope_lesson::File;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::language::{Language, Piece};
use super::marks::{self, Kind, Mark, thread_tag};
use super::widgets::{Button, download, group, reveal, span};
use crate::address::Address;
use crate::command::{Command, Line};
use crate::state::App;

pub fn source(app: App) -> AnyView {
    let file = Memo::new(move |_| open_file(app));
    let standing = Memo::new(move |_| marks::standing(app));
    let all = Memo::new(move |_| [standing.get(), marks::running(app)].concat());
    let code = NodeRef::<Div>::new();
    Effect::new(move || {
        file.track();
        let lines: Vec<u32> = standing.get().iter().map(|mark| mark.line).collect();
        let first = lines.first().copied().or_else(|| Some(all.get_untracked().first()?.line));
        if let Some(code) = code.get() {
            // The new file's lines are not in the document before then.
            request_animation_frame(move || {
                _ = reveal(&code, &format!(".line:nth-child({})", first.unwrap_or(1)))
            });
        }
    });
    let tabs = app.lesson().files.iter().map(|file| tab(app, file.name.clone())).collect();
    let lines = move || {
        let File { name, text } = file.get();
        let lines = Language::of(&name).lines(&text).into_iter().zip(1..);
        let each = |(pieces, number)| line(app, Line { file: name.clone(), number }, pieces, all);
        group("lines", lines.map(each).collect())
    };
    view! {
        <section class="source" aria-label="Source">
            {group("tabs", tabs)}
            <div class="code mono" node_ref=code tabindex="0">{lines}</div>
            {move || footer(app, file.get())}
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

fn line(app: App, line: Line, pieces: Vec<Piece>, marks: Memo<Vec<Mark>>) -> AnyView {
    let number = line.number;
    let kinds = Memo::new(move |_| {
        let marks = marks.read();
        marks.iter().filter(|it| it.line == number).map(|it| it.kind.clone()).collect::<Vec<_>>()
    });
    let class = move || {
        let class = |kind: Kind| match kind {
            Kind::Taught => " taught",
            Kind::Linked => " linked",
            Kind::Running { .. } => " running",
            Kind::Wait(_) => " waiting",
        };
        std::iter::once("line").chain(kinds.get().into_iter().map(class)).collect::<String>()
    };
    let tags = move || {
        let tag = |kind| match kind {
            Kind::Wait(number) => Some(span("badge", number.to_string())),
            Kind::Running { thread, blocked } => Some(thread_tag(thread, blocked)),
            Kind::Taught | Kind::Linked => None,
        };
        group("tags", kinds.get().into_iter().filter_map(tag).collect())
    };
    let target = line.clone();
    let href = move || {
        Address { step: app.step.get(), line: Some(target.clone()) }.fragment(&app.lesson().id)
    };
    let follow = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            app.run(Command::ShowLine(line.clone()));
        }
    };
    let pieces = pieces.into_iter().map(|(class, text)| span(class, text)).collect();
    view! {
        <div class=class>
            <a href=href tabindex="-1" on:click=follow>{number.to_string()}</a>
            {group("pieces", pieces)}
            {tags}
        </div>
    }
    .into_any()
}

fn footer(app: App, File { name, text }: File) -> AnyView {
    let original = app.lesson().files.iter().all(|file| file.name != name || file.text == text);
    let facts = format!(
        "{} · {} lines · {}{}",
        Language::of(&name).name,
        text.lines().count(),
        size(text.len()),
        if original { "" } else { " · changed" }
    );
    group("file-facts", vec![span("", facts), download(name, &text)])
}

fn size(bytes: usize) -> String {
    let tenths = (bytes + 50) / 100;
    if bytes < 1000 { format!("{bytes} B") } else { format!("{}.{} KB", tenths / 10, tenths % 10) }
}
