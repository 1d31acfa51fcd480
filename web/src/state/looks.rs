//! What the reader and their system ask of the page's appearance.

use fabricscope_scene::Theme;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{MediaQueryList, MediaQueryListEvent};

#[derive(Clone, Copy)]
pub struct Looks {
    /// Absent while the theme follows the system's.
    pub chosen: RwSignal<Option<Theme>>,
    pub reduced_motion: RwSignal<bool>,
    system_is_dark: RwSignal<bool>,
}

impl Looks {
    pub fn new() -> Self {
        Self {
            chosen: RwSignal::default(),
            reduced_motion: media_query("(prefers-reduced-motion: reduce)"),
            system_is_dark: media_query("(prefers-color-scheme: dark)"),
        }
    }

    pub fn theme(self) -> Theme {
        self.chosen.get().unwrap_or_else(|| self.system())
    }

    /// Going back to the system's theme goes back to following it.
    pub fn toggle_theme(self) {
        self.chosen.set(Some(self.theme().opposite()).filter(|&theme| theme != self.system()));
    }

    fn system(self) -> Theme {
        if self.system_is_dark.get() { Theme::Dark } else { Theme::Light }
    }
}

/// Listens for as long as it lives.
struct Watch {
    list: MediaQueryList,
    _listener: Closure<dyn Fn(MediaQueryListEvent)>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.list.set_onchange(None);
    }
}

fn media_query(query: &str) -> RwSignal<bool> {
    let Ok(Some(list)) = window().match_media(query) else { return RwSignal::new(false) };
    let matches = RwSignal::new(list.matches());
    let listener = Closure::<dyn Fn(_)>::new(move |event: MediaQueryListEvent| {
        matches.set(event.matches());
    });
    list.set_onchange(Some(listener.as_ref().unchecked_ref()));
    StoredValue::new_local(Watch { list, _listener: listener });
    matches
}
