//! Asks the worker for runs, and keeps what it answers.

use std::sync::Arc;
use std::time::Duration;

use fabricscope_lesson::{File, Lesson, Settings};
use fabricscope_model::protocol::{Generation, Message, Reply, Request};
use fabricscope_model::{
    Cycle, Field, FieldRequest, Inspection, Listing, Moment, Outcome, Pe, Plan, Progress,
    SourceLine, Values,
};
use fabricscope_scene::Layout;
use fabricscope_source::LocatedDiagnostic;
use leptos::prelude::*;

use super::asker::Askers;
use super::clock::Horizon;
use super::feed::{Feed, Need};
use super::link::{Broken, Link};
use super::probe::Probe;

/// A worker that takes longer to hear of a new run is deep in an old one, and is replaced.
const PATIENCE: Duration = Duration::from_millis(1500);

/// A program that has been built.
pub struct Run {
    pub generation: Generation,
    pub settings: Settings,
    pub files: Vec<File>,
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
    pub outcome: RwSignal<Option<Arc<Outcome>>>,
    pub feed: RwSignal<Feed>,
    /// The answer to the last [`Runner::find`].
    pub found: RwSignal<Option<(Moment, Option<Cycle>)>>,
    /// The outcomes of the lesson's sweep so far.
    pub swept: RwSignal<Vec<Outcome>>,
    /// The same for its rows, once [`Runner::test_rows`] has asked.
    pub tested: RwSignal<Vec<Outcome>>,
    pub inspection: Probe<(Pe, Cycle), Inspection>,
    pub field: Probe<FieldRequest, Field>,
    /// The answer to the last [`Runner::read`].
    pub values: RwSignal<Option<Arc<Values>>>,
    pub(super) askers: Askers,
    line: StoredValue<Line, LocalStorage>,
}

/// The state of the talk with the worker.
struct Line {
    lesson: Arc<Lesson>,
    worker_url: String,
    is_twin: bool,
    link: Option<Link>,
    /// Whether this worker has ever replied. Until then it may just be loading.
    alive: bool,
    generations: u32,
    newest_run: Generation,
    accepted: Generation,
    /// The runs asked for since the last that built, of which any may yet be built.
    pending: Vec<(Generation, Settings)>,
    /// The sweep that this worker was given, and its variant.
    sweep: Option<(Generation, Option<usize>)>,
    rows: Option<(Generation, Option<usize>)>,
    awaits_window: bool,
}

impl Line {
    fn next_generation(&mut self) -> Generation {
        self.generations += 1;
        Generation(self.generations)
    }
}

impl Runner {
    pub fn new(lesson: Arc<Lesson>, worker_url: String) -> Self {
        let (simulated, twin_simulated) = (RwSignal::<Horizon>::default(), RwSignal::default());
        let horizon = move || {
            let own = simulated.get();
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
            outcome: RwSignal::default(),
            feed: RwSignal::default(),
            found: RwSignal::default(),
            swept: RwSignal::default(),
            tested: RwSignal::default(),
            inspection: Probe::new(),
            field: Probe::new(),
            values: RwSignal::default(),
            askers: Askers::default(),
            line: StoredValue::new_local(Line {
                lesson,
                worker_url,
                is_twin: false,
                link: None,
                alive: false,
                generations: 0,
                newest_run: Generation::default(),
                accepted: Generation::default(),
                pending: Vec::new(),
                sweep: None,
                rows: None,
                awaits_window: false,
            }),
        }
    }

    /// A second runner with a worker of its own, which lasts as long as the pane that asks for it.
    pub fn twin(self) -> Self {
        let twin = Self::new(self.line.read_value().lesson.clone(), self.worker_url());
        twin.line.write_value().is_twin = true;
        Effect::new(move || {
            self.twin_simulated.set(twin.run.get().map(|_| twin.simulated.get()));
        });
        on_cleanup(move || _ = self.twin_simulated.try_set(None));
        twin
    }

    pub fn worker_url(self) -> String {
        self.line.read_value().worker_url.clone()
    }

    /// The last cycle that this run has so far.
    pub fn last(self) -> Cycle {
        self.simulated.get().last
    }

    /// Starts a run, unless it is the one that is already asked for.
    pub fn choose(self, settings: Settings) {
        let line = self.line.read_value();
        let current = line.link.is_some() && line.lesson.same_run(&settings, &self.settings.read());
        drop(line);
        self.settings.set(settings);
        if !current {
            self.start();
        }
    }

