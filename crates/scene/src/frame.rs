//! One instant of a window, PE by PE.

use fabricscope_model::{Activity, Area, Buffer, Cycle, Hop, Pe, Window};

/// What a PE holds and does at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PeState {
    /// Those of one buffer oldest first, with any that are still on their way in or out.
    pub hops: Vec<Hop>,
    /// The main thread first.
    pub threads: Vec<Activity>,
}

impl PeState {
    pub fn at(window: &Window, pe: Pe, cycle: Cycle) -> Self {
        let area = Area { x: pe.x, y: pe.y, width: 1, height: 1 };
        Frame::new(window, area, cycle.0.into()).states.pop().unwrap_or_default()
    }

    /// The slots in use. Between two cycles, a wavelet on its way in or out counts in part.
    pub fn fill(&self, in_buffer: impl Fn(Buffer) -> bool, time: f64) -> f64 {
        let hops = self.hops.iter().filter(|hop| in_buffer(hop.buffer));
        hops.map(|hop| share_of(hop.sent, time) - share_of(hop.leaves, time)).sum()
    }
}

/// How much of a cycle has passed at `time`.
pub fn share_of(cycle: Cycle, time: f64) -> f64 {
    (time - f64::from(cycle.0)).clamp(0.0, 1.0)
}

pub struct Frame {
    area: Area,
    states: Vec<PeState>,
}

impl Frame {
    pub fn new(window: &Window, area: Area, time: f64) -> Self {
        let cycle = Cycle(time as u32);
        let mut states = vec![PeState::default(); area.count()];
        for hop in window.hops.iter().filter(|hop| hop.sent <= cycle && cycle <= hop.leaves) {
            if let Some(index) = area.index(hop.pe) {
                states[index].hops.push(*hop);
            }
        }
        for thread in window.activities.iter().filter(|a| a.from <= cycle && cycle < a.to) {
            if let Some(index) = area.index(thread.pe) {
                states[index].threads.push(*thread);
            }
        }
        Self { area, states }
    }

    pub fn pes(&self) -> impl Iterator<Item = (Pe, &PeState)> {
        self.area.pes().zip(&self.states)
    }
}
