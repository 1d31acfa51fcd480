//! Runs that differ in one number, and what is compared between them.

use crate::{Knob, Options, Outcome, VerdictKind};

const MAX_SWEPT_RUNS: usize = 128;

/// What a sweep changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Varied {
    Variable(String),
    Knob(Knob),
}

impl Varied {
    pub fn name(&self) -> &str {
        match self {
            Self::Variable(name) => name,
            Self::Knob(knob) => knob.name(),
        }
    }

    pub fn set(&self, options: &mut Options, value: u32) {
        match self {
            Self::Variable(name) => _ = options.set.insert(name.clone(), value.to_string()),
            Self::Knob(knob) => options.what_if = options.what_if.with(*knob, Some(value)),
        }
    }
}

/// Reads a list such as `1, 4..8, 10..50+10, 64..512*2`, into rising order.
pub fn swept_values(text: &str) -> Result<Vec<u32>, String> {
    let mut values = Vec::new();
    for item in text.split(',').map(str::trim) {
        let series = series(item).ok_or_else(|| {
            format!("`{item}` is neither a whole number nor a rising range like `1..8`, `0..40+5` or `1..64*2`")
        })?;
        values.extend(series.take(MAX_SWEPT_RUNS + 1));
        values.sort_unstable();
        values.dedup();
        if values.len() > MAX_SWEPT_RUNS {
            return Err(format!("a sweep has at most {MAX_SWEPT_RUNS} values"));
        }
    }
    Ok(values)
}

fn series(item: &str) -> Option<impl Iterator<Item = u32>> {
    let number = |text: &str| text.trim().parse::<u32>().ok();
    let (first, rest) = item.split_once("..").unwrap_or((item, item));
    let (last, term, factor) = match (rest.split_once('+'), rest.split_once('*')) {
        (Some((last, term)), _) => (last, number(term)?, 1),
        (_, Some((last, factor))) => (last, 0, number(factor)?),
        _ => (rest, 1, 1),
    };
    let (first, last) = (number(first)?, number(last)?);
    let next = move |value: &u32| value.checked_mul(factor)?.checked_add(term);
    let rises = first <= last && next(&first).is_none_or(|second| second > first);
    rises.then(|| std::iter::successors(Some(first), next).take_while(move |&it| it <= last))
}

/// A figure of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The cycle of the verdict.
    End,
    LastWrite,
    Hops,
    /// On the PE where it takes longest.
    Interval(String),
}

impl Measure {
    /// Those that every run has, and then the intervals that any of these has measured.
    pub fn all_of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Vec<Measure> {
        let mut all = vec![Self::End, Self::LastWrite, Self::Hops];
        for interval in outcomes.into_iter().flat_map(|outcome| &outcome.intervals) {
            let measure = Self::Interval(interval.name.clone());
            if !all.contains(&measure) {
                all.push(measure);
            }
        }
        all
    }

    pub fn name(&self) -> &str {
        match self {
            Self::End => "end",
            Self::LastWrite => "last write",
            Self::Hops => "hops",
            Self::Interval(name) => name,
        }
    }

    pub fn of(&self, outcome: &Outcome) -> Option<u64> {
        match self {
            _ if outcome.verdict.kind == VerdictKind::Rejected => None,
            Self::End => Some(outcome.verdict.cycle.0.into()),
            Self::LastWrite => Some(outcome.last_write.0.into()),
            Self::Hops => Some(outcome.hops),
            Self::Interval(name) => {
                let interval = outcome.intervals.iter().find(|it| it.name == *name)?;
                interval.samples.iter().map(|sample| sample.cycles.into()).max()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_add_or_multiply_and_values_come_once_in_order() {
        assert_eq!(
            swept_values("9, 2..4, 0..25+10, 1..8*2"),
            Ok(vec![0, 1, 2, 3, 4, 8, 9, 10, 20])
        );
        assert_eq!(swept_values("4294967294..4294967295*2"), Ok(vec![u32::MAX - 1]));
    }

    #[test]
    fn a_range_that_would_never_end_is_refused() {
        for text in
            ["", "x", "8..2", "0..8*2", "1..8*1", "1..8+0", "-1", "1.5", "2+3", "0..4000000000"]
        {
            assert!(swept_values(text).is_err(), "{text}");
        }
    }
}
