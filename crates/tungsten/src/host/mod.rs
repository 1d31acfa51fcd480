//! Host programs: a project's `reference.w`, which fills a run's inputs and judges its results.

mod design;
mod findings;
mod recorder;

use std::collections::BTreeMap;
use std::ops::Range;

use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, FileId, Sources, Span};

pub use self::design::{Design, Side};
pub use self::findings::{
    Comparison, ExpectedVerdict, Findings, Interval, Intervals, Mismatch, Requirement,
};
use self::recorder::Recorder;
use crate::checked::{FunctionId, Program, Storage, VariableId};
use crate::checker::{Builtin, Checker, Host, Param};
use crate::evaluator::{self, Machine, Status};
use crate::log::Log;
use crate::module;

/// A symbol of the layout, as the map lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostSymbol {
    pub name: String,
    pub scalar: Scalar,
    /// Slowest first, without the words of one element.
    pub dims: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Runs before the simulation, and may write symbols.
    Fill,
    /// Runs after it, and only reads them.
    Check,
}

impl Part {
    /// The name of its function.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Check => "check",
        }
    }
}

/// A symbol that a part names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    /// An index into the symbols given to [`check_host`].
    pub symbol: usize,
    /// Written `initial.…`: the memory as the run began.
    pub is_initial: bool,
}

#[derive(Clone, Debug)]
pub struct HostProgram {
    pub warnings: Vec<Diagnostic>,
    fill: Option<Code>,
    check: Option<Code>,
}

/// One part, checked by itself so that it holds only the symbols that it reaches.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub program: Program,
    pub builtins: BTreeMap<FunctionId, Builtin>,
    pub uses: Vec<(SymbolUse, VariableId)>,
}

/// On failure, gives the warnings along with the errors.
pub fn check_host(
    sources: &Sources,
    file: FileId,
    params: &BTreeMap<String, Param>,
    symbols: &[HostSymbol],
) -> Result<HostProgram, Vec<Diagnostic>> {
    let mut log = Log::default();
    let statements = module::load(sources, file, &mut log);
    if log.has_errors() {
        return Err(log.finish());
    }
    let [(fill, idle), (check, also_idle)] = [Part::Fill, Part::Check].map(|part| {
        let mut checker = Checker::new(params, Some(Host::new(symbols, part)), &mut log);
        checker.top_level(&statements);
        let code = checker.host_code();
        (code, checker.uncalled(file).iter().map(|it| it.name.clone()).collect::<Vec<_>>())
    });
    if !log.has_errors() {
        let never_called = idle.iter().filter(|one| also_idle.iter().any(|it| it.span == one.span));
        never_called.for_each(|function| log.push(unused(&function.text, function.span)));
    }
    if log.has_errors() {
        Err(log.finish())
    } else {
        Ok(HostProgram { warnings: log.finish(), fill, check })
    }
}

/// A misspelt `check` would otherwise let every run pass.
fn unused(function: &str, span: Span) -> Diagnostic {
    Diagnostic::warning("unused-function", span, format!("`{function}` never runs"))
        .with_hint("a host program starts at `fill` and at `check`")
}

impl HostProgram {
    /// The symbols that a part names, without starting it.
    pub fn uses(&self, part: Part) -> Vec<SymbolUse> {
        let code = if part == Part::Fill { &self.fill } else { &self.check };
        code.iter().flat_map(|code| &code.uses).map(|&(used, _)| used).collect()
    }

    /// Whether either part calls [`Design::instructions`].
    pub fn reads_listings(&self) -> bool {
        let mut builtins = self.fill.iter().chain(&self.check).flat_map(|it| it.builtins.values());
        builtins.any(|builtin| matches!(builtin, Builtin::Instructions(_)))
    }

    /// Starts `fill`, if there is one.
    pub fn fill(&self) -> Option<HostRun> {
        // Wasm's memory never shrinks, so `check` should fit the gap that this leaves.
        let room = self.check.as_ref().map_or(0, |it| it.program.data_words);
        self.fill.as_ref().map(|code| HostRun::new(code, room))
    }

    /// Starts `check`, if there is one. It needs [the verdict](HostRun::set_verdict) before it runs.
    pub fn check(&self) -> Option<HostRun> {
        self.check.as_ref().map(|code| HostRun::new(code, 0))
    }
}

/// One part being run. Its symbols start as zeros: write them, run it, and then read the results.
pub struct HostRun {
    machine: Machine,
    recorder: Recorder,
    symbols: Vec<(SymbolUse, Range<usize>)>,
}

impl HostRun {
    /// It takes at least `room` words from the allocator.
    fn new(code: &Code, room: u64) -> Self {
        let words = code.program.data_words;
        let mut machine = evaluator::load(&code.program, &code.builtins, words.max(room));
        machine.memory.truncate(words as usize);
        let symbols = code.uses.iter().map(|&(used, id)| (used, code.words(id))).collect();
        Self { machine, recorder: Recorder::new(code), symbols }
    }

    /// Names the verdict with which the simulation ended.
    pub fn set_verdict(&mut self, name: &'static str) {
        self.recorder.verdict = name;
    }

    pub fn uses(&self) -> Vec<SymbolUse> {
        self.symbols.iter().map(|(used, _)| *used).collect()
    }

    /// A symbol's elements in the map's order, low word first. Empty unless the part names it.
    pub fn words(&self, used: SymbolUse) -> &[u16] {
        &self.machine.memory[self.range(used)]
    }

    pub fn words_mut(&mut self, used: SymbolUse) -> &mut [u16] {
        let range = self.range(used);
        &mut self.machine.memory[range]
    }

    fn range(&self, wanted: SymbolUse) -> Range<usize> {
        let found = self.symbols.iter().find(|(used, _)| *used == wanted);
        found.map_or(0..0, |(_, range)| range.clone())
    }

    /// Runs about `fuel` operations. With no sockets, it is never [`Status::Blocked`].
    pub fn run(&mut self, fuel: u64, design: &dyn Design) -> Status {
        self.machine.run(fuel, &mut |site, registers, memory| {
            self.recorder.call(site, registers, memory, design)
        })
    }

    /// The fuel used so far.
    pub fn steps(&self) -> u64 {
        self.machine.steps
    }

    /// What the part has found so far.
    pub fn into_findings(self) -> Findings {
        self.recorder.finish()
    }
}

impl Code {
    fn words(&self, id: VariableId) -> Range<usize> {
        let variable = &self.program.variables[id.0];
        match variable.storage {
            Storage::Data(address) => address as usize..(address + variable.words) as usize,
            _ => 0..0,
        }
    }
}
