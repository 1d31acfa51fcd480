//! Looks now and then for a deadlock among some PEs while others still run.

use fabricscope_fabric::Fabric;
use fabricscope_model::{Cycle, Evidence, Machine, Verdict};
use fabricscope_source::Diagnostic;

/// Each look comes at twice the cycle of the last, so slices of any size see the same.
const FIRST_LOOK: Cycle = Cycle(256);
/// A look costs about this much work for each PE. It is made only once the run has done as much,
const WORK_PER_PE: u64 = 64;
/// or if it costs less than this.
const CHEAP_LOOK: u64 = 250_000;

pub struct Lookout {
    next_look: Cycle,
    work_at_last_look: u64,
    pub stuck_group: Option<Verdict>,
}

impl Default for Lookout {
    fn default() -> Self {
        Self { next_look: FIRST_LOOK, work_at_last_look: 0, stuck_group: None }
    }
}

impl Lookout {
    pub fn next_look(&self) -> Cycle {
        self.next_look
    }

    /// Gives a warning the first time that it finds a stuck group. `work` counts from the start.
    pub fn look(
        &mut self,
        fabric: &Fabric,
        work: u64,
        is_last: bool,
        evidence: Evidence,
    ) -> Option<Diagnostic> {
        let is_due = fabric.cycle() >= self.next_look;
        if is_due {
            self.next_look = self.next_look + self.next_look.0;
        }
        let cost = WORK_PER_PE * fabric.area().count() as u64;
        let is_earned = cost <= CHEAP_LOOK.max(work - self.work_at_last_look);
        let others_run = !fabric.has_stopped() || fabric.livelock().is_some();
        if self.stuck_group.is_some() || !others_run || !(is_last || is_due && is_earned) {
            return None;
        }
        self.work_at_last_look = work;
        let (verdict, warning) = fabricscope_analysis::stuck_group(fabric, evidence)?;
        self.stuck_group = Some(verdict);
        Some(warning)
    }
}
