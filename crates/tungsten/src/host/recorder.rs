//! Carries out the built-ins of a host program, and gathers their findings.

use std::collections::BTreeMap;

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::{Diagnostic, Span};

use super::Code;
use super::design::{Design, Side, unknown_color};
use super::findings::{
    Comparison, ExpectedVerdict, Findings, Interval, Intervals, Mismatch, Requirement,
};
use crate::checked::VariableId;
use crate::checker::Builtin;
use crate::evaluator::Site;
use crate::limits::{MAX_INTERVALS, MAX_PRINTED_LINES};

pub struct Recorder {
    /// By function, so that a call in an inner loop looks nothing up by name.
    actions: Vec<Action>,
    findings: Findings,
    random: Random,
    intervals: usize,
    pub verdict: &'static str,
}

/// A built-in, with the index of the finding that it adds to.
enum Action {
    Nothing,
    VerdictIs(String),
    Random,
    Seed,
    Print(Vec<Option<String>>),
    Expect(usize, Elements),
    Require(usize),
    ExpectVerdict(String),
    Interval(usize, Elements),
    Ports(Side, String),
    Instructions(String),
}

/// Where a symbol lies.
#[derive(Clone, Copy)]
struct Elements {
    symbol: usize,
    base: u64,
    ty: Scalar,
}

/// SplitMix64, which is short enough to repeat in any other language.
struct Random(u64);

/// Findings that several calls share, by name and symbol.
type Slots<'a> = BTreeMap<(&'a str, Option<usize>), usize>;

impl Recorder {
    pub fn new(code: &Code) -> Self {
        let (mut findings, mut slots) = (Findings::default(), <[Slots; 3]>::default());
        let mut actions: Vec<Action> =
            code.program.functions.iter().map(|_| Action::Nothing).collect();
        for (id, builtin) in &code.builtins {
            let span = code.program.functions[id.0].span;
            actions[id.0] = match builtin {
                Builtin::Bounded { .. } => continue,
                Builtin::Random => Action::Random,
                Builtin::Seed => Action::Seed,
                Builtin::Print(pieces) => Action::Print(pieces.clone()),
                Builtin::ExpectVerdict(name) => Action::ExpectVerdict(name.clone()),
                Builtin::VerdictIs(name) => Action::VerdictIs(name.clone()),
                Builtin::Ports(side, color) => Action::Ports(*side, color.clone()),
                Builtin::Instructions(mnemonic) => Action::Instructions(mnemonic.clone()),
                Builtin::Expect(variable) => {
                    let elements @ Elements { symbol, .. } = Elements::of(*variable, code);
                    let fresh = Comparison { symbol, compared: 0, wrong: 0, first: None };
                    let slot =
                        slot(&mut slots[0], ("", Some(symbol)), &mut findings.comparisons, fresh);
                    Action::Expect(slot, elements)
                }
                Builtin::Require(text) => {
                    let fresh = Requirement { message: text.clone(), tested: 0, failed: 0, span };
                    Action::Require(slot(
                        &mut slots[1],
                        (text, None),
                        &mut findings.requirements,
                        fresh,
                    ))
                }
                Builtin::Interval(name, variable) => {
                    let elements @ Elements { symbol, .. } = Elements::of(*variable, code);
                    let fresh = Intervals { name: name.clone(), symbol, samples: Vec::new() };
                    let slot =
                        slot(&mut slots[2], (name, Some(symbol)), &mut findings.intervals, fresh);
                    Action::Interval(slot, elements)
                }
            };
        }
        Self { actions, findings, random: Random(0), intervals: 0, verdict: "" }
    }

