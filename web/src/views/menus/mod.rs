//! The menus for the reader's own work. The glue's tools do what they ask for.

mod class;
mod files;
mod projects;
mod share;
mod teach;

use js_sys::Promise;
use js_sys::futures::JsFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement, MouseEvent, SubmitEvent};

pub use self::files::files;
pub use self::projects::projects;
pub use self::share::share;
pub use self::teach::teach;
use super::widgets::{group, sentence, span};
use crate::host::{Tools, message_of};
use crate::state::App;

const LONGEST_NAME: usize = 100;

/// Runs a menu's errands, and keeps what the last one had to say.
#[derive(Clone, Copy)]
struct Errands {
    app: App,
    news: RwSignal<Option<Result<&'static str, String>>>,
}

impl Errands {
    fn new(app: App) -> Self {
        Self { app, news: RwSignal::default() }
    }

    /// `then` is not called once the menu is gone.
    fn run(
        self,
        start: impl FnOnce(&Tools) -> Promise + 'static,
        then: impl FnOnce(JsValue) + 'static,
    ) {
        self.run_boxed(Box::new(start), Box::new(then));
    }

    fn run_boxed(self, start: Box<dyn FnOnce(&Tools) -> Promise>, then: Box<dyn FnOnce(JsValue)>) {
        let tools = JsFuture::from(self.app.host().tools());
        spawn_local(async move {
            let result = async { JsFuture::from(start(tools.await?.unchecked_ref())).await }.await;
            match result {
                _ if self.news.is_disposed() => {}
                Ok(value) => then(value),
                Err(error) => self.news.set(Some(Err(message_of(&error)))),
            }
        });
    }

    fn button(
        self,
        label: &'static str,
        done: &'static str,
        start: impl Fn(&Tools) -> Promise + Clone + 'static,
    ) -> AnyView {
        button(label, move || self.run(start.clone(), move |_| self.news.set(Some(Ok(done)))))
    }

    fn menu(self, mut sections: Vec<AnyView>) -> AnyView {
        let news = move || {
            self.news.get().map(|news| match news {
                Ok(done) => span("note", done),
                Err(complaint) => group("blocked", vec![sentence(&complaint)]),
            })
        };
        sections.push(view! { <div class="outcome" aria-live="polite">{news}</div> }.into_any());
        group("menu", sections)
    }
}

fn button(label: &'static str, act: impl Fn() + 'static) -> AnyView {
    let act: Box<dyn Fn()> = Box::new(act);
    // A double click is not meant to do it twice.
    let click = move |event: MouseEvent| _ = (event.detail() < 2).then(&act);
    view! { <button class="button" type="button" on:click=click>{label}</button> }.into_any()
}

/// Asks once more before it acts.
fn deleting(delete: impl Fn() + Copy + Send + 'static) -> AnyView {
    let is_asking = RwSignal::new(false);
    let click = move |event: MouseEvent| match is_asking.get() {
        false => is_asking.set(true),
        // The second half of a double click must not answer the question that the first has raised.
        true if event.detail() < 2 => delete(),
        true => {}
    };
    let label = move || if is_asking.get() { "Delete for good" } else { "Delete" };
    view! { <button class="button" type="button" on:click=click>{label}</button> }.into_any()
}

fn close_menu(event: &Event) {
    if let Ok(Some(menu)) = event_target::<HtmlElement>(event).closest(".popover") {
        _ = menu.unchecked_ref::<HtmlElement>().hide_popover();
    }
}

fn section(title: &str, mut parts: Vec<AnyView>) -> AnyView {
    parts.insert(0, span("eyebrow", title));
    group("section", parts)
}

/// A box for a name, and the button that sends it and closes the menu.
fn naming(
    label: &'static str,
    action: &'static str,
    start: String,
    send: Box<dyn Fn(String)>,
) -> AnyView {
    let form = asking(label, action, start, LONGEST_NAME, send);
    view! { <div class="naming" on:submit=|event| close_menu(&event)>{form}</div> }.into_any()
}

/// The same for any line of text. The menu stays open.
fn asking(
    label: &'static str,
    action: &'static str,
    start: String,
    longest: usize,
    send: Box<dyn Fn(String)>,
) -> AnyView {
    let typed = RwSignal::new(start.clone());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        send(typed.get().trim().to_owned());
    };
    view! {
        <form on:submit=submit>
            <input type="text" aria-label=label placeholder=label value=start required maxlength=longest.to_string()
                spellcheck="false" on:input=move |event| typed.set(event_target_value(&event)) />
            <button class="button">{action}</button>
        </form>
    }
    .into_any()
}

/// An array of arrays of three strings.
fn triples(value: &JsValue) -> Vec<[String; 3]> {
    let triple = |it: JsValue| {
        [0, 1, 2]
            .map(|at| it.unchecked_ref::<js_sys::Array>().get(at).as_string().unwrap_or_default())
    };
    value.unchecked_ref::<js_sys::Array>().iter().map(triple).collect()
}
