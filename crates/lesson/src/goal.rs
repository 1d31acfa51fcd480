//! What may be said of a run's outcome. The engine alone decides whether it is true.

use fabricscope_model::{Outcome, Pe, VerdictKind, with_commas};
use serde::{Deserialize, Serialize};

use crate::Spread;

const ON_BUFFERS: &str = "relies-on-buffering";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Verdict(VerdictKind),
    /// Whether every check passes, or else one fails.
    Checks(bool),
    /// The run, or on every PE the interval of this name, takes fewer cycles.
    Under(Option<String>, u32),
    AtLeast(Option<String>, u32),
    /// By a diagnostic's code.
    With(String),
    Without(String),
    /// The PE is among the verdict's waits.
    Waiting(Pe),
    /// `reference.w` prints this whole line.
    Prints(String),
}

impl Condition {
    pub fn holds(&self, outcome: &Outcome) -> bool {
        let (verdict, is_built) =
            (outcome.telling_verdict(), outcome.verdict.kind != VerdictKind::Rejected);
        let has = |code: &str| outcome.diagnostics.iter().any(|it| it.code == code);
        match self {
            Self::Verdict(kind) => verdict.kind == *kind,
            Self::Checks(should_pass) => is_built && outcome.passes() == *should_pass,
            Self::Under(of, limit) => cycles(outcome, of).is_some_and(|it| it < *limit),
            Self::AtLeast(of, limit) => cycles(outcome, of).is_some_and(|it| it >= *limit),
            Self::With(code) => has(code),
            // Only a run that finishes is examined for this.
            Self::Without(code) if code == ON_BUFFERS => {
                verdict.kind == VerdictKind::Finished && !has(code)
            }
            Self::Without(code) => is_built && !has(code),
            Self::Waiting(pe) => verdict.waits.iter().any(|wait| wait.pe() == *pe),
            Self::Prints(line) => outcome.printed.contains(line),
        }
    }

    pub fn all_hold(conditions: &[Self], outcome: &Outcome) -> bool {
        conditions.iter().all(|it| it.holds(outcome))
    }

    /// As a goal states it. Names are between backticks.
    pub fn statement(&self) -> String {
        let takes = |of: &Option<String>, bound, limit: &u32| {
            let subject = of.as_ref().map_or("It".to_owned(), |name| format!("`{name}`"));
            format!("{subject} takes {bound} {} cycles", with_commas((*limit).into()))
        };
        match self {
            Self::Verdict(VerdictKind::Finished) => "The run finishes".to_owned(),
            Self::Verdict(VerdictKind::Deadlock) => "The run ends in a deadlock".to_owned(),
            Self::Verdict(VerdictKind::Starved) => "A thread starves".to_owned(),
            Self::Verdict(kind) => format!("The verdict is `{}`", kind.name()),
            Self::Checks(true) => "Every check passes".to_owned(),
            Self::Checks(false) => "A check fails".to_owned(),
            Self::Under(of, limit) => takes(of, "under", limit),
            Self::AtLeast(of, limit) => takes(of, "at least", limit),
            Self::With(code) => format!("The run reports `{code}`"),
            Self::Without(code) => match code.as_str() {
                ON_BUFFERS => "It does not rely on the buffers",
                "no-sender" => "Every receive has a sender",
                "orphan-wavelets" => "No wavelet is left unread",
                "out-of-bounds" => "Every index stays inside its array",
                "route-dead-end" => "Every route leads somewhere",
                "wavelet-lost" => "No wavelet leaves the fabric",
                _ => return format!("The run reports no `{code}`"),
            }
            .to_owned(),
            Self::Waiting(pe) => format!("{pe} is among those that wait"),
            Self::Prints(line) => format!("The check prints “{line}”"),
        }
    }

    /// What the run has in its place, where that is worth a word or a figure.
    pub fn finding(&self, outcome: &Outcome) -> Option<String> {
        match self {
            Self::Verdict(_) if !self.holds(outcome) => {
                Some(outcome.telling_verdict().kind.name().to_owned())
            }
            Self::Without(code) if code == ON_BUFFERS => {
                let has_finished = outcome.telling_verdict().kind == VerdictKind::Finished;
                (!has_finished).then(|| "it must finish first".to_owned())
            }
            Self::Under(of, _) | Self::AtLeast(of, _) => {
                cycles(outcome, of).map(|it| with_commas(it.into()))
            }
            _ => None,
        }
    }
}

/// A run that is stuck early is not the faster for it, so only one that finishes has a time.
fn cycles(outcome: &Outcome, interval: &Option<String>) -> Option<u32> {
    (outcome.verdict.kind == VerdictKind::Finished).then_some(())?;
    match interval {
        Some(name) => Spread::named(outcome, name).map(|it| it.max),
        None => Some(outcome.verdict.cycle.0),
    }
}
