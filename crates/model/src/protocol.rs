//! The messages between a page and the worker that simulates for it.

use std::collections::BTreeMap;

use fabricscope_source::LocatedDiagnostic;
use serde::{Deserialize, Serialize};

use crate::{
    Answer, Cycle, Field, FieldRequest, Inspection, Listing, Moment, Options, Outcome, Pe, Plan,
    Progress, Question, Ticket, Values, Window, WindowRequest,
};

/// Names a run. The page counts them, and drops replies about those it has left behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generation(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message<T> {
    pub generation: Generation,
    pub body: T,
}

/// All that a run depends on, so that a new worker can repeat it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub files: BTreeMap<String, String>,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Replaces the run, unless the job is rejected.
    Run(Job),
    /// While it is held, until the next run, nothing is simulated further. Questions are answered.
    Hold(bool),
    Window(WindowRequest),
    Find(Moment),
    Inspect(Pe, Cycle),
    Field(FieldRequest),
    /// The same for the grid, which may show another symbol than the memory panel.
    Shading(FieldRequest),
    /// All of a symbol, as a cycle begins.
    Read(String, Cycle),
    Ask(Ticket, Question),
    /// Runs a job for its outcome alone, when nothing else is to do.
    Try(Job),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The worker has heard of a run, so it is not stuck in an earlier request.
    Accepted,
    Rejected(Box<Outcome>),
    Built {
        plan: Box<Plan>,
        /// One for each of the plan's kernels.
        listings: Vec<Listing>,
        /// What is known to be amiss before the run.
        diagnostics: Vec<LocatedDiagnostic>,
    },
    Progress(Progress),
    Done(Box<Outcome>),
    Window(Window),
    Found(Moment, Option<Cycle>),
    Inspection(Option<Box<Inspection>>),
    Field(Option<Box<Field>>),
    Shading(Option<Box<Field>>),
    /// Absent if the cycle is past, and the symbol too large to be run again.
    Values(Option<Box<Values>>),
    Answer(Ticket, Box<Answer>),
    Tried(Box<Outcome>),
}
