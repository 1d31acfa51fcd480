//! The panel for trying other hardware and other values.

use leptos::prelude::*;

use super::widgets::group;
use crate::state::App;

pub fn what_if(_app: App) -> AnyView {
    group("what-if", Vec::new())
}

/// What stands on the stage: the grid, and beside it that of the run to compare with, if any.
pub fn grids(app: App) -> AnyView {
    super::grid::grid(app)
}
