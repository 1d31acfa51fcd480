//! Everything that a reader can ask for, by button, key or link.

use fabricscope_lesson::{Drawer, Panel, Showing};
use fabricscope_model::{Cycle, Pe, Plan, Port, SourceLine};

use crate::state::dock::DockCommand;
use crate::state::explain::ExplainCommand;
use crate::state::export::ExportCommand;
use crate::state::present::PresentCommand;
use crate::state::quiz::QuizCommand;
use crate::state::sandbox::SandboxCommand;
use crate::state::travel::TravelCommand;
use crate::state::trial::TrialCommand;
use crate::state::work::WorkCommand;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    TogglePlay,
    CycleBack,
    CycleForward,
    ToStart,
    ToEnd,
    Seek(Cycle),
    /// The same, but it waits for the run to come that far.
    Aim(Cycle),
    /// Plays as soon as there is something to play, or pauses at once.
    Play(bool),
    Slower,
    Faster,
    SetSpeed(u32),

    ZoomIn,
    ZoomOut,
    Fit,
    LookInside(Pe),
    GoTo(Pe),
    Select(Option<Pe>),
    SelectNeighbour(Port),
    /// By the color's name. A second time, it shows all colors again.
    Isolate(String),
    Deselect,

    PreviousStep,
    NextStep,
    GoToStep(usize),
    RestoreStep,

    ChooseRow(usize),
    ChooseVariant(Option<usize>),
    /// A parameter's index, and the text that was typed for it.
    SetParameter(usize, String),
    RunAgain,
    /// Or lets a stopped run go on.
    StopRun(bool),

    OpenFile(String),
    ShowLine(Line),
    ShowPanel(Panel),
    ShowRejection,
    /// By its place among the variables of the PE in focus.
    ChooseVariable(usize),
    ShowMemoryAs(Showing),
    ToggleTheme,

    Dock(DockCommand),
    Explain(ExplainCommand),
    Travel(TravelCommand),
    Trial(TrialCommand),
    Export(ExportCommand),
    Work(WorkCommand),
    Quiz(QuizCommand),
    Present(PresentCommand),
    Sandbox(SandboxCommand),
}

/// A line of a source file, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub file: String,
    pub number: u32,
}

impl Line {
    /// As the engine names it, if the run has its file.
    pub fn in_plan(&self, plan: &Plan) -> Option<SourceLine> {
        Some(SourceLine { file: plan.file_named(&self.file)?, line: self.number })
    }
}

/// Keys by the names that `KeyboardEvent.key` gives them.
pub const KEYS: [(&str, Command); 24] = [
    (" ", Command::TogglePlay),
    ("ArrowLeft", Command::CycleBack),
    ("ArrowRight", Command::CycleForward),
    (",", Command::Travel(TravelCommand::PreviousEvent)),
    (".", Command::Travel(TravelCommand::NextEvent)),
    ("Home", Command::ToStart),
    ("End", Command::ToEnd),
    ("[", Command::Slower),
    ("]", Command::Faster),
    ("p", Command::PreviousStep),
    ("n", Command::NextStep),
    ("+", Command::ZoomIn),
    ("-", Command::ZoomOut),
    ("f", Command::Fit),
    ("l", Command::Dock(DockCommand::Toggle(Drawer::Timeline))),
    ("t", Command::Dock(DockCommand::Toggle(Drawer::Timing))),
    ("b", Command::Dock(DockCommand::Toggle(Drawer::Breakpoints))),
    ("i", Command::Dock(DockCommand::MarkFromHere)),
    ("o", Command::Dock(DockCommand::MarkToHere)),
    ("Shift+ArrowLeft", Command::SelectNeighbour(Port::Left)),
    ("Shift+ArrowRight", Command::SelectNeighbour(Port::Right)),
    ("Shift+ArrowUp", Command::SelectNeighbour(Port::Up)),
    ("Shift+ArrowDown", Command::SelectNeighbour(Port::Down)),
    ("Escape", Command::Deselect),
];

/// These come first while presenting. Clickers differ in which of them they send.
pub const PRESENTER_KEYS: [(&str, Command); 14] = [
    ("PageDown", Command::Present(PresentCommand::Advance)),
    ("ArrowRight", Command::Present(PresentCommand::Advance)),
    ("ArrowDown", Command::Present(PresentCommand::Advance)),
    ("PageUp", Command::PreviousStep),
    ("ArrowLeft", Command::PreviousStep),
    ("ArrowUp", Command::PreviousStep),
    ("Shift+ArrowLeft", Command::CycleBack),
    ("Shift+ArrowRight", Command::CycleForward),
    ("b", Command::Present(PresentCommand::Blank)),
    (".", Command::Present(PresentCommand::Blank)),
    ("c", Command::Present(PresentCommand::ToggleCode)),
    ("F5", Command::Present(PresentCommand::Start)),
    ("Shift+F5", Command::Present(PresentCommand::Start)),
    ("Escape", Command::Present(PresentCommand::Leave)),
];

