//! Asks the worker for runs, and keeps what it answers.

use std::sync::Arc;
use std::time::Duration;

use fabricscope_lesson::{Lesson, Program, Settings};
use fabricscope_model::protocol::{Generation, Message, Reply, Request};
use fabricscope_model::tensix::RECORDING;
use fabricscope_model::{
    Cycle, Field, FieldRequest, Inspection, Listing, Moment, Outcome, Pe, Plan, Progress,
    SourceLine, Values,
};
use fabricscope_scene::Layout;
use fabricscope_source::LocatedDiagnostic;
use leptos::prelude::*;

use super::asker::Askers;
use super::batch::Batch;
use super::clock::Horizon;
use super::feed::{Feed, Need};
use super::link::{Broken, Link};
use super::probe::Probe;
use crate::host::Host;

/// A worker that takes longer to hear of a new run is deep in an old one, and is replaced.
const PATIENCE: Duration = Duration::from_millis(1500);

/// A program that has been built.
pub struct Run {
    pub generation: Generation,
    pub settings: Settings,
    pub program: Arc<Program>,
    pub layout: Layout,
    pub listings: Vec<Listing>,
    /// What was known to be amiss before it ran.
    pub lints: Vec<LocatedDiagnostic>,
}

impl Run {
    pub fn line(&self, SourceLine { file, line }: SourceLine) -> crate::command::Line {
        crate::command::Line { file: self.layout.plan.files[file as usize].clone(), number: line }
    }
}

/// What became of the newest request for a run.
#[derive(Clone, PartialEq)]
pub enum Attempt {
    Building,
    Built,
    Rejected(Arc<Outcome>),
    Crashed,
    /// By the reader, before it was built.
    Abandoned,
}

#[derive(Clone, Copy)]
pub struct Runner {
    /// Those of the newest attempt, which may not be those of `run`.
    pub settings: RwSignal<Settings>,
    pub attempt: RwSignal<Attempt>,
    /// The last program that built. The signals below are about it.
    pub run: RwSignal<Option<Arc<Run>>>,
    pub progress: RwSignal<Progress>,
    /// How far the playhead can go: through this run, or its twin's if that is longer.
    pub horizon: Signal<Horizon>,
    simulated: RwSignal<Horizon>,
    twin_simulated: RwSignal<Option<Horizon>>,
    /// How far the reader may look, while they have yet to predict the rest.
    pub(super) veil: RwSignal<Option<Horizon>>,
    /// What the reader may know of `ending`.
    pub outcome: Signal<Option<Arc<Outcome>>>,
    pub ending: RwSignal<Option<Arc<Outcome>>>,
    pub feed: RwSignal<Feed>,
    /// The answer to the last [`Runner::find`].
    pub found: RwSignal<Option<(Moment, Option<Cycle>)>>,
    /// The lesson's sweep and its rows, once a pane has asked for them.
    pub swept: Batch,
    pub tested: Batch,
    /// Whether the reader has stopped the run short of its verdict.
    pub is_stopped: RwSignal<bool>,
    pub inspection: Probe<(Pe, Cycle), Inspection>,
    pub field: Probe<FieldRequest, Field>,
    pub shading: Probe<FieldRequest, Field>,
    /// The answer to the last [`Runner::read`], which may be that there are none to be had.
    pub values: RwSignal<Option<Option<Arc<Values>>>>,
    /// What a script asked of the Tensix chip, while that is run in place of `host.toml`.
    pub(super) recording: RwSignal<Option<Arc<Vec<u8>>>>,
    pub(super) askers: Askers,
    pub(super) lesson: RwSignal<Arc<Lesson>>,
    line: StoredValue<Line, LocalStorage>,
}

/// The state of the talk with the worker.
struct Line {
    host: Host,
    link: Option<Link>,
    /// Whether this worker has ever replied. Until then it may just be loading.
    alive: bool,
    generations: u32,
    newest_run: Generation,
    accepted: Generation,
    /// The runs asked for since the last that built, of which any may yet be built.
    pending: Vec<(Generation, Settings, Arc<Program>)>,
    newest_program: Arc<Program>,
    awaits_window: bool,
}

