//! All that one mounted lesson remembers. Views read it, and change it through [`App::run`].

pub mod asker;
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

use std::ops::RangeInclusive;
use std::sync::Arc;

use fabricscope_lesson::{Lesson, Panel, Settings, Step};
use fabricscope_model::{Area, Cycle, Outcome, Pe, Port, Thread};
use fabricscope_scene::{Camera, PeState};
use leptos::prelude::*;

use self::clock::Clock;
use self::dock::Dock;
use self::explain::Explain;
use self::export::Export;
use self::focus::{Focus, Framing};
use self::looks::Looks;
pub use self::runner::{Attempt, Run, Runner};
use self::travel::Travel;
use self::trial::Trial;
use crate::command::{Command, Line};

const ZOOM_STEP: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct App {
    lesson: StoredValue<Arc<Lesson>>,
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
    /// A parameter whose box holds no usable value, and what is wrong with that.
    pub complaint: RwSignal<Option<(usize, String)>>,
    /// Whether to move to the step's moment once it is found. The reader's own moves end that.
    follows_cue: RwSignal<bool>,
}

impl App {
    /// Shows nothing until it is sent to a step.
    pub fn new(lesson: Lesson, worker_url: String) -> Self {
        let lesson = Arc::new(lesson);
        let clock = RwSignal::new(Clock::default());
        let (step, runner) =
            (RwSignal::<usize>::default(), Runner::new(lesson.clone(), worker_url));
        let own = lesson.clone();
        let taught = Memo::new(move |_| {
            let files = own.files_of(runner.settings.get().variant);
            let anchors = own.steps[step.get()].view.highlight.iter();
            anchors
                .filter_map(|anchor| Some((anchor.file.clone(), anchor.lines(&files)?)))
                .collect()
        });
        let app = Self {
            lesson: StoredValue::new(lesson.clone()),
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
            follows_cue: RwSignal::default(),
        };
        app.focus.file.set(lesson.files.first().map(|file| file.name.clone()).unwrap_or_default());
        playback::drive(app);
        explain::drive(app);
        travel::drive(app);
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

    pub fn lesson(self) -> Arc<Lesson> {
        self.lesson.get_value()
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

    /// The cycle of the step's moment in this run.
    pub fn cue(self) -> Option<Cycle> {
        let (cue, run) = (self.current_step().cue, self.runner.run.get()?);
        let (moment, cycle) = self.runner.found.get()?;
        let cycle = cycle.filter(|_| cue.moment(&run.files) == Some(moment))?;
        Some((cycle + cue.after).min(self.runner.horizon.get().last))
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

            Command::ChooseRow(row) => self.choose(Settings { row, set: Vec::new(), ..settings }),
            Command::ChooseVariant(variant) => self.choose(Settings { variant, ..settings }),
            Command::SetParameter(index, typed) => {
                let parameter = &self.lesson().parameters[index];
                match parameter.parse(&typed) {
                    Ok(value) => self.choose(settings.with(&parameter.name, value)),
                    Err(complaint) => self.complaint.set(Some((index, complaint))),
                }
            }
            Command::RunAgain => {
                self.follows_cue.set(true);
                runner.restart();
            }

            Command::OpenFile(name) => focus.file.set(name),
            Command::ShowLine(line) => {
                focus.file.set(line.file.clone());
                focus.line.set(Some(line));
            }
            Command::ShowPanel(panel) => focus.panel.set(panel),
            Command::ChooseVariable(index) => {
                let inspection = runner.inspection.answer.get();
                focus
                    .variable
                    .set(inspection.and_then(|it| Some(it.variables.get(index)?.name.clone())));
            }
            Command::ShowMemoryAs(showing) => focus.showing.set(showing),
            Command::ToggleTheme => self.looks.toggle_theme(),

            Command::Dock(command) => dock::obey(self, command),
            Command::Explain(command) => explain::obey(self, command),
            Command::Travel(command) => travel::obey(self, command),
            Command::Trial(command) => trial::obey(self, command),
            Command::Export(command) => export::obey(self, command),
        }
    }

    fn steer(self, change: impl FnOnce(&mut Clock)) {
        self.follows_cue.set(false);
        self.travel.abandon();
        change(&mut self.clock.write());
    }

    fn choose(self, settings: Settings) {
        self.complaint.set(None);
        self.follows_cue.set(true);
        self.runner.choose(settings);
    }

    fn turn_step(self, by: isize) {
        let step = self.step.get().checked_add_signed(by);
        if let Some(step) = step.filter(|&step| step < self.lesson().steps.len()) {
            self.go_to_step(step);
        }
    }

    fn go_to_step(self, index: usize) {
        self.step.set(index.min(self.lesson().steps.len() - 1));
        let step = self.current_step();
        self.focus.adopt(&step.view);
        self.dock.adopt(&step.view);
        self.explain.forget_questions();
        self.explain.heat.set(None);
        self.trial.rival.set(None);
        self.clock.write().speed = step.view.speed;
        self.choose(step.settings);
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
