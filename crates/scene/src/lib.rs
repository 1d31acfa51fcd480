//! An instant of a run as a list of shapes. Knows nothing of the DOM or of any simulator.

mod axes;
mod camera;
mod card;
mod frame;
mod geometry;
mod layout;
mod overview;
mod routes;
mod scene;
mod shape;
mod status;
mod theme;
mod waits;
mod wavelets;

pub use camera::{Camera, Level};
pub use frame::PeState;
pub use geometry::{Point, Rect, Size};
pub use layout::{Channel, Layout};
pub use scene::{Hit, Scene};
pub use shape::{Align, Ink, Paint, Raster, Shape, Stroke, Text};
pub use theme::{Rgb, Theme};
