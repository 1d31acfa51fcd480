//! All that one mounted lesson remembers. Views read it, and change it through [`App::run`].

pub mod asker;
mod batch;
mod clock;
pub mod dock;
pub mod explain;
pub mod export;
mod feed;
mod focus;
mod link;
mod looks;
mod overlay;
mod playback;
mod probe;
mod runner;
pub mod study;
pub mod travel;
pub mod trial;
pub mod viewpoint;
pub mod work;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fabricscope_lesson::{Cue, Lesson, Panel, Program, Settings, Step};
use fabricscope_model::{Area, Cycle, Outcome, Pe, Port, Thread};
use fabricscope_scene::{Camera, PeState, Theme};
use fabricscope_source::Severity;
use leptos::prelude::*;

use self::clock::Clock;
use self::dock::Dock;
use self::explain::Explain;
use self::export::Export;
use self::focus::{Focus, Framing};
use self::looks::Looks;
use self::playback::Aim;
pub use self::runner::{Attempt, Run, Runner};
use self::travel::Travel;
use self::trial::Trial;
use self::work::Work;
use crate::command::{Command, Line};
use crate::host::Host;
use crate::panes::Panes;

const ZOOM_STEP: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct App {
    pub panes: Panes,
    pub work: Work,
    pub step: RwSignal<usize>,
    pub runner: Runner,
    pub focus: Focus,
    pub dock: Dock,
    pub explain: Explain,
    pub travel: Travel,
    pub trial: Trial,
    pub export: Export,
    pub looks: Looks,
    pub clock: RwSignal<Clock>,
    /// The clock's cycle, for views that need not change with every frame.
    pub cycle: Memo<Cycle>,
    /// What the selected PE holds and does in that cycle.
    pub selected_state: RwSignal<PeState>,
    /// The lines that the step speaks of, each range with its file.
    pub taught: Memo<Vec<(String, RangeInclusive<u32>)>>,
    /// What is wrong with a value from a link, or from the box of the parameter with this index.
    pub complaint: RwSignal<Option<(Option<usize>, String)>>,
    /// The moment of the step, or the one that a link names instead.
    moment: RwSignal<Cue>,
    aim: RwSignal<Aim>,
    /// Whether to play once the playhead is where it is aimed.
    will_play: RwSignal<bool>,
    /// The view as the step left it, which the page's address need not repeat.
    baseline: StoredValue<Vec<String>>,
}

impl App {
    /// Shows nothing until it is sent to a step.
    pub fn new(lesson: Lesson, host: Host, panes: Panes) -> Self {
        let (work, clock) = (Work::new(lesson), RwSignal::new(Clock::default()));
        let (step, runner) = (RwSignal::<usize>::default(), Runner::new(work.lesson, host));
        let taught = Memo::new(move |_| {
            let lesson = work.lesson.get();
            let program = lesson.program(runner.settings.get().variant);
            let anchors = lesson.steps[step.get()].view.highlight.iter();
            (anchors.filter(|_| panes.has(crate::panes::Pane::Guide)))
                .filter_map(|anchor| Some((anchor.file.clone(), anchor.lines(&program.files)?)))
                .collect()
        });
        let app = Self {
            panes,
            work,
            step,
            runner,
            taught,
            focus: Focus::default(),
            dock: Dock::default(),
            explain: Explain::default(),
            travel: Travel::default(),
            trial: Trial::default(),
            export: Export::default(),
            looks: Looks::new(),
            clock,
            cycle: Memo::new(move |_| clock.get().cycle()),
            selected_state: RwSignal::default(),
            complaint: RwSignal::default(),
            moment: RwSignal::default(),
            aim: RwSignal::default(),
            will_play: RwSignal::default(),
            baseline: StoredValue::default(),
        };
        playback::drive(app);
        explain::drive(app);
        travel::drive(app);
        viewpoint::drive(app);
        app
    }

    /// The same playhead, camera and selection on a second run. The source and the panels stay
    /// with the first, so what is clicked in the second does not reach them.
    pub fn twin(self) -> Self {
        let Focus { panel, file, line, .. } = Focus::default();
        let twin = Self {
            runner: self.runner.twin(),
            focus: Focus { panel, file, line, ..self.focus },
            explain: Explain { heat: self.explain.heat, ..Explain::default() },
            ..self
        };
        explain::drive(twin);
        twin
    }

    /// With the reader's drafts.
    pub fn lesson(self) -> Arc<Lesson> {
        self.work.lesson.get()
    }

    pub fn host(self) -> Host {
        self.runner.host()
    }

    pub fn variant(self) -> Option<usize> {
        self.runner.settings.get().variant
    }

    /// The original's name is empty.
    pub fn variant_named(self, name: &str) -> Result<Option<usize>, String> {
        match self.lesson().variants.iter().position(|variant| variant.name == name) {
            None if !name.is_empty() => Err(format!("The lesson has no variant `{name}`.")),
            index => Ok(index),
        }
    }

    /// The one that the reader sees, which may not be that of the run.
    pub fn program(self) -> Arc<Program> {
        self.lesson().program(self.variant())
    }

