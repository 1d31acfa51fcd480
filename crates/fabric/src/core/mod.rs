//! The cores: a main thread that runs tasks, and microthreads that share its pipeline.

mod checks;
mod decoded;
mod elements;
mod fifo;
mod flow;
mod memory;
mod packing;
mod pipeline;
mod registers;
mod steps;
mod sweep;
mod tasks;

use std::collections::BTreeMap;

use fabricscope_isa::{Address, Compute, Image, Kernel, Op, Operation, Pc, Register, Signal};
use fabricscope_model::{Area, Cycle};

pub use self::decoded::{Code, Decoded};
pub use self::fifo::Fifos;
pub use self::packing::PackedCores;
pub use self::registers::{Clock, recolors, reroutes};
pub use self::steps::Steps;
pub use self::tasks::{TaskBits, Tasks};
use crate::fabric::Program;
use crate::network::Network;
use crate::schedule::set_bits;
use crate::{Costs, PeId, Tick};

const NO_CORE: u32 = u32::MAX;

/// All the cores, in flat arrays.
#[derive(Clone, Default)]
pub struct Cores {
    /// For each PE, its index in `cores`, or [`NO_CORE`].
    indices: Vec<u32>,
    cores: Vec<Core>,
    tasks: Vec<TaskBits>,
    microthreads: Vec<Context>,
    /// The descriptor registers that hold cursors.
    cursors: Vec<u64>,
    /// The words that each kernel uses, and no others.
    memory: Vec<u16>,
    /// Words written elsewhere: by an overrun, or to a register that means nothing here.
    pub stray_words: BTreeMap<(PeId, Address), u16>,
    /// The cycle of the last write to any PE's data.
    pub last_write: Cycle,
    pub any_thread_ended: bool,
    /// How often programs have read outside their own words, as they do to tell the time.
    pub register_reads: u64,
}

#[derive(Clone)]
pub struct Core {
    pub kernel: u16,
    first_word: u32,
    first_task: u32,
    first_microthread: u32,
    first_cursor: u32,
    pub registers: [u16; Register::COUNT as usize],
    pub predicate: bool,
    pub clock: Clock,
    pub steps: Steps,
    pub main: Context,
    pub stage: Stage,
    /// The instruction that the main thread came to last.
    pub issued: Pc,
    /// The last instruction that it began, not counting the ends of tasks.
    began: Option<Pc>,
    /// A bit for each microthread that has elements left.
    pub running: u8,
    /// A bit for each microthread that has yet to give its signal.
    pub ending: u8,
    /// The microthread that is first in line for the pipeline.
    pub turn: u8,
    /// The microthreads go before the main thread, this once.
    pub main_gives_way: bool,
    /// The main thread's last instruction was a vector instruction.
    pub follows_vector: bool,
    pub busy_until: Cycle,
}

/// Where the main thread stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    BetweenTasks,
    BetweenInstructions,
    WithinInstruction,
    /// In a vector instruction that nothing can disturb, so that it need not be stepped. Its
    /// elements are worked out when it ends, or when someone looks.
    Coasting,
}

/// How far a thread has come with an instruction.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub pc: Pc,
    pub done: u32,
    pub total: u32,
    /// For the sources and then the destination: a register's value, or the first address.
    pub held: [u32; 4],
    pub reach: Reach,
    /// A 16-bit value waits for the next, to share a wavelet with it. It is held for the destination.
    has_low_word: bool,
    /// The cycle after the thread's last work, or when it can work again if that is later.
    pub ready_at: Cycle,
}

/// How far an instruction's elements go.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// To the core's own words only.
    #[default]
    Own,
    /// To others, such as registers.
    Elsewhere,
    /// Outside their array, so each is checked as it is done.
    Overrun,
}

/// What a transfer lacks for its next element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Data {
        input: u8,
    },
    Room {
        output: u8,
    },
    /// A value in a FIFO, and a free place in one.
    Value {
        fifo: u8,
    },
    Space {
        fifo: u8,
    },
}

impl Cores {
    pub fn bytes_for(kernel: Option<&Kernel>) -> usize {
        let own = |kernel: &Kernel| {
            size_of::<Core>()
                + TaskBits::count(kernel) * size_of::<TaskBits>()
                + kernel.budget.microthreads as usize * size_of::<Context>()
                + usize::from(kernel.cursors) * size_of::<u64>()
                + size_of_val(&kernel.memory[..])
        };
        size_of::<u32>() + kernel.map_or(0, own)
    }

