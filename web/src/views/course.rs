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

/// For the last step.
pub fn next_lesson(app: App, catalog: &Catalog) -> Option<(String, String)> {
    let lesson = untrack(|| app.lesson());
    lesson.needs.as_ref()?;
    catalog.get(position(catalog, &lesson.id)? + 1).cloned()
}