impl Runner {
    pub fn new(lesson: RwSignal<Arc<Lesson>>, host: Host) -> Self {
        let (simulated, twin_simulated) = (RwSignal::<Horizon>::default(), RwSignal::default());
        let is_stopped = RwSignal::new(false);
        let veil = RwSignal::<Option<Horizon>>::default();
        let ending = RwSignal::<Option<Arc<Outcome>>>::default();
        let horizon = move || {
            let mut own = simulated.get();
            if let Some(veil) = veil.get() {
                return Horizon { last: veil.last.min(own.last), ..veil };
            }
            own.is_final |= is_stopped.get();
            let twin: Horizon = twin_simulated.with(|it: &Option<_>| it.unwrap_or(own));
            Horizon { last: own.last.max(twin.last), is_final: own.is_final && twin.is_final }
        };
        Self {
            settings: RwSignal::default(),
            attempt: RwSignal::new(Attempt::Building),
            run: RwSignal::default(),
            progress: RwSignal::new(Progress::Filling),
            horizon: Signal::derive(horizon),
            simulated,
            twin_simulated,
            veil,
            outcome: Signal::derive(move || ending.get().filter(|_| veil.read().is_none())),
            ending,
            feed: RwSignal::default(),
            found: RwSignal::default(),
            swept: Batch::default(),
            tested: Batch::default(),
            is_stopped,
            inspection: Probe::new(),
            field: Probe::new(),
            shading: Probe::new(),
            values: RwSignal::default(),
            recording: RwSignal::default(),
            askers: Askers::default(),
            lesson,
            line: StoredValue::new_local(Line {
                host,
                link: None,
                alive: false,
                generations: 0,
                newest_run: Generation::default(),
                accepted: Generation::default(),
                pending: Vec::new(),
                newest_program: Arc::default(),
                awaits_window: false,
            }),
        }
    }

    /// A second runner with a worker of its own, which lasts as long as the pane that asks for it.
    pub fn twin(self) -> Self {
        let twin = Self::new(self.lesson, self.host());
        Effect::new(move || {
            self.twin_simulated.set(twin.run.get().map(|_| twin.simulated.get()));
        });
        on_cleanup(move || _ = self.twin_simulated.try_set(None));
        twin
    }

    pub fn host(self) -> Host {
        self.line.read_value().host.clone()
    }

    pub fn is_veiled(self) -> bool {
        self.veil.read().is_some()
    }

    /// How the newest attempt ended, once it has, whether that is veiled or not.
    pub fn conclusion(self) -> Option<Arc<Outcome>> {
        match self.attempt.get() {
            Attempt::Rejected(outcome) => Some(outcome),
            Attempt::Built => self.ending.get(),
            Attempt::Building | Attempt::Crashed | Attempt::Abandoned => None,
        }
    }

    /// Whether any run has been asked for.
    pub fn has_started(self) -> bool {
        self.line.read_value().generations > 0
    }

    /// The last cycle that this run has so far.
    pub fn last(self) -> Cycle {
        self.simulated.get().last
    }

    /// Starts a run, unless it is the one that is already asked for.
    pub fn choose(self, settings: Settings) {
        let (line, lesson) = (self.line.read_value(), self.lesson.get());
        let current = line.link.is_some()
            && !self.is_replaying()
            && lesson.same_run(&settings, &self.settings.read())
            && lesson.program(settings.variant) == line.newest_program;
        drop(line);
        self.settings.set(settings);
        if !current {
            self.replay(None);
        }
    }

    pub fn is_replaying(self) -> bool {
        self.recording.read().is_some()
    }

    pub(super) fn replay(self, recording: Option<Arc<Vec<u8>>>) {
        self.recording.set(recording);
        self.start();
    }