    /// That of the chosen file, or of the first if the program has none of that name.
    pub fn open_name(self) -> String {
        let (chosen, names) = (self.focus.file.get(), self.program().names());
        if names.contains(&chosen) { chosen } else { names.into_iter().next().unwrap_or_default() }
    }

    /// The run, unless the open file has changed since, and its lines may have moved.
    pub fn run_of_open_file(self) -> Option<Arc<Run>> {
        let (name, program) = (self.open_name(), self.program());
        self.runner.run.get().filter(|run| run.program.text(&name) == program.text(&name))
    }

    pub fn current_step(self) -> Step {
        self.lesson().steps[self.step.get()].clone()
    }

    pub fn fabric(self) -> Area {
        self.runner.run.get().map(|run| run.layout.plan.area).unwrap_or_default()
    }

    pub fn camera(self) -> Camera {
        self.focus.camera(self.fabric())
    }

    /// The selected PE, if this run has it.
    pub fn selection(self) -> Option<Pe> {
        self.focus.selection.get().filter(|&pe| self.fabric().contains(pe))
    }

    /// An index into the plan's kernels.
    pub fn selected_kernel(self) -> Option<usize> {
        self.runner.run.get()?.layout.plan.tile(self.selection()?)?.kernel.map(usize::from)
    }

    /// The PE whose core is looked into: the selected one, or else the first that is not scenery.
    pub fn pe_in_focus(self) -> Option<Pe> {
        let (run, lesson) = (self.runner.run.get()?, self.lesson());
        let kernel = |pe: Pe| run.layout.kernel_name(pe);
        let matters =
            |pe: &Pe| kernel(*pe).is_some_and(|name| !lesson.scenery.iter().any(|it| it == name));
        let pe = self.selection().or_else(|| run.layout.plan.area.pes().find(matters));
        pe.filter(|&pe| kernel(pe).is_some())
    }

    /// Whether the step speaks of a line.
    pub fn is_taught(self, line: &Line) -> bool {
        self.taught
            .read()
            .iter()
            .any(|(file, lines)| *file == line.file && lines.contains(&line.number))
    }

    /// The outcome, while the playhead is at its verdict.
    pub fn outcome_reached(self) -> Option<Arc<Outcome>> {
        self.runner.outcome.get().filter(|outcome| self.cycle.get() >= outcome.verdict.cycle)
    }

    /// For dragging and pinching, which come too thick and fast to be commands.
    pub fn move_camera(self, change: impl FnOnce(Camera) -> Camera) {
        let camera = change(self.camera());
        if camera != self.camera() {
            self.focus.framing.set(Framing::Free(camera));
        }
    }

    pub fn run(self, command: Command) {
        untrack(|| self.obey(command));
    }

    fn obey(self, command: Command) {
        let Self { focus, runner, .. } = self;
        let (horizon, settings) = (runner.horizon.get(), runner.settings.get());
        let zoom = |factor| self.move_camera(|it| it.zoomed(factor, it.screen.centre()));
        match command {
            Command::TogglePlay => self.steer(|clock| clock.toggle(horizon)),
            Command::CycleBack => self.steer(|clock| clock.glide(clock.cycle() - 1, horizon)),
            Command::CycleForward => self.steer(|clock| clock.glide(clock.cycle() + 1, horizon)),
            Command::ToStart => self.obey(Command::Seek(Cycle(0))),
            Command::ToEnd => self.obey(Command::Seek(horizon.last)),
            Command::Seek(cycle) => self.steer(|clock| clock.seek(cycle, horizon)),
            Command::Aim(cycle) => {
                self.obey(Command::Seek(self.cycle.get()));
                self.aim.set(Aim::Cycle(cycle));
            }
            Command::Play(should_play) => {
                let is_playing = self.clock.get().is_playing();
                self.will_play.set(should_play && !is_playing);
                if is_playing && !should_play {
                    self.obey(Command::Seek(self.cycle.get()));
                }
            }
            Command::Slower => self.clock.write().shift_speed(-1),
            Command::Faster => self.clock.write().shift_speed(1),
            Command::SetSpeed(speed) => self.clock.write().speed = speed,

            Command::ZoomIn => zoom(ZOOM_STEP),
            Command::ZoomOut => zoom(1.0 / ZOOM_STEP),
            Command::Fit => focus.framing.set(Framing::Whole),
            Command::LookInside(Pe { x, y }) => {
                focus.framing.set(Framing::Part(Area { x, y, width: 1, height: 1 }));
            }
            Command::Select(pe) => self.select(pe),
            Command::SelectNeighbour(port) => self.select_neighbour(port),
            Command::Isolate(name) => {
                focus.isolated.update(|old| *old = (old.as_ref() != Some(&name)).then_some(name));
            }
            Command::Deselect => {
                focus.selection.set(None);
                focus.isolated.set(None);
                focus.line.set(None);
                self.explain.thread.set(None);
                explain::stop_following(self);
            }

            Command::PreviousStep => self.turn_step(-1),
            Command::NextStep => self.turn_step(1),
            Command::GoToStep(step) => self.go_to_step(step),
            Command::RestoreStep => self.go_to_step(self.step.get()),

            Command::ChooseRow(index) => {
                let row =
                    self.lesson().rows_of(settings.variant).get(index).map(|it| it.name.clone());
                self.choose(Settings { row, set: Vec::new(), ..settings });
            }
            Command::ChooseVariant(variant) => self.choose(Settings { variant, ..settings }),
            Command::SetParameter(index, typed) => {
                let parameter = &self.lesson().parameters[index];
                match parameter.parse(&typed) {
                    Ok(value) => self.choose(settings.with(&parameter.name, value)),
                    Err(complaint) => self.complaint.set(Some((Some(index), complaint))),
                }
            }
            Command::RunAgain => {
                self.keep_place();
                runner.restart();
            }
            Command::StopRun(should_stop) => runner.stop(should_stop),

            Command::OpenFile(name) => focus.file.set(name),
            Command::ShowLine(line) => {
                focus.file.set(line.file.clone());
                focus.line.set(Some(line));
            }
            Command::ShowPanel(panel) => focus.panel.set(panel),
            Command::ShowRejection => {
                focus.panel.set(Panel::Checks);
                let outcome = runner.conclusion();
                let mut all = outcome.iter().flat_map(|it| &it.diagnostics);
                let first = all.find(|it| it.severity == Severity::Error);
                if let Some((file, number)) = first.and_then(|it| it.file.clone().zip(it.line)) {
                    self.obey(Command::ShowLine(Line { file, number }));
                }
            }
            Command::ChooseVariable(index) => {
                let inspection = runner.inspection.answer.get();
                focus
                    .variable
                    .set(inspection.and_then(|it| Some(it.variables.get(index)?.name.clone())));
            }
            Command::ShowMemoryAs(showing) => focus.showing.set(showing),
            Command::ToggleTheme => {
                self.looks.toggle_theme();
                self.host().themed(self.looks.chosen.get().map(|theme| theme == Theme::Dark));
            }

            Command::Dock(command) => dock::obey(self, command),
            Command::Explain(command) => explain::obey(self, command),
            Command::Travel(command) => travel::obey(self, command),
            Command::Trial(command) => trial::obey(self, command),
            Command::Export(command) => export::obey(self, command),
            Command::Work(command) => work::obey(self, command),
        }
    }

