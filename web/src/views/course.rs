//! A lesson's place in the course.

use leptos::prelude::*;

use crate::state::App;

/// The address and the title of each lesson, in the order of the course.
pub type Catalog = [(String, String)];

fn position(catalog: &Catalog, id: &str) -> Option<usize> {
    catalog.iter().position(|(address, _)| address.strip_prefix("#/lesson/") == Some(id))
}

/// For the first step, to which a search or a link may have led.
pub fn prerequisites(app: App, catalog: &Catalog) -> Option<AnyView> {
    let lesson = untrack(|| app.lesson());
    let link = |id: &String| {
        let (address, title) = catalog[position(catalog, id)?].clone();
        Some(view! { <a href=address>{title}</a> })
    };
    let links: Vec<_> = lesson.needs.iter().flatten().filter_map(link).collect();
    let is_later = move || app.step.get() > 0;
    (!links.is_empty()).then(|| {
        view! { <div class="builds-on" hidden=is_later>"Builds on " {links}</div> }.into_any()
    })
}

/// For the last step: the next lesson, or else the choice of all.
pub fn onward(app: App) -> Option<AnyView> {
    let lesson = untrack(|| app.lesson());
    let (address, text) = match &lesson.next {
        Some(id) => (format!("#/lesson/{id}"), "Next lesson"),
        None => ("#/".to_owned(), "All lessons"),
    };
    let link = view! { <a class="button primary" href=address>{text}</a> };
    (app.panes.is_page && lesson.needs.is_some()).then(|| link.into_any())
}
