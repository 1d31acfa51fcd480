//! A lesson folder as data: rows, prose, steps and variants. Knows nothing of the DOM.

mod anchor;
#[cfg(feature = "authoring")]
mod authoring;
mod figure;
mod lesson;
mod prose;
mod rows;
mod step;

pub use anchor::Anchor;
#[cfg(feature = "authoring")]
pub use authoring::{MANIFEST_FILE, PROSE_FILE, read_lesson};
pub use fabricscope_model::with_commas;
pub use figure::{Facts, Figure, Resource, Spread};
pub use lesson::{File, Lesson, Parameter, Patch, Settings, Sweep, Variant};
pub use prose::{Block, Content, Inline, Style};
pub use rows::{ROWS_FILE, Row, parse_rows};
pub use step::{Cue, Panel, SPEEDS, Showing, Step, Trigger, View};
