//! Takes a host through a script.

use std::ops::Range;

use super::draft::Draft;
use crate::chip::Mishap;
use crate::host::{Failure, Host};
use crate::script::Script;
use crate::trace::Trace;

pub struct Player {
    pub host: Host,
    /// The script's command in hand.
    next: usize,
    pub is_over: bool,
}

impl Player {
    pub fn new(draft: &Draft, trace: Trace) -> Self {
        let host =
            Host::new(draft.costs.clone(), trace, draft.plan.files.clone(), draft.script.cycle_cap);
        Self { host, next: 0, is_over: false }
    }

    pub fn advance(&mut self, script: &Script, work: u64) {
        let until = self.host.chip.work.saturating_add(work);
        while !self.is_over && self.host.chip.work < until {
            match self.host.perform(&script.commands[self.next].0, until - self.host.chip.work) {
                Ok(is_done) => self.next += usize::from(is_done),
                Err(Failure::GaveUp(_)) if script.is_persistent => self.next += 1,
                Err(_) => self.is_over = true,
            }
            self.is_over |= self.next == script.commands.len();
        }
    }

    /// What has stopped the chip, or else the first command that gave up.
    pub fn mishap(&self) -> Option<&Mishap> {
        let refusal = || self.host.chip.orders.iter().find_map(|order| order.refusal.as_ref());
        self.host.halt.as_ref().or_else(refusal)
    }

    /// Whether going on would add nothing to the trace.
    pub fn has_traced_all(&self) -> bool {
        let chip = &self.host.chip;
        self.is_over || chip.now() >= chip.trace.cycles.end && !chip.trace.has_packets_under_way()
    }

    pub fn traced(&self) -> &Range<u32> {
        &self.host.chip.trace.cycles
    }
}
