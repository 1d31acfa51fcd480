use fabricscope_model::Budget;
use fabricscope_number::{Filter, Scalar};

use crate::{Address, Instruction, ObjectId, Pc, TaskId};

/// A compiled program for one core. Every PE that runs it shares this.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    pub code: Vec<Instruction>,
    pub tasks: Vec<Task>,
    /// Activated when a teardown wavelet passes.
    pub teardown: Option<TaskId>,
    pub inputs: Vec<Queue>,
    pub outputs: Vec<Queue>,
    pub fifos: Vec<Fifo>,
    pub objects: Vec<Object>,
    /// How many descriptor registers hold cursors and the states of FIFOs.
    pub cursors: u16,
    /// The words from address 0 that the program uses, as they are at its start.
    pub memory: Vec<u16>,
    pub budget: Budget,
}

impl Kernel {
    #[inline]
    pub fn instruction(&self, pc: Pc) -> &Instruction {
        &self.code[usize::from(pc.0)]
    }

    pub fn task(&self, task: TaskId) -> &Task {
        &self.tasks[usize::from(task.0)]
    }

    #[inline]
    pub fn object(&self, object: ObjectId) -> &Object {
        &self.objects[object.0 as usize]
    }

    /// What lies at an address.
    pub fn object_at(&self, address: Address) -> Option<&Object> {
        self.objects.iter().find(|object| object.covers(address.0.into(), address.0.into()))
    }

    /// The tasks that wavelets activate, each with its input queue.
    pub fn handlers(&self) -> impl Iterator<Item = (TaskId, u8)> {
        (0..).zip(&self.tasks).filter_map(|(id, task)| Some((TaskId(id), task.handles?)))
    }
}

#[derive(Clone, Debug)]
pub struct Task {
    pub entry: Pc,
    pub starts_blocked: bool,
    /// A handler counts as activated while this input queue has a wavelet.
    pub handles: Option<u8>,
}

/// The hardware queue behind one direction of a socket.
#[derive(Clone, Debug)]
pub struct Queue {
    pub socket: String,
    pub id: u8,
    pub depth: u8,
    /// It has taken over the storage of the next queue.
    pub doubled: bool,
    pub filter: Option<Filter>,
}

/// A queue in memory.
#[derive(Clone, Debug)]
pub struct Fifo {
    pub name: String,
    pub address: Address,
    /// In values.
    pub capacity: u32,
    /// The descriptor register that holds its [`FifoState`].
    pub register: u16,
}

#[derive(Clone, Copy)]
pub struct FifoState {
    /// The place of the oldest value.
    pub first: u32,
    pub held: u32,
}

impl FifoState {
    pub const fn from_bits(bits: u64) -> Self {
        Self { first: bits as u32, held: (bits >> 32) as u32 }
    }

    pub const fn bits(self) -> u64 {
        self.first as u64 | (self.held as u64) << 32
    }
}

/// A named stretch of memory: a variable, the frame slots, the task table or the code.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub address: Address,
    pub words: u32,
    pub is_variable: bool,
    /// What is reached by its name may lie anywhere.
    pub is_pointer: bool,
    /// What is not an array of one type is a row of `u16` words.
    pub scalar: Scalar,
    /// Slowest first.
    pub shape: Vec<(String, u32)>,
}

impl Object {
    /// The element that one of its words belongs to.
    pub fn element_at(&self, address: Address) -> u32 {
        u32::from(address.0 - self.address.0) / self.scalar.words()
    }

    /// Whether all the words from `first` to `last` are its own.
    #[inline]
    pub fn covers(&self, first: i64, last: i64) -> bool {
        let start = i64::from(self.address.0);
        start <= first && last < start + i64::from(self.words)
    }
}
