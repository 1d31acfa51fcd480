//! The Tensix chip. All but this file is fetched when there first is a program for it.

pub mod reel;
pub mod script;
pub mod survey;

use fabricscope_model::Pe;
use fabricscope_scene::{Point, Shape};
use leptos::prelude::AnyView;

/// What takes the place of the wafer's picture, and of the panes that are about the wafer.
pub trait Kit: Send + Sync {
    /// Whether the picture has the cycle of the playhead.
    fn is_drawn(&self) -> bool;
    fn shapes(&self) -> Vec<Shape>;
    fn tooltip(&self, pixel: Point) -> Option<Vec<String>>;
    fn core_under(&self, pixel: Point) -> Option<Pe>;
    /// What the script that made this run has died of.
    fn script_failure(&self) -> Option<String>;
    fn pane(&self, part: Part) -> AnyView;
}

#[derive(Clone, Copy)]
pub enum Part {
    Toolbar,
    /// Beside the files' tabs.
    FileAction,
    Tabs,
    Panel,
    Patterns,
}
