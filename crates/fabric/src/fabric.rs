use std::sync::Arc;

use fabricscope_isa::{Image, Kernel, Signal, Symbol};
use fabricscope_model::{
    Area, Color, Cycle, Hop, Livelock, Machine, Observer, Pe, SwitchState, ThreadState, Waiter,
};
use fabricscope_source::{Diagnostic, Sources, Span};

use crate::core::{Core, Cores, Turn, reroutes};
use crate::network::Network;
use crate::notices::Notices;
use crate::repetition::Repetition;
use crate::schedule::Schedule;
use crate::{Costs, PeId, Tick};

/// A grid of PEs with a program loaded, at some cycle.
#[derive(Clone)]
pub struct Fabric {
    pub(crate) image: Arc<Image>,
    pub(crate) costs: Costs,
    pub(crate) now: Cycle,
    pub(crate) network: Network,
    pub(crate) cores: Cores,
    pub(crate) repetition: Repetition,
    schedule: Schedule,
    notices: Notices,
    /// The PEs of the phase in hand, kept to save allocating in every cycle.
    due: Vec<PeId>,
}

impl Fabric {
    pub fn new(image: Arc<Image>, costs: Costs) -> Self {
        let mut network = Network::new(image.area);
        let mut cores = Cores::default();
        let rerouting: Vec<bool> = image.kernels.iter().map(reroutes).collect();
        for (pe, &tile) in image.area.pes().zip(&image.tile_indices) {
            let tile = &image.tiles[usize::from(tile)];
            let reroutes = tile.kernel.is_some_and(|kernel| rerouting[usize::from(kernel)]);
            network.add(pe, tile, reroutes, &costs);
            cores.add(tile.kernel.zip(image.kernel(tile)));
        }
        let schedule = Schedule::new(image.area.count());
        let (now, notices, due) = (Cycle(0), Notices::default(), Vec::new());
        let repetition = Repetition::new(image.area.count());
        Self { image, costs, now, network, cores, repetition, schedule, notices, due }
    }

    /// About how many bytes a fabric for the image would take, without making it.
    pub fn estimate(image: &Image, costs: &Costs) -> u64 {
        let bytes_by_tile: Vec<u64> = (image.tiles.iter())
            .map(|tile| {
                let mut network = Network::new(Area::default());
                let mut cores = Cores::default();
                let kernel = image.kernel(tile);
                network.add(Pe::default(), tile, kernel.is_some_and(reroutes), costs);
                cores.add(tile.kernel.zip(kernel));
                (network.footprint() + cores.footprint()) as u64
            })
            .collect();
        image.tile_indices.iter().map(|&tile| bytes_by_tile[usize::from(tile)]).sum()
    }

    /// How many wavelets have crossed from one router to the next.
    pub fn hops(&self) -> u64 {
        self.network.hops
    }

    /// The cycle of the last write to any PE's data.
    pub fn last_write(&mut self) -> Cycle {
        self.catch_up();
        self.cores.last_write
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.notices.warnings.iter()
    }

    /// A symbol's words, in the map's order.
    pub fn read(&mut self, symbol: &Symbol) -> Vec<u16> {
        let mut words = Vec::with_capacity(symbol.pe_count() * symbol.words_per_pe());
        for pe in symbol.pes() {
            self.visit(pe, &mut |turn| {
                let addresses = (0..symbol.words_per_pe()).map(|at| symbol.address.plus(at as i64));
                words.extend(addresses.map(|address| turn.word(address)));
            });
        }
        words
    }

    /// The bits of one of the elements that a PE has of a symbol.
    pub fn read_element(&mut self, symbol: &Symbol, pe: Pe, element: u32) -> u64 {
        let start = symbol.address.plus((element * symbol.scalar.words()).into());
        let mut words = [0; 4];
        self.visit(pe, &mut |turn| words = [0, 1, 2, 3].map(|at| turn.word(start.plus(at))));
        symbol.scalar.load(&words)
    }

    /// Sets a symbol's words, in the map's order.
    pub fn write(&mut self, symbol: &Symbol, words: &[u16]) {
        for (pe, share) in symbol.pes().zip(words.chunks(symbol.words_per_pe().max(1))) {
            self.visit(pe, &mut |turn| {
                for (&word, at) in share.iter().zip(0..) {
                    turn.set_word(symbol.address.plus(at), word);
                }
            });
        }
    }

    /// Brings the memory of every coasting core up to the present cycle.
    pub(crate) fn catch_up(&mut self) {
        self.image.area.pes().for_each(|pe| self.catch_up_at(pe));
    }

    pub(crate) fn catch_up_at(&mut self, pe: Pe) {
        self.visit(pe, &mut |_| {});
    }

