//! A lesson folder as data: rows, prose, steps and variants. Knows nothing of the DOM.

mod anchor;
#[cfg(feature = "authoring")]
mod authoring;
mod draft;
mod exercise;
mod figure;
mod goal;
mod lesson;
mod program;
mod prose;
mod rows;
mod settings;
mod step;

pub use anchor::Anchor;
#[cfg(feature = "authoring")]
pub use authoring::{
    MANIFEST_FILE, PROSE_FILE, describe_mistake, listed_files, read_lesson, step_lines,
};
pub use draft::Draft;
pub use exercise::{Challenge, ChallengeKind, Choice, Exercise};
pub use fabricscope_model::with_commas;
pub use figure::{Facts, Figure, Resource, Spread};
pub use goal::Condition;
pub use lesson::{Folder, Lesson, Parameter, Patch, Sweep, Variant};
pub use program::{Data, File, MOST_BYTES, Program, is_source, is_wafer_source};
pub use prose::{Block, Content, Inline, Style};
pub use rows::{ROWS_FILE, Row, parse_rows};
pub use settings::{Settings, Variables};
pub use step::{Cue, DEFAULT_SPEED, Drawer, Heat, Panel, SPEEDS, Showing, Step, Trigger, View};
