use std::sync::Arc;

use fabricscope_isa::{Image, Kernel, Signal, Symbol};
use fabricscope_model::{Area, Cycle, Observer, Pe};
use fabricscope_source::Diagnostic;

use crate::core::{Core, Cores, Turn, reroutes};
use crate::network::{Network, Senders};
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
    pub(crate) schedule: Schedule,
    pub(crate) notices: Notices,
    /// The PEs of the phase in hand, kept to save allocating in every cycle.
    due: Vec<PeId>,
}

impl Fabric {
    pub fn new(image: Arc<Image>, costs: Costs) -> Self {
        let mut network = Network::new(image.area, Senders::new(&image.kernels));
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
                let mut network = Network::new(Area::default(), Senders::default());
                let mut cores = Cores::default();
                let kernel = image.kernel(tile);
                network.add(Pe::default(), tile, kernel.is_some_and(reroutes), costs);
                cores.add(tile.kernel.zip(kernel));
                (network.footprint() + cores.footprint()) as u64
            })
            .collect();
        image.tile_indices.iter().map(|&tile| bytes_by_tile[usize::from(tile)]).sum()
    }

    /// Has every router and core visited in the next cycle. Those that sleep have nothing to do,
    /// so this changes nothing, and tests can hold the simulator to that.
    pub fn wake_all(&mut self) {
        for id in self.network.ids() {
            self.schedule.routers.insert(id);
            self.schedule.cores.insert(id);
        }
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
            self.visit(pe, None, &mut |turn| {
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
        self.visit(pe, None, &mut |turn| words = [0, 1, 2, 3].map(|at| turn.word(start.plus(at))));
        symbol.scalar.load(&words)
    }

    /// Sets a symbol's words, in the map's order.
    pub fn write(&mut self, symbol: &Symbol, words: &[u16]) {
        for (pe, share) in symbol.pes().zip(words.chunks(symbol.words_per_pe().max(1))) {
            self.visit(pe, None, &mut |turn| {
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
        self.visit(pe, None, &mut |_| {});
    }

    /// Looks at a core between cycles.
    pub(crate) fn visit(
        &mut self,
        pe: Pe,
        observer: Option<&mut dyn Observer>,
        look: &mut dyn FnMut(&mut Turn),
    ) {
        let Self { image, costs, now, network, cores, schedule, notices, .. } = self;
        let observer = observer.map(|observer| observer as _);
        let mut tick = Tick { now: *now, schedule, notices, observer };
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

    /// Simulates one cycle, and returns the work that it took.
    pub(crate) fn tick(&mut self, observer: Option<&mut dyn Observer>) -> u64 {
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
