//! The one facade: build, run, seek and ask. Plain data goes in and comes out.
//! Knows nothing of JSON, wasm or files on disk.

mod atlas;
mod data;
mod design;
mod draft;
mod field;
mod findings;
mod lookout;
mod npy;
mod order;
mod picture;
mod plan;
mod project;
mod reference;
mod regions;
mod report;
mod session;
mod what_if;

use std::collections::BTreeMap;

pub use atlas::{StartAtlas, start_atlas};
pub use draft::Draft;
pub use fabricscope_lesson::Row;
pub use fabricscope_link::LAYOUT_FILE;
pub use fabricscope_model::{Number, REPORT_FORMAT, Report, SymbolValues};
pub use order::Order;
pub use picture::Picture;
pub use project::{Description, listing, rows, symbol_map};
pub use regions::{
    DumpedColor, DumpedKernel, DumpedParam, DumpedRule, REGIONS_FORMAT, Region, RegionDump, Shape,
    regions,
};
pub use report::{run, run_watched};
pub use session::{OpenQuestion, Session};

/// A project's text files, by their names relative to its folder.
pub type Files = BTreeMap<String, String>;
