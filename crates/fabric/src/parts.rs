//! Running a rectangle of the fabric again alone, from a log of what crossed its borders.

use std::sync::Arc;

use fabricscope_model::Area;

use crate::Fabric;
use crate::network::{Borders, Crossing};
use crate::repetition::Repetition;

impl Fabric {
    /// From the start of a run, logs each wavelet that passes between squares of PEs with this side.
    pub fn log_crossings(&mut self, side: u16) {
        self.network.watch_borders(Borders::Logged { side, log: Vec::new() });
    }

    pub fn stop_logging(&mut self) {
        self.network.watch_borders(Borders::Unwatched);
    }

    /// Those since the last call, in order of time.
    pub fn take_crossings(&mut self) -> Vec<Crossing> {
        match &mut self.network.borders {
            Borders::Logged { log, .. } => std::mem::take(log),
            _ => Vec::new(),
        }
    }

    /// Some of the logged squares as they were before any input was written. A part never stops by
    /// itself, and is right for as long as it is given its crossings.
    pub fn part(&self, area: Area) -> Self {
        let borders = Borders::Replayed { whole: self.network.area, log: Arc::new([]), next: 0 };
        Self { repetition: Repetition::NEVER, ..Self::of(self.program.clone(), area, borders) }
    }

    /// Gives a part all that have pierced it so far.
    pub fn supply(&mut self, crossings: Arc<[Crossing]>) {
        if let Borders::Replayed { log, .. } = &mut self.network.borders {
            *log = crossings;
        }
    }
}
