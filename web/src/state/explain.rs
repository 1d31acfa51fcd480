//! What the reader has asked to have explained, and the answers.

use std::sync::Arc;

use fabricscope_lesson::Panel;
use fabricscope_model::{
    Answer, Course, Cycle, Journey, Pe, Profile, Subject, Thread, Wait, WaveletAt,
};
use fabricscope_scene::{Measure, Overlay};
use fabricscope_source::LocatedDiagnostic;
use leptos::prelude::*;

use super::asker::Answered;
use super::overlay::{self, Overlayer};
use super::shading::{self, Shader};
use super::{App, Run};
use crate::command::{Command, Line};

#[derive(Clone, Debug, PartialEq)]
pub enum ExplainCommand {
    /// Goes to the cycle in which the run is found stuck.
    ShowWhy,
    /// Asks why a thread waits, in whichever cycle is shown.
    Why(Pe, Thread),
    Follow(WaveletAt),
    StopFollowing,
    ShowHeat(Option<Measure>),
    /// By the symbol's place in the plan.
    ShowValues(usize),
    /// Links the selection to a place in the run, and leaves the panel as it is.
    Visit(Place),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub pe: Pe,
    pub line: Option<Line>,
    pub cycle: Option<Cycle>,
}

impl From<&Wait> for Place {
    fn from(wait: &Wait) -> Self {
        let line = Some(Line { file: wait.file.clone(), number: wait.line });
        Self { pe: wait.pe(), line, cycle: None }
    }
}

impl From<ExplainCommand> for Command {
    fn from(command: ExplainCommand) -> Self {
        Self::Explain(command)
    }
}

impl ExplainCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::ShowWhy => "Go to where the run is stuck, and show who waits for whom",
            Self::Why(..) => "Why is this waiting?",
            Self::Follow(_) => "Follow this wavelet",
            Self::StopFollowing => "Stop following this wavelet",
            Self::ShowHeat(_) | Self::ShowValues(_) => "Show",
            Self::Visit(_) => "Show this place",
        }
    }
}

pub(super) type Latest = RwSignal<Option<Arc<Answered>>>;

#[derive(Clone, Copy, Default)]
pub struct Explain {
    /// The thread of the selected PE that is asked about, in place of the verdict.
    pub thread: RwSignal<Option<Thread>>,
    pub followed: RwSignal<Option<WaveletAt>>,
    pub heat: RwSignal<Option<Measure>>,
    /// The symbol that is drawn on the grid.
    pub values: RwSignal<Option<String>>,
    /// The route of the isolated color.
    pub course: RwSignal<Option<Arc<Course>>>,
    /// Those that have a sign on the grid.
    pub warnings: RwSignal<Arc<[LocatedDiagnostic]>>,
    pub chain: Latest,
    pub journey: Latest,
    pub profile: Latest,
    /// Absent until there has been something to show on the grid.
    pub overlayer: RwSignal<Option<Overlayer>>,
    pub shader: RwSignal<Option<Shader>>,
}

impl Explain {
    pub fn forget_questions(self) {
        self.thread.set(None);
        self.followed.set(None);
    }
}

impl Answered {
    pub fn chain(&self) -> Option<&[Wait]> {
        if let Answer::Why(waits) = &self.answer { Some(waits) } else { None }
    }

    pub fn journey(&self) -> Option<&Journey> {
        if let Answer::Follow(journey) = &self.answer { journey.as_ref() } else { None }
    }

    pub fn profile(&self) -> Option<&Profile> {
        if let Answer::Profile(profile) = &self.answer { Some(profile) } else { None }
    }
}

impl App {
    /// Whose wait the open panel explains. While the run plays, no answer would last to be read.
    pub fn subject(self) -> Option<Subject> {
        match self.focus.panel.get() {
            Panel::Why | Panel::Wavelet if self.is_playing.get() => None,
            Panel::Why => Some(Subject::Thread(self.selection()?, self.explain.thread.get()?)),
            Panel::Wavelet => {
                let (answered, cycle) = (self.explain.journey.get()?, self.cycle.get());
                let leg = answered.journey()?.leg_at(cycle)?;
                Some(Subject::Wavelet(leg.hop.pe, leg.hop.buffer, leg.behind_at(cycle)?))
            }
            _ => None,
        }
    }
}

pub fn drive(app: App) {
    let App { explain, runner, .. } = app;
    overlay::drive(app);
    shading::drive(app);
    // A wavelet's name means nothing in another run.
    Effect::new(move || {
        runner.run.track();
        stop_following(app);
    });
    let has_ended = Memo::new(move |_| app.outcome_reached().is_some());
    Effect::new(move || explain.warnings.set(warnings(app, has_ended.get())));
}

/// Those of the run itself join the lints at its end.
fn warnings(app: App, has_ended: bool) -> Arc<[LocatedDiagnostic]> {
    let (run, outcome) = (app.runner.run.get(), app.runner.outcome.get().filter(|_| has_ended));
    let all = outcome.as_ref().map(|it| &it.diagnostics).or(run.as_ref().map(|run| &run.lints));
    all.filter(|_| !app.runner.is_veiled())
        .map(|all| Overlay::signs(all))
        .unwrap_or_default()
        .into()
}

pub fn obey(app: App, command: ExplainCommand) {
    let App { explain, focus, .. } = app;
    match command {
        ExplainCommand::ShowWhy => show_why(app),
        ExplainCommand::Why(pe, thread) => {
            pause(app);
            focus.selection.set(Some(pe));
            explain.followed.set(None);
            explain.thread.set(Some(thread));
            focus.panel.set(Panel::Why);
        }
        ExplainCommand::Follow(wavelet) => {
            pause(app);
            explain.followed.set(Some(wavelet));
            focus.panel.set(Panel::Wavelet);
        }
        ExplainCommand::StopFollowing => stop_following(app),
        ExplainCommand::ShowHeat(measure) => {
            focus.isolated.set(None);
            explain.heat.set(measure);
            explain.values.set(None);
        }
        ExplainCommand::ShowValues(index) => {
            let name = |run: Arc<Run>| Some(run.layout.plan.symbols.get(index)?.name.clone());
            explain.heat.set(None);
            explain.values.set(app.runner.run.get().and_then(name));
        }
        ExplainCommand::Visit(Place { pe, line, cycle }) => {
            for command in [cycle.map(Command::Seek), line.map(Command::ShowLine)] {
                command.into_iter().for_each(|command| app.obey(command));
            }
            if focus.selection.get() != Some(pe) {
                explain.thread.update(|thread| *thread = thread.map(|_| Thread::Main));
            }
            focus.selection.set(Some(pe));
            app.move_camera(|camera| camera.showing(pe));
        }
    }
}

fn pause(app: App) {
    if app.is_playing.get() {
        app.obey(Command::Seek(app.cycle.get()));
    }
}

pub fn stop_following(app: App) {
    app.explain.followed.set(None);
    if app.focus.panel.get_untracked() == Panel::Wavelet {
        app.focus.panel.set(Panel::Why);
    }
}

fn show_why(app: App) {
    let App { explain, focus, .. } = app;
    explain.forget_questions();
    app.show_panel(Panel::Why);
    let Some(outcome) = app.runner.outcome.get() else { return };
    let verdict = outcome.telling_verdict();
    app.obey(Command::Seek(verdict.cycle));
    explain.followed.set(verdict.circling);
    if let Some(wait) = verdict.waits.first() {
        focus.selection.set(Some(wait.pe()));
        focus.isolated.set(None);
        focus.line.set(None);
        focus.file.set(wait.file.clone());
        app.move_camera(|camera| camera.close_to(wait.pe()));
    }
}
