//! A PE's FIFOs and filters, as they stand in the present cycle.

use fabricscope_model::{Meter, Metered, Tile};
use leptos::prelude::*;

use super::widgets::{cell, group, span, table};

pub fn channels(tile: &Tile, meters: &[Meter]) -> Option<AnyView> {
    let listed = |headings: [&str; 3], are_fifos: bool| {
        let meters = meters.iter().filter(|it| matches!(it.of, Metered::Fifo(_)) == are_fifos);
        let rows: Vec<_> = meters.map(|&meter| row(tile, meter)).collect();
        (!rows.is_empty()).then(|| table(headings.map(String::from).into(), rows))
    };
    let fifos = listed(["FIFO", "Its memory", "Holds"], true);
    let filters = listed(["Filter on", "Its round", "Next wavelet"], false);
    (!meters.is_empty()).then(|| group("channels", fifos.into_iter().chain(filters).collect()))
}

fn row(tile: &Tile, meter: Meter) -> Vec<AnyView> {
    let Meter { of, places, at, marked, .. } = meter;
    let (about, state) = match of {
        Metered::Fifo(_) => (
            format!("The oldest value is at place {at}"),
            span(if meter.refuses() { "blocked" } else { "" }, format!("{marked}/{places}")),
        ),
        Metered::Filter(_) => (
            format!("It counts from 0 to {}, and passes wavelets up to {}", places - 1, marked - 1),
            span("", format!("{}, at {at}", if meter.refuses() { "is dropped" } else { "passes" })),
        ),
    };
    let first = meter.first_marked();
    let style = format!("--places:{places};--first:{first};--filled:{marked};--at:{at}");
    let ring = cell(if places > 48 { "ring" } else { "ring ruled" }, String::new(), about, style);
    vec![span("mono", meter.name(tile)), ring, state]
}
