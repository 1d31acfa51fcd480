//! The report that other programs read.

use std::collections::BTreeMap;

use fabricscope_number::Scalar;
use fabricscope_source::LocatedDiagnostic;
use serde::Serialize;

use crate::tensix::CommandFigures;
use crate::{Check, Cycle, Interval, Outcome, Values, Verdict};

/// The version of a report's shape. Fields may be added under one version, but never changed.
pub const REPORT_FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub format: u32,
    #[serde(flatten, with = "PublishedOutcome")]
    pub outcome: Outcome,
    pub symbols: BTreeMap<String, SymbolValues>,
}

/// It leaves out what only the other machine has, which the page's encoding could not do.
#[derive(Serialize)]
#[serde(remote = "Outcome")]
struct PublishedOutcome {
    verdict: Verdict,
    stuck_group: Option<Verdict>,
    last_write: Cycle,
    hops: u64,
    state_hash: String,
    diagnostics: Vec<LocatedDiagnostic>,
    checks: Vec<Check>,
    intervals: Vec<Interval>,
    printed: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commands: Vec<CommandFigures>,
}

impl Report {
    pub fn of(outcome: Outcome) -> Self {
        Self { format: REPORT_FORMAT, outcome, symbols: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SymbolValues {
    #[serde(rename = "type")]
    pub scalar: &'static str,
    /// Slowest first.
    pub dims: Vec<(String, u32)>,
    pub values: Vec<Number>,
}

impl From<Values> for SymbolValues {
    fn from(Values { scalar, shape, bits, .. }: Values) -> Self {
        let values = bits.into_iter().map(|bits| Number::new(scalar, bits)).collect();
        Self { scalar: scalar.name(), dims: shape, values }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Number {
    Integer(i64),
    Float(f64),
    /// What a JSON number cannot hold: `NaN`, `Infinity`, `-Infinity`, or an integer past 2⁵³.
    Text(String),
}

impl Number {
    fn new(scalar: Scalar, bits: u64) -> Self {
        const LARGEST_EXACT: u64 = (1 << f64::MANTISSA_DIGITS) - 1;
        match scalar.float(bits) {
            _ if scalar == Scalar::U64 && bits > LARGEST_EXACT => Self::Text(bits.to_string()),
            _ if !scalar.is_float() => Self::Integer(scalar.integer(bits)),
            f32::INFINITY => Self::Text("Infinity".to_owned()),
            f32::NEG_INFINITY => Self::Text("-Infinity".to_owned()),
            float if float.is_nan() => Self::Text("NaN".to_owned()),
            float => Self::Float(float.into()),
        }
    }
}
