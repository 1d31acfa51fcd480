//! Verdicts, time travel and windows, from what any [`Machine`](fabricscope_model::Machine)
//! reports. Knows nothing of any one simulator, or of pictures.

mod graph;
mod history;
mod moment;
mod verdict;
mod window;

pub use history::{CHECKPOINT_BUDGET, History};
pub use moment::find;
pub use verdict::judge;
pub use window::record;
