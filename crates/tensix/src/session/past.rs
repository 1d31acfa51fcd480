//! A run as far as it has come, with a trace of some or all of it.

use std::ops::Range;

use fabricscope_model::tensix::{Cpu, Passage, core_at};
use fabricscope_model::{Cycle, Doing, Pe, Plan, Verdict};

use crate::chip::Chip;
use crate::noc::link;
use crate::trace::{PacketTrace, Trace};

#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub plan: &'a Plan,
    /// Those that get a command.
    pub cores: &'a [u32],
    /// As it is in the furthest cycle.
    pub chip: &'a Chip,
    pub trace: &'a Trace,
    pub passages: &'a [u32],
    pub end: Cycle,
    pub verdict: Option<&'a Verdict>,
}

impl<'a> Past<'a> {
    /// Those of the cycles that have been simulated and traced.
    pub fn known(self, cycles: Range<Cycle>) -> Range<Cycle> {
        let end = cycles.end.min(self.end).min(Cycle(self.trace.cycles.end));
        cycles.start.max(Cycle(self.trace.cycles.start)).min(end)..end
    }

    /// The core at a place, if it gets a command.
    pub fn core(self, pe: Pe) -> Option<u32> {
        core_at(pe).filter(|core| self.cores.binary_search(core).is_ok())
    }

    /// All that get a command, or just the one at `pe`.
    pub fn cores_at(self, pe: Option<Pe>) -> impl Iterator<Item = u32> + 'a {
        self.cores
            .iter()
            .copied()
            .filter(move |&core| pe.is_none_or(|pe| core_at(pe) == Some(core)))
    }

    /// Each link of a packet's way, with its use of it. What has not happened is at [`Cycle::NEVER`].
    pub fn crossings(
        self,
        packet: &PacketTrace,
    ) -> impl Iterator<Item = (usize, Passage)> + use<'a> {
        let (noc, flits) = (packet.noc, self.chip.costs.flits(packet.bytes));
        let heads = self.passages[packet.passages as usize..].iter().map(|&head| Cycle(head));
        packet.links().zip(heads).map(move |((from, is_vertical), head)| {
            (link(noc, from, is_vertical), Passage { head, tail: head + flits })
        })
    }

    /// For each link, how many of the cycles it carries a flit in.
    pub fn link_cycles(self, cycles: Range<Cycle>) -> Vec<u32> {
        let mut busy = vec![0; self.chip.network.busy.len()];
        for (link, passage) in self.trace.packets(cycles.clone()).flat_map(|it| self.crossings(it))
        {
            busy[link] +=
                passage.tail.min(cycles.end).0.saturating_sub(passage.head.max(cycles.start).0);
        }
        busy
    }

    /// The CPU that says the most about a core in a cycle.
    pub fn leader(self, core: u32, cycle: Cycle) -> Cpu {
        let rank = |&cpu: &Cpu| rank(self.trace.mark_at(core, cpu, cycle).doing);
        Cpu::ALL.into_iter().min_by_key(rank).unwrap_or(Cpu::MoverA)
    }
}

/// The least says the most about a core.
pub fn rank(doing: Doing) -> u8 {
    match doing {
        Doing::Issuing { .. } => 0,
        Doing::Computing => 1,
        Doing::WaitingForNoc { .. } => 2,
        Doing::WaitingForPages { is_full, .. } => 4 - u8::from(is_full),
        Doing::Idle => 5,
        _ => 6,
    }
}
