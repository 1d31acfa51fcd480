//! Starting a project, and going back to saved work.

use leptos::prelude::*;

use super::{Errands, deleting, naming, section, triples};
use crate::state::App;
use crate::views::widgets::{group, note, span};

pub fn projects(app: App) -> AnyView {
    let errands = Errands::new(app);
    let (templates, saved) = (RwSignal::new(Vec::new()), RwSignal::new(Vec::new()));
    errands.run(|tools| tools.templates(), move |all| templates.set(triples(&all)));
    let list = move || errands.run(|tools| tools.projects(), move |all| saved.set(triples(&all)));
    list();

    let start = move |id: Option<String>, title: String, about: String| {
        let create = move |_| {
            let id = id.clone();
            errands.run(move |tools| tools.create(id.as_deref()), drop);
        };
        view! { <button class="template" on:click=create>{span("title", title)} {span("note", about)}</button> }
    };
    let starts = move || {
        let copy = start(None, "A copy".into(), "Of the program on the screen".into());
        let each =
            templates.get().into_iter().map(|[id, title, about]| start(Some(id), title, about));
        each.chain([copy]).collect::<Vec<_>>()
    };
    let entry = move |[place, title, when]: [String; 3]| {
        let doomed = StoredValue::new(place.clone());
        let discard = deleting(move || {
            errands.run(move |tools| tools.discard(&doomed.get_value()), move |_| list());
        });
        let link = view! { <a class="link" href=place>{title}</a> }.into_any();
        group("saved", vec![link, span("note", when), discard])
    };
    let entries = move || match saved.get() {
        all if all.is_empty() => vec![note("Nothing yet. Edits to a lesson are kept here too.")],
        all => all.into_iter().map(entry).collect(),
    };
    let rename = untrack(|| app.work.title.get()).map(|title| {
        let send = move |title: String| errands.run(move |tools| tools.rename(&title), drop);
        section(
            "This project",
            vec![naming("This project’s name", "Rename", title, Box::new(send))],
        )
    });
    let open = vec![
        errands.button("Open a zip…", "", |tools| tools.pick(false)),
        errands.button("Open a folder…", "", |tools| tools.pick(true)),
    ];
    let new = vec![group("templates", vec![starts.into_any()]), group("buttons", open)];
    let sections = [
        Some(section("New project", new)),
        rename,
        Some(section("Saved in this browser", vec![entries.into_any()])),
    ];
    errands.menu(sections.into_iter().flatten().collect())
}
