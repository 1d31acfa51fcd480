//! The symbol that is drawn on the grid. Its code is fetched when there first is one.

use std::sync::Arc;

use fabricscope_model::{Field, FieldRequest};
use fabricscope_scene::{Scale, Shading};
use leptos::prelude::*;

use super::App;
use crate::on_demand::{fetch, once};

/// On so many PEs, a field of all of them might leave out some of the values in view.
const CROPPED_PES: usize = 80 * 80;

pub type Shader = for<'a> fn(&'a Field, Scale) -> Shading<'a>;

pub fn drive(app: App) {
    once(app, |app| app.explain.values.get().is_some(), || fetch!(shades, keep_field, fn(App)));
}

fn keep_field(app: App) {
    Effect::new(move || {
        if let Some(symbol) = app.explain.values.get() {
            let margin = app.lesson().margin(&symbol);
            let (cycle, area) = (app.cycle.get(), app.region_in_view(CROPPED_PES));
            app.runner.shade(FieldRequest { symbol, cycle, margin, area });
        }
    });
    app.explain.shader.set(Some(|field, scale| Shading::new(field, scale)));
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