    /// Starts the run afresh, in a new worker.
    pub fn restart(self) {
        self.hang_up();
        self.start();
    }

    /// Stops the run where it is, or lets it go on. What has been simulated can still be watched.
    pub fn stop(self, should_stop: bool) {
        if self.attempt.get() == Attempt::Building {
            // A build is not done in slices, so only the end of its worker stops it.
            self.hang_up();
            self.show(None);
            self.attempt.set(Attempt::Abandoned);
        } else {
            self.is_stopped.set(should_stop);
            self.rest(false);
        }
    }

    pub fn rest(self, should_rest: bool) {
        self.send(Generation::default(), Request::Hold(should_rest || self.is_stopped.get()));
    }

    pub fn find(self, moment: Moment) {
        if let Some(run) = self.run.get_untracked() {
            self.send(run.generation, Request::Find(moment));
        }
    }

    /// Asks for the most pressing window. One at a time, so that scrubbing builds no backlog.
    pub fn fetch(self, needs: &[Need]) {
        let Some(run) = self.begun() else { return };
        let (fabric, last) = (run.layout.plan.area, self.last());
        let request = self.feed.read().next_request(needs, fabric, last);
        if let Some(request) = request.filter(|_| !self.line.read_value().awaits_window) {
            self.line.write_value().awaits_window = true;
            self.send(run.generation, Request::Window(request));
        }
    }

    pub fn inspect(self, pe: Pe, cycle: Cycle) {
        if let Some(run) = self.begun().filter(|_| self.inspection.should_ask(&(pe, cycle))) {
            self.send(run.generation, Request::Inspect(pe, cycle));
        }
    }

    pub fn gather(self, request: FieldRequest) {
        if let Some(run) = self.begun().filter(|_| self.field.should_ask(&request)) {
            self.send(run.generation, Request::Field(request));
        }
    }

    pub fn shade(self, request: FieldRequest) {
        if let Some(run) = self.begun().filter(|_| self.shading.should_ask(&request)) {
            self.send(run.generation, Request::Shading(request));
        }
    }

    pub fn read(self, symbol: String, cycle: Cycle) {
        if let Some(run) = self.begun() {
            self.send(run.generation, Request::Read(symbol, cycle));
        }
    }

    /// The run, once it has cycles to be asked about.
    pub fn begun(self) -> Option<Arc<Run>> {
        self.run.get().filter(|_| self.progress.get() != Progress::Filling)
    }

    fn next_generation(self) -> Generation {
        let mut line = self.line.write_value();
        line.generations += 1;
        Generation(line.generations)
    }

    fn start(self) {
        let (lesson, settings) = (self.lesson.get_untracked(), self.settings.get_untracked());
        let is_tensix = lesson.is_tensix(settings.variant);
        if self.line.read_value().link.as_ref().is_none_or(|link| link.is_tensix != is_tensix) {
            self.connect(is_tensix);
        }
        let (mut job, generation) = (lesson.job(&settings), self.next_generation());
        if let Some(recording) = self.recording.get_untracked() {
            job.options.load.insert(RECORDING.to_owned(), recording.to_vec());
        }
        let (mut line, program) = (self.line.write_value(), lesson.program(settings.variant));
        (line.newest_run, line.newest_program) = (generation, program.clone());
        line.pending.push((generation, settings, program));
        drop(line);
        self.attempt.set(Attempt::Building);
        self.send(generation, Request::Run(job));

        let ignored = move |line: &Line| {
            line.alive && line.newest_run == generation && line.accepted != generation
        };
        let check = move || {
            if self.line.try_with_value(ignored) == Some(true) {
                self.restart();
            }
        };
        set_timeout(check, PATIENCE);
    }

