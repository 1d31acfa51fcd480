//! All that one mounted lesson remembers. Views read it, and change it through [`App::run`].

pub mod asker;
mod batch;
mod clock;
mod crew;
pub mod dock;
mod expanse;
pub mod explain;
pub mod export;
mod feed;
mod focus;
mod link;
mod looks;
mod obey;
mod overlay;
mod playback;
pub mod present;
mod probe;
mod progress;
pub mod quiz;
mod runner;
pub mod sandbox;
pub mod shading;
pub mod study;
pub mod tensix;
pub mod travel;
pub mod trial;
pub mod viewpoint;
pub mod work;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fabricscope_lesson::{Cue, Lesson, Parameter, Program, Step};
use fabricscope_model::{Area, Cycle, Outcome, Pe, Tile};
use fabricscope_scene::{Camera, PeState};
use leptos::prelude::*;

use self::clock::Clock;
use self::dock::Dock;
use self::explain::Explain;
use self::export::Export;
use self::focus::{Focus, Framing};
use self::looks::Looks;
use self::playback::Aim;
use self::present::Presenter;
use self::quiz::Quiz;
pub use self::runner::{Attempt, Run, Runner};
use self::sandbox::Sandbox;
use self::tensix::Kit;
use self::travel::Travel;
use self::trial::Trial;
use self::work::Work;
use crate::command::Line;
use crate::host::Host;
use crate::panes::{Pane, Panes};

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
    pub quiz: Quiz,
    pub presenter: Presenter,
    pub sandbox: Sandbox,
    pub looks: Looks,
    /// Whether the program is for the Tensix chip.
    pub is_tensix: Memo<bool>,
    /// Absent until there has been such a program, and its code has come.
    pub kit: RwSignal<Option<Arc<dyn Kit>>>,
    pub clock: RwSignal<Clock>,
    /// The clock's cycle, for views that need not change with every frame.
    pub cycle: Memo<Cycle>,
    pub is_playing: Memo<bool>,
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
            (anchors.filter(|_| panes.has(Pane::Guide)))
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
            quiz: Quiz::default(),
            presenter: Presenter::default(),
            sandbox: Sandbox::default(),
            looks: Looks::new(),
            is_tensix: Memo::new(move |_| {
                work.lesson.get().is_tensix(runner.settings.get().variant)
            }),
            kit: RwSignal::default(),
            clock,
            cycle: Memo::new(move |_| clock.get().cycle()),
            is_playing: Memo::new(move |_| clock.get().is_playing()),
            selected_state: RwSignal::default(),
            complaint: RwSignal::default(),
            moment: RwSignal::default(),
            aim: RwSignal::default(),
            will_play: RwSignal::default(),
            baseline: StoredValue::default(),
        };
        quiz::drive(app);
        playback::drive(app);
        expanse::drive(app);
        explain::drive(app);
        progress::drive(app);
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
            explain: Explain {
                heat: self.explain.heat,
                values: self.explain.values,
                ..Explain::default()
            },
            sandbox: Sandbox::default(),
            kit: RwSignal::default(),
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

    /// Those of the lesson that this program's rows have, each with its index.
    pub fn parameters(self) -> Vec<(usize, Parameter)> {
        let (lesson, variant) = (self.lesson(), self.variant());
        // Rows that are being edited may be unreadable for a while.
        let saved = lesson.folder(variant).into_iter().flat_map(|it| &it.rows);
        let rows = lesson.rows_of(variant).iter().chain(saved);
        let is_set = |it: &Parameter| rows.clone().any(|row| row.get(&it.name).is_some());
        lesson.parameters.iter().cloned().enumerate().filter(|(_, it)| is_set(it)).collect()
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

    /// Whether the run that is asked for is the one that the step speaks of.
    pub fn is_on_step(self) -> bool {
        let lesson = self.lesson();
        lesson.same_run(&lesson.steps[self.step.get()].settings, &self.runner.settings.read())
            && !self.runner.is_replaying()
    }

    /// Such as "PE (3, 1)" or "Core 7".
    pub fn name_of(self, pe: Pe) -> String {
        self.runner.run.get().map_or_else(|| pe.to_string(), |run| run.layout.plan.name_of(pe))
    }

    pub fn fabric(self) -> Area {
        self.runner.run.get().map(|run| run.layout.plan.area).unwrap_or_default()
    }

    pub fn camera(self) -> Camera {
        let has_room = |run: Arc<Run>| run.layout.plan.tiles.iter().all(Tile::is_alone);
        let has_values =
            self.explain.values.read().is_some() && self.runner.run.get().is_some_and(has_room);
        self.focus.camera(self.fabric(), has_values)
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
}
