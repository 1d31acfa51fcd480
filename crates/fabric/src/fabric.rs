use std::sync::Arc;

use fabricscope_isa::{Image, Kernel, Symbol};
use fabricscope_model::{Area, Cycle, Observer, Pe};
use fabricscope_source::Diagnostic;

use crate::core::{Code, Core, Cores, Turn};
use crate::network::{Borders, Network, Senders};
use crate::notices::Notices;
use crate::repetition::Repetition;
use crate::schedule::Schedule;
use crate::{Costs, PeId, Tick};

/// While a core is busy for no longer than this, an observer hears of it in every cycle.
const WATCHED_CYCLES: u32 = 4;

/// A grid of PEs with a program loaded, at some cycle.
#[derive(Clone)]
pub struct Fabric {
    pub(crate) image: Arc<Image>,
    pub(crate) costs: Costs,
    pub(crate) program: Arc<Program>,
    pub(crate) now: Cycle,
    pub(crate) network: Network,
    pub(crate) cores: Cores,
    pub(crate) repetition: Repetition,
    pub(crate) schedule: Schedule,
    pub(crate) notices: Notices,
    /// The PEs of the phase in hand, kept to save allocating in every cycle.
    pub(crate) due: Vec<PeId>,
}

/// What all the cores share.
pub struct Program {
    pub image: Arc<Image>,
    pub costs: Costs,
    /// For each kernel.
    pub code: Vec<Code>,
    senders: Arc<Senders>,
}

impl Program {
    fn new(image: Arc<Image>, costs: Costs, shortcuts: bool) -> Arc<Self> {
        let senders = Arc::new(Senders::new(&image.kernels));
        let code =
            (0..).zip(&image.kernels).map(|(at, it)| Code::of(at, it, &costs, &senders, shortcuts));
        Arc::new(Self { code: code.collect(), image, costs, senders })
    }
}

impl Fabric {
    pub fn new(image: Arc<Image>, costs: Costs) -> Self {
        let area = image.area;
        Self::of(Program::new(image, costs, true), area, Borders::Unwatched)
    }

    /// The same machine without any shortcut: each wavelet goes by the switches, and each element
    /// is done in its cycle. Tests hold the usual one to it.
    pub fn plain(image: Arc<Image>, costs: Costs) -> Self {
        let area = image.area;
        let mut fabric = Self::of(Program::new(image, costs, false), area, Borders::Unwatched);
        fabric.network.forgo_shortcuts();
        fabric
    }

    pub(crate) fn of(program: Arc<Program>, area: Area, borders: Borders) -> Self {
        let (image, costs) = (program.image.clone(), program.costs.clone());
        Self {
            now: Cycle(0),
            network: Network::new(&image, area, &costs, program.senders.clone(), borders),
            cores: Cores::new(&image, area),
            repetition: Repetition::new(area.count()),
            schedule: Schedule::new(area.count()),
            notices: Notices::default(),
            due: Vec::new(),
            image,
            costs,
            program,
        }
    }

    /// About how many bytes a fabric for the image would take, without making it.
    pub fn estimate(image: &Image, costs: &Costs) -> u64 {
        let routers = Network::bytes_by_tile(image, costs);
        let bytes =
            |tile: usize| routers[tile] + Cores::bytes_for(image.kernel(&image.tiles[tile]));
        let by_tile: Vec<_> = (0..image.tiles.len()).map(|tile| bytes(tile) as u64).collect();
        image.tiles_in(image.area).map(|tile| by_tile[tile] + Schedule::BYTES_PER_PE).sum()
    }

    /// Has every router and core visited in the next cycle. Those that sleep have nothing to do,
    /// so this changes nothing, and tests can hold the simulator to that.
    pub fn wake_all(&mut self) {
        for id in self.network.ids().filter(|_| self.now >= Cycle(self.costs.startup)) {
            self.schedule.wake_router(id);
            self.schedule.wake_core(id, self.now, self.now);
        }
    }