    /// Each array is allocated once, since a wafer's could not be grown.
    pub fn new(image: &Image, area: Area) -> Self {
        let kernels = || image.tiles_in(area).map(|tile| image.tiles[tile].kernel);
        let mut uses = vec![0; image.kernels.len()];
        kernels().flatten().for_each(|kernel| uses[usize::from(kernel)] += 1);
        let total = |count: fn(&Kernel) -> usize| {
            image.kernels.iter().zip(&uses).map(|(it, uses)| count(it) * uses).sum()
        };
        let mut cores = Self {
            indices: Vec::with_capacity(area.count()),
            cores: Vec::with_capacity(total(|_| 1)),
            tasks: Vec::with_capacity(total(TaskBits::count)),
            microthreads: Vec::with_capacity(total(|it| it.budget.microthreads as usize)),
            cursors: Vec::with_capacity(total(|it| it.cursors.into())),
            memory: Vec::with_capacity(total(|it| it.memory.len())),
            ..Self::default()
        };
        let tasks: Vec<_> = image.kernels.iter().map(TaskBits::initial).collect();
        for index in kernels() {
            cores.indices.push(index.map_or(NO_CORE, |_| cores.cores.len() as u32));
            index.inspect(|&it| {
                cores.add(it, &image.kernels[usize::from(it)], &tasks[usize::from(it)])
            });
        }
        cores
    }

    fn add(&mut self, index: u16, kernel: &Kernel, tasks: &[TaskBits]) {
        self.cores.push(Core {
            kernel: index,
            first_word: self.memory.len() as u32,
            first_task: self.tasks.len() as u32,
            first_microthread: self.microthreads.len() as u32,
            first_cursor: self.cursors.len() as u32,
            registers: Default::default(),
            predicate: false,
            clock: Clock::default(),
            steps: Steps::default(),
            main: Context::default(),
            stage: Stage::BetweenTasks,
            issued: Pc(0),
            began: None,
            running: 0,
            ending: 0,
            turn: 0,
            main_gives_way: false,
            follows_vector: false,
            busy_until: Cycle(0),
        });
        self.tasks.extend_from_slice(tasks);
        self.memory.extend_from_slice(&kernel.memory);
        self.cursors.resize(self.cursors.len() + usize::from(kernel.cursors), 0);
        let microthreads = self.microthreads.len() + kernel.budget.microthreads as usize;
        self.microthreads.resize(microthreads, Context::default());
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.indices[..])
            + size_of_val(&self.cores[..])
            + size_of_val(&self.tasks[..])
            + size_of_val(&self.microthreads[..])
            + size_of_val(&self.cursors[..])
            + size_of_val(&self.memory[..])
            + self.stray_words.len() * 2 * size_of::<((PeId, Address), u16)>()
    }

    #[inline]
    pub fn get(&self, id: PeId) -> Option<&Core> {
        self.cores.get(self.indices[id.index()] as usize)
    }

    pub fn tasks(&self, core: &Core, kernel: &Kernel) -> &[TaskBits] {
        &self.tasks[core.first_task as usize..][..TaskBits::count(kernel)]
    }

    /// Activates a core's teardown handler, and returns whether it has one.
    pub fn hear_of_teardown(&mut self, id: PeId, kernels: &[Kernel]) -> bool {
        let handler = self
            .get(id)
            .and_then(|core| Some((core.first_task, kernels[usize::from(core.kernel)].teardown?)));
        handler
            .inspect(|&(first, task)| self.tasks[first as usize..].signal(Signal::Activate(task)))
            .is_some()
    }

    /// The microthreads of a core that are among `mask`.
    pub fn microthreads(&self, core: &Core, mask: u8) -> impl Iterator<Item = (u8, &Context)> {
        let first = core.first_microthread as usize;
        set_bits(mask).map(move |id| (id as u8, &self.microthreads[first + id as usize]))
    }

    pub fn memory(&self, core: &Core, kernel: &Kernel) -> &[u16] {
        &self.memory[core.first_word as usize..][..kernel.memory.len()]
    }

    pub fn cursors(&self, core: &Core, kernel: &Kernel) -> &[u64] {
        &self.cursors[core.first_cursor as usize..][..kernel.cursors.into()]
    }

    pub fn fifos<'a>(&'a self, core: &Core, kernel: &'a Kernel) -> Fifos<'a> {
        Fifos { declared: &kernel.fifos, registers: self.cursors(core, kernel) }
    }

    pub fn all_cursors(&self) -> &[u64] {
        &self.cursors
    }

    /// Every core's memory, one after another.
    pub fn all_memory(&self) -> &[u16] {
        &self.memory
    }

    /// A core at work for one cycle, if the PE has a kernel.
    #[inline(always)]
    pub fn turn<'a, 't>(
        &'a mut self,
        id: PeId,
        program: &'a Program,
        network: &'a mut Network,
        tick: &'a mut Tick<'t>,
    ) -> Option<Turn<'a, 't>> {
        let core = self.cores.get_mut(self.indices[id.index()] as usize)?;
        let kernel = &program.image.kernels[usize::from(core.kernel)];
        let code = &program.code[usize::from(core.kernel)];
        Some(Turn {
            decoded: &code.instructions,
            has_handlers: code.has_handlers,
            tasks: &mut self.tasks[core.first_task as usize..][..TaskBits::count(kernel)],
            memory: &mut self.memory[core.first_word as usize..][..kernel.memory.len()],
            microthreads: &mut self.microthreads[core.first_microthread as usize..],
            cursors: &mut self.cursors[core.first_cursor as usize..],
            stray_words: &mut self.stray_words,
            last_write: &mut self.last_write,
            any_thread_ended: &mut self.any_thread_ended,
            register_reads: &mut self.register_reads,
            work: 1,
            id,
            core,
            kernel,
            costs: &program.costs,
            network,
            tick,
        })
    }
}

