//! The value that the reader has picked, and the ways to the writes of it.

use fabricscope_model::{Breakpoint, Event, Pe, Values};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{element_name, row_length};
use crate::command::Command;
use crate::state::App;
use crate::state::travel::TravelCommand;
use crate::views::widgets::{Button, group, span};

pub struct Pick {
    /// Absent for the PE in focus.
    pub pe: Option<Pe>,
    pub element: usize,
}

#[derive(Clone, Copy)]
pub struct Picker {
    app: App,
    /// The variable in view, on the PE in focus.
    values: Signal<Option<Values>>,
    element: RwSignal<Option<usize>>,
}

impl Picker {
    pub fn new(app: App, values: Signal<Option<Values>>) -> Self {
        let element = RwSignal::default();
        Effect::new(move || {
            app.focus.variable.track();
            element.set(None);
        });
        Self { app, values, element }
    }

    pub fn pick(self, Pick { pe, element }: Pick) {
        self.element.set(Some(element));
        if pe.is_some() {
            self.app.run(Command::Select(pe));
        }
    }

    /// Lets a cell be picked. A press is enough, since Play replaces the cell before a click ends.
    pub fn offer(self, element: usize, cell: AnyView) -> AnyView {
        let class = move || if self.element.get() == Some(element) { "picked" } else { "" };
        let pick = move |_| self.pick(Pick { pe: None, element });
        view! { <div class=class on:pointerdown=pick>{cell}</div> }.into_any()
    }

    /// Adds the keys that move the pick, and what can be done with it.
    pub fn around(self, values: AnyView) -> AnyView {
        let keys = move |event| self.move_by_key(&event);
        let name = "Values. The arrow keys pick one.";
        let tools = self.tools();
        view! {
            <div class="pickable" role="group" aria-label=name tabindex="0" on:keydown=keys>{values}</div>
            {tools}
        }
        .into_any()
    }

    fn move_by_key(self, event: &KeyboardEvent) {
        let Some(values) = self.values.get().filter(|_| !event.shift_key()) else { return };
        let row = row_length(&values) as isize;
        let up = if values.shape.len() < 2 { -row } else { row };
        let steps = [("ArrowLeft", -1), ("ArrowRight", 1), ("ArrowUp", up), ("ArrowDown", -up)];
        let Some((_, by)) = steps.into_iter().find(|(key, _)| *key == event.key()) else { return };
        event.prevent_default();
        event.stop_propagation();
        let next = self.element.get().map_or(Some(0), |it| it.checked_add_signed(by));
        if let Some(element) = next.filter(|&it| it < values.bits.len()) {
            self.pick(Pick { pe: None, element });
        }
    }

    fn tools(self) -> AnyView {
        let Self { app, values, element } = self;
        let picked =
            move || values.get().zip(element.get()).filter(|(all, it)| *it < all.bits.len());
        let writes = Memo::new(move |_| {
            let (values, element) = picked()?;
            let event = Event::Write { variable: values.name, element: Some(element as u32) };
            Some(Breakpoint { event, pe: app.pe_in_focus() })
        });
        let reading = move || {
            let (Values { name, shape, scalar, bits }, element) = picked()?;
            Some(span(
                "mono",
                format!(
                    "{} = {}",
                    element_name(&name, &shape, element),
                    scalar.format(bits[element])
                ),
            ))
        };
        let tools = move || {
            let writes = writes.get()?;
            let button = |command| Button::new(app, Command::Travel(command));
            let last = button(TravelCommand::ToWriter(writes.clone())).text("Last writer");
            let stop = button(TravelCommand::ToggleBreakpoint(writes.clone()))
                .pressed(move || app.travel.breakpoints.read().contains(&writes))
                .text("Stop at writes");
            Some(group(
                "controls writer",
                vec![reading.into_any(), group("buttons", vec![last, stop])],
            ))
        };
        tools.into_any()
    }
}
