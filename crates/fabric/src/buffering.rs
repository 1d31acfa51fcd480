//! Whether a program finishes only because the buffers are large enough.
//!
//! It is run again with a ration of unread wavelets for each sender. Rations are renewed whenever
//! all stands still, so a program that needs no buffering goes on, however slowly.

use fabricscope_model::{Cycle, Machine};
use fabricscope_source::Diagnostic;

use crate::{Fabric, Tick};

/// A larger fabric is not worth a second copy.
const MAX_BYTES: usize = 32 << 20;
/// A program that needs buffering mostly shows it in its first exchange.
const MAX_WORK: u64 = 1_000_000;

pub struct BufferingTrial {
    fabric: Fabric,
    work: u64,
}

impl BufferingTrial {
    /// From a fabric that has its inputs and has not begun to run.
    pub fn new(start: &Fabric) -> Option<Self> {
        (start.footprint() <= MAX_BYTES).then(|| {
            let mut fabric = start.clone();
            fabric.network.begin_rationing();
            Self { fabric, work: 0 }
        })
    }

    /// Does about `work` units. Returns whether the trial is over.
    pub fn advance(&mut self, work: u64) -> bool {
        let limit = self.work.saturating_add(work).min(MAX_WORK);
        while self.work < limit {
            if !self.fabric.has_stopped() {
                self.work += self.fabric.run(Cycle::LIMIT, limit - self.work).max(1);
            } else if self.is_spoilt() || !self.renew() {
                return true;
            }
        }
        self.work >= MAX_WORK
    }

    /// For a trial that is over, of a program that finishes on the real fabric.
    pub fn note(&self) -> Option<Diagnostic> {
        if self.work >= MAX_WORK || self.is_spoilt() {
            return None;
        }
        self.fabric.starved_of_rations()
    }

    fn is_spoilt(&self) -> bool {
        self.fabric.fault().is_some() || self.fabric.livelock().is_some()
    }

    fn renew(&mut self) -> bool {
        let Fabric { now, network, schedule, notices, .. } = &mut self.fabric;
        let (renewed, work) =
            network.renew_rations(&mut Tick { now: *now, schedule, notices, observer: None });
        self.work += work;
        renewed
    }
}
