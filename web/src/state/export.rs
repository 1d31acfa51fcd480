//! What the reader wants saved. The menu, which is fetched on demand, does the saving.

use leptos::prelude::*;

use super::App;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportCommand {
    Svg(Picture),
    Png(Picture),
    Trace,
    /// By its place among the plan's symbols.
    ChooseSymbol(usize),
    Npy,
    Csv,
    Sweep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    Grid,
    /// That of the run to compare with.
    OtherGrid,
    Timeline,
}

impl ExportCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Svg(Picture::Grid) => "Save the grid as SVG",
            Self::Png(Picture::Grid) => "Save the grid as PNG",
            Self::Svg(Picture::OtherGrid) => "Save the other run’s grid as SVG",
            Self::Png(Picture::OtherGrid) => "Save the other run’s grid as PNG",
            Self::Svg(Picture::Timeline) => "Save the timeline as SVG",
            Self::Png(Picture::Timeline) => "Save the timeline as PNG",
            Self::Trace => "Save the trace as JSON",
            Self::ChooseSymbol(_) => "Symbol",
            Self::Npy => "Save the symbol as .npy",
            Self::Csv => "Save the symbol as CSV",
            Self::Sweep => "Save the sweep as CSV",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Export {
    /// The last command, until the menu takes it up.
    pub wanted: RwSignal<Option<ExportCommand>>,
}

pub fn obey(app: App, command: ExportCommand) {
    app.export.wanted.set(Some(command));
}