    fn connect(self, is_tensix: bool) {
        let mut line = self.line.write_value();
        let hear = move |reply| match reply {
            Ok(reply) => self.hear(reply),
            Err(Broken::Lost) => self.restart(),
            Err(Broken::Crashed) => {
                self.hang_up();
                self.attempt.set(Attempt::Crashed);
            }
        };
        (line.link, line.alive) = (Some(Link::open(&line.host, is_tensix, hear)), false);
        drop(line);
        // The last run lived in the last worker.
        self.show(None);
    }

    fn hang_up(self) {
        let mut line = self.line.write_value();
        let is_stuck = self.attempt.get_untracked() == Attempt::Building;
        line.link.iter_mut().for_each(|link| link.is_stuck = is_stuck);
        (line.link, line.alive) = (None, false);
    }

    /// Without a worker, the reader has been told why already.
    pub(super) fn send(self, generation: Generation, body: Request) {
        if let Some(link) = &self.line.read_value().link {
            link.send(&Message { generation, body });
        }
    }

    fn hear(self, Message { generation, body }: Message<Reply>) {
        let mut line = self.line.write_value();
        line.alive = true;
        match body {
            Reply::Accepted => line.accepted = generation,
            Reply::Window(_) => line.awaits_window = false,
            _ => {}
        }
        let newest = generation == line.newest_run;
        drop(line);
        let shown = self.run.get_untracked().is_some_and(|run| run.generation == generation);
        match body {
            Reply::Rejected(outcome) if newest => {
                // Another program's run would say nothing about this one.
                let variant = self.settings.read_untracked().variant;
                if self.run.get_untracked().is_some_and(|run| run.settings.variant != variant) {
                    self.show(None);
                }
                self.attempt.set(Attempt::Rejected(outcome.into()));
            }
            Reply::Built { plan, listings, diagnostics } => {
                // Even an overtaken run is shown, since the worker has let go of the one before.
                self.built(generation, *plan, listings, diagnostics);
                if newest {
                    self.attempt.set(Attempt::Built);
                }
            }
            Reply::Progress(progress) if shown => {
                if let Progress::Running(next) = progress {
                    self.simulated.set(Horizon { last: next - 1, is_final: false });
                }
                self.progress.set(progress);
            }
            Reply::Done(outcome) if shown => {
                self.simulated.set(Horizon { last: outcome.verdict.cycle, is_final: true });
                self.progress.set(Progress::Done);
                self.is_stopped.set(false);
                self.ending.set(Some(outcome.into()));
            }
            Reply::Window(window) if shown => self.feed.write().add(window),
            Reply::Found(moment, cycle) if shown => self.found.set(Some((moment, cycle))),
            Reply::Inspection(inspection) if shown => self.inspection.hear(inspection),
            Reply::Field(field) if shown => self.field.hear(field),
            Reply::Shading(field) if shown => self.shading.hear(field),
            Reply::Values(values) if shown => self.values.set(Some(values.map(Arc::from))),
            Reply::Answer(ticket, answer) if shown => self.askers.hear(ticket, *answer),
            _ => {}
        }
    }

    fn built(
        self,
        generation: Generation,
        plan: Plan,
        listings: Vec<Listing>,
        lints: Vec<LocatedDiagnostic>,
    ) {
        let mut line = self.line.write_value();
        let Some(index) = line.pending.iter().position(|(asked, ..)| *asked == generation) else {
            return;
        };
        let (_, settings, program) = line.pending[index].clone();
        line.pending.drain(..=index);
        drop(line);
        let layout = Layout::new(plan, &self.lesson.get_untracked().scenery);
        self.show(Some(Run { generation, settings, program, layout, listings, lints }));
    }

    fn show(self, run: Option<Run>) {
        self.line.write_value().awaits_window = false;
        self.run.set(run.map(Arc::new));
        self.progress.set(Progress::Filling);
        self.simulated.set(Horizon::default());
        self.ending.set(None);
        self.is_stopped.set(false);
        self.feed.set(Feed::default());
        self.found.set(None);
        self.inspection.forget();
        self.field.forget();
        self.shading.forget();
    }
}
