//! What simulators and the page share: time, places, frames and verdicts.

mod geometry;
mod lattice;
mod machine;
mod moment;
mod plan;
pub mod protocol;
mod report;
mod route;
mod time;
mod window;

pub use geometry::{Area, Pe, Port, Ports};
pub use lattice::{Axis, Lattice};
pub use machine::{Machine, Observer, Waiter};
pub use moment::{Event, Moment};
pub use plan::{Budget, ColorInfo, KernelInfo, Plan, QueueInfo, Tile};
pub use report::{Check, Interval, Options, Outcome, Progress, Verdict, VerdictKind, Wait};
pub use route::{Color, Pop, Position, Route};
pub use time::Cycle;
pub use window::{
    Activity, Buffer, Detail, Doing, Hop, Shade, SourceLine, Thread, Wavelet, WaveletKind, Window,
    WindowRequest,
};
