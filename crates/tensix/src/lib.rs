//! An event-driven model of a Tenstorrent Blackhole, the host that commands it, and the answers to
//! a page's questions about a run. Knows nothing of the wafer.

mod agenda;
mod buffer;
mod chip;
mod costs;
mod dram;
mod host;
mod l1;
mod limits;
mod noc;
mod page;
mod pattern;
mod program;
mod script;
mod session;
mod trace;

use std::collections::BTreeMap;

pub use host::Device;
pub use script::HOST_FILE;
pub use session::{OpenQuestion, Session, rejection};

/// A project's text files, by their names relative to its folder.
pub type Files = BTreeMap<String, String>;
