//! A sentence on the cycle that has just passed.

use fabricscope_model::{Answer, Cycle, Question, with_commas};
use leptos::prelude::*;

use crate::state::App;
use crate::views::widgets::{sentence, span};

/// In cycles a second. Sentences that come faster cannot be read.
const READABLE_SPEED: u32 = 2;

pub fn narration(app: App) -> AnyView {
    let playing = app.is_playing;
    let hurrying = Memo::new(move |_| playing.get() && app.clock.get().speed > READABLE_SPEED);
    let asker = app.runner.ask(move || {
        let cycle = (!hurrying.get()).then(|| app.cycle.get())?.0.checked_sub(1)?;
        Some(Question::Narrate(Cycle(cycle), app.selection()))
    });
    let is_searching = Memo::new(move |_| app.travel.errand.read().is_some());
    let told = Memo::new(move |_| {
        let plain = |text: &str| (String::new(), text.to_owned());
        if is_searching.get() {
            return plain("Searching the run…");
        } else if let Some(news) = app.travel.news.get() {
            return (news.heading, news.sentence);
        }
        match asker.latest.read().as_deref().map(|it| (&it.question, &it.answer)) {
            Some((Question::Narrate(cycle, _), Answer::Narrate(text))) => {
                (format!("In cycle {}", with_commas(cycle.0.into())), text.clone())
            }
            _ if hurrying.get() => plain("Pause or step to read what each cycle does."),
            _ if app.cycle.get() == Cycle(0) => plain("Nothing has happened yet."),
            _ => plain(""),
        }
    });
    let content = move || {
        let (heading, text) = told.get();
        let heading = if heading.is_empty() { heading } else { heading + ": " };
        vec![span("when", heading), sentence(&text)]
    };
    let class = move || match (is_searching.get(), app.travel.news.read().is_some()) {
        (true, _) => "narration fetching",
        (false, true) => "narration news",
        (false, false) => "narration",
    };
    // A screen reader is told of each step, but is spared the flow of Play and of a search.
    let live = move || if playing.get() || is_searching.get() { "off" } else { "polite" };
    view! { <div class=class aria-live=live aria-atomic="true">{content}</div> }.into_any()
}
