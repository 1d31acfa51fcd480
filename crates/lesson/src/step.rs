use fabricscope_model::{Area, Cycle, Event, Moment, Pe};
use serde::{Deserialize, Serialize};

use crate::{Anchor, Block, Exercise, File, Settings};

/// The speeds of playback, in cycles a second.
pub const SPEEDS: [u32; 10] = [1, 2, 4, 8, 16, 32, 64, 256, 1024, 4096];
pub const DEFAULT_SPEED: u32 = 8;

/// A step says all that it shows, so that it looks the same however the reader came to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub title: String,
    pub prose: Vec<Block>,
    pub settings: Settings,
    pub cue: Cue,
    pub view: View,
    /// Whether it is about an error that keeps its program from running.
    pub is_rejected: bool,
    pub exercise: Option<Exercise>,
    /// Given one at a time.
    pub hints: Vec<Vec<Block>>,
    /// Hidden until the exercise is done, or the reader asks for it.
    pub answer: Vec<Block>,
    /// For the lecturer.
    pub notes: Vec<Block>,
}

/// The cycle that a step moves to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub trigger: Trigger,
    pub pe: Option<Pe>,
    pub occurrence: u32,
    /// Cycles to go on for, since an event shows only once its cycle is over, or to go back by.
    pub after: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {
    Event(Event),
    /// A core comes to the anchor's first line.
    Line(Anchor),
}

impl Default for Cue {
    fn default() -> Self {
        Self::at(Cycle(0))
    }
}

impl Cue {
    pub fn at(cycle: Cycle) -> Self {
        Self { after: cycle.0.into(), ..Self::on(Event::Start) }
    }

    pub fn on(event: Event) -> Self {
        Self { trigger: Trigger::Event(event), pe: None, occurrence: 1, after: 0 }
    }

    /// Its cycle, if that is the same in every run.
    pub fn fixed(&self) -> Option<Cycle> {
        matches!(self.trigger, Trigger::Event(Event::Start)).then(|| self.from(Cycle(0)))
    }

    /// Its cycle, given its event's.
    pub fn from(&self, event: Cycle) -> Cycle {
        Cycle(self.after.saturating_add(event.0.into()).clamp(0, u32::MAX.into()) as u32)
    }

    /// What to look for in a run of `files`, unless the line is no longer there.
    pub fn moment(&self, files: &[File]) -> Option<Moment> {
        let event = match &self.trigger {
            Trigger::Event(event) => event.clone(),
            Trigger::Line(anchor) => {
                Event::Line { file: anchor.file.clone(), line: *anchor.lines(files)?.start() }
            }
        };
        Some(Moment { event, pe: self.pe, occurrence: self.occurrence })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub select: Option<Pe>,
    /// A color's name in the layout.
    pub isolate: Option<String>,
    /// The PEs that fill the picture; all if absent.
    pub zoom: Option<Area>,
    /// In its place: the picture's middle and its extent, in thousandths of a PE.
    pub camera: Option<[i32; 4]>,
    pub heat: Option<Heat>,
    /// A symbol to draw on the grid.
    pub values: Option<String>,
    pub panel: Panel,
    /// The memory panel's variable; the kernel's first if absent.
    pub variable: Option<String>,
    pub showing: Showing,
    pub drawer: Option<Drawer>,
    /// One of [`SPEEDS`].
    pub speed: u32,
    /// Whether a presenter's next click plays the run, before one turns the step.
    pub plays: bool,
    pub highlight: Vec<Anchor>,
    /// The file to open, and a line of it to select.
    pub file: Option<(String, Option<u32>)>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            select: None,
            isolate: None,
            zoom: None,
            camera: None,
            heat: None,
            values: None,
            panel: Panel::default(),
            variable: None,
            showing: Showing::default(),
            drawer: None,
            speed: DEFAULT_SPEED,
            plays: false,
            highlight: Vec::new(),
            file: None,
        }
    }
}

/// What is shown below the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    #[default]
    Pe,
    Why,
    Memory,
    Listing,
    Budget,
    Checks,
    Rows,
    /// The journey of the wavelet that is followed.
    Wavelet,
    #[serde(rename = "what-if")]
    WhatIf,
    Sandbox,
    /// The commands that drive the Tensix chip.
    Host,
}

/// What can be opened below the transport, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drawer {
    Timeline,
    Timing,
    Breakpoints,
}

/// What the heat over the grid measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heat {
    Links,
    Stalls,
    Reasons,
    Traffic,
}

/// How the memory panel shows its variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Showing {
    #[default]
    Table,
    Heat,
    /// Over all the PEs that have it.
    Field,
}
