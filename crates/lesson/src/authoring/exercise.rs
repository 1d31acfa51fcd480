//! The `exercise` block of a step.

use fabricscope_model::{Pe, VerdictKind};
use fabricscope_source::{Diagnostic, Span};
use serde::Deserialize;
use toml::Spanned;

use super::{Passage, SetTable, bad_value, look_up, read_set, variant};
use crate::{Challenge, ChallengeKind, Choice, Condition, Exercise, Lesson, Patch, Step, Variant};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    kind: Spanned<Kind>,
    name: Option<Spanned<String>>,
    goal: Option<Spanned<Conditions>>,
    may_change: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    solution: Vec<Spanned<Patch>>,
    #[serde(default)]
    solution_set: SetTable,
    #[serde(default, rename = "choice")]
    choices: Vec<ChoiceTable>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Predict,
    Break,
    Repair,
    Tune,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChoiceTable {
    text: String,
    when: Spanned<Conditions>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Conditions {
    verdict: Option<VerdictKind>,
    checks: Option<Checks>,
    interval: Option<String>,
    under: Option<u32>,
    at_least: Option<u32>,
    with: Vec<String>,
    without: Vec<String>,
    waiting: Option<[u16; 2]>,
    prints: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Checks {
    Pass,
    Fail,
}

impl Conditions {
    fn list(self, at: Span) -> Result<Vec<Condition>, Diagnostic> {
        let single = [
            self.verdict.map(Condition::Verdict),
            self.checks.map(|it| Condition::Checks(it == Checks::Pass)),
            self.at_least.map(|limit| Condition::AtLeast(self.interval.clone(), limit)),
            self.under.map(|limit| Condition::Under(self.interval, limit)),
            self.waiting.map(|[x, y]| Condition::Waiting(Pe::new(x, y))),
            self.prints.map(Condition::Prints),
        ];
        let mut all: Vec<_> = single.into_iter().flatten().collect();
        all.extend(self.with.into_iter().map(Condition::With));
        all.extend(self.without.into_iter().map(Condition::Without));
        if all.is_empty() {
            return Err(bad_value(at, "this says nothing that a run could show")
                .with_hint("write at least one condition, such as `verdict = \"deadlock\"`"));
        }
        Ok(all)
    }
}

/// A challenge moves the step to a variant of its own.
pub fn read(step: &mut Step, passage: Passage, lesson: &mut Lesson) -> Result<(), Diagnostic> {
    let table: Table = passage.toml()?;
    let kind = match table.kind.get_ref() {
        Kind::Predict => None,
        Kind::Break => Some(ChallengeKind::Break),
        Kind::Repair => Some(ChallengeKind::Repair),
        Kind::Tune => Some(ChallengeKind::Tune),
    };
    step.exercise = Some(match kind {
        Some(kind) => Exercise::Change(challenge(kind, table, step, passage, lesson)?),
        None => Exercise::Predict(choices(table, passage)?),
    });
    Ok(())
}

fn choices(table: Table, passage: Passage) -> Result<Vec<Choice>, Diagnostic> {
    let at = passage.span(table.kind.span());
    if table.goal.is_some() || !table.solution.is_empty() || !table.solution_set.is_empty() {
        return Err(bad_value(at, "a prediction has choices, and no goal or solution"));
    } else if table.choices.len() < 2 {
        return Err(bad_value(at, "a prediction needs two or more choices")
            .with_hint("write each as `[[choice]]`, with its `text` and `when` it is right"));
    }
    let choice = |ChoiceTable { text, when }| {
        let at = passage.span(when.span());
        Ok(Choice { text, when: when.into_inner().list(at)? })
    };
    table.choices.into_iter().map(choice).collect()
}

fn challenge(
    kind: ChallengeKind,
    table: Table,
    step: &mut Step,
    passage: Passage,
    lesson: &mut Lesson,
) -> Result<Challenge, Diagnostic> {
    let at = passage.span(table.kind.span());
    let lacks =
        |what, hint| Err(bad_value(at, format!("this exercise needs {what}")).with_hint(hint));
    let Some(name) = table.name else {
        return lacks("a `name`", "a learner's attempt is saved under it");
    };
    if table.solution.is_empty() && table.solution_set.is_empty() {
        return lacks("a solution", "write `[[solution]]` patches, or `solution-set`");
    } else if !table.choices.is_empty() {
        return lacks("no choices", "only a prediction has them");
    }
    let goal_at = table.goal.as_ref().map_or(at, |goal| passage.span(goal.span()));
    let mut goal = table.goal.map(Spanned::into_inner).unwrap_or_default();
    if kind != ChallengeKind::Break {
        goal.verdict = goal.verdict.or(Some(VerdictKind::Finished));
        goal.checks = goal.checks.or(Some(Checks::Pass));
    }
    if kind == ChallengeKind::Tune && goal.under.is_none() {
        return lacks("a time to beat", "write `goal = { under = 300 }`");
    }
    let files = lesson.patch(step.settings.variant).files;
    let parameters = lesson.parameters.iter().map(|it| &it.name);
    for name in table.may_change.iter().flatten() {
        let known = files.iter().map(|it| &it.name).chain(parameters.clone());
        look_up("file or parameter", name.get_ref(), known, passage.span(name.span()))?;
    }

    let base = step.settings.variant.map(|index| lesson.variants[index].clone());
    let mut own = |role: &str, patches| {
        let variant = Variant {
            name: format!("{}-{name}", role.to_lowercase()),
            title: format!("{role}: {}", step.title),
            is_listed: false,
            ..base.clone().unwrap_or_default()
        };
        variant::add(variant, patches, passage.span(name.span()), passage, lesson).map(Some)
    };
    step.settings.variant = own("Exercise", Vec::new())?;
    let mut solution = step.settings.clone();
    solution.variant = own("Solution", table.solution)?;
    for (name, value) in read_set(table.solution_set, passage, lesson)? {
        solution = solution.with(&name, value);
    }
    let may_change = table.may_change.map(|all| all.into_iter().map(Spanned::into_inner).collect());
    Ok(Challenge { kind, goal: goal.list(goal_at)?, may_change, solution })
}
