//! One run of one project, taken in slices.

use std::sync::Arc;

use fabricscope_analysis::{CHECKPOINT_BUDGET, History, Inquiry, Program};
use fabricscope_fabric::{BufferingTrial, Costs, Fabric};
use fabricscope_isa::Image;
use fabricscope_model::{
    Answer, Cycle, Evidence, Field, FieldRequest, Inspection, Listing, Machine, Moment, Options,
    Outcome, Pe, Plan, Progress, Question, Values, Verdict, VerdictKind, Window, WindowRequest,
};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources};

use crate::data::{self, Load};
use crate::findings::Findings;
use crate::lookout::Lookout;
use crate::project::{self, Project};
use crate::reference::Reference;
use crate::{Files, SymbolValues, field, plan, what_if};

/// The largest fabric that is simulated. A browser tab has 4 GB in all.
const MAX_FABRIC_BYTES: u64 = if cfg!(target_pointer_width = "32") { 2 << 30 } else { 8 << 30 };
/// Time travel holds the fabric three times over: at the start, at the end and at the playhead.
const MAX_TRAVELLED_FABRIC_BYTES: u64 = 512 << 20;

/// Some hundredths of a second.
const WATCHED_WORK: u64 = 1 << 20;

pub struct Session {
    sources: Sources,
    image: Arc<Image>,
    plan: Plan,
    cycle_cap: Cycle,
    history: History<Fabric>,
    travels_in_time: bool,
    lookout: Lookout,
    /// Kept from the start, for a run that turns out to finish.
    trial: Option<BufferingTrial>,
    reference: Reference,
    loads: Vec<Load>,
    diagnostics: Vec<Diagnostic>,
    stage: Stage,
}

/// A question that [`Session::pursue`] answers in slices.
pub struct OpenQuestion(Inquiry<Fabric>);

enum Stage {
    Filling,
    Running,
    Checking(Verdict),
    Done(Box<Outcome>),
}

impl Session {
    /// Builds a run that can be looked at in any cycle. A rejected one has only its outcome.
    pub fn build(files: &Files, options: &Options) -> Result<Session, Box<Outcome>> {
        Self::open(files, options, &[], true)
    }

    /// Builds a run of which only the end is wanted, with the symbols named in `get`.
    pub fn build_for_outcome(
        files: &Files,
        options: &Options,
        get: &[String],
    ) -> Result<Session, Box<Outcome>> {
        Self::open(files, options, get, false)
    }

    /// Either of those two.
    pub fn open(
        files: &Files,
        options: &Options,
        get: &[String],
        travels_in_time: bool,
    ) -> Result<Session, Box<Outcome>> {
        let sources = Sources::from_iter(files);
        let mut diagnostics = Vec::new();
        let built = Project::build(&sources, options, &mut diagnostics).and_then(|mut project| {
            let costs = what_if::apply(options.what_if, &mut project.image);
            let costs = costs.map_err(|error| diagnostics.push(error)).ok()?;
            let image = &project.image;
            let mut loads = Vec::new();
            for (name, bytes) in &options.load {
                loads.extend(
                    data::load(image, name, bytes).map_err(|error| diagnostics.push(error)),
                );
            }
            diagnostics.extend(get.iter().filter_map(|name| data::find_symbol(image, name).err()));
            diagnostics.extend(check_size(image, &costs, travels_in_time).err());
            if diagnostics.iter().any(Diagnostic::is_error) {
                return None;
            }
            let reference = Reference::build(&sources, &project, &mut diagnostics)?;
            Some((project, costs, loads, reference))
        });
        let Some((project, costs, loads, reference)) = built else {
            return Err(Box::new(rejection(&diagnostics, &sources)));
        };
        let image = Arc::new(project.image);
        Ok(Session {
            plan: plan::describe(&image, &costs, &sources),
            history: History::new(Fabric::new(image.clone(), costs)),
            lookout: Lookout::default(),
            trial: None,
            cycle_cap: project.cycle_cap,
            stage: Stage::Filling,
            sources,
            image,
            travels_in_time,
            reference,
            loads,
            diagnostics,
        })
    }

    pub fn plan(&self) -> Plan {
        self.plan.clone()
    }

    /// One for each of the plan's kernels.
    pub fn listings(&self) -> Vec<Listing> {
        plan::listings(&self.image, &self.sources)
    }

    /// What has been found amiss so far.
    pub fn diagnostics(&self) -> Vec<LocatedDiagnostic> {
        project::locate(&self.diagnostics, &self.sources)
    }

