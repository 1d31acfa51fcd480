//! The line under the source: facts about the open file, and what can be done with it.

use fabricscope_lesson::File;
use fabricscope_source::Severity;
use leptos::prelude::*;

use super::margins::Margins;
use super::{costs, lints};
use crate::command::Command;
use crate::state::App;
use crate::state::dock::DockCommand;
use crate::state::work::WorkCommand;
use crate::views::language::Language;
use crate::views::widgets::{Button, download, group, manual, sentence, span};

/// `keys` type what a keyboard lacks.
pub fn footer(app: App, margins: Margins, keys: Option<AnyView>) -> AnyView {
    let is_editing = keys.is_some();
    let rest = move || {
        let File { name, text } = super::open_file(app);
        let has_code = !margins.statements.read().is_empty();
        let facts = if has_code && app.dock.line_costs.get() {
            costs::caption(app, margins.costs.read().is_some())
        } else if is_editing && app.panes.is_page && app.lesson().draft(app.variant()).is_some() {
            if app.work.unsaved.read().is_some() { "Not saved" } else { "Saved in this browser" }
                .into()
        } else {
            let lesson = app.lesson();
            let mut saved = lesson.folder(app.variant()).into_iter().flat_map(|it| &it.files);
            let original = saved.all(|it| it.name != name || it.text == text);
            let changed =
                if lesson.draft(app.variant()).is_some() { " · edited" } else { " · a variant" };
            let (language, lines) = (Language::of(&name).name, text.lines().count());
            format!("{language} · {lines} lines{}", if original { "" } else { changed })
        };
        let link = |command| Button::new(app, command).class("link");
        let costs = || {
            link(Command::Dock(DockCommand::ToggleLineCosts))
                .pressed(move || app.dock.line_costs.get())
                .text("Cycles by line")
        };
        // On a narrow screen the banner is out of sight.
        let error = lints::diagnostics(app).into_iter().find(|it| it.severity == Severity::Error);
        let mut parts = vec![match error.and_then(|it| Some((it.line?, it.message))) {
            Some((line, message)) if is_editing => {
                group("facts blocked", vec![sentence(&format!("Line {line}: {message}"))])
            }
            _ => span("facts", facts),
        }];
        parts
            .extend(app.can_reset().then(|| link(Command::Work(WorkCommand::Reset)).text("Reset")));
        parts.extend(has_code.then(costs));
        parts.extend(app.panes.is_page.then(|| manual(Language::of(&name).reference, "Reference")));
        parts.extend((!is_editing).then(|| download(name, &text)));
        parts
    };
    group("file-facts", keys.into_iter().chain([rest.into_any()]).collect())
}
