//! A kernel's instructions, tied line by line to the source above them.

use fabricscope_model::{ListingLine, SourceLine};
use leptos::html::Div;
use leptos::prelude::*;

use super::marks::thread_tag;
use super::widgets::{Button, download, group, note, reveal, span};
use crate::command::{Command, Line};
use crate::state::{App, Run};

pub fn listing(app: App) -> AnyView {
    let kernel = Memo::new(move |_| kernel_in_view(app));
    (move || match app.runner.run.get().zip(kernel.get()) {
        Some((run, kernel)) => kernel_listing(app, &run, kernel),
        None => note("There is no kernel to list."),
    })
    .into_any()
}

/// The selected PE's kernel, unless the open file is another's.
fn kernel_in_view(app: App) -> Option<usize> {
    let (run, file) = (app.runner.run.get()?, app.focus.file.get());
    let plan = &run.layout.plan;
    let is_open = |kernel: &usize| file.strip_suffix(".w") == Some(&plan.kernels[*kernel].name);
    let selected = app.selected_kernel();
    (selected.filter(is_open))
        .or_else(|| (0..plan.kernels.len()).find(is_open))
        .or(selected)
        .or_else(|| (0..plan.kernels.len()).next())
}

fn kernel_listing(app: App, run: &Run, kernel: usize) -> AnyView {
    let (plan, listing) = (&run.layout.plan, &run.listings[kernel]);
    let rows = listing.lines.iter().map(|line| row(app, run, kernel, line)).collect();
    let code = NodeRef::<Div>::new();
    Effect::new(move || {
        app.focus.line.track();
        app.step.track();
        if let Some(code) = code.get() {
            // The marks are not in the document before then.
            request_animation_frame(move || {
                _ = [".linked", ".taught", ".instruction"]
                    .into_iter()
                    .any(|line| reveal(&code, line));
            });
        }
    });
    let name = format!("{}.lst", plan.kernels[kernel].name);
    let text = listing.display(&plan.files).to_string();
    let facts = vec![
        span("", "Click an instruction or a line number to match them."),
        download(name, &text),
    ];
    view! {
        <div class="code mono listing" node_ref=code tabindex="0">{group("lines", rows)}</div>
        {group("file-facts", facts)}
    }
    .into_any()
}

fn row(app: App, run: &Run, kernel: usize, line: &ListingLine) -> AnyView {
    let Some((number, SourceLine { file, line: at })) = line.instruction else {
        return group("line", vec![span("declaration", &line.text)]);
    };
    let source = Line { file: run.layout.plan.files[file as usize].clone(), number: at };
    let threads = Memo::new(move |_| {
        let state = app.selected_state.read();
        let here =
            state.threads.iter().filter(|it| it.headway.is_some_and(|it| it.instruction == number));
        let here: Vec<_> = here.map(|it| (it.thread, it.doing.is_stall())).collect();
        if app.selected_kernel() == Some(kernel) { here } else { Vec::new() }
    });
    let place = source.clone();
    let class = move || {
        let linked = app.focus.line.read().as_ref() == Some(&place);
        let marks = [
            (linked, " linked"),
            (app.is_taught(&place), " taught"),
            (!threads.read().is_empty(), " running"),
        ];
        marks
            .iter()
            .filter(|(is_set, _)| *is_set)
            .fold("line instruction".to_owned(), |all, (_, class)| all + class)
    };
    let tags = move || {
        group(
            "tags",
            threads.get().into_iter().map(|(it, blocked)| thread_tag(it, blocked)).collect(),
        )
    };
    let content = vec![span("number", at.to_string()), span("pieces", line.text.trim_start())];
    let button = Button::new(app, Command::ShowLine(source)).class("").with(content.into_any());
    view! { <div class=class>{button} {tags}</div> }.into_any()
}
