//! A class: a list of moments, to which the one on the screen can be added.

use fabricscope_lesson::{Anchor, Parameter};
use js_sys::Promise;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::SubmitEvent;

use super::{Errands, LONGEST_NAME, asking, button, deleting, section};
use crate::host::{Class, plain};
use crate::state::App;
use crate::views::widgets::{Icon, group, note};

const LONGEST_TEXT: usize = 2000;

/// `web/glue/tools/class-folder.ts` has these three too.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Words {
    title: String,
    note: String,
    answer: String,
    plays: bool,
}

/// What a moment takes along from its lesson, beside the sources.
#[derive(Serialize)]
struct Trappings {
    parameters: Vec<Parameter>,
    scenery: Vec<String>,
    margins: Vec<(String, u32)>,
    highlight: Vec<Anchor>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
struct Outline {
    title: String,
    address: String,
    moments: Vec<Words>,
    obstacle: Option<String>,
}

#[derive(Clone, Copy)]
struct Lectern {
    errands: Errands,
    outline: RwSignal<Outline>,
    typed: RwSignal<Words>,
    /// The moment whose words the form has.
    rewording: RwSignal<Option<usize>>,
}

impl Lectern {
    /// Each change answers with the outline that it leaves.
    fn change(self, start: impl FnOnce(&Class) -> Promise + 'static, then: fn(Self)) {
        let keep = move |outline: JsValue| {
            self.outline.set(serde_wasm_bindgen::from_value(outline).unwrap_or_default());
            self.errands.news.set(None);
            then(self);
        };
        self.errands.run(move |tools| start(&tools.class()), keep);
    }

    fn clear_form(self) {
        self.typed.set(Words::default());
        self.rewording.set(None);
    }

    /// The list is about to be numbered afresh.
    fn stop_rewording(self) {
        if self.rewording.get().is_some() {
            self.clear_form();
        }
    }
}

pub fn class(errands: Errands) -> AnyView {
    let (outline, typed, rewording) = Default::default();
    let lectern = Lectern { errands, outline, typed, rewording };
    lectern.change(Class::outline, drop);
    let title = Memo::new(move |_| {
        Some(outline.get()).filter(|it| !it.moments.is_empty()).map(|it| it.title)
    });
    let list = move || {
        let rename = move |title: String| lectern.change(move |class| class.retitle(&title), drop);
        let moments = move || {
            (0..outline.read().moments.len()).map(|it| moment(lectern, it)).collect::<Vec<_>>()
        };
        let buttons = vec![
            errands.button("Present the class", "", |tools| tools.class().present()),
            errands.button("Export", "Exported. It opens as a lesson.", |tools| {
                tools.class().save_folder()
            }),
            button("New class", move || lectern.change(Class::begin, Lectern::stop_rewording)),
        ];
        let parts = vec![
            asking("The class’s name", "Rename", title.get()?, LONGEST_NAME, Box::new(rename)),
            view! { <ol class="moments">{moments}</ol> }.into_any(),
            group("buttons", buttons),
        ];
        Some(group("section", parts))
    };
    let obstacle = move || outline.get().obstacle.map(|why| group("blocked", vec![why.into_any()]));
    let about = move || {
        title.read().is_none().then(|| note("It keeps the sources, the cycle and the view."))
    };
    section(
        "A class of your own",
        vec![form(lectern), about.into_any(), obstacle.into_any(), list.into_any()],
    )
}

fn form(lectern: Lectern) -> AnyView {
    let typed = lectern.typed;
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let (words, trappings) = (plain(&typed.get()), plain(&trappings(lectern.errands.app)));
        let rewording = lectern.rewording.get();
        let send = move |class: &Class| match rewording {
            Some(index) => class.reword(index, words),
            None => class.add(words, trappings),
        };
        lectern.change(send, Lectern::clear_form);
    };
    let text = move |label: &'static str, field: fn(&mut Words) -> &mut String| {
        view! {
            <textarea aria-label=label placeholder=label maxlength=LONGEST_TEXT.to_string()
                prop:value=move || field(&mut typed.get()).clone()
                on:input=move |event| *field(&mut typed.write()) = event_target_value(&event)></textarea>
        }
    };
    view! {
        <form class="moment" on:submit=submit>
            <input type="text" aria-label="Title" placeholder="Title" maxlength=LONGEST_NAME.to_string()
                prop:value=move || typed.get().title
                on:input=move |event| typed.write().title = event_target_value(&event) />
            {text("Note, shown beside the grid", |it| &mut it.note)}
            {text("Answer, hidden until revealed", |it| &mut it.answer)}
            <label>
                <input type="checkbox" prop:checked=move || typed.read().plays
                    on:change=move |event| typed.write().plays = event_target_checked(&event) />
                "A click plays the run"
            </label>
            <button class="button">
                {move || lectern.rewording.get().map_or("Add this moment".into(), |it| format!("Save moment {}", it + 1))}
            </button>
        </form>
    }
    .into_any()
}

fn trappings(app: App) -> Trappings {
    let (lesson, program) = (app.lesson(), app.program());
    let rows = lesson.rows_of(app.variant());
    let is_set =
        |it: &&Parameter| !rows.is_empty() && rows.iter().all(|row| row.get(&it.name).is_some());
    let has_kernel = |name: &&String| program.text(&format!("{name}.w")).is_some();
    let mut highlight = app.current_step().view.highlight;
    highlight.retain(|anchor| anchor.lines(&program.files).is_some());
    Trappings {
        parameters: lesson.parameters.iter().filter(is_set).cloned().collect(),
        scenery: lesson.scenery.iter().filter(has_kernel).cloned().collect(),
        margins: lesson.margins.clone(),
        highlight,
    }
}

fn moment(lectern: Lectern, index: usize) -> AnyView {
    let Outline { address, moments, .. } = lectern.outline.get_untracked();
    let (words, number) = (moments[index].clone(), index + 1);
    let title = words.title.clone();
    let raise = move |_| lectern.change(move |class| class.raise(index), Lectern::stop_rewording);
    let reword = button("Edit", move || {
        lectern.typed.set(words.clone());
        lectern.rewording.set(Some(index));
    });
    let remove =
        deleting(move || lectern.change(move |class| class.remove(index), Lectern::stop_rewording));
    view! {
        <li class="saved">
            <a class="link" href=format!("{address}?step={number}")>{format!("{number}. {title}")}</a>
            <button class="button square" aria-label=format!("Move moment {number} up") disabled=index == 0 on:click=raise>
                {Icon::UP.view()}
            </button>
            {reword} {remove}
        </li>
    }
    .into_any()
}
