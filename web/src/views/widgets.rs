//! Small parts that several panes use.

use fabricscope_scene::Ink;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, MouseEvent};

use crate::command::{Command, Line};
use crate::host::encoded;
use crate::on_demand::Pane;
use crate::state::App;

/// A button for a command, which gives it its tooltip.
pub struct Button {
    app: App,
    command: Command,
    class: &'static str,
    name: Option<String>,
    enabled: Signal<bool>,
    pressed: Option<Signal<bool>>,
}

impl Button {
    pub fn new(app: App, command: Command) -> Self {
        Self { app, command, class: "button", name: None, enabled: true.into(), pressed: None }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    /// For screen readers and the tooltip, where the button's content does not name it.
    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn enabled(self, when: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { enabled: Signal::derive(when), ..self }
    }

    pub fn pressed(self, when: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { pressed: Some(Signal::derive(when)), ..self }
    }

    pub fn icon(self, icon: Icon) -> AnyView {
        let name = self.name.clone().or_else(|| Some(self.command.label().to_owned()));
        Self { name, class: "button square", ..self }.with(icon.view())
    }

    pub fn text(self, text: impl Into<String>) -> AnyView {
        self.with(text.into().into_any())
    }

    pub fn with(self, content: AnyView) -> AnyView {
        let Self { app, command, class, name, enabled, pressed } = self;
        let own_name = name.clone().filter(|name| name != command.label());
        view! {
            <button
                class=class
                title=own_name.unwrap_or_else(|| command.tooltip())
                aria-label=name
                aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
                disabled=move || !enabled.get()
                on:click=move |_| app.run(command.clone())
            >
                {content}
            </button>
        }
        .into_any()
    }
}

/// Strokes on a square of 16.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const START: Self = Self("M4 3.5v9M12 3.5 7.5 8l4.5 4.5");
    pub const BACK: Self = Self("M10 3.5 5.5 8l4.5 4.5");
    pub const FORWARD: Self = Self("M6 3.5 10.5 8 6 12.5");
    pub const END: Self = Self("M12 3.5v9M4 3.5 8.5 8 4 12.5");
    pub const PREVIOUS: Self = Self("M8 3.5 3.5 8 8 12.5M12.5 3.5 8 8l4.5 4.5");
    pub const NEXT: Self = Self("M8 3.5 12.5 8 8 12.5M3.5 3.5 8 8l-4.5 4.5");
    pub const UP: Self = Self("M3.5 10 8 5.5l4.5 4.5");
    pub const DOWN: Self = Self("M3.5 6 8 10.5 12.5 6");
    pub const PARALLEL: Self = Self("M6 3.5v9M10 3.5v9");
    pub const CHECK: Self = Self("M3.5 8.5l3 3 6-7");
    pub const CROSS: Self = Self("M4.5 4.5l7 7M11.5 4.5l-7 7");
    pub const PLUS: Self = Self("M8 3.5v9M3.5 8h9");
    pub const MINUS: Self = Self("M3.5 8h9");
    pub const WIDEN: Self = Self("M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M2 8h12");
    pub const THEME: Self = Self("M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7Z");

    pub fn view(self) -> AnyView {
        view! {
            <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                <path d=self.0 />
            </svg>
        }
        .into_any()
    }
}

/// A labelled choice among `options`, by index. While none is chosen it reads "edited".
pub fn choice(
    app: App,
    options: Vec<String>,
    chosen: Signal<Option<usize>>,
    command: impl Fn(usize) -> Command + 'static,
) -> AnyView {
    named_choice(app, command(0).label(), options, chosen, Box::new(command))
}

pub fn named_choice(
    app: App,
    label: &'static str,
    options: Vec<String>,
    chosen: Signal<Option<usize>>,
    command: Box<dyn Fn(usize) -> Command>,
) -> AnyView {
    let option = |(index, text): (usize, String)| {
        view! { <option value=index.to_string() prop:selected=move || chosen.get() == Some(index)>{text}</option> }
    };
    let choose = move |event| {
        // After a choice by mouse, the arrow keys should step cycles again, and not the options.
        let select: HtmlElement = event_target(&event);
        if select.matches(":focus-visible") == Ok(false) || select.matches(":hover") == Ok(true) {
            hand_back_keys(&select);
        }
        if let Ok(index) = event_target_value(&event).parse() {
            app.run(command(index));
        }
    };
    view! {
        <label class="field">
            {span("", label)}
            <select aria-label=label on:change=choose>
                {options.into_iter().enumerate().map(option).collect_view()}
                <option hidden disabled prop:selected=move || chosen.get().is_none()>"edited"</option>
            </select>
        </label>
    }
    .into_any()
}

pub fn span(class: &'static str, text: impl Into<String>) -> AnyView {
    fn view(class: &'static str, text: String) -> AnyView {
        view! { <span class=class>{text}</span> }.into_any()
    }
    view(class, text.into())
}

