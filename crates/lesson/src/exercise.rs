//! What a step asks of its reader.

use fabricscope_model::Outcome;
use serde::{Deserialize, Serialize};

use crate::{Condition, Lesson, ROWS_FILE, Settings};

/// These hold a run to its task, so an attempt may change them only where its author says so.
const JUDGES: [&str; 3] = ["reference.w", "host.toml", ROWS_FILE];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exercise {
    /// The run stops at the step's moment, and its end is hidden until one of these is chosen.
    Predict(Vec<Choice>),
    Change(Challenge),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub text: String,
    pub when: Vec<Condition>,
}

impl Choice {
    pub fn is_right(&self, outcome: &Outcome) -> bool {
        Condition::all_hold(&self.when, outcome)
    }
}

/// The step's run has a variant of its own, whose draft is the reader's attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub kind: ChallengeKind,
    pub goal: Vec<Condition>,
    /// Files and parameters. If absent, all files but those that judge the run.
    pub may_change: Option<Vec<String>>,
    pub solution: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChallengeKind {
    Break,
    Repair,
    Tune,
}

impl Exercise {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Predict(_) => "Predict",
            Self::Change(Challenge { kind, .. }) => ["Break", "Repair", "Tune"][*kind as usize],
        }
    }
}

impl Challenge {
    /// What keeps a run from counting as an attempt at the challenge that begins at `start`.
    pub fn foul(&self, lesson: &Lesson, start: &Settings, attempt: &Settings) -> Option<String> {
        if attempt.variant != start.variant && attempt.variant != self.solution.variant {
            return Some("This is another program than the exercise’s.".to_owned());
        } else if attempt.what_if != start.what_if {
            return Some("The goal is for other hardware than this.".to_owned());
        }
        let is_listed = |name: &str| self.may_change.iter().flatten().any(|it| it == name);
        let (given, tried) = (lesson.unedited(start.variant), lesson.program(attempt.variant));
        let is_open = |name: &str| match self.may_change {
            Some(_) => is_listed(name),
            None => !JUDGES.contains(&name),
        };
        let mut names = given.names().into_iter().chain(tried.names());
        // A data file has no text, and would bring the results ready-made.
        let is_foul = |name: &String| match (given.text(name), tried.text(name)) {
            (None, None) => true,
            (before, after) => before != after && !is_open(name),
        };
        if let Some(name) = names.find(is_foul) {
            return Some(format!("This exercise is to be done without changing `{name}`."));
        }
        let rows = [start, attempt].into_iter().filter_map(|it| lesson.row(it));
        let variables = rows.flat_map(|row| &row.variables).chain(lesson.overrides(attempt));
        let (name, _) = variables.into_iter().find(|(name, _)| {
            !is_listed(name) && lesson.value(start, name) != lesson.value(attempt, name)
        })?;
        Some(match lesson.value(start, name) {
            Some(value) => format!("The goal is for `{name}` = {value}."),
            None => format!("The goal is for a run without `{name}`."),
        })
    }
}
