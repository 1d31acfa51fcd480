//! What goes into a run, and what comes out of it.

use std::collections::BTreeMap;

use fabricscope_source::LocatedDiagnostic;
use serde::{Deserialize, Serialize};

use crate::tensix::CommandFigures;
use crate::{Cycle, Pe, Verdict, VerdictKind, WhatIf};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// A row of `test.rc`; the first if absent.
    pub row: Option<String>,
    /// Variables that override the row's.
    pub set: BTreeMap<String, String>,
    /// Raw little-endian values for symbols, which override what `reference.w` fills.
    pub load: BTreeMap<String, Vec<u8>>,
    /// The cycle cap, which overrides the row's `CYCLES`.
    pub cycles: Option<u32>,
    #[serde(default)]
    pub what_if: WhatIf,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// `reference.w` is filling the inputs.
    Filling,
    Running(Cycle),
    /// `reference.w` is checking the results.
    Checking,
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// A deadlock that was found while other PEs still ran, with the cycle of that look.
    pub stuck_group: Option<Verdict>,
    /// The cycle of the last write to any PE's data.
    pub last_write: Cycle,
    /// How many wavelets crossed from one router to the next.
    pub hops: u64,
    pub state_hash: String,
    pub diagnostics: Vec<LocatedDiagnostic>,
    pub checks: Vec<Check>,
    pub intervals: Vec<Interval>,
    /// The lines that `reference.w` printed.
    pub printed: Vec<String>,
    /// On the Tensix chip, each command of the host's that has ended.
    pub commands: Vec<CommandFigures>,
}

impl Outcome {
    /// A stuck group says more than the cycle cap or the livelock that ended the rest of the run.
    pub fn telling_verdict(&self) -> &Verdict {
        let is_vague = matches!(self.verdict.kind, VerdictKind::CycleCap | VerdictKind::Livelock);
        self.stuck_group.as_ref().filter(|_| is_vague).unwrap_or(&self.verdict)
    }

    /// The verdict whose waits are shown in a cycle.
    pub fn verdict_at(&self, cycle: Cycle) -> Option<&Verdict> {
        let all = [Some(self.telling_verdict()), self.stuck_group.as_ref()];
        all.into_iter().flatten().find(|verdict| verdict.cycle <= cycle)
    }

    /// Whether every check passed. With no checks, a run passes by finishing.
    pub fn passes(&self) -> bool {
        match self.checks[..] {
            [] => self.verdict.kind == VerdictKind::Finished,
            _ => self.checks.iter().all(|check| check.passed),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub passed: bool,
    pub message: String,
}

/// The cycles between two timestamps, which `reference.w` measures on each PE under one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub name: String,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub pe: Pe,
    pub cycles: u32,
}
