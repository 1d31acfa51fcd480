//! Runs a project's `reference.w` around the simulation.

use fabricscope_fabric::Fabric;
use fabricscope_isa::Image;
use fabricscope_model::VerdictKind;
use fabricscope_paint::Variable;
use fabricscope_source::{Diagnostic, Sources, Span, inserted};
use fabricscope_tungsten::host::{self, HostProgram, HostRun, HostSymbol, Part};
use fabricscope_tungsten::{Param, Status};

use crate::data::Input;
use crate::design::{Built, Census, census};
use crate::findings::Findings;
use crate::plan;
use crate::project::Project;

const REFERENCE_FILE: &str = "reference.w";
/// The evaluator's operations are this much quicker than a visit to a PE.
const FUEL_PER_WORK_UNIT: u64 = 16;
/// For each part. Checking a few sweeps over a whole wafer stays well below it.
const MAX_STEPS: u64 = 5_000_000_000;

/// A project without a `reference.w` has one that does nothing.
#[derive(Default)]
pub struct Reference {
    program: Option<HostProgram>,
    whole: Option<Span>,
    /// The part that is being run.
    run: Option<HostRun>,
    printed_by_fill: Vec<String>,
    censuses: Vec<Census>,
}

impl Reference {
    /// There is none only if an error was reported.
    pub fn build(
        sources: &Sources,
        project: &Project,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        if sources.find(REFERENCE_FILE).is_none() {
            return Some(Self::default());
        }
        let file =
            sources.open(REFERENCE_FILE, None).map_err(|error| diagnostics.push(error)).ok()?;
        let params = project.variables.iter().filter_map(|(name, variable)| match *variable {
            Variable::Integer(value) => Some((name.clone(), Param::Integer(value))),
            Variable::Float(value) => Some((name.clone(), Param::Float(value))),
            Variable::Text(_) => None,
        });
        let symbols: Vec<_> = (project.image.symbols.iter())
            .map(|symbol| HostSymbol {
                name: symbol.name.clone(),
                scalar: symbol.scalar,
                dims: symbol.dims().iter().map(|&(_, extent)| extent.into()).collect(),
            })
            .collect();
        let program = host::check_host(sources, file, &inserted(params), &symbols);
        let program = program.map_err(|errors| diagnostics.extend(errors)).ok()?;
        diagnostics.extend_from_slice(&program.warnings);
        let listings = program.reads_listings().then(|| plan::listings(&project.image, sources));
        let censuses = listings.iter().flatten().map(census).collect();
        let whole = Some(Span::new(file, 0..0));
        Some(Self { program: Some(program), whole, censuses, ..Self::default() })
    }

    /// About how much its copies of symbols take at their most.
    pub fn bytes(&self, image: &Image) -> u64 {
        let uses =
            self.program.iter().flat_map(|it| [Part::Fill, Part::Check].map(|part| it.uses(part)));
        let symbols = uses.flatten().map(|used| &image.symbols[used.symbol]);
        symbols.map(|it| 2 * it.pe_count() as u64 * it.words_per_pe() as u64).sum()
    }

    /// Does a slice of `fill`, and returns whether it is done.
    pub fn fill(
        &mut self,
        work: u64,
        image: &Image,
        fabric: &mut Fabric,
    ) -> Result<bool, Diagnostic> {
        if self.run.is_none() {
            self.run = self.program.as_ref().and_then(HostProgram::fill);
            self.copy_symbols_in(image, fabric, false);
        }
        self.advance(work, image)
    }

    /// What `fill` has left to be written to the fabric.
    pub fn filled(&self) -> Vec<Input<'_>> {
        let Some(run) = &self.run else { return Vec::new() };
        run.uses().into_iter().map(|used| (used.symbol, run.words(used))).collect()
    }

    /// Sets `check` up with what it will need of a fabric that is about to start.
    pub fn note_start(&mut self, image: &Image, fabric: &mut Fabric) {
        self.printed_by_fill = self.run.take().map_or(Vec::new(), |it| it.into_findings().printed);
        self.run = self.program.as_ref().and_then(HostProgram::check);
        self.copy_symbols_in(image, fabric, true);
    }

    /// Gives `check` the rest, from a fabric whose run has ended.
    pub fn note_end(&mut self, image: &Image, fabric: &mut Fabric, verdict: VerdictKind) {
        self.run.iter_mut().for_each(|run| run.set_verdict(verdict.name()));
        self.copy_symbols_in(image, fabric, false);
    }

    /// Does a slice of `check`, and gives the findings once it is done.
    pub fn check(&mut self, work: u64, image: &Image, verdict: VerdictKind) -> Option<Findings> {
        let mut findings = match self.advance(work, image) {
            Ok(false) => return None,
            Ok(true) => match self.run.take() {
                Some(run) => Findings::new(run.into_findings(), image, verdict),
                None => Findings::default(),
            },
            Err(error) => Findings::broken(error),
        };
        findings.printed.splice(..0, std::mem::take(&mut self.printed_by_fill));
        Some(findings)
    }

    /// Returns whether the part in hand has finished.
    fn advance(&mut self, work: u64, image: &Image) -> Result<bool, Diagnostic> {
        let Some(run) = &mut self.run else { return Ok(true) };
        let fuel = work.saturating_mul(FUEL_PER_WORK_UNIT).min(MAX_STEPS);
        match run.run(fuel, &Built { image, censuses: &self.censuses }) {
            Status::Fault(error) => Err(error),
            Status::OutOfFuel if run.steps() >= MAX_STEPS => {
                let message =
                    format!("`{REFERENCE_FILE}` is still running after {MAX_STEPS} steps");
                Err(Diagnostic::error("too-many-steps", self.whole, message)
                    .with_hint("look for a loop that never ends"))
            }
            Status::OutOfFuel => Ok(false),
            Status::Finished | Status::Blocked => Ok(true),
        }
    }

    fn copy_symbols_in(&mut self, image: &Image, fabric: &mut Fabric, is_initial: bool) {
        let Some(run) = &mut self.run else { return };
        for used in run.uses().into_iter().filter(|used| used.is_initial == is_initial) {
            fabric.read_into(&image.symbols[used.symbol], run.words_mut(used));
        }
    }
}
