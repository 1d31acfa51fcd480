//! How far the reader has come with the step's exercise. It begins afresh at each step.

use fabricscope_lesson::{Challenge, Condition, Exercise, Settings, Step};
use leptos::prelude::*;

use super::clock::Horizon;
use super::playback::Aim;
use super::{App, Attempt};
use crate::command::Command;
use crate::panes::Pane;

#[derive(Clone, Debug, PartialEq)]
pub enum QuizCommand {
    /// By its place among a prediction's choices.
    Pick(usize),
    Reveal,
    Hint,
    ToggleSolution,
    /// Or goes back to the reader's attempt.
    RunSolution(bool),
    /// Whether the solution is set beside the attempt, and not the start.
    CompareAttempt(bool),
}

impl From<QuizCommand> for Command {
    fn from(command: QuizCommand) -> Self {
        Self::Quiz(command)
    }
}

impl QuizCommand {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Pick(_) => "Choose this, and play on",
            Self::Reveal => "Reveal the answer",
            Self::Hint => "Show the next hint",
            Self::ToggleSolution => "Show or hide the solution. Your attempt stays as it is.",
            Self::RunSolution(true) => "Run the solution. Your attempt stays as it is.",
            Self::RunSolution(false) => "Go back to your attempt",
            Self::CompareAttempt(_) => "Show how the solution differs from this",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Quiz {
    pub picked: RwSignal<Option<usize>>,
    pub is_revealed: RwSignal<bool>,
    /// How many have been given.
    pub hints: RwSignal<usize>,
    pub shows_solution: RwSignal<bool>,
    pub compares_attempt: RwSignal<bool>,
    /// What the reader had chosen, while the solution runs.
    pub attempt: RwSignal<Option<Settings>>,
    /// Rises whenever an exercise is done.
    pub solutions: RwSignal<u32>,
}

/// How the run on the screen does at a challenge.
#[derive(Clone, PartialEq)]
pub enum Standing {
    Unknown,
    Foul(String),
    Missed,
    Met,
}

impl App {
    pub fn challenge(self) -> Option<Challenge> {
        match &self.lesson().steps[self.step.get()].exercise {
            Some(Exercise::Change(challenge)) => Some(challenge.clone()),
            _ => None,
        }
    }

    pub fn runs_solution(self) -> bool {
        self.challenge().is_some_and(|it| it.solution.variant == self.variant())
    }

    pub fn standing(self, challenge: &Challenge) -> Standing {
        let lesson = self.lesson();
        let start = &lesson.steps[self.step.get()].settings;
        match (
            challenge.foul(&lesson, start, &self.runner.settings.read()),
            self.runner.conclusion(),
        ) {
            _ if self.runner.is_replaying() => {
                Standing::Foul("The goal is for a run without the script.".to_owned())
            }
            (Some(foul), _) => Standing::Foul(foul),
            (None, None) => Standing::Unknown,
            (None, Some(outcome)) if Condition::all_hold(&challenge.goal, &outcome) => {
                Standing::Met
            }
            (None, Some(_)) => Standing::Missed,
        }
    }

    /// Whether the step has something that is not shown yet.
    pub fn has_secret(self) -> bool {
        let lesson = self.lesson();
        let step = &lesson.steps[self.step.get()];
        !self.quiz.is_revealed.get() && (step.exercise.is_some() || !step.answer.is_empty())
    }

    pub fn is_before_prediction(self) -> bool {
        self.lesson().steps.get(self.step.get() + 1).is_some_and(|next| self.asks(next))
    }

    fn asks(self, step: &Step) -> bool {
        self.panes.has(Pane::Guide) && matches!(step.exercise, Some(Exercise::Predict(_)))
    }

    /// A prediction comes in motion, so that the reader sees what led up to it.
    pub(super) fn take_run_up(self) {
        let may_move = self.panes.is_page && !self.looks.reduced_motion.get();
        if may_move && self.runner.is_veiled() && self.is_on_step() && self.aim.get() == Aim::Moment
        {
            self.aim.set(Aim::RunUp);
        }
    }
}

pub fn adopt(app: App, step: &Step) {
    let Quiz { picked, is_revealed, hints, shows_solution, compares_attempt, attempt, .. } =
        app.quiz;
    picked.set(None);
    hints.set(0);
    attempt.set(None);
    [is_revealed, shows_solution, compares_attempt].iter().for_each(|flag| flag.set(false));
    // At once, so that no view gets a glimpse.
    app.runner.veil.set(app.asks(step).then(Horizon::default));
}

/// Keeps the veil at the step's moment.
pub fn drive(app: App) {
    Effect::new(move || {
        let is_asking = app.asks(&app.lesson().steps[app.step.get()])
            && !app.quiz.is_revealed.get()
            && app.is_on_step();
        let veil = is_asking.then(|| {
            let found = app.moment_found().filter(|_| app.runner.attempt.get() == Attempt::Built);
            Horizon { last: found.flatten().unwrap_or_default(), is_final: found.is_some() }
        });
        if veil != app.runner.veil.get_untracked() {
            app.runner.veil.set(veil);
            if veil.is_none() && app.aim.get_untracked() == Aim::RunUp {
                app.aim.set(Aim::Moment);
            }
        }
    });
}

pub fn obey(app: App, command: QuizCommand) {
    let quiz = app.quiz;
    match command {
        QuizCommand::Pick(_) if quiz.is_revealed.get() => {}
        QuizCommand::Pick(index) => {
            quiz.picked.set(Some(index));
            app.note_solved();
            reveal(app);
        }
        QuizCommand::Reveal => reveal(app),
        QuizCommand::Hint => *quiz.hints.write() += 1,
        QuizCommand::ToggleSolution => {
            quiz.shows_solution.set(!quiz.shows_solution.get());
            // It would leave the diff three lines on a small screen.
            app.dock.drawer.set(None);
        }
        QuizCommand::RunSolution(should_run) => {
            let Some(challenge) = app.challenge() else { return };
            if !should_run {
                app.choose(quiz.attempt.get().unwrap_or(app.current_step().settings));
            } else if !app.runs_solution() {
                quiz.attempt.set(Some(app.runner.settings.get()));
                app.choose(challenge.solution);
            }
        }
        QuizCommand::CompareAttempt(should) => quiz.compares_attempt.set(should),
    }
}

fn reveal(app: App) {
    let veil = app.runner.veil.get();
    app.quiz.is_revealed.set(true);
    // On a projector, the code would cover the answer.
    app.presenter.shows_code.set(false);
    app.runner.veil.set(None);
    if let Some(veil) = veil {
        let has_more = veil.is_final && veil.last < app.runner.last();
        app.obey(Command::Seek(veil.last));
        match (has_more, app.looks.reduced_motion.get()) {
            (true, false) => app.obey(Command::TogglePlay),
            (true, true) => app.obey(Command::ToEnd),
            (false, _) => app.aim.set(Aim::Moment),
        }
    } else if app.challenge().is_some() {
        app.quiz.shows_solution.set(true);
        obey(app, QuizCommand::RunSolution(true));
    }
}
