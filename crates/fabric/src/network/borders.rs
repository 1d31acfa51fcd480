//! What crosses between squares of PEs. A part of the fabric depends on the rest through nothing
//! else, so with a log of it, that part can be run again alone.

use std::sync::Arc;

use fabricscope_model::{Area, Color, Cycle, Pe, Port};

use super::{Network, Slot};
use crate::Tick;

/// A wavelet that has left a router for one in another square.
#[derive(Clone, Copy)]
pub struct Crossing {
    cycle: Cycle,
    pe: Pe,
    port: Port,
    color: Color,
    slot: Slot,
}

#[derive(Clone, Default)]
pub enum Borders {
    #[default]
    Unwatched,
    /// In order of time, until someone takes them.
    Logged { side: u16, log: Vec<Crossing> },
    /// The network is a part of `whole`. Those before `next` have been.
    Replayed { whole: Area, log: Arc<[Crossing]>, next: usize },
}

impl Crossing {
    /// Whether it enters or leaves an area.
    pub fn pierces(&self, area: Area) -> bool {
        area.contains(self.pe) != self.pe.neighbour(self.port).is_some_and(|it| area.contains(it))
    }

    /// The order of a log, in which routers are visited.
    fn place(&self) -> (Cycle, u16, u16, Port) {
        (self.cycle, self.pe.y, self.pe.x, self.port)
    }
}

impl Borders {
    pub(super) fn logs(&self, pe: Pe, port: Port) -> bool {
        let Self::Logged { side, .. } = *self else { return false };
        let square = |pe: Pe| (pe.x / side, pe.y / side);
        pe.neighbour(port).is_some_and(|it| square(it) != square(pe))
    }

    pub(super) fn note(&mut self, pe: Pe, port: Port, color: Color, slot: Slot, cycle: Cycle) {
        if self.logs(pe, port)
            && let Self::Logged { log, .. } = self
        {
            log.push(Crossing { cycle, pe, port, color, slot });
        }
    }

    /// Whether a wavelet can leave a part now. Absent if there is no PE beyond.
    pub(super) fn lets_out(&self, pe: Pe, port: Port, color: Color, now: Cycle) -> Option<bool> {
        let Self::Replayed { log, .. } = self else { return None };
        let found = log.binary_search_by_key(&(now, pe.y, pe.x, port), Crossing::place);
        self.hides(pe, port).then(|| found.is_ok_and(|at| log[at].color == color))
    }

    /// For a port that has no router behind it here: whether it has one in the whole fabric.
    pub fn hides(&self, pe: Pe, port: Port) -> bool {
        matches!(self, Self::Replayed { whole, .. } if pe.neighbour(port).is_some_and(|it| whole.contains(it)))
    }

    pub fn replayed(&self) -> Option<&Arc<[Crossing]>> {
        let Self::Replayed { log, .. } = self else { return None };
        Some(log)
    }

    pub fn next_event(&self) -> Option<Cycle> {
        let Self::Replayed { log, next, .. } = self else { return None };
        Some(log.get(*next).map_or(Cycle::LIMIT, |it| it.cycle))
    }
}

impl Network {
    pub fn watch_borders(&mut self, borders: Borders) {
        self.borders = borders;
        self.link_all();
    }

    /// Begins a part's cycle: brings in what came, and wakes the routers that could send.
    pub fn replay_crossings(&mut self, tick: &mut Tick) {
        while let Borders::Replayed { log, next, .. } = &mut self.borders
            && let Some(&Crossing { pe, port, color, slot, .. }) =
                log.get(*next).filter(|it| it.cycle <= tick.now)
        {
            *next += 1;
            if let Some(id) = self.id(pe) {
                tick.schedule.wake_router(id);
            } else if let Some(id) = pe.neighbour(port).and_then(|it| self.id(it)) {
                self.offer(None, id, color, slot, tick);
            }
        }
    }
}
