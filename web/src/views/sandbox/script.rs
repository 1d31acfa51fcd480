//! What the selected PE's core does, in order.

use fabricscope_model::Pe;
use fabricscope_sandbox::{ActionEdit, Count, Deed, Edit, MOST_ACTIONS};
use leptos::prelude::*;

use super::easel::turn;
use super::{part_of, rows};
use crate::state::App;
use crate::views::widgets::{Button, Icon, group, span};

pub fn script(app: App, pe: Pe, colors: Memo<Vec<char>>) -> AnyView {
    let count = part_of(app, move |it| it.script(pe).len());
    let adder = move || {
        let all = Count::default();
        let on = |color| [Deed::Send(color, all), Deed::Receive(color, all), Deed::Advance(color)];
        let deeds: Vec<Deed> =
            colors.get().into_iter().flat_map(on).chain([Deed::Compute(all)]).collect();
        let picked = RwSignal::new(0);
        let pick = move |event| picked.set(event_target_value(&event).parse().unwrap_or(0));
        let option = |(index, deed): (usize, &Deed)| view! { <option value=index.to_string()>{deed.label()}</option> };
        let options: Vec<_> = deeds.iter().enumerate().map(option).collect();
        view! {
            <select aria-label="Action to add" on:change=pick>{options}</select>
            <button class="button" on:click=move |_| app.run(Edit::Append(pe, deeds[picked.get()]).into())>"Add"</button>
        }
    };
    let list = rows(count, MOST_ACTIONS, move |index| action(app, pe, index, count));
    group(
        "section",
        vec![span("eyebrow", "Its core, in order"), list, group("buttons", vec![adder.into_any()])],
    )
}

fn action(app: App, pe: Pe, index: usize, count: Memo<usize>) -> AnyView {
    let action = part_of(app, move |it| it.script(pe).get(index).copied());
    let turn = part_of(app, move |it| turn(it.script(pe), index));
    let label = move || action.get().map(|it| it.deed.label()).unwrap_or_default();
    let values = move || action.get().and_then(|it| it.deed.count());
    let button = |edit, name: &str| {
        Button::new(app, Edit::Action(pe, index, edit).into())
            .named(format!("Action {}: {name}", index + 1))
    };
    let recount = move |event| {
        app.run(Edit::Action(pe, index, ActionEdit::Count(event_target_value(&event))).into());
    };
    view! {
        <div class="action">
            <span class="note">{move || turn.get().to_string()}</span>
            <span class="deed">{label}</span>
            <input type="text" aria-label=format!("Action {}: how many values", index + 1)
                title="How many values: a number, or N" hidden=move || values().is_none()
                prop:value=move || values().unwrap_or_default().to_string() on:change=recount />
            {button(ActionEdit::Earlier, "do it earlier").enabled(move || index > 0).icon(Icon::UP)}
            {button(ActionEdit::Later, "do it later").enabled(move || index + 1 < count.get()).icon(Icon::DOWN)}
            {button(ActionEdit::ToggleJoined, "in parallel with the one before")
                .enabled(move || index > 0)
                .pressed(move || action.get().is_some_and(|it| it.is_joined))
                .icon(Icon::PARALLEL)}
            {button(ActionEdit::Remove, "remove it").icon(Icon::CROSS)}
        </div>
    }
    .into_any()
}