    fn steer(self, change: impl FnOnce(&mut Clock)) {
        self.aim.set(Aim::Nowhere);
        self.will_play.set(false);
        self.travel.abandon();
        change(&mut self.clock.write());
    }

    fn choose(self, settings: Settings) {
        self.complaint.set(None);
        self.aim.set(Aim::Moment);
        self.runner.choose(settings);
    }

    /// Runs an edited program, and keeps the reader where they are in it.
    fn run_in_place(self) {
        self.keep_place();
        self.complaint.set(None);
        self.runner.choose(self.runner.settings.get());
    }

    fn turn_step(self, by: isize) {
        let step = self.step.get().checked_add_signed(by);
        if let Some(step) = step.filter(|&step| step < self.lesson().steps.len()) {
            self.go_to_step(step);
        }
    }

    fn go_to_step(self, index: usize) {
        let step = self.turn_to(Some(index));
        self.choose(step.settings);
    }

    /// Takes up all that a step says but its settings. A demo may stand at no step.
    fn turn_to(self, index: Option<usize>) -> Step {
        let steps = &self.lesson().steps;
        let index = index.map(|index| index.min(steps.len() - 1));
        let step = index.map(|index| steps[index].clone()).unwrap_or_default();
        self.step.set(index.unwrap_or(0));
        self.focus.adopt(&step.view);
        self.dock.adopt(&step.view);
        self.explain.forget_questions();
        self.explain.heat.set(None);
        self.trial.rival.set(None);
        self.clock.write().speed = step.view.speed;
        self.moment.set(step.cue.clone());
        self.aim.set(Aim::Moment);
        self.baseline.set_value(viewpoint::values(self, &step.settings));
        step
    }

    /// Also opens the PE's kernel, where its threads are marked.
    fn select(self, pe: Option<Pe>) {
        self.focus.selection.set(pe);
        let Some((pe, run)) = pe.zip(self.runner.run.get()) else { return };
        match self.focus.panel.get() {
            // These panels are about the selected PE already.
            Panel::Memory | Panel::Listing | Panel::Budget => {}
            Panel::Why if self.explain.thread.get().is_some() => {
                self.explain.thread.set(Some(Thread::Main));
            }
            _ => self.focus.panel.set(Panel::Pe),
        }
        if let Some(kernel) = run.layout.kernel_name(pe) {
            self.focus.file.set(format!("{kernel}.w"));
        }
    }

    fn select_neighbour(self, port: Port) {
        let next = match self.selection() {
            Some(pe) => pe.neighbour(port),
            None => {
                let centre = self.camera().centre;
                Some(Pe::new(centre.x as u16, centre.y as u16))
            }
        };
        if let Some(next) = next.filter(|&next| self.fabric().contains(next)) {
            self.select(Some(next));
            self.move_camera(|camera| camera.showing(next));
        }
    }
}
