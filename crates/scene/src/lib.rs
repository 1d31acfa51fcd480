//! An instant of a run as a list of shapes. Knows nothing of the DOM or of any simulator.

mod axes;
mod camera;
mod card;
mod chips;
mod frame;
mod gates;
mod geometry;
mod inside;
mod layout;
mod mark;
mod overlay;
mod overview;
mod routes;
mod scale;
mod scene;
mod shape;
mod site;
mod sketching;
mod status;
mod svg;
mod switch;
mod theme;
pub mod timeline;
mod tooltip;
mod wavelets;

pub use camera::{Camera, Level};
pub use frame::PeState;
pub use geometry::{Point, Rect, Size};
pub use layout::{Channel, Layout};
pub use overlay::{Artist, Heat, Measure, Overlay, Shading};
pub use scale::{Scale, brief};
pub use scene::{Hit, Scene};
pub use shape::{Align, Face, Ink, Paint, Raster, Shape, Stroke, Text};
pub use svg::Svg;
pub use theme::{Rgb, Theme};