    /// Does one slice of filling, simulating or checking. A unit of `work` is about one visit to a PE.
    pub fn advance(&mut self, work: u64) -> Progress {
        match &self.stage {
            Stage::Filling => self.fill(work),
            Stage::Running => self.simulate(work),
            Stage::Checking(_) if self.trial.is_some() => self.try_without_buffers(work),
            Stage::Checking(verdict) => {
                if let Some(findings) = self.reference.check(work, &self.image, verdict.kind) {
                    let verdict = verdict.clone();
                    self.stage = Stage::Done(Box::new(self.conclude(verdict, findings)));
                }
            }
            Stage::Done(_) => {}
        }
        match self.stage {
            Stage::Filling => Progress::Filling,
            Stage::Running => Progress::Running(self.history.end()),
            Stage::Checking(_) => Progress::Checking,
            Stage::Done(_) => Progress::Done,
        }
    }

    /// Runs to the end in one go.
    pub fn finish(&mut self) -> &Outcome {
        while self.advance(u64::MAX) != Progress::Done {}
        self.outcome().expect("a run that is done has an outcome")
    }

    /// The same, and tells `watch` now and then how far it has come, and what the cycle cap is.
    pub fn finish_watched(&mut self, watch: &mut dyn FnMut(Progress, Cycle)) -> &Outcome {
        while self.outcome().is_none() {
            watch(self.advance(WATCHED_WORK), self.cycle_cap);
        }
        self.finish()
    }

