//! The cores: a main thread that runs tasks, and microthreads that share its pipeline.

mod checks;
mod elements;
mod fifo;
mod memory;
mod pipeline;
mod registers;
mod steps;
mod tasks;

use std::collections::BTreeMap;

use fabricscope_isa::{Address, Compute, Kernel, Op, Operation, Pc, Register};
use fabricscope_model::Cycle;

pub use self::fifo::Fifos;
pub use self::registers::{Clock, recolors, reroutes};
pub use self::steps::Steps;
pub use self::tasks::Tasks;
use crate::network::Network;
use crate::schedule::set_bits;
use crate::{Costs, PeId, Tick};

/// All the cores, in flat arrays.
#[derive(Clone, Default)]
pub struct Cores {
    /// For each PE, its index in `cores` if it has a kernel.
    indices: Vec<Option<u32>>,
    cores: Vec<Core>,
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
    first_word: usize,
    first_microthread: u32,
    first_cursor: u32,
    pub registers: [u16; Register::COUNT as usize],
    pub predicate: bool,
    pub tasks: Tasks,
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
    alarm: Cycle,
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
    /// Some element lies outside its array, so each is checked as it is done.
    pub may_overrun: bool,
    /// A 16-bit value that waits for the next, to share a wavelet with it.
    pub low_word: Option<u16>,
    /// The cycle after the thread's last work, or when it can work again if that is later.
    pub ready_at: Cycle,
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
    /// Adds the next PE.
    pub fn add(&mut self, kernel: Option<(u16, &Kernel)>) {
        self.indices.push(kernel.map(|_| self.cores.len() as u32));
        let Some((index, kernel)) = kernel else { return };
        self.cores.push(Core {
            kernel: index,
            first_word: self.memory.len(),
            first_microthread: self.microthreads.len() as u32,
            first_cursor: self.cursors.len() as u32,
            registers: Default::default(),
            predicate: false,
            tasks: Tasks::new(kernel),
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
            alarm: Cycle(0),
        });
        self.memory.extend_from_slice(&kernel.memory);
        self.cursors.resize(self.cursors.len() + usize::from(kernel.cursors), 0);
        let microthreads = self.microthreads.len() + kernel.budget.microthreads as usize;
        self.microthreads.resize(microthreads, Context::default());
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.indices[..])
            + size_of_val(&self.cores[..])
            + size_of_val(&self.microthreads[..])
            + size_of_val(&self.cursors[..])
            + size_of_val(&self.memory[..])
            + self.stray_words.len() * 2 * size_of::<((PeId, Address), u16)>()
    }

    #[inline]
    pub fn get(&self, id: PeId) -> Option<&Core> {
        self.indices[id.index()].map(|index| &self.cores[index as usize])
    }

    pub fn get_mut(&mut self, id: PeId) -> Option<&mut Core> {
        self.indices[id.index()].map(|index| &mut self.cores[index as usize])
    }

    /// The microthreads of a core that are among `mask`.
    pub fn microthreads(&self, core: &Core, mask: u8) -> impl Iterator<Item = (u8, &Context)> {
        let first = core.first_microthread as usize;
        set_bits(mask).map(move |id| (id as u8, &self.microthreads[first + id as usize]))
    }

    pub fn memory(&self, core: &Core, kernel: &Kernel) -> &[u16] {
        &self.memory[core.first_word..][..kernel.memory.len()]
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
    #[inline]
    pub fn turn<'a, 't>(
        &'a mut self,
        id: PeId,
        kernels: &'a [Kernel],
        costs: &'a Costs,
        network: &'a mut Network,
        tick: &'a mut Tick<'t>,
    ) -> Option<Turn<'a, 't>> {
        let core = &mut self.cores[self.indices[id.index()]? as usize];
        let kernel = &kernels[usize::from(core.kernel)];
        Some(Turn {
            memory: &mut self.memory[core.first_word..][..kernel.memory.len()],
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
            costs,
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
    costs: &'a Costs,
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

    /// Whether the next element is a 16-bit value that is kept back to share a wavelet.
    #[inline]
    fn keeps_next_word(&self, compute: &Compute) -> bool {
        compute.result().words() == 1 && self.low_word.is_none() && self.done + 1 < self.total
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
        let is_full = network.outputs(id)[usize::from(output)].ring.is_full()
            || is_data && network.has_spent_ration(id, output);
        (is_full && !self.keeps_next_word(compute)).then_some(Need::Room { output })
    }
}
