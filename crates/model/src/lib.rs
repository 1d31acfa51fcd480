//! What simulators and the page share: time, places, frames and verdicts.

mod control;
mod course;
mod geometry;
mod inquiry;
mod inspection;
mod journey;
mod lattice;
mod listing;
mod machine;
mod meter;
mod moment;
mod observer;
mod overview;
mod plan;
mod profile;
pub mod protocol;
mod published;
mod report;
mod route;
mod search;
mod sweep;
pub mod tensix;
mod time;
mod timeline;
mod verdict;
mod what_if;
mod window;
mod wording;

pub use control::{Command, ControlWord};
pub use course::{Course, Ending, Link};
pub use fabricscope_number::{Filter, Scalar};
pub use geometry::{Area, Pe, Port, Ports};
pub use inquiry::{Answer, Question, Ticket};
pub use inspection::{
    CursorView, Field, FieldRequest, Inspection, StepView, Values, element_name, written_label,
};
pub use journey::{Journey, Leg, Subject, WaveletAt};
pub use lattice::{Axis, Lattice};
pub use listing::{Listing, ListingLine};
pub use machine::{Evidence, Hold, Livelock, Machine, ThreadState, Waiter};
pub use meter::{Meter, Metered, Reading};
pub use moment::{Event, Moment};
pub use observer::{Entry, Exit, Observer, Write};
pub use overview::{Glance, Sampling, Shade};
pub use plan::{
    Budget, ColorInfo, KernelInfo, MemoryRegion, Plan, QueueInfo, SymbolInfo, Tile, socket_in_prose,
};
pub use profile::{Limit, LimitKind, LineCost, PeUse, Profile, ProfileRequest};
pub use published::{Number, REPORT_FORMAT, Report, SymbolValues};
pub use report::{Check, Interval, Options, Outcome, Progress, Sample};
pub use route::{Color, Pop, Position, Route};
pub use search::{Breakpoint, Finding, Search};
pub use sweep::{Measure, Varied, swept_values};
pub use time::Cycle;
pub use timeline::{Circular, Level, PeTracks, Stretch, Timeline, TimelineRequest, Traffic};
pub use verdict::{Bystander, Role, Unlisted, Verdict, VerdictKind, Wait};
pub use what_if::{Knob, WhatIf};
pub use window::{
    Activity, Buffer, Detail, Doing, Headway, Hop, SourceLine, SwitchState, Switching, Thread,
    Wavelet, WaveletKind, Window, WindowRequest,
};
pub use wording::{counted, with_commas};
