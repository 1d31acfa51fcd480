//! The bar across the top: where the reader is, and which run they see.

use fabricscope_lesson::Parameter;
use leptos::prelude::*;

use super::menus;
use super::widgets::{Button, Icon, choice, group, popover, span, table};
use crate::command::{Command, KEYS};
use crate::on_demand::lazy;
use crate::state::App;

pub fn header(app: App, catalog: Vec<(String, String)>) -> AnyView {
    let brand = vec![
        view! {
            <a class="home" href="#/" aria-label="Fabricscope: the course" title="The course, search and glossary">
                {span("logo", "")} {span("product", "Fabricscope")}
            </a>
        }
        .into_any(),
        (move || lesson_title(app, &catalog)).into_any(),
        popover(app, "Projects", "projects", |app| lazy!(work, menus::projects, app), false),
    ];
    let tools = vec![
        popover(app, "Teach", "teach", |app| lazy!(work, menus::teach, app), false),
        popover(app, "Share", "share", |app| lazy!(work, menus::share, app), false),
        popover(app, "Export", "exports", |app| lazy!(export, super::export::menu, app), true),
        popover(app, "Keys", "keys", |app| lazy!(help, keys, app), true),
        Button::new(app, Command::ToggleTheme).icon(Icon::THEME),
    ];
    view! {
        <header class="header">{group("brand", brand)} {settings(app)} {group("tools", tools)}</header>
    }
    .into_any()
}

/// The title of the lesson or the project, in a menu of the lessons.
fn lesson_title(app: App, catalog: &[(String, String)]) -> AnyView {
    let (title, here) = (app.work.title.get(), app.host().place());
    let own = title.filter(|_| catalog.iter().all(|it| it.0 != here)).map(|it| (here.clone(), it));
    let option = |(place, title): &(String, String)| {
        view! { <option value=place.clone() prop:selected=*place == here>{title.clone()}</option> }
    };
    let open = |event| _ = location().set_hash(&event_target_value(&event));
    view! {
        <select aria-label="Lesson" on:change=open>
            {own.iter().chain(catalog).map(option).collect_view()}
        </select>
    }
    .into_any()
}

pub fn settings(app: App) -> AnyView {
    // The controls are built afresh only when their words change, so that they keep the focus.
    let programs = Memo::new(move |_| {
        let lesson = app.lesson();
        let title = |variant| match (lesson.draft(variant), lesson.program_title(variant)) {
            (Some(it), title) if it.program != app.work.origin(variant) || app.panes.is_page => {
                (variant, format!("{title} (edited)"))
            }
            (_, title) => (variant, title.to_owned()),
        };
        lesson.listed(app.variant()).into_iter().map(title).collect::<Vec<_>>()
    });
    let rows = Memo::new(move |_| {
        app.lesson().rows_of(app.variant()).iter().map(|it| it.name.clone()).collect::<Vec<_>>()
    });
    let parameters = Memo::new(move |_| app.parameters());
    let program = move || {
        let (variants, titles): (Vec<_>, Vec<_>) = programs.get().into_iter().unzip();
        let place = move || programs.read().iter().position(|it| it.0 == app.variant());
        let choose = move |index: usize| Command::ChooseVariant(variants[index]);
        (titles.len() > 1).then(|| choice(app, titles, Signal::derive(place), choose))
    };
    let row = move || {
        let chosen = Signal::derive(move || unedited_row(app));
        (!rows.read().is_empty()).then(|| choice(app, rows.get(), chosen, Command::ChooseRow))
    };
    let boxes = move || {
        parameters
            .get()
            .into_iter()
            .map(|(index, it)| parameter(app, index, it))
            .collect::<Vec<_>>()
    };
    group("settings", vec![program.into_any(), row.into_any(), boxes.into_any()])
}

/// The chosen row, unless the reader's or the variant's values differ from its.
fn unedited_row(app: App) -> Option<usize> {
    let settings = app.runner.settings.get();
    let (lesson, row) = (app.lesson(), app.lesson().row(&settings)?.clone());
    let is_kept =
        |it: &Parameter| lesson.value(&settings, &it.name).as_deref() == row.get(&it.name);
    let index = lesson.rows_of(settings.variant).iter().position(|it| it.name == row.name);
    index.filter(|_| lesson.parameters.iter().all(is_kept))
}

fn parameter(app: App, index: usize, parameter: Parameter) -> AnyView {
    let invalid = move || app.complaint.get().is_some_and(|(about, _)| about == Some(index));
    let name = parameter.name.clone();
    let value = move || app.lesson().value(&app.runner.settings.get(), &name);
    let description = format!("{}: {}", parameter.name, parameter.meaning);
    view! {
        <label class="field" title=parameter.meaning>
            {span("variable", parameter.name)}
            <input
                type=if parameter.letters.is_empty() { "number" } else { "text" }
                aria-label=description
                aria-invalid=move || invalid().to_string()
                prop:style=format!("--digits:{}", parameter.max.to_string().len())
                min=parameter.min.to_string()
                max=parameter.max.to_string()
                prop:value=move || value().unwrap_or_default()
                on:change=move |event| app.run(Command::SetParameter(index, event_target_value(&event)))
            />
        </label>
    }
    .into_any()
}

fn keys(_: App) -> AnyView {
    let row = |(_, command): (&str, Command)| {
        vec![span("key", command.key().unwrap_or_default()), span("", command.label())]
    };
    table(vec!["Key".into(), "Action".into()], KEYS.into_iter().map(row).collect())
}
