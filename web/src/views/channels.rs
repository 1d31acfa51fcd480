//! A PE's FIFOs and filters, as they stand in the present cycle.

use fabricscope_model::{FifoView, Filter, Pe, Tile};
use leptos::prelude::*;

use super::widgets::{cell, group, span, table};
use crate::state::App;

pub fn channels(app: App, pe: Pe, tile: &Tile) -> Option<AnyView> {
    if tile.fifos.is_empty() && tile.inputs.iter().all(|queue| queue.filter.is_none()) {
        return None;
    }
    Effect::new(move || app.runner.inspect(pe, app.cycle.get()));
    let tables = move || {
        let inspection = app.runner.inspection.answer.get().filter(|it| it.pe == pe)?;
        let listed = |headings: [&str; 3], rows: Vec<_>| {
            (!rows.is_empty()).then(|| table(headings.map(String::from).into(), rows))
        };
        let filters = inspection.filters.iter().map(|(socket, it)| filter(socket, *it)).collect();
        Some([
            listed(["FIFO", "Its memory", "Holds"], inspection.fifos.iter().map(fifo).collect()),
            listed(["Filter on", "Its round", "Next wavelet"], filters),
        ])
    };
    Some(group("channels", vec![tables.into_any()]))
}

fn fifo(&FifoView { ref name, capacity, first, held }: &FifoView) -> Vec<AnyView> {
    let about = format!("The oldest value is at place {first}");
    let class = if held == capacity { "blocked" } else { "" };
    let ring = ring(about, capacity, [first, held], first);
    vec![span("mono", name), ring, span(class, format!("{held}/{capacity}"))]
}

fn filter(socket: &str, filter: Filter) -> Vec<AnyView> {
    let [count, limit, max_pass] = [filter.count, filter.limit, filter.max_pass].map(u32::from);
    let about = format!("It counts from 0 to {limit}, and passes wavelets up to {max_pass}");
    let fate = if filter.passes() { "passes" } else { "is dropped" };
    let ring = ring(about, limit + 1, [0, max_pass + 1], count);
    vec![span("mono", socket), ring, span("", format!("{fate}, at {count}"))]
}

/// A row of places, with a stretch filled that may wrap round its end, and a pointer under one.
fn ring(about: String, places: u32, [first, filled]: [u32; 2], pointer: u32) -> AnyView {
    let style = format!("--places:{places};--first:{first};--filled:{filled};--at:{pointer}");
    cell(if places > 48 { "ring" } else { "ring ruled" }, String::new(), about, style)
}