    pub fn image(&self) -> &Arc<Image> {
        &self.image
    }

    /// Reports each PE whose router holds a wavelet.
    pub fn occupied_routers(&self, found: &mut dyn FnMut(Pe)) {
        self.network.occupied().for_each(found);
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
        let mut words = vec![0; symbol.pe_count() * symbol.words_per_pe()];
        self.read_into(symbol, &mut words);
        words
    }

    pub fn read_into(&mut self, symbol: &Symbol, words: &mut [u16]) {
        for (pe, share) in symbol.pes().zip(words.chunks_mut(symbol.words_per_pe().max(1))) {
            self.visit(pe, None, &mut |turn| match turn.own_words(symbol.address, share.len()) {
                Some(own) => share.copy_from_slice(own),
                None => (0..)
                    .zip(&mut *share)
                    .for_each(|(at, it)| *it = turn.word(symbol.address.plus(at))),
            });
        }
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
            self.write_share(symbol, pe, share);
        }
    }

    /// Sets the words that one PE has of a symbol.
    pub fn write_share(&mut self, symbol: &Symbol, pe: Pe, share: &[u16]) {
        self.visit(pe, None, &mut |turn| match turn.own_words(symbol.address, share.len()) {
            Some(own) => own.copy_from_slice(share),
            None => {
                (0..).zip(share).for_each(|(at, &it)| turn.set_word(symbol.address.plus(at), it))
            }
        });
    }

    /// Brings the memory of every coasting core up to the present cycle.
    pub(crate) fn catch_up(&mut self) {
        self.network.area.pes().for_each(|pe| self.catch_up_at(pe));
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
        let Self { program, now, network, cores, schedule, notices, .. } = self;
        let observer = observer.map(|observer| observer as _);
        let mut tick = Tick { now: *now, schedule, notices, observer };
        let id = network.id(pe);
        if let Some(mut turn) = id.and_then(|id| cores.turn(id, program, network, &mut tick)) {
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
        let Self { program, now, network, cores, schedule, notices, due, .. } = self;
        let (observer, startup) =
            (observer.map(|observer| observer as _), Cycle(program.costs.startup));
        let (program, now) = (&**program, std::mem::replace(now, *now + 1));
        let mut tick = Tick { now, schedule, notices, observer };
        if now < startup {
            return 1;
        } else if now == startup {
            network.ids().for_each(|id| tick.schedule.wake_core(id, now, now));
        }

        network.replay_crossings(&mut tick);
        tick.schedule.take_routers(due);
        let (mut visits, mut work) = (due.len() as u64, 1 + due.len() as u64);
        let mut pulse = due.iter().map(|id| u64::from(id.0) + 1).sum::<u64>().rotate_left(32);
        if tick.observer.is_none() {
            network.step_relays(due, now, tick.schedule);
        }
        for &id in due.iter() {
            if network.step_router(id, &mut tick)
                && cores.hear_of_teardown(id, &program.image.kernels)
            {
                tick.schedule.wake_core(id, now, now);
            }
        }
        network.move_input_switches(&mut tick);

        tick.schedule.take_cores(now, due);
        for &id in due.iter() {
            let Some(core) = cores.get(id) else { continue };
            // A busy core has its next visit arranged.
            let pc = u64::from(core.main.pc.0);
            if core.busy_until <= now
                && let Some(mut turn) = cores.turn(id, program, network, &mut tick)
            {
                turn.step();
                (work, visits) = (work + turn.work, visits + 1);
                pulse = pulse.wrapping_add(u64::from(id.0) + 1 + (pc << 20));
            }
            if let Some(observer) = &mut tick.observer {
                observer.visited(network.pe(id));
                if cores
                    .get(id)
                    .is_some_and(|it| (now + 1..=now + WATCHED_CYCLES).contains(&it.busy_until))
                {
                    tick.schedule.wake_core(id, now, now + 1);
                }
            }
        }
        due.clear();
        self.watch_for_repetition(visits, pulse);
        work
    }
}
