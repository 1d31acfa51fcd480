//! What a host program reports. Symbols are indices into those given to the checker, and elements
//! are counted through a whole symbol in the map's order.

use fabricscope_source::Span;

/// Holds only what the run reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// One for each symbol given to `expect`.
    pub comparisons: Vec<Comparison>,
    /// One for each message given to `require`.
    pub requirements: Vec<Requirement>,
    /// From the last `expect_verdict`.
    pub verdict: Option<ExpectedVerdict>,
    /// One for each name and symbol given to `interval`.
    pub intervals: Vec<Intervals>,
    /// The first lines of `print`.
    pub printed: Vec<String>,
    /// How many more lines there were.
    pub unprinted: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub symbol: usize,
    pub compared: u64,
    pub wrong: u64,
    pub first: Option<Mismatch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub element: u64,
    /// Bits of the symbol's type.
    pub got: u64,
    pub wanted: u64,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub message: String,
    pub tested: u64,
    pub failed: u64,
    /// The `require` that failed first, or else the first with this message.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpectedVerdict {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intervals {
    pub name: String,
    pub symbol: usize,
    pub samples: Vec<Interval>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The element that holds the start.
    pub element: u64,
    /// The end minus the start, wrapped in the symbol's type and read as unsigned.
    pub length: u64,
}
