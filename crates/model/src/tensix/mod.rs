//! The second machine, a Tenstorrent Blackhole: its floor plan, and what a page draws of a run.

mod figures;
mod floor;
mod project;
mod view;

pub use figures::CommandFigures;
pub use floor::{BANKS, CORES, Cpu, GRID, HERTZ, Noc, bank_place, core_at, core_place, path};
pub use project::{RECORDING, is_project};
pub use view::{
    BlockMove, ChipRequest, ChipView, CoreView, Fill, HalfView, LinkLoad, Packet, PacketKind,
    Passage, StreamView,
};
