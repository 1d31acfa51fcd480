//! A lesson that has the whole tab: its URL, its keyboard and its stored theme.

use fabricscope_lesson::Lesson;
use fabricscope_scene::Theme;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, KeyboardEvent, Storage};

use crate::address::Address;
use crate::command::Command;
use crate::state::App;
use crate::views;

const THEME_KEY: &str = "fabricscope-theme";

/// Shows a lesson, as the build encoded it. `ids` and `titles` are those of all the site's lessons.
#[wasm_bindgen(js_name = openPage)]
pub fn open_page(
    parent: HtmlElement,
    lesson: &[u8],
    ids: Vec<String>,
    titles: Vec<String>,
    worker_url: String,
) -> Result<(), JsError> {
    console_error_panic_hook::set_once();
    let lesson: Lesson = postcard::from_bytes(lesson)
        .map_err(|_| JsError::new("the lesson comes from another build"))?;
    let catalog = ids.into_iter().zip(titles).collect();
    document().set_title(&format!("{} · Fabricscope", lesson.title));
    let page = move || {
        let app = App::new(lesson, worker_url);
        follow_address(app);
        remember_theme(app);
        take_keys(app);
        views::workspace(app, catalog)
    };
    leptos::mount::mount_to(parent, page).forget();
    Ok(())
}

fn follow_address(app: App) {
    let read = || Address::parse(&location().hash().unwrap_or_default());
    let open = move |address: Address, always: bool| {
        if always || address.step != app.step.get_untracked() {
            app.run(Command::GoToStep(address.step));
        }
        if let Some(line) = address.line {
            app.run(Command::ShowLine(line));
        }
    };
    open(read(), true);
    window_event_listener(ev::hashchange, move |_| open(read(), false));
    Effect::new(move || {
        let address = Address { step: app.step.get(), line: app.focus.line.get() };
        let fragment = address.fragment(&app.lesson().id);
        // A frame without an origin has no history to write to, and does without.
        if let Ok(history) = window().history() {
            _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment));
        }
    });
}

fn remember_theme(app: App) {
    // Where storage is blocked or full, the choice lasts for this visit.
    let storage = || window().local_storage().ok().flatten();
    let stored = storage().and_then(|storage: Storage| storage.get_item(THEME_KEY).ok()?);
    let themes = [Theme::Light, Theme::Dark];
    app.looks.chosen.set(themes.into_iter().find(|theme| stored.as_deref() == Some(theme.name())));
    Effect::new(move || {
        let chosen = app.looks.chosen.get();
        _ = storage().map(|storage| match chosen {
            Some(theme) => storage.set_item(THEME_KEY, theme.name()),
            None => storage.remove_item(THEME_KEY),
        });
    });
}

fn take_keys(app: App) {
    window_event_listener(ev::keydown, move |event| {
        let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
        if let Some(command) = Command::for_key(&event.key(), event.shift_key())
            && !modified
            && !is_for_its_target(&event)
        {
            event.prevent_default();
            app.run(command);
        }
    });
}

/// Whether the focused element has a use of its own for the key.
fn is_for_its_target(event: &KeyboardEvent) -> bool {
    let users = match event.key().as_str() {
        " " => "select, button",
        "Escape" => return document().query_selector(":popover-open").is_ok_and(|o| o.is_some()),
        _ => "input:not([type=range]), select",
    };
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.matches(users) == Ok(true))
}
