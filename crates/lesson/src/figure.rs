//! Figures that prose quotes from the run on the screen.

use std::fmt;

use fabricscope_model::{Budget, Cycle, Interval, Outcome, Plan, with_commas};
use serde::{Deserialize, Serialize};

use crate::{Lesson, Settings};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Variable(String),
    /// The cycle that the step moves to.
    Cue,
    /// The cycle of the verdict.
    End,
    /// The verdict's name.
    Verdict,
    Hops,
    Pes,
    Colors,
    LaneDepth,
    Interval(String),
    /// An interval in the sweep's run with this value.
    Swept(String, u32),
    Budget(String, Resource),
    /// The rest of the line that `reference.w` prints after this word.
    Printed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Microthreads,
    Tasks,
    DataWords,
    TotalWords,
}

impl Resource {
    fn of(self, budget: Budget) -> u32 {
        match self {
            Self::Microthreads => budget.microthreads,
            Self::Tasks => budget.tasks,
            Self::DataWords => budget.data_words,
            Self::TotalWords => budget.total_words,
        }
    }
}

/// What is known of a run so far.
pub struct Facts<'a> {
    pub lesson: &'a Lesson,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub outcome: Option<&'a Outcome>,
    pub cue: Option<Cycle>,
    /// The outcomes of the sweep's first runs.
    pub swept: &'a [Outcome],
}

impl Figure {
    /// The figure as it reads in a sentence, if the run has it.
    pub fn quote(&self, facts: &Facts) -> Option<String> {
        let number: u64 = match self {
            Self::Variable(name) => return facts.lesson.value(facts.settings, name),
            Self::Interval(name) => return Some(Spread::named(facts.outcome?, name)?.to_string()),
            Self::Swept(name, value) => {
                let run = facts.lesson.sweep.as_ref()?.values.iter().position(|v| v == value)?;
                return Some(Spread::named(facts.swept.get(run)?, name)?.to_string());
            }
            Self::Printed(word) => {
                let mut lines = facts.outcome?.printed.iter().filter_map(|it| it.split_once(' '));
                return Some(
                    lines.find(|(first, _)| first.trim_end_matches(':') == word)?.1.to_owned(),
                );
            }
            Self::Verdict => return Some(facts.outcome?.verdict.kind.name().to_owned()),
            Self::Cue => facts.cue?.0.into(),
            Self::End => facts.outcome?.verdict.cycle.0.into(),
            Self::Hops => facts.outcome?.hops,
            Self::Pes => facts.plan.area.count() as u64,
            Self::Colors => facts.plan.colors.len() as u64,
            Self::LaneDepth => facts.plan.lane_depth.into(),
            Self::Budget(name, resource) => {
                let kernel = facts.plan.kernels.iter().find(|kernel| kernel.name == *name)?;
                resource.of(kernel.budget).into()
            }
        };
        Some(with_commas(number))
    }
}

/// The least and the most that an interval takes on any PE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    pub min: u32,
    pub max: u32,
}

impl Spread {
    pub fn of(interval: &Interval) -> Option<Self> {
        let cycles = interval.samples.iter().map(|sample| sample.cycles);
        Some(Self { min: cycles.clone().min()?, max: cycles.max()? })
    }

    pub fn named(outcome: &Outcome, name: &str) -> Option<Self> {
        Self::of(outcome.intervals.iter().find(|interval| interval.name == name)?)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_commas(self.min.into()))?;
        if self.max > self.min {
            write!(f, "–{}", with_commas(self.max.into()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_is_one_number_when_all_pes_agree() {
        assert_eq!(Spread { min: 94, max: 97 }.to_string(), "94–97");
        assert_eq!(Spread { min: 1_010_078, max: 1_010_078 }.to_string(), "1,010,078");
    }
}
