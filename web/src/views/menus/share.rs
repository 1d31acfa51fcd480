//! A link to what is on the screen, and the same as a demo for another page.

use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement};

use super::{Errands, section};
use crate::panes::PANES;
use crate::state::App;
use crate::views::widgets::{group, note, span};

type Ticked = RwSignal<Vec<&'static str>>;

const FLAGS: [&str; 3] = ["autoplay", "loop", "editable"];

pub fn share(app: App) -> AnyView {
    let errands = Errands::new(app);
    let link = RwSignal::new(String::new());
    errands.run(|tools| tools.link(), move |url| link.set(url.as_string().unwrap_or_default()));
    let is_embedding = RwSignal::new(false);
    let embed = move || match is_embedding.get() {
        true => embedding(errands),
        false => group("buttons", vec![super::button("Embed", move || is_embedding.set(true))]),
    };
    let about = note("It holds your edits, the parameters, the cycle and the view.");
    errands.menu(vec![
        section(
            "A link to this moment",
            vec![
                text_box("Link", link),
                group("buttons", vec![copy(errands, "Copy link", link)]),
                about,
            ],
        ),
        section("A live demo in your own page", vec![embed.into_any()]),
    ])
}

fn embedding(errands: Errands) -> AnyView {
    let (panes, flags, form): (Ticked, Ticked, Ticked) = (
        RwSignal::new(vec!["verdict", "transport", "legend"]),
        RwSignal::default(),
        RwSignal::default(),
    );
    let choices = move || {
        (
            ["grid"].into_iter().chain(panes.get()).collect::<Vec<_>>().join(" "),
            flags.get().join(" "),
        )
    };
    let snippet = RwSignal::new(String::new());
    Effect::new(move || {
        let (is_frame, (panes, flags)) = (!form.read().is_empty(), choices());
        let keep =
            move |text: wasm_bindgen::JsValue| snippet.set(text.as_string().unwrap_or_default());
        errands.run(move |tools| tools.snippet(is_frame, &panes, &flags), keep);
    });
    let save = errands.button(
        "Save as one HTML file",
        "Saved. It plays without a network.",
        move |tools| {
            let (panes, flags) = untrack(choices);
            tools.save_html(&panes, &flags)
        },
    );
    let options =
        FLAGS.into_iter().map(|name| tick(name, flags)).chain([tick("as an iframe", form)]);
    group(
        "section",
        vec![
            group(
                "ticks",
                [span("note", "Show")]
                    .into_iter()
                    .chain(PANES.map(|(name, _)| tick(name, panes)))
                    .collect(),
            ),
            group("ticks", [span("note", "Options")].into_iter().chain(options).collect()),
            text_box("Snippet", snippet),
            group("buttons", vec![copy(errands, "Copy snippet", snippet), save]),
        ],
    )
}

fn tick(name: &'static str, ticked: Ticked) -> AnyView {
    let toggle = move |event| {
        let mut ticked = ticked.write();
        ticked.retain(|it| *it != name);
        ticked.extend(event_target_checked(&event).then_some(name));
    };
    let is_ticked = ticked.get_untracked().contains(&name);
    view! { <label><input type="checkbox" prop:checked=is_ticked on:change=toggle />{name}</label> }
        .into_any()
}

fn text_box(label: &'static str, text: RwSignal<String>) -> AnyView {
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! { <textarea class="mono" aria-label=label readonly prop:value=move || text.get() on:focus=select></textarea> }
        .into_any()
}

fn copy(errands: Errands, label: &'static str, text: RwSignal<String>) -> AnyView {
    errands.button(label, "Copied.", move |tools| tools.copy(&text.get_untracked()))
}
