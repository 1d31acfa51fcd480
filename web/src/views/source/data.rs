//! What stands in for the text of a data file.

use fabricscope_model::with_commas;
use leptos::prelude::*;

use crate::command::Command;
use crate::state::App;
use crate::state::work::WorkCommand;
use crate::views::widgets::{choice, group, note, sentence};

pub fn data(app: App) -> AnyView {
    let content = move || {
        let (name, program, run) = (app.open_name(), app.program(), app.runner.run.get());
        let Some(data) = program.data.iter().find(|data| data.name() == name) else {
            return vec![note("The project has no files. Add one under Files.")];
        };
        let symbols = run.iter().flat_map(|run| &run.layout.plan.symbols);
        let symbols: Vec<_> = symbols.map(|it| it.name.clone()).collect();
        let chosen = Signal::stored(symbols.iter().position(|it| *it == data.symbol));
        let form = match data.bytes.starts_with(b"\x93NUMPY") {
            true => "a NumPy array",
            false => "raw little-endian values, slowest dimension first",
        };
        let about = format!(
            "{} bytes of {form}. They are loaded into `{}`, over what `reference.w` fills.",
            with_commas(data.bytes.len() as u64),
            data.symbol
        );
        let can_choose = app.panes.is_editable && !symbols.is_empty();
        let load = |index| Command::Work(WorkCommand::LoadInto(index));
        [sentence(&about)]
            .into_iter()
            .chain(can_choose.then(|| choice(app, symbols, chosen, load)))
            .collect()
    };
    group("data-file", vec![content.into_any()])
}