/// A span with a tooltip and a style of its own.
pub fn cell(class: &'static str, text: String, tooltip: String, style: String) -> AnyView {
    view! { <span class=class title=tooltip prop:style=style>{text}</span> }.into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn note(text: impl Into<String>) -> AnyView {
    group("note", vec![span("", text)])
}

/// Stands for a pane that would give a prediction's answer away.
pub fn veiled() -> AnyView {
    group("note veiled", vec![span("", "This is hidden until you have answered.")])
}

/// The first cell of each row heads it.
pub fn table(headings: Vec<String>, rows: Vec<Vec<AnyView>>) -> AnyView {
    let heading = |text: String| view! { <th scope="col">{text}</th> };
    let row = |cells: Vec<AnyView>| {
        let mut cells = cells.into_iter();
        view! {
            <tr>
                <th scope="row">{cells.next()}</th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <table>
            <thead><tr>{headings.into_iter().map(heading).collect_view()}</tr></thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// An empty element for the style sheet to draw, given `--ink` and the other `variables`.
pub fn inked(app: App, class: &'static str, ink: Ink, variables: String) -> AnyView {
    let style = move || format!("--ink:{};{variables}", app.looks.theme().rgb(ink));
    view! { <span class=class prop:style=style></span> }.into_any()
}

pub fn swatch(app: App, ink: Ink) -> AnyView {
    inked(app, "swatch", ink, String::new())
}

/// A file's name without the folder that all of a Tensix core's kernels share.
pub fn short_name(file: &str) -> &str {
    file.strip_prefix("kernels/").unwrap_or(file)
}

pub fn line_link(app: App, file: &str, number: u32) -> AnyView {
    let command = Command::ShowLine(Line { file: file.to_owned(), number });
    Button::new(app, command).class("link mono").text(format!("{}:{number}", short_name(file)))
}

/// A message of the engine's, which sets names between backticks.
pub fn sentence(text: &str) -> AnyView {
    let classes = ["", "name"].into_iter().cycle();
    let mut parts = Vec::new();
    for (class, mut rest) in classes.zip(text.split('`')) {
        // No line breaks inside a PE's name.
        while let Some(start) = rest.find("PE (")
            && let Some(length) = rest[start..].find(')')
        {
            let end = start + length + 1;
            parts.extend([span(class, &rest[..start]), span("unbroken", &rest[start..end])]);
            rest = &rest[end..];
        }
        parts.push(span(class, rest));
    }
    view! { <span class="sentence">{parts}</span> }.into_any()
}

pub fn download(name: String, text: &str) -> AnyView {
    let content = format!("data:text/plain;charset=utf-8,{}", encoded(text));
    view! { <a class="link" href=content download=name>"Download"</a> }.into_any()
}

/// It opens beside the page, so that the run stays where it is.
pub fn manual(page: &str, label: &'static str) -> AnyView {
    let address = ["manual/", page, ".html"].concat();
    view! { <a class="link" href=address target="_blank">{label}</a> }.into_any()
}

/// Scrolls a pane of code, and nothing around it, so that the first line that a selector matches
/// and those after it are in view. Returns whether there is such a line.
pub fn reveal(code: &HtmlElement, selector: &str) -> bool {
    let Ok(Some(line)) = code.query_selector(selector) else { return false };
    let line: &HtmlElement = line.unchecked_ref();
    let below_top = line.offset_top() - code.scroll_top();
    let by_choice = line.class_list().contains("linked");
    let room = if by_choice {
        code.client_height() - line.offset_height()
    } else {
        code.client_height() / 4
    };
    if !(0..room).contains(&below_top) {
        code.set_scroll_top(line.offset_top() - 3 * line.offset_height());
    }
    true
}

pub fn entries(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <ol class=format!("entries {class}")>{items}</ol> }.into_any()
}

pub fn entry(sign: AnyView, body: Vec<AnyView>) -> AnyView {
    view! { <li>{sign} {group("", body)}</li> }.into_any()
}

/// A button, and what it opens. That is built at the first click and then kept, or else at each.
pub fn popover(
    app: App,
    label: &'static str,
    id: &'static str,
    content: Pane,
    is_kept: bool,
) -> AnyView {
    let clicks = RwSignal::new(0usize);
    let click = move |_| {
        if !(is_kept && clicks.get() > 0) {
            clicks.set(clicks.get() + 1);
        }
    };
    view! {
        <button class="button" popovertarget=id on:click=click>{label}</button>
        <div id=id class="popover" popover="auto">{move || (clicks.get() > 0).then(|| content(app))}</div>
    }
    .into_any()
}

/// A button that kept the focus after a click of the mouse would take Space away from Play.
pub fn release_focus(event: MouseEvent) {
    let by_mouse = event.detail() > 0;
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let button = target.filter(|_| by_mouse).and_then(|it| it.closest("button:focus").ok()?);
    if let Some(button) = button {
        hand_back_keys(button.unchecked_ref());
    }
}

/// A demo has the keys only while the focus is inside it.
fn hand_back_keys(control: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = match control.closest(".demo") {
        Ok(Some(demo)) => demo.unchecked_ref::<HtmlElement>().focus_with_options(&options),
        _ => control.blur(),
    };
}