impl Command {
    pub fn for_key(key: &str, shift: bool, is_presenting: bool) -> Option<Self> {
        let key = match key {
            // On many keyboards this is `+` without Shift.
            "=" => "+".to_owned(),
            _ if key.len() == 1 => key.to_ascii_lowercase(),
            _ if shift => format!("Shift+{key}"),
            _ => key.to_owned(),
        };
        let first = PRESENTER_KEYS.into_iter().filter(|_| is_presenting);
        first.chain(KEYS).find(|(name, _)| *name == key).map(|(_, command)| command)
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::TogglePlay | Self::Play(_) => "Play or pause",
            Self::CycleBack => "One cycle back",
            Self::CycleForward => "One cycle forward",
            Self::ToStart => "To the start",
            Self::ToEnd => "To the end",
            Self::Seek(_) | Self::Aim(_) => "Cycle",
            Self::Slower => "Slower",
            Self::Faster => "Faster",
            Self::SetSpeed(_) => "Speed",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::Fit => "Fit the grid",
            Self::LookInside(_) => "Look inside this PE",
            Self::GoTo(_) => "Go to this PE",
            Self::Select(_) => "Select this PE",
            Self::SelectNeighbour(Port::Left) => "Select the PE to the left",
            Self::SelectNeighbour(Port::Right) => "Select the PE to the right",
            Self::SelectNeighbour(Port::Up) => "Select the PE above",
            Self::SelectNeighbour(_) => "Select the PE below",
            Self::Isolate(_) => "Show only this color",
            Self::Deselect => "Select nothing, show all colors",
            Self::PreviousStep => "Previous step",
            Self::NextStep => "Next step",
            Self::GoToStep(_) => "Go to this step",
            Self::RestoreStep => "Go back to the run that this step describes",
            Self::ChooseRow(_) => "Row",
            Self::ChooseVariant(_) => "Program",
            Self::SetParameter(..) => "Set this parameter",
            Self::RunAgain => "Start the run again",
            Self::StopRun(true) => "Stop simulating",
            Self::StopRun(false) => "Go on simulating",
            Self::OpenFile(_) => "Show this file",
            Self::ShowLine(_) => "Show this line",
            Self::ShowPanel(_) => "Show this panel",
            Self::ShowRejection => "Show the errors, and the line of the first",
            Self::ChooseVariable(_) => "Variable",
            Self::ShowMemoryAs(_) => "Show the variable this way",
            Self::Explain(command) => command.label(),
            Self::Dock(command) => command.label(),
            Self::Travel(command) => command.label(),
            Self::Trial(command) => command.label(),
            Self::Export(command) => command.label(),
            Self::Work(command) => command.label(),
            Self::Quiz(command) => command.label(),
            Self::Present(command) => command.label(),
            Self::Sandbox(command) => command.label(),
            Self::ToggleTheme => "Switch between light and dark",
        }
    }

    /// Its key, as a keyboard shows it.
    pub fn key(&self) -> Option<String> {
        let (key, _) = KEYS.into_iter().find(|(_, command)| command == self)?;
        let (shift, key) = key.strip_prefix("Shift+").map_or(("", key), |key| ("Shift ", key));
        let cap = match key {
            " " => "Space",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "Escape" => "Esc",
            _ if key.len() == 1 => &key.to_ascii_uppercase(),
            _ => key,
        };
        Some(format!("{shift}{cap}"))
    }

    pub fn tooltip(&self) -> String {
        match self.key() {
            Some(key) => format!("{} ({key})", self.label()),
            None => self.label().to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        for (key, command) in KEYS {
            let (key, shift) = key.strip_prefix("Shift+").map_or((key, false), |key| (key, true));
            assert_eq!(Command::for_key(key, shift, false), Some(command));
        }
    }

    #[test]
    fn shift_matters_only_for_keys_that_type_nothing() {
        assert_eq!(Command::for_key("N", true, false), Some(Command::NextStep));
        assert_eq!(Command::for_key("+", true, false), Some(Command::ZoomIn));
        assert_eq!(Command::for_key("Home", true, false), None);
    }
}