    /// Looks at a core between cycles.
    fn visit(&mut self, pe: Pe, look: &mut dyn FnMut(&mut Turn)) {
        let Self { image, costs, now, network, cores, schedule, notices, .. } = self;
        let mut tick = Tick { now: *now, schedule, notices, observer: None };
        let id = network.id(pe);
        if let Some(mut turn) =
            id.and_then(|id| cores.turn(id, &image.kernels, costs, network, &mut tick))
        {
            turn.catch_up();
            look(&mut turn);
        }
    }

    pub(crate) fn core(&self, id: PeId) -> Option<(&Core, &Kernel)> {
        let core = self.cores.get(id)?;
        Some((core, &self.image.kernels[usize::from(core.kernel)]))
    }

    /// The first cycle from now on in which anything may happen.
    fn next_event(&self) -> Option<Cycle> {
        let startup = Cycle(self.costs.startup);
        if self.notices.fault.is_some() || self.repetition.livelock.is_some() {
            None
        } else if self.now <= startup {
            Some(startup)
        } else {
            self.schedule.next_event(self.now)
        }
    }

    /// Simulates one cycle, and returns the work that it took.
    fn tick(&mut self, observer: Option<&mut dyn Observer>) -> u64 {
        let Self { image, costs, now, network, cores, schedule, notices, due, .. } = self;
        let observer = observer.map(|observer| observer as _);
        let mut tick = Tick { now: *now, schedule, notices, observer };
        *now = *now + 1;
        if tick.now < Cycle(costs.startup) {
            return 1;
        } else if tick.now == Cycle(costs.startup) {
            network.ids().for_each(|id| tick.schedule.cores.insert(id));
        }

        tick.schedule.routers.drain_into(due);
        let (mut visits, mut work) = (due.len() as u64, 1 + due.len() as u64);
        let mut pulse = pulse_of(0, due);
        for &id in due.iter() {
            if network.step_router(id, &mut tick)
                && let Some(core) = cores.get_mut(id)
                && let Some(handler) = image.kernels[usize::from(core.kernel)].teardown
            {
                core.tasks.signal(Signal::Activate(handler));
                tick.schedule.cores.insert(id);
            }
        }
        network.move_input_switches(&mut tick);

        tick.schedule.ring_alarms(tick.now);
        tick.schedule.cores.drain_into(due);
        visits += due.len() as u64;
        pulse = pulse_of(pulse, due);
        for &id in due.iter() {
            if let Some(mut turn) = cores.turn(id, &image.kernels, costs, network, &mut tick) {
                turn.step();
                work += turn.work;
            }
        }
        due.clear();
        self.watch_for_repetition(visits, pulse);
        work
    }
}

fn pulse_of(earlier: u64, due: &[PeId]) -> u64 {
    earlier.rotate_left(32) ^ due.iter().map(|id| u64::from(id.0) + 1).sum::<u64>()
}

impl Machine for Fabric {
    fn cycle(&self) -> Cycle {
        self.now
    }

    fn step(&mut self, observer: &mut dyn Observer) {
        self.tick(Some(observer));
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

    fn has_stopped(&self) -> bool {
        self.next_event().is_none()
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

    fn area(&self) -> Area {
        self.image.area
    }

    fn wavelets(&self, pe: Pe, found: &mut dyn FnMut(Hop)) {
        if let Some(id) = self.network.id(pe) {
            self.network.wavelets(id, self.now, found);
        }
    }

    fn threads(&self, pe: Pe, found: &mut dyn FnMut(ThreadState)) {
        if let Some(id) = self.network.id(pe) {
            self.describe_threads(id, found);
        }
    }

    fn moved_switches(&self, pe: Pe, found: &mut dyn FnMut(Color, SwitchState)) {
        let Some((id, tile)) = self.network.id(pe).zip(self.image.tile(pe)) else { return };
        for (color, lane) in self.network.lanes(id) {
            if lane.switch.state != SwitchState::initial(tile.route(color)) {
                found(color, lane.switch.state);
            }
        }
    }

    fn any_thread_ended(&self) -> bool {
        self.cores.any_thread_ended
    }

    fn waiters(&self) -> Vec<Waiter> {
        self.network.ids().flat_map(|id| self.waiters_on(id)).collect()
    }

    fn awaited(&self, waiter: Waiter) -> Vec<Waiter> {
        self.awaited_by(waiter)
    }

    fn explain(
        &self,
        waiter: Waiter,
        awaited: Option<Waiter>,
        sources: &Sources,
    ) -> (Span, String) {
        self.explain_wait(waiter, awaited, sources)
    }
}