    pub fn call(
        &mut self,
        site: &Site,
        registers: &[u64],
        memory: &[u16],
        design: &dyn Design,
    ) -> Result<u64, Box<Diagnostic>> {
        let argument = |index: usize| registers[site.arguments[index].0 as usize];
        let pe = || (argument(0) as i64, argument(1) as i64);
        let (findings, span) = (&mut self.findings, site.span);
        match &self.actions[site.function.0] {
            Action::Nothing => {}
            Action::VerdictIs(name) => return Ok((name == self.verdict).into()),
            Action::Random => return self.random.below(argument(0) as i64, span),
            Action::Ports(side, color) => {
                let bits = design.ports(*side, color, pe(), argument(2) as i64);
                return bits.map(u64::from).ok_or_else(|| unknown_color(design, color, span));
            }
            Action::Instructions(mnemonic) => return Ok(design.instructions(mnemonic, pe())),
            Action::Seed => self.random = Random(argument(0)),
            Action::Print(_) if findings.printed.len() == MAX_PRINTED_LINES => {
                findings.unprinted += 1
            }
            Action::Print(pieces) => findings.printed.push(line(pieces, site, registers)),
            Action::ExpectVerdict(name) => {
                findings.verdict = Some(ExpectedVerdict { name: name.clone(), span });
            }
            Action::Expect(slot, elements) => {
                let (comparison, wanted) = (&mut findings.comparisons[*slot], argument(1));
                let got = elements.load(argument(0), memory);
                comparison.compared += 1;
                if got != wanted {
                    let element = elements.index(argument(0));
                    comparison.wrong += 1;
                    comparison.first.get_or_insert(Mismatch { element, got, wanted, span });
                }
            }
            Action::Require(slot) => {
                let requirement = &mut findings.requirements[*slot];
                requirement.tested += 1;
                if argument(0) == 0 {
                    requirement.span =
                        if requirement.failed == 0 { span } else { requirement.span };
                    requirement.failed += 1;
                }
            }
            Action::Interval(..) if self.intervals == MAX_INTERVALS => {
                let message = format!("this is past the limit of {MAX_INTERVALS} intervals");
                let fault = Diagnostic::error("too-many-intervals", span, message);
                return Err(Box::new(fault.with_hint("record each interval once for a PE")));
            }
            Action::Interval(slot, elements) => {
                let start = elements.load(argument(0), memory);
                let length = BinaryOp::Subtract.apply(elements.ty, argument(1), start);
                let element = elements.index(argument(0));
                findings.intervals[*slot].samples.push(Interval { element, length });
                self.intervals += 1;
            }
        }
        Ok(0)
    }

    pub fn finish(self) -> Findings {
        let mut findings = self.findings;
        findings.comparisons.retain(|comparison| comparison.compared > 0);
        findings.requirements.retain(|requirement| requirement.tested > 0);
        findings.intervals.retain(|intervals| !intervals.samples.is_empty());
        findings
    }
}

/// The index of the finding with this key, which is `fresh` if there is none yet.
fn slot<'a, T>(
    slots: &mut Slots<'a>,
    key: (&'a str, Option<usize>),
    all: &mut Vec<T>,
    fresh: T,
) -> usize {
    *slots.entry(key).or_insert_with(|| {
        all.push(fresh);
        all.len() - 1
    })
}

fn line(pieces: &[Option<String>], site: &Site, registers: &[u64]) -> String {
    let mut values =
        site.arguments.iter().map(|&(register, ty)| ty.format(registers[register as usize]));
    let words = pieces.iter().filter_map(|piece| piece.clone().or_else(|| values.next()));
    words.collect::<Vec<_>>().join(" ")
}

impl Elements {
    fn of(variable: VariableId, code: &Code) -> Self {
        let used = code.uses.iter().find(|&&(_, id)| id == variable);
        Self {
            symbol: used.map_or(0, |(used, _)| used.symbol),
            base: code.words(variable).start as u64,
            ty: code.program.variables[variable.0].scalar.unwrap_or(Scalar::U16),
        }
    }

    fn index(self, address: u64) -> u64 {
        (address - self.base) / u64::from(self.ty.words())
    }

    fn load(self, address: u64, memory: &[u16]) -> u64 {
        self.ty.load(&memory[address as usize..])
    }
}

impl Random {
    fn below(&mut self, bound: i64, span: Span) -> Result<u64, Box<Diagnostic>> {
        if bound < 1 {
            let fault =
                Diagnostic::error("empty-range", span, format!("no number is in [0, {bound})"));
            return Err(Box::new(fault.with_hint("give `random` a bound of at least 1")));
        }
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Ok((bits ^ bits >> 31) % bound as u64)
    }
}
