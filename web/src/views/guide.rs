//! The lesson's steps, with their figures filled in from the run.

use fabricscope_lesson::{Block, Content, Facts, Figure, Inline};
use leptos::html::Div;
use leptos::prelude::*;

use super::widgets::{Button, group, span};
use crate::command::Command;
use crate::state::App;

pub fn guide(app: App) -> AnyView {
    let lesson = untrack(|| app.lesson());
    let count = lesson.steps.len();
    Effect::new(move || app.runner.sweep());
    let marks: Vec<_> = (lesson.steps.iter().enumerate())
        .map(|(index, step)| {
            Button::new(app, Command::GoToStep(index))
                .class("step-mark")
                .named(format!("Step {}: {}", index + 1, step.title))
                .pressed(move || app.step.get() == index)
                .text("")
        })
        .collect();
    let page = NodeRef::<Div>::new();
    Effect::new(move || {
        app.step.track();
        if let Some(page) = page.get() {
            page.set_scroll_top(0);
        }
    });
    let back = Button::new(app, Command::PreviousStep).enabled(move || app.step.get() > 0);
    let next = Button::new(app, Command::NextStep)
        .class("button primary")
        .enabled(move || app.step.get() + 1 < count);
    view! {
        <section class="guide" aria-label="Lesson" data-cue=move || app.cue().map(|it| it.to_string())>
            <div class="eyebrow">{move || format!("Step {} of {count}", app.step.get() + 1)}</div>
            {group("step-marks", marks)}
            <div class="prose" node_ref=page>
                <h2 aria-live="polite">{move || app.current_step().title}</h2>
                {move || departure(app)}
                {move || app.current_step().prose.into_iter().map(|it| block(app, it)).collect_view()}
            </div>
            {group("step-buttons", vec![back.text("Back"), next.text("Next")])}
            {span("colophon", "An independent project, not affiliated with Cerebras or Tenstorrent.")}
        </section>
    }
    .into_any()
}

/// Says so when the step's prose may not be true of the run on the screen.
fn departure(app: App) -> Option<AnyView> {
    let (lesson, settings) = (app.lesson(), app.runner.settings.get());
    let parts = if !lesson.same_run(&app.current_step().settings, &settings) {
        let restore = Button::new(app, Command::RestoreStep).class("link").text("Restore");
        vec![span("", "You changed the run, so the text may not fit."), restore]
    } else {
        lesson.draft(settings.variant)?;
        vec![span("", "The program is edited, so the text may not fit.")]
    };
    Some(group("departure", parts))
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
    match style.link {
        Some(address) => view! { <a href=address rel="noreferrer">{shown}</a> }.into_any(),
        None => shown,
    }
}

fn quoted(app: App, figure: &Figure) -> AnyView {
    let (lesson, outcome) = (app.lesson(), app.runner.outcome.get());
    let text = app.runner.run.get().and_then(|run| {
        figure.quote(&Facts {
            lesson: &lesson,
            settings: &run.settings,
            plan: &run.layout.plan,
            outcome: outcome.as_deref(),
            cue: app.cue(),
            swept: &app.runner.swept.outcomes.read(),
        })
    });
    match text {
        Some(text) => span("figure", text),
        None => span("figure unknown", "…"),
    }
}
