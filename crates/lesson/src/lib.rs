//! Lesson folders: rows, prose, steps and variants.

mod rows;

pub use rows::{ROWS_FILE, Row, parse_rows};