/// One core, with all that it can touch during a cycle.
pub struct Turn<'a, 't> {
    id: PeId,
    core: &'a mut Core,
    kernel: &'a Kernel,
    decoded: &'a [Decoded],
    has_handlers: bool,
    costs: &'a Costs,
    tasks: &'a mut [TaskBits],
    memory: &'a mut [u16],
    microthreads: &'a mut [Context],
    cursors: &'a mut [u64],
    stray_words: &'a mut BTreeMap<(PeId, Address), u16>,
    last_write: &'a mut Cycle,
    any_thread_ended: &'a mut bool,
    register_reads: &'a mut u64,
    network: &'a mut Network,
    tick: &'a mut Tick<'t>,
    /// Roughly how long the host has spent on this turn.
    pub work: u64,
}

impl Context {
    /// The instruction of a thread that is within one.
    #[inline]
    pub fn compute<'k>(&self, kernel: &'k Kernel) -> &'k Compute {
        match &kernel.instruction(self.pc).op {
            Op::Compute(compute) => compute,
            _ => unreachable!("only computing takes more than one turn"),
        }
    }

    /// Takes over what a turn has changed in a copy. A host stalls on reading all of that at once.
    #[inline]
    fn follow(&mut self, copy: &Self) {
        (self.done, self.has_low_word) = (copy.done, copy.has_low_word);
        self.held[elements::DESTINATION] = copy.held[elements::DESTINATION];
    }

    fn keep_word(&mut self, word: u16) {
        (self.has_low_word, self.held[elements::DESTINATION]) = (true, word.into());
    }

    fn take_word(&mut self) -> Option<u16> {
        std::mem::take(&mut self.has_low_word)
            .then(|| std::mem::take(&mut self.held[elements::DESTINATION]) as u16)
    }

    /// The word that is kept back, and what else it holds.
    pub fn holdings(mut self) -> (Option<u16>, [u32; 4]) {
        (self.take_word(), self.held)
    }

    /// Whether the next element is a 16-bit value that is kept back to share a wavelet.
    #[inline]
    fn keeps_next_word(&self, compute: &Compute) -> bool {
        compute.result().words() == 1 && !self.has_low_word && self.done + 1 < self.total
    }

    #[inline]
    pub fn need(
        &self,
        compute: &Compute,
        fifos: Fifos,
        network: &Network,
        id: PeId,
        now: Cycle,
    ) -> Option<Need> {
        let words =
            if compute.operation == Operation::TakeWavelet { 1 } else { compute.ty.words() };
        if let Some(input) =
            compute.inputs().find(|&input| !network.has_words(id, input, words, now))
        {
            return Some(Need::Data { input });
        } else if let Some(need) = fifos.need(compute) {
            return Some(need);
        }
        let output = compute.output()?;
        let is_data = !matches!(compute.operation, Operation::Control | Operation::Flip);
        let is_full = network.output(id, output).ring.is_full()
            || is_data && network.has_spent_ration(id, output);
        (is_full && !self.keeps_next_word(compute)).then_some(Need::Room { output })
    }
}
