//! The source explorer.

use fabricscope_lesson::File;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

use super::language::{Language, Piece};
use super::marks::{self, Kind, Mark, thread_name};
use super::widgets::{Button, group, span};
use crate::address::{Address, encoded};
use crate::command::{Command, Line};
use crate::state::App;

/// The name under which the compiler's listing is shown among the files, and saved.
const LISTING: &str = "listing.lst";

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
            request_animation_frame(move || reveal(&code, first.unwrap_or(1)));
        }
    });
    let names = app.lesson().files.iter().map(|file| file.name.clone()).collect::<Vec<_>>();
    let tabs = names.into_iter().chain([LISTING.to_owned()]).map(|name| tab(app, name)).collect();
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
    if name == LISTING {
        let text = app
            .runner
            .run
            .get()
            .map(|run| run.listings[0].display(&run.layout.plan.files).to_string())
            .unwrap_or_default();
        return File { name, text };
    }
    let mut files = app.lesson().files_of(app.runner.settings.get().variant);
    files.swap_remove(files.iter().position(|file| file.name == name).unwrap_or(0))
}

fn tab(app: App, name: String) -> AnyView {
    let label = if name == LISTING { "Listing" } else { &name }.to_owned();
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
            Kind::Running { thread, blocked } => {
                Some(span(if blocked { "tag blocked" } else { "tag" }, thread_name(thread)))
            }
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

/// Scrolls the pane, and nothing around it, so that a line and those after it are in view.
fn reveal(code: &HtmlElement, number: u32) {
    let Ok(Some(line)) = code.query_selector(&format!(".line:nth-child({number})")) else { return };
    let line: &HtmlElement = line.unchecked_ref();
    let below_top = line.offset_top() - code.scroll_top();
    let by_choice = line.class_list().contains("linked");
    let room = if by_choice {
        code.client_height() - line.offset_height()
    } else {
        code.client_height() / 4
    };
    if !(0..room).contains(&below_top) {
        code.set_scroll_top(line.offset_top() - 3 * line.offset_height());
    }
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
    let content = format!("data:text/plain;charset=utf-8,{}", encoded(&text));
    view! {
        <div class="file-facts">
            {span("", facts)}
            <a class="link" href=content download=name>"Download"</a>
        </div>
    }
    .into_any()
}

fn size(bytes: usize) -> String {
    let tenths = (bytes + 50) / 100;
    if bytes < 1000 { format!("{bytes} B") } else { format!("{}.{} KB", tenths / 10, tenths % 10) }
}
