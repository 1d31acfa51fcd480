//! Instructions, descriptors and the loadable image. Knows nothing of syntax.

mod image;
mod instruction;
mod kernel;
mod operand;
mod steps;
mod symbol;

pub use image::Image;
pub use instruction::{
    Compute, Condition, Instruction, Launch, Length, Op, Operation, Pc, Signal, TaskId,
};
pub use kernel::{Fifo, FifoState, Kernel, Object, Queue, Task};
pub use operand::{Access, Address, Cursor, Dim, ObjectId, Operand, Register, Walk};
pub use steps::StepSize;
pub use symbol::Symbol;

/// A PE's main memory, which data, the task table and code share.
pub const MEMORY_WORDS: u32 = 0x6000;
pub const TASK_TABLE_WORDS: u32 = 0x200;
/// The task table has two words for each task.
pub const MAX_TASKS: usize = TASK_TABLE_WORDS as usize / 2;
/// The general microthreads.
pub const MICROTHREADS: u8 = 8;
/// How many wavelets each input queue holds, before doubling.
pub const INPUT_QUEUE_DEPTHS: [u8; 8] = [8, 8, 4, 4, 4, 4, 4, 4];
pub const OUTPUT_QUEUE_DEPTHS: [u8; 8] = [8; 8];
/// The most that a kernel may use.
pub const CAPACITY: fabricscope_model::Budget = fabricscope_model::Budget {
    inputs: INPUT_QUEUE_DEPTHS.len() as u32,
    outputs: OUTPUT_QUEUE_DEPTHS.len() as u32,
    microthreads: MICROTHREADS as u32,
    tasks: MAX_TASKS as u32,
    data_words: MEMORY_WORDS - TASK_TABLE_WORDS,
    total_words: MEMORY_WORDS,
};
