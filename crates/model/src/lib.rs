//! What simulators and the page share: time, places, frames and verdicts.

mod control;
mod geometry;
mod inspection;
mod lattice;
mod listing;
mod machine;
mod moment;
mod plan;
pub mod protocol;
mod report;
mod route;
mod time;
mod window;

pub use control::{Command, ControlWord};
pub use fabricscope_number::Scalar;
pub use geometry::{Area, Pe, Port, Ports};
pub use inspection::{CursorView, Field, FieldRequest, Inspection, StepView, Values};
pub use lattice::{Axis, Lattice};
pub use listing::{Listing, ListingLine};
pub use machine::{Livelock, Machine, Observer, ThreadState, Waiter};
pub use moment::{Event, Moment};
pub use plan::{Budget, ColorInfo, KernelInfo, MemoryRegion, Plan, QueueInfo, SymbolInfo, Tile};
pub use report::{Check, Interval, Options, Outcome, Progress, Sample, Verdict, VerdictKind, Wait};
pub use route::{Color, Pop, Position, Route};
pub use time::Cycle;
pub use window::{
    Activity, Buffer, Detail, Doing, Headway, Hop, Shade, SourceLine, SwitchState, Switching,
    Thread, Wavelet, WaveletKind, Window, WindowRequest,
};
