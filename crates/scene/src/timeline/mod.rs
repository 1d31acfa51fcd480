//! A stretch of a run as tracks, with time running to the right.

mod period;
mod picture;
mod rows;
mod track;
mod traffic;

pub use period::Period;
pub use picture::{Picture, ROW_HEIGHT, RULER_HEIGHT};
pub use rows::{Part, Row, pes_to_track, rows};
pub use traffic::traffic_outline;
