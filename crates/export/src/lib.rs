//! Runs in the formats of other tools. Knows nothing of any simulator, or of where the bytes go.

mod npy;
mod table;
mod trace;

pub use npy::write_npy;
pub use table::{write_sweep_csv, write_symbol_csv};
pub use trace::{trace_request, write_trace};
