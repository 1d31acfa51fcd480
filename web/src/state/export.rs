//! Saves what is on the screen as a file.

use super::App;

#[derive(Clone, Debug, PartialEq)]
pub enum ExportCommand {
    Svg,
}

impl ExportCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Svg => "The picture as SVG",
        }
    }
}

pub fn obey(_app: App, _command: ExportCommand) {}
