//! What each command does to the state.

use fabricscope_lesson::{Heat, Panel, Settings, Step};
use fabricscope_model::{Area, Cycle, Pe, Port, Thread};
use fabricscope_scene::{Camera, Measure, Theme};
use fabricscope_source::Severity;
use leptos::prelude::*;

use super::clock::Clock;
use super::focus::Framing;
use super::playback::Aim;
use super::{App, dock, explain, export, present, quiz, sandbox, travel, trial, viewpoint, work};
use crate::command::{Command, Line};

const ZOOM_STEP: f64 = 1.5;

impl App {
    pub fn run(self, command: Command) {
        untrack(|| self.obey(command));
    }

    pub(super) fn obey(self, command: Command) {
        let Self { focus, runner, .. } = self;
        let (horizon, settings) = (runner.horizon.get(), runner.settings.get());
        let zoom = |factor| self.move_camera(|it| it.zoomed(factor, it.screen.centre()));
        match command {
            Command::TogglePlay => self.steer(|clock| clock.toggle(horizon)),
            Command::CycleBack => self.steer(|clock| clock.glide(clock.cycle() - 1, horizon)),
            Command::CycleForward => self.steer(|clock| clock.glide(clock.cycle() + 1, horizon)),
            Command::ToStart => self.obey(Command::Seek(Cycle(0))),
            Command::ToEnd => {
                self.obey(Command::Seek(horizon.last));
                if self.is_large() && !horizon.is_final {
                    self.aim.set(Aim::Cycle(Cycle::LIMIT));
                }
            }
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
            Command::LookInside(pe) => focus.framing.set(Framing::Part(Area::of(pe))),
            Command::GoTo(pe) => {
                self.move_camera(|camera| Camera { centre: pe.into(), ..camera.close_to(pe) });
                self.select(Some(pe));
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
            Command::ChooseVariant(variant) => {
                let lesson = self.lesson();
                // Another folder's variables mean something else, or nothing.
                let is_akin = lesson.folder(variant) == lesson.folder(settings.variant);
                let kept = if is_akin { settings } else { Settings::default() };
                self.choose(Settings { variant, ..kept });
            }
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
            Command::StopRun(should_stop) => {
                // A picture that has followed the run stays where the run does.
                match self.aim.get() {
                    Aim::Halt if !should_stop => self.aim.set(Aim::Moment),
                    Aim::Moment if self.is_live() => self.aim.set(Aim::Halt),
                    _ if self.is_live() => self.aim.set(Aim::Cycle(Cycle::LIMIT)),
                    _ => {}
                }
                runner.stop(should_stop);
            }

            Command::OpenFile(name) => focus.file.set(name),
            Command::ShowLine(line) => {
                focus.file.set(line.file.clone());
                focus.line.set(Some(line));
            }
            Command::ShowPanel(panel) => self.show_panel(panel),
            Command::ShowRejection => {
                self.show_panel(Panel::Checks);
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
            Command::Quiz(command) => quiz::obey(self, command),
            Command::Present(command) => present::obey(self, command),
            Command::Sandbox(command) => sandbox::obey(self, command),
        }
    }

    /// Also clears away whatever would hide it.
    pub(super) fn show_panel(self, panel: Panel) {
        self.focus.panel.set(panel);
        self.quiz.shows_solution.set(false);
        self.presenter.shows_code.set(true);
    }

    pub(super) fn steer(self, change: impl FnOnce(&mut Clock)) {
        self.aim.set(Aim::Nowhere);
        self.will_play.set(false);
        self.travel.abandon();
        change(&mut self.clock.write());
    }

    pub(super) fn choose(self, settings: Settings) {
        self.complaint.set(None);
        self.aim.set(Aim::Moment);
        self.runner.choose(settings);
    }

    /// Runs an edited program, and keeps the reader where they are in it.
    pub(super) fn run_in_place(self) {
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
        self.take_run_up();
    }

    /// Takes up all that a step says but its settings. A demo may stand at no step.
    pub(super) fn turn_to(self, index: Option<usize>) -> Step {
        let steps = &self.lesson().steps;
        let index = index.map(|index| index.min(steps.len() - 1));
        let step = index.map(|index| steps[index].clone()).unwrap_or_default();
        self.step.set(index.unwrap_or(0));
        self.focus.adopt(&step.view);
        self.dock.adopt(&step.view);
        self.explain.forget_questions();
        self.explain.heat.set(step.view.heat.map(|heat| match heat {
            Heat::Links => Measure::LinkUse,
            Heat::Stalls => Measure::Stalls,
            Heat::Reasons => Measure::StallReason,
            Heat::Traffic => Measure::Traffic,
        }));
        self.explain.values.set(step.view.values.clone());
        self.presenter.adopt(&step);
        quiz::adopt(self, &step);
        self.will_play.set(false);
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
            Panel::Memory | Panel::Listing | Panel::Budget | Panel::Sandbox => {}
            Panel::Why if self.explain.thread.get().is_some() => {
                self.explain.thread.set(Some(Thread::Main));
            }
            _ => self.focus.panel.set(Panel::Pe),
        }
        if let Some(kernel) = run.layout.kernel_name(pe).filter(|_| !self.is_tensix.get()) {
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
