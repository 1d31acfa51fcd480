//! Routes and transfers as they are drawn, and the sources that they stand for. Knows nothing of
//! the DOM or of any simulator.
//!
//! The sources are all that is ever stored. A sketch is read back from them, so links, zips and
//! lessons carry one without knowing.

mod draw;
mod edit;
mod read;
mod sketch;
mod trail;
mod write;

pub use draw::Pen;
pub use edit::{ActionEdit, Edit, RuleEdit};
pub use read::is_drawn;
pub use sketch::{
    Action, Count, Deed, LONGEST_SIDE, MOST_ACTIONS, MOST_POSITIONS, MOST_VALUES, Position, Rule,
    Sketch,
};
pub use trail::Trail;
pub use write::{LAYOUT, kernel_name};
