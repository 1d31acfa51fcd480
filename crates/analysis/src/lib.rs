//! Verdicts, time travel, windows and answers to questions, from what any
//! [`Machine`](fabricscope_model::Machine) reports. Knows nothing of any one simulator, or of pictures.

mod buckets;
mod cap;
mod graph;
mod happening;
mod history;
mod inquiry;
mod journey;
mod limit;
mod narration;
mod profile;
mod sampler;
mod search;
mod tags;
mod timeline;
mod traffic;
mod verdict;
mod wait_graph;
mod watcher;
mod why;
mod window;

pub use buckets::{Buckets, Track};
pub use history::{CHECKPOINT_BUDGET, History};
pub use inquiry::{Inquiry, Program};
pub use verdict::{judge, stuck_group};
pub use window::record;
