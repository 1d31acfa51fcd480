//! A lesson's text, with its figures filled in from the run.

use std::sync::Arc;

use fabricscope_lesson::{Block, Content, Facts, Figure, Inline};
use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent};

use super::widgets::{group, span};
use crate::state::{App, Attempt, Run};

pub fn prose(app: App, blocks: Vec<Block>) -> AnyView {
    blocks.into_iter().map(|it| block(app, it)).collect::<Vec<_>>().into_any()
}

fn block(app: App, block: Block) -> AnyView {
    let inlines = |parts: Vec<Inline>| parts.into_iter().map(|it| inline(app, it)).collect_view();
    match block {
        Block::Paragraph(parts) => view! { <p>{inlines(parts)}</p> }.into_any(),
        Block::Task(parts) => {
            group("task", vec![span("eyebrow", "Try it"), inlines(parts).into_any()])
        }
        Block::Code(code) => view! { <pre>{code}</pre> }.into_any(),
        Block::List { ordered, items } => {
            let items = items.into_iter().map(|it| view! { <li>{inlines(it)}</li> }).collect_view();
            match ordered {
                true => view! { <ol>{items}</ol> }.into_any(),
                false => view! { <ul>{items}</ul> }.into_any(),
            }
        }
    }
}

fn inline(app: App, Inline { content, style }: Inline) -> AnyView {
    let mut shown = match content {
        Content::Text(text) => text.into_any(),
        Content::Code(code) => view! { <code>{code}</code> }.into_any(),
        Content::Figure(figure) => (move || quoted(app, &figure)).into_any(),
    };
    if style.strong {
        shown = view! { <strong>{shown}</strong> }.into_any();
    }
    if style.emphasis {
        shown = view! { <em>{shown}</em> }.into_any();
    }
    if !style.meaning.is_empty() {
        let meaning: Vec<_> = style.meaning.into_iter().map(|it| inline(app, it)).collect();
        let close = |event: KeyboardEvent| {
            if event.key() == "Escape" {
                _ = event_target::<HtmlElement>(&event).blur();
            }
        };
        // Not a button, which cannot break across lines.
        shown = view! {
            <span class="term" tabindex="0" on:keydown=close>{shown} <span class="definition" role="tooltip">{meaning}</span></span>
        }
        .into_any();
    }
    match style.link {
        Some(address) => view! { <a href=address rel="noreferrer">{shown}</a> }.into_any(),
        None => shown,
    }
}

fn quoted(app: App, figure: &Figure) -> AnyView {
    let (lesson, outcome) = (app.lesson(), app.runner.outcome.get());
    // While a large run is built, the last step's is still on show.
    let is_current = |run: &Arc<Run>| {
        app.runner.attempt.get() != Attempt::Building
            || lesson.same_run(&run.settings, &app.runner.settings.read())
    };
    let text = app.runner.run.get().filter(is_current).and_then(|run| {
        figure.quote(&Facts {
            lesson: &lesson,
            settings: &run.settings,
            plan: &run.layout.plan,
            outcome: outcome.as_deref(),
            cue: app.cue(),
            swept: &app.runner.swept.outcomes.read(),
        })
    });
    // A program that is rejected has no run, but still its variables.
    let text = text.or_else(|| match figure {
        Figure::Variable(name) => lesson.value(&app.runner.settings.read(), name),
        _ => None,
    });
    match text {
        Some(text) => span("figure", text),
        None => span("figure unknown", "…"),
    }
}
