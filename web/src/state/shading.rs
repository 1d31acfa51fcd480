//! The symbol that is drawn on the grid. Its code is fetched when there first is one.

use std::sync::Arc;

use fabricscope_model::{Field, FieldRequest};
use fabricscope_scene::{Scale, Shading};
use leptos::prelude::*;

use super::App;
use super::probe::Probe;
use crate::on_demand::{fetch, once};

/// On so many PEs, a field of all of them might leave out some of the values in view.
const CROPPED_PES: usize = 80 * 80;

/// While the run plays, the page takes in no more of a field's values than this.
const VALUES_A_SECOND: usize = 1_000_000;

pub type Shader = for<'a> fn(&'a Field, Scale) -> Shading<'a>;

pub fn drive(app: App) {
    once(app, |app| app.explain.values.get().is_some(), || fetch!(shades, keep_field, fn(App)));
}

fn keep_field(app: App) {
    Effect::new(move || {
        if let Some(symbol) = app.explain.values.get() {
            let margin = app.lesson().margin(&symbol);
            let cycle = app.paced_cycle(affordable_rate(app.runner.shading));
            let area = app.region_in_view(CROPPED_PES);
            app.runner.shade(FieldRequest { symbol, cycle, margin, area });
        }
    });
    app.explain.shader.set(Some(|field, scale| Shading::new(field, scale)));
}

/// How many fields a second may be asked for, going by the last.
pub fn affordable_rate(probe: Probe<FieldRequest, Field>) -> u32 {
    let values = probe.answer.read_untracked().as_ref().map_or(0, |field| field.values.len());
    (VALUES_A_SECOND / values.max(1)) as u32
}

impl App {
    pub fn scale_of(self, field: &Field) -> Scale {
        Scale::of(field, self.lesson().scale(&field.request.symbol))
    }

    pub fn field_on_grid(self) -> Option<Arc<Field>> {
        let symbol = self.explain.values.get()?;
        self.runner.shading.answer.get().filter(|it| it.request.symbol == symbol)
    }
}