    /// Present once [`Session::advance`] is done.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.stage {
            Stage::Done(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// A stretch of the cycles simulated so far. It is empty if there are none to go back to.
    pub fn window(&mut self, request: WindowRequest) -> Window {
        let end = self.history.end();
        match self.history.at(request.from) {
            Some(fabric) => fabricscope_analysis::record(fabric, request, end, &self.sources),
            None => Window {
                covers: WindowRequest { to: request.from, ..request },
                hops: Vec::new(),
                activities: Vec::new(),
                switchings: Vec::new(),
                shades: Vec::new(),
            },
        }
    }

    /// The cycle of a moment, among those simulated so far.
    pub fn find(&mut self, moment: &Moment) -> Option<Cycle> {
        Inquiry::find(
            moment,
            &mut self.history,
            Program { plan: &self.plan, sources: &self.sources },
        )
    }

    /// Takes up a question about the cycles simulated so far.
    pub fn ask(&self, question: Question) -> OpenQuestion {
        OpenQuestion(Inquiry::new(question, &self.history, &self.plan))
    }

    /// The same for only those that playing a run raises, which need far less code.
    pub fn ask_for_playback(&self, question: Question) -> Result<OpenQuestion, Question> {
        Inquiry::for_playback(question, &self.history, &self.plan).map(OpenQuestion)
    }

    /// Does about `work` units, which may bring the answer.
    pub fn pursue(&mut self, question: &mut OpenQuestion, work: u64) -> Option<Answer> {
        let program = Program { plan: &self.plan, sources: &self.sources };
        question.0.advance(&mut self.history, program, work)
    }

    /// Asks and answers in one go.
    pub fn answer(&mut self, question: Question) -> Answer {
        let mut question = self.ask(question);
        self.pursue(&mut question, u64::MAX).expect("endless work brings the answer")
    }

    /// The inside of a PE's core as a cycle began.
    pub fn inspect(&mut self, pe: Pe, cycle: Cycle) -> Option<Inspection> {
        self.history.at(cycle)?.inspect(pe, &self.sources)
    }

    /// A symbol over all its PEs, as a cycle began.
    pub fn field(&mut self, request: FieldRequest) -> Option<Field> {
        let symbol = &self.image.symbols[data::find_symbol(&self.image, &request.symbol).ok()?];
        Some(field::gather(self.history.at(request.cycle)?, symbol, request))
    }

    /// A digest of the whole machine as it was when a cycle began.
    pub fn state_hash_at(&mut self, cycle: Cycle) -> Option<String> {
        self.history.at(cycle).map(state_hash)
    }

    /// A symbol's values as a cycle began, or in the furthest cycle simulated if that is earlier.
    pub fn values(&mut self, name: &str, cycle: Cycle) -> Option<Values> {
        let symbol = &self.image.symbols[data::find_symbol(&self.image, name).ok()?];
        let is_past = self.travels_in_time && cycle < self.history.end();
        let fabric = if is_past { self.history.at(cycle)? } else { self.history.head() };
        let (scalar, words) = (symbol.scalar, fabric.read(symbol));
        let bits = words.chunks_exact(scalar.words() as usize).map(|it| scalar.load(it)).collect();
        Some(Values { name: name.to_owned(), scalar, shape: symbol.dims(), bits })
    }

    /// A symbol in the furthest cycle, in the form in which one is loaded.
    pub fn bytes(&mut self, name: &str) -> Option<Vec<u8>> {
        let symbol = &self.image.symbols[data::find_symbol(&self.image, name).ok()?];
        Some(self.history.head().read(symbol).into_iter().flat_map(u16::to_le_bytes).collect())
    }

    /// The same in the furthest cycle, for a report.
    pub fn read(&mut self, name: &str) -> Option<SymbolValues> {
        self.values(name, Cycle::NEVER).map(SymbolValues::from)
    }

    fn fill(&mut self, work: u64) {
        let fabric = self.history.head();
        match self.reference.fill(work, &self.image, fabric) {
            Ok(false) => {}
            Ok(true) => {
                for (symbol, words) in std::mem::take(&mut self.loads) {
                    fabric.write(&self.image.symbols[symbol], &words);
                }
                self.reference.note_start(&self.image, fabric);
                self.trial = BufferingTrial::new(fabric);
                if self.travels_in_time {
                    self.history.keep_from_here(CHECKPOINT_BUDGET);
                }
                self.stage = Stage::Running;
            }
            Err(error) => {
                self.diagnostics.push(error);
                self.stage = Stage::Done(Box::new(rejection(&self.diagnostics, &self.sources)));
            }
        }
    }

    fn simulate(&mut self, work: u64) {
        self.history.advance(self.cycle_cap.min(self.lookout.next_look()), work);
        let (work_so_far, fabric) = (self.history.work(), self.history.head());
        let is_over = fabric.has_stopped() || fabric.cycle() >= self.cycle_cap;
        if is_over {
            self.diagnostics.extend(fabric.warnings().cloned());
        }
        let evidence = Evidence { sources: &self.sources, warnings: &self.diagnostics };
        let stuck_group = self.lookout.look(fabric, work_so_far, is_over, evidence);
        let verdict = is_over.then(|| fabricscope_analysis::judge(fabric, evidence));
        self.diagnostics.extend(stuck_group);
        if let Some(verdict) = verdict {
            let has_finished = verdict.kind == VerdictKind::Finished;
            let orphans = if has_finished { fabric.orphan_wavelets() } else { Vec::new() };
            self.trial.take_if(|_| !has_finished || !orphans.is_empty());
            self.diagnostics.extend(fabric.fault().into_iter().chain(orphans));
            self.reference.note_end(&self.image, fabric, verdict.kind);
            self.stage = Stage::Checking(verdict);
        }
    }

    fn try_without_buffers(&mut self, work: u64) {
        let ended = self.trial.take_if(|trial| trial.advance(work));
        self.diagnostics.extend(ended.and_then(|trial| trial.note()));
    }

    fn conclude(&mut self, verdict: Verdict, findings: Findings) -> Outcome {
        let fabric = self.history.head();
        self.diagnostics.extend(findings.error);
        Outcome {
            verdict,
            stuck_group: self.lookout.stuck_group.take(),
            last_write: fabric.last_write(),
            hops: fabric.hops(),
            state_hash: state_hash(fabric),
            diagnostics: project::locate(&self.diagnostics, &self.sources),
            checks: findings.checks,
            intervals: findings.intervals,
            printed: findings.printed,
        }
    }
}

fn state_hash(fabric: &mut Fabric) -> String {
    format!("{:016x}", fabric.state_hash())
}

fn check_size(image: &Image, costs: &Costs, travels_in_time: bool) -> Result<(), Diagnostic> {
    let limit = if travels_in_time { MAX_TRAVELLED_FABRIC_BYTES } else { MAX_FABRIC_BYTES };
    let bytes = Fabric::estimate(image, costs);
    if bytes <= limit {
        return Ok(());
    }
    let message = format!(
        "simulating {} × {} PEs takes about {} MB, and the limit is {} MB",
        image.area.width,
        image.area.height,
        bytes >> 20,
        limit >> 20
    );
    Err(Diagnostic::error("run-too-large", None, message)
        .with_hint("use fewer PEs, or less data on each"))
}

fn rejection(diagnostics: &[Diagnostic], sources: &Sources) -> Outcome {
    let first = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let message = format!("The program cannot run: {}.", first.map_or("", |error| &error.message));
    Outcome {
        verdict: Verdict::new(VerdictKind::Rejected, Cycle(0), message),
        stuck_group: None,
        last_write: Cycle(0),
        hops: 0,
        state_hash: String::new(),
        diagnostics: project::locate(diagnostics, sources),
        checks: Vec::new(),
        intervals: Vec::new(),
        printed: Vec::new(),
    }
}
