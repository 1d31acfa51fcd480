//! Presenter mode, in which one button of a clicker goes through a whole lesson.

use fabricscope_lesson::{Exercise, Step};
use leptos::prelude::*;

use super::App;
use super::quiz::QuizCommand;
use crate::command::Command;

/// In pixels. A higher window shows the same picture larger, and not more of it.
const SCREEN_HEIGHT: f64 = 560.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PresentCommand {
    Start,
    Leave,
    Advance,
    Blank,
    ToggleCode,
}

impl From<PresentCommand> for Command {
    fn from(command: PresentCommand) -> Self {
        Self::Present(command)
    }
}

impl PresentCommand {
    pub fn label(self) -> &'static str {
        match self {
            Self::Start => "Present on the whole screen",
            Self::Leave => "Leave the presentation",
            Self::Advance => "Reveal, play, or go to the next step",
            Self::Blank => "Blank the screen, or show it again",
            Self::ToggleCode => "Show the source and the panels, or the text",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Presenter {
    pub is_on: RwSignal<bool>,
    pub is_blanked: RwSignal<bool>,
    pub shows_code: RwSignal<bool>,
    /// Whether a click is still to play this step's run.
    owes_play: RwSignal<bool>,
}

/// What the next click does.
#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    Finish,
    Reveal,
    Play,
    Next,
}

impl Presenter {
    pub(super) fn adopt(self, step: &Step) {
        // A prediction plays on as it is revealed.
        self.owes_play.set(step.view.plays && !matches!(step.exercise, Some(Exercise::Predict(_))));
        self.shows_code.set(false);
        self.is_blanked.set(false);
    }

    /// The screen's pixels to one of the grid's picture.
    pub fn magnification(self) -> f64 {
        let height = self.is_on.get().then(|| window().inner_height().ok()?.as_f64()).flatten();
        height.map_or(1.0, |height| (height / SCREEN_HEIGHT).max(1.0))
    }
}

impl App {
    pub fn next_click(self) -> Click {
        if self.clock.read().is_playing() {
            Click::Finish
        } else if self.has_secret() {
            Click::Reveal
        } else if self.presenter.owes_play.get() || self.lesson().is_blank() {
            Click::Play
        } else {
            Click::Next
        }
    }
}

pub fn obey(app: App, command: PresentCommand) {
    let Presenter { is_on, is_blanked, shows_code, owes_play } = app.presenter;
    match command {
        PresentCommand::Start | PresentCommand::Leave => {
            is_on.set(command == PresentCommand::Start);
            is_blanked.set(false);
            shows_code.set(false);
            app.host().presents(is_on.get());
        }
        PresentCommand::Advance if is_blanked.get() => is_blanked.set(false),
        PresentCommand::Advance => app.obey(match app.next_click() {
            Click::Finish => {
                owes_play.set(false);
                Command::ToEnd
            }
            Click::Reveal => QuizCommand::Reveal.into(),
            Click::Play => {
                owes_play.set(false);
                Command::Play(true)
            }
            Click::Next => Command::NextStep,
        }),
        PresentCommand::Blank => is_blanked.set(!is_blanked.get()),
        PresentCommand::ToggleCode => shows_code.set(!shows_code.get()),
    }
}
