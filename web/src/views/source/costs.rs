//! The cycles that threads spend on each line.

use fabricscope_model::{Answer, Cycle, LineCost, Pe, ProfileRequest, Question, with_commas};
use leptos::prelude::*;

use super::margins::Tag;
use crate::state::App;

pub type Costs = Vec<LineCost>;

/// There are none while they are not wanted, or not yet counted.
pub fn of_open_file(app: App) -> Memo<Option<Costs>> {
    let question = Memo::new(move |_| {
        app.dock.line_costs.get().then(|| {
            let cycles = app
                .dock
                .interval
                .get()
                .unwrap_or_else(|| Cycle(0)..app.runner.horizon.get().settled());
            Question::Profile(ProfileRequest {
                from: cycles.start,
                to: cycles.end,
                pe: counted_pe(app),
                area: None,
            })
        })
    });
    let asker = app.runner.ask(move || question.get());
    Memo::new(move |_| {
        let latest =
            asker.latest.get().filter(|it| Some(&it.question) == question.read().as_ref())?;
        let (Answer::Profile(profile), run) = (&latest.answer, app.run_of_open_file()?) else {
            return None;
        };
        let file = run.layout.plan.file_named(&app.open_name())?;
        Some(profile.lines.iter().filter(|it| it.line.file == file).copied().collect())
    })
}

/// The selected PE, if the open file is its kernel.
fn counted_pe(app: App) -> Option<Pe> {
    let (run, file) = (app.runner.run.get()?, app.open_name());
    if run.layout.plan.is_tensix {
        return app.pe_in_focus();
    }
    app.selection().filter(|&pe| run.layout.kernel_name(pe) == file.strip_suffix(".w"))
}

pub fn caption(app: App, are_counted: bool) -> String {
    let whose = counted_pe(app).map_or_else(|| "Most on any PE".to_owned(), |pe| app.name_of(pe));
    match app.dock.interval.get() {
        _ if !are_counted => "Counting…".to_owned(),
        Some(_) => format!("{whose}, marked cycles"),
        None => format!("{whose}, whole run"),
    }
}

/// A line's cycles, over a bar of its work and its waiting, to the scale of the dearest line.
pub fn bar(costs: &Costs, number: u32) -> Option<Tag> {
    let total = |cost: &LineCost| u64::from(cost.working) + u64::from(cost.waiting);
    let cost = costs.iter().find(|cost| cost.line.line == number)?;
    let most = costs.iter().map(total).max()?;
    let [working, waiting] = [cost.working, cost.waiting].map(|it| with_commas(it.into()));
    let style = format!("--working:{};--total:{};--most:{most}", cost.working, total(cost));
    let tooltip = format!("Cycles at work: {working}. Cycles waiting: {waiting}.");
    Some(Tag { class: "cost", text: with_commas(total(cost)), tooltip, style })
}
