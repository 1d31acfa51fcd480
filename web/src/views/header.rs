//! The bar across the top: where the reader is, and which run they see.

use fabricscope_lesson::{Parameter, Settings};
use leptos::prelude::*;

use super::widgets::{Button, Icon, choice, group, popover, span, table};
use crate::address::Address;
use crate::command::{Command, KEYS};
use crate::on_demand::lazy;
use crate::state::App;

pub fn header(app: App, catalog: Vec<(String, String)>) -> AnyView {
    view! {
        <header class="header">
            <div class="brand">
                <span class="logo" aria-hidden="true"></span>
                {span("product", "Fabricscope")}
                {span("chapter", format!("{} /", app.lesson().chapter))}
                {lesson_title(app, catalog)}
            </div>
            {settings(app)}
            <div class="tools">
                {popover(app, "Export", "exports", |app| lazy!(export, super::export::menu, app))}
                {popover(app, "Keys", "keys", |app| lazy!(help, keys, app))}
                {Button::new(app, Command::ToggleTheme).icon(Icon::THEME)}
            </div>
        </header>
    }
    .into_any()
}

/// The lesson's title, which is a menu if there are others.
fn lesson_title(app: App, catalog: Vec<(String, String)>) -> AnyView {
    let lesson = app.lesson();
    if catalog.len() < 2 {
        return view! { <h1>{lesson.title.clone()}</h1> }.into_any();
    }
    let option = |(id, title): (String, String)| {
        let selected = id == lesson.id;
        view! { <option value=id selected=selected>{title}</option> }
    };
    let open = |event| {
        _ = location().set_hash(&Address::default().fragment(&event_target_value(&event)));
    };
    view! {
        <select aria-label="Lesson" on:change=open>
            {catalog.into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

fn settings(app: App) -> AnyView {
    let (lesson, settings) = (app.lesson(), app.runner.settings);
    let mut fields = Vec::new();
    if !lesson.variants.is_empty() {
        let titles = lesson.variants.iter().map(|variant| variant.title.clone());
        let options = std::iter::once("Original".to_owned()).chain(titles).collect();
        let chosen = Signal::derive(move || Some(settings.get().variant.map_or(0, |it| it + 1)));
        fields.push(choice(app, options, chosen, |it| Command::ChooseVariant(it.checked_sub(1))));
    }
    if !lesson.rows.is_empty() {
        let names = lesson.rows.iter().map(|row| row.name.clone()).collect();
        fields.push(choice(
            app,
            names,
            Signal::derive(move || unedited_row(app)),
            Command::ChooseRow,
        ));
    }
    fields.extend((0..lesson.parameters.len()).map(|index| parameter(app, index)));
    group("settings", fields)
}

/// The chosen row, unless the reader's or the variant's values differ from its.
fn unedited_row(app: App) -> Option<usize> {
    let settings = app.runner.settings.get();
    let row = Settings { row: settings.row, ..Settings::default() };
    let lesson = app.lesson();
    let is_kept =
        |it: &Parameter| lesson.value(&settings, &it.name) == lesson.value(&row, &it.name);
    lesson.parameters.iter().all(is_kept).then_some(settings.row)
}

fn parameter(app: App, index: usize) -> AnyView {
    let parameter = app.lesson().parameters[index].clone();
    let invalid = move || app.complaint.get().is_some_and(|(about, _)| about == index);
    let value = move || {
        let lesson = app.lesson();
        lesson.value(&app.runner.settings.get(), &lesson.parameters[index].name)
    };
    let description = format!("{}: {}", parameter.name, parameter.meaning);
    view! {
        <label class="field" title=parameter.meaning>
            {span("variable", parameter.name)}
            <input
                type="number"
                aria-label=description
                aria-invalid=move || invalid().to_string()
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
