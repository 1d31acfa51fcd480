//! The fabric as the analyses see it.

use fabricscope_isa::FifoState;
use fabricscope_model::{
    Area, Color, Cycle, Evidence, Glance, Hold, Hop, Livelock, Machine, Meter, Metered, Observer,
    Pe, Subject, SwitchState, ThreadState, Waiter, WaveletAt,
};
use fabricscope_source::{Diagnostic, Sources, Span};

use crate::core::Stage;
use crate::{Fabric, Packed};

impl Machine for Fabric {
    type Packed = Packed;

    fn cycle(&self) -> Cycle {
        self.now
    }

    fn next_event(&self) -> Option<Cycle> {
        let startup = Cycle(self.costs.startup);
        if self.notices.fault.is_some() || self.repetition.livelock.is_some() {
            None
        } else if self.now <= startup {
            Some(startup)
        } else {
            self.schedule
                .next_event(self.now)
                .into_iter()
                .chain(self.network.borders.next_event())
                .min()
        }
    }

    fn step(&mut self, observer: &mut dyn Observer) -> u64 {
        self.tick(Some(observer))
    }

    fn settle(&mut self, pe: Pe, observer: &mut dyn Observer) -> bool {
        self.visit(pe, Some(observer), &mut |_| {});
        let core = self.network.id(pe).and_then(|id| self.cores.get(id));
        core.is_some_and(|core| core.stage == Stage::Coasting)
    }

    fn run(&mut self, until: Cycle, work: u64) -> u64 {
        let mut spent = 0;
        while spent < work
            && self.now < until
            && let Some(next) = self.next_event()
        {
            self.now = next.min(until);
            if self.now < until {
                spent += self.tick(None);
            }
        }
        spent
    }

    fn hops(&self) -> u64 {
        self.network.hops
    }

    fn fault(&self) -> Option<Diagnostic> {
        self.notices.fault.clone()
    }

    fn livelock(&self) -> Option<Livelock> {
        self.repetition.livelock
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
            + self.network.footprint()
            + self.cores.footprint()
            + self.schedule.footprint()
    }

    fn pack(&self, start: &Self) -> (Packed, usize) {
        let packed = Packed::new(self.clone(), start);
        let bytes = packed.footprint();
        (packed, bytes)
    }

    fn unpack(packed: &Packed, start: &Self) -> Self {
        packed.unpack(start)
    }

    fn area(&self) -> Area {
        self.network.area
    }

    fn wavelets(&self, pe: Pe, found: &mut dyn FnMut(Hop, Span)) {
        if let Some(id) = self.network.id(pe) {
            self.network.wavelets(id, self.now, found);
        }
    }

    fn threads(&self, pe: Pe, found: &mut dyn FnMut(ThreadState)) {
        if let Some(id) = self.network.id(pe) {
            self.describe_threads(id, found);
        }
    }

    fn meters(&self, pe: Pe, found: &mut dyn FnMut(Meter)) {
        let Some(id) = self.network.id(pe) else { return };
        let Some((core, kernel)) = self.core(id) else { return };
        for input in 0..kernel.inputs.len() as u8 {
            if let Some(filter) = self.network.filter(id, input) {
                let has_dropped = filter.last_drop.is_some_and(|it| it + 1 == self.now);
                found(Meter::of_filter(input, filter.round, has_dropped));
            }
        }
        for (index, fifo) in (0..).zip(&kernel.fifos) {
            let FifoState { first, held } = self.cores.fifos(core, kernel).state(index);
            found(Meter {
                of: Metered::Fifo(index),
                places: fifo.capacity,
                at: first,
                marked: held,
                has_dropped: false,
            });
        }
    }

    fn glance(&self, pe: Pe) -> Glance {
        let Some(id) = self.network.id(pe) else { return Glance::default() };
        let (wavelets, moving) = self.network.traffic(id, self.now);
        Glance::new(self.shade(id), wavelets, moving)
    }

    fn moved_switches(&self, pe: Pe, found: &mut dyn FnMut(Color, SwitchState)) {
        let Some((id, tile)) = self.network.id(pe).zip(self.image.tile(pe)) else { return };
        for (color, lane) in self.network.lanes(id) {
            if self.network.switch(lane).state != SwitchState::initial(tile.route(color)) {
                found(color, self.network.switch(lane).state);
            }
        }
    }

    fn any_thread_ended(&self) -> bool {
        self.cores.any_thread_ended
    }

    fn waiters(&self) -> Vec<Waiter> {
        self.network.ids().flat_map(|id| self.waiters_on(id)).collect()
    }

    fn holds(&self, waiters: &[Waiter]) -> Vec<Hold> {
        self.trace_holds(waiters)
    }

    fn statement(&self, waiter: Waiter) -> Span {
        self.statement_of(waiter)
    }

    fn explain(&self, waiter: Waiter, awaited: Option<Waiter>, sources: &Sources) -> String {
        self.explain_wait(waiter, awaited, sources)
    }

    fn remedy(&self, waiters: &[Waiter], is_circle: bool, evidence: Evidence) -> String {
        match self.heed_warning(waiters, is_circle, evidence) {
            Some(remedy) => remedy,
            None if is_circle => self.break_circle(waiters),
            None => self.end_starvation(waiters),
        }
    }

    fn why(&self, subject: Subject, sources: &Sources) -> Vec<(Pe, Span, String)> {
        self.follow_wait(subject, sources).unwrap_or_default()
    }

    fn restless_wavelet(&self, sources: &Sources) -> Option<(WaveletAt, String)> {
        self.find_restless(sources)
    }
}