    /// Starts the run afresh, in a new worker.
    pub fn restart(self) {
        self.line.write_value().link = None;
        self.start();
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

    pub fn read(self, symbol: String, cycle: Cycle) {
        if let Some(run) = self.begun() {
            self.send(run.generation, Request::Read(symbol, cycle));
        }
    }

    /// Runs every row with the chosen variant, unless that has been asked for already.
    pub fn test_rows(self) {
        let (variant, _) = (self.settings.get().variant, self.attempt.get());
        let mut line = self.line.write_value();
        if line.link.is_none() || line.rows.is_some_and(|(_, tested)| tested == variant) {
            return;
        }
        let (generation, lesson) = (line.next_generation(), line.lesson.clone());
        line.rows = Some((generation, variant));
        drop(line);
        self.tested.set(Vec::new());
        let job = |row| lesson.job(&Settings { row, variant, ..Settings::default() });
        self.send(generation, Request::Rows((0..lesson.rows.len()).map(job).collect()));
    }

    /// The run, once it has cycles to be asked about.
    pub fn begun(self) -> Option<Arc<Run>> {
        self.run.get().filter(|_| self.progress.get() != Progress::Filling)
    }

    fn start(self) {
        if self.line.read_value().link.is_none() {
            self.connect();
        }
        let mut line = self.line.write_value();
        let generation = line.next_generation();
        line.newest_run = generation;
        let settings = self.settings.get_untracked();
        let job = line.lesson.job(&settings);
        line.pending.push((generation, settings));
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

    fn connect(self) {
        let mut line = self.line.write_value();
        let hear = move |reply| match reply {
            Ok(reply) => self.hear(reply),
            Err(Broken) => self.crash(),
        };
        line.link = Link::open(&line.worker_url, hear).ok();
        (line.alive, line.sweep, line.rows) = (false, None, None);
        drop(line);
        // The last run lived in the last worker.
        self.show(None);
    }

    fn crash(self) {
        let mut line = self.line.write_value();
        (line.link, line.alive) = (None, false);
        self.attempt.set(Attempt::Crashed);
    }

    pub(super) fn send(self, generation: Generation, body: Request) {
        let request = Message { generation, body };
        let sent = self.line.with_value(|line| line.link.as_ref().ok_or(Broken)?.send(&request));
        if sent.is_err() {
            self.crash();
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
        let sweeping = line.sweep.is_some_and(|(sweep, _)| sweep == generation);
        let testing = line.rows.is_some_and(|(rows, _)| rows == generation);
        drop(line);
        let shown = self.run.get_untracked().is_some_and(|run| run.generation == generation);
        match body {
            Reply::Rejected(outcome) if newest => {
                self.attempt.set(Attempt::Rejected(outcome.into()))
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
                self.outcome.set(Some(outcome.into()));
            }
            Reply::Window(window) if shown => self.feed.write().add(window),
            Reply::Found(moment, cycle) if shown => self.found.set(Some((moment, cycle))),
            Reply::Inspection(inspection) if shown => self.inspection.hear(inspection),
            Reply::Field(field) if shown => self.field.hear(field),
            Reply::Values(values) if shown => self.values.set(Some(values.into())),
            Reply::Answer(ticket, answer) if shown => self.askers.hear(ticket, *answer),
            Reply::Swept(outcome) if testing => self.tested.write().push(*outcome),
            Reply::Swept(outcome) if sweeping => self.swept.write().push(*outcome),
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
        let Some(index) = line.pending.iter().position(|(asked, _)| *asked == generation) else {
            return;
        };
        let (lesson, settings) = (line.lesson.clone(), line.pending[index].1.clone());
        line.pending.drain(..=index);
        drop(line);
        let (files, layout) =
            (lesson.files_of(settings.variant), Layout::new(plan, &lesson.scenery));
        self.sweep(&lesson, settings.variant);
        self.show(Some(Run { generation, settings, files, layout, listings, lints }));
    }

    fn show(self, run: Option<Run>) {
        self.line.write_value().awaits_window = false;
        self.run.set(run.map(Arc::new));
        self.progress.set(Progress::Filling);
        self.simulated.set(Horizon::default());
        self.outcome.set(None);
        self.feed.set(Feed::default());
        self.found.set(None);
        self.inspection.forget();
        self.field.forget();
    }

    fn sweep(self, lesson: &Lesson, variant: Option<usize>) {
        let mut line = self.line.write_value();
        let under_way = line.sweep.is_some_and(|(_, swept)| swept == variant);
        let Some(sweep) = lesson.sweep.as_ref().filter(|_| !under_way && !line.is_twin) else {
            return;
        };
        let generation = line.next_generation();
        line.sweep = Some((generation, variant));
        drop(line);
        self.swept.set(Vec::new());
        let jobs = sweep.settings(variant).map(|settings| lesson.job(&settings)).collect();
        self.send(generation, Request::Sweep(jobs));
    }
}
