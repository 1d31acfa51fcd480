//! What `reference.w` found, in terms of PEs and their variables.

use fabricscope_isa::{Image, Symbol};
use fabricscope_model::{Check, Interval, Sample, VerdictKind};
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::host::{self, Comparison};

#[derive(Default)]
pub struct Findings {
    /// What stopped `check` before its end.
    pub error: Option<Diagnostic>,
    pub checks: Vec<Check>,
    pub intervals: Vec<Interval>,
    pub printed: Vec<String>,
}

impl Findings {
    pub fn new(found: host::Findings, image: &Image, verdict: VerdictKind) -> Self {
        let expected = found.verdict.as_ref().map_or(VerdictKind::Finished.name(), |it| &it.name);
        let comparisons = found.comparisons.iter().map(|it| compare(it, &image.symbols[it.symbol]));
        let requirements = (found.requirements.into_iter()).map(|it| match it.failed {
            0 => Check { passed: true, message: it.message },
            _ => Check { passed: false, message: format!("it is not true that {}", it.message) },
        });
        let intervals = found.intervals.into_iter().map(|interval| {
            let symbol = &image.symbols[interval.symbol];
            let samples = interval.samples.iter().filter_map(|it| {
                Some(Sample { pe: symbol.pe_of(it.element as usize)?, cycles: it.length as u32 })
            });
            Interval { name: interval.name, samples: samples.collect() }
        });
        let mut printed = found.printed;
        if found.unprinted > 0 {
            printed.push(format!("… and {} more lines", found.unprinted));
        }
        Self {
            error: None,
            checks: comparisons.chain(requirements).chain([ending(verdict, expected)]).collect(),
            intervals: intervals.collect(),
            printed,
        }
    }

    pub fn broken(error: Diagnostic) -> Self {
        let message = format!("the checks could not be completed: {}", error.message);
        Self {
            error: Some(error),
            checks: vec![Check { passed: false, message }],
            ..Self::default()
        }
    }
}

fn ending(verdict: VerdictKind, expected: &str) -> Check {
    let (verdict, passed) = (verdict.name(), verdict.name() == expected);
    let remark =
        if passed { ", as expected".to_owned() } else { format!(", and should be {expected}") };
    Check { passed, message: format!("the verdict is {verdict}{remark}") }
}

fn compare(comparison: &Comparison, symbol: &Symbol) -> Check {
    let (name, Comparison { compared, wrong, .. }) = (&symbol.name, comparison);
    let Some(first) = comparison.first else {
        let values = if *compared == 1 { "value" } else { "values" };
        return Check {
            passed: true,
            message: format!("{name} matches bit for bit ({compared} {values})"),
        };
    };
    let element = first.element as usize;
    let [got, wanted] = [first.got, first.wanted].map(|bits| symbol.scalar.format(bits));
    let message = match symbol.dims()[..] {
        [] => format!("{name} is {got}, and should be {wanted}"),
        _ => format!(
            "{name} differs in {wrong} of {compared} values. The first is {} on {}: it is {got}, and should be {wanted}",
            symbol.element_name(element),
            symbol.pe_of(element).unwrap_or_default(),
        ),
    };
    Check { passed: false, message }
}
