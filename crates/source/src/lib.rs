//! Files in memory, spans and diagnostics. Knows nothing of any language.

mod diagnostic;
mod files;
mod highlight;
mod order;
mod span;
mod spelling;

pub use diagnostic::{Diagnostic, LocatedDiagnostic, Related, Severity, Spot, did_you_mean};
pub use files::{Location, MAX_FILE_BYTES, Sources};
pub use highlight::{Highlight, TokenClass};
pub use order::{inserted, sort_by_key};
pub use span::{FileId, Span};
pub use spelling::{composed, parse_float};
