//! One run of one project, taken in slices.

mod past;

use std::sync::Arc;

use fabricscope_analysis::{CHECKPOINT_BUDGET, History};
use fabricscope_fabric::{BufferingTrial, Fabric};
use fabricscope_isa::Image;
use fabricscope_model::{
    Area, Cycle, Evidence, Listing, Machine, Options, Outcome, Plan, Progress, Verdict, VerdictKind,
};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources};

pub use self::past::OpenQuestion;
use crate::atlas::{Atlas, StartAtlas, start_atlas};
use crate::data::{self, Load};
use crate::draft::{Draft, rejection};
use crate::findings::Findings;
use crate::lookout::Lookout;
use crate::reference::Reference;
use crate::{Files, SymbolValues, plan, project};

/// A larger fabric would have too few checkpoints to be of use, and gets an atlas instead.
const MAX_COPIED_BYTES: usize = CHECKPOINT_BUDGET / 4;

/// Some hundredths of a second.
const WATCHED_WORK: u64 = 1 << 20;

pub struct Session {
    sources: Sources,
    image: Arc<Image>,
    plan: Plan,
    cycle_cap: Cycle,
    history: History<Fabric>,
    travels_in_time: bool,
    start_atlas: Option<StartAtlas>,
    atlas: Option<Box<dyn Atlas>>,
    /// That of the last close look, which questions without a place of their own are about.
    view: Area,
    lookout: Lookout,
    /// Kept from the start, for a run that turns out to finish.
    trial: Option<BufferingTrial>,
    reference: Reference,
    loads: Vec<Load>,
    diagnostics: Vec<Diagnostic>,
    stage: Stage,
}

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
        let mut session = Self::start(Draft::new(files, options, get)?, travels_in_time);
        session.equip(start_atlas);
        Ok(session)
    }

    /// If it then [lacks an atlas](Session::lacks_atlas), it does not advance until it is equipped.
    pub fn start(draft: Draft, travels_in_time: bool) -> Session {
        let Draft { sources, project, costs, reference, loads, diagnostics } = draft;
        let image = Arc::new(project.image);
        let fabric = Fabric::new(image.clone(), costs.clone());
        let is_vast = travels_in_time && fabric.footprint() > MAX_COPIED_BYTES;
        Session {
            plan: plan::describe(&image, &costs, &sources, is_vast),
            history: History::new(fabric),
            start_atlas: None,
            atlas: None,
            view: image.area,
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
        }
    }

    pub fn lacks_atlas(&self) -> bool {
        self.plan.is_vast && self.start_atlas.is_none()
    }

    pub fn equip(&mut self, start_atlas: StartAtlas) {
        self.start_atlas = Some(start_atlas);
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
            Stage::Filling if self.lacks_atlas() => {}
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
                let (mut inputs, loads) =
                    (self.reference.filled(), std::mem::take(&mut self.loads));
                inputs.extend(loads.iter().map(|(symbol, words)| (*symbol, &words[..])));
                for &(symbol, words) in &inputs {
                    fabric.write(&self.image.symbols[symbol], words);
                }
                self.trial = BufferingTrial::new(fabric);
                if self.plan.is_vast {
                    self.atlas = self.start_atlas.map(|start| start(fabric, &inputs));
                } else if self.travels_in_time {
                    self.history.keep_from_here(CHECKPOINT_BUDGET);
                }
                self.reference.note_start(&self.image, self.history.head());
                self.stage = Stage::Running;
            }
            Err(error) => {
                self.diagnostics.push(error);
                self.stage = Stage::Done(Box::new(rejection(&self.diagnostics, &self.sources)));
            }
        }
    }

    fn simulate(&mut self, work: u64) {
        let until = self.cycle_cap.min(self.lookout.next_look());
        match &mut self.atlas {
            Some(atlas) => self.diagnostics.extend(atlas.follow(&mut self.history, until, work)),
            None => self.history.advance(until, work),
        }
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
            commands: Vec::new(),
        }
    }
}

fn state_hash(fabric: &mut Fabric) -> String {
    format!("{:016x}", fabric.state_hash())
}
