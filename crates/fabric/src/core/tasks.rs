use fabricscope_isa::{Kernel, Signal, TaskId};

use crate::schedule::set_bits;

/// Two bits for each of 32 tasks. A core has as many of these as its kernel needs.
#[derive(Clone, Copy, Default)]
pub struct TaskBits {
    pub activated: u32,
    pub blocked: u32,
}

pub trait Tasks {
    fn signal(&mut self, signal: Signal);
    fn is_blocked(&self, task: TaskId) -> bool;
    /// The tasks that are activated and unblocked, lowest first.
    fn runnable(&self) -> impl Iterator<Item = TaskId>;
    fn start(&mut self, task: TaskId);
}

impl TaskBits {
    pub fn count(kernel: &Kernel) -> usize {
        kernel.tasks.len().div_ceil(32).max(1)
    }

    pub fn initial(kernel: &Kernel) -> Vec<Self> {
        let mut tasks = vec![Self::default(); Self::count(kernel)];
        tasks.signal(Signal::Activate(TaskId::MAIN));
        for (id, _) in (0..).zip(&kernel.tasks).filter(|(_, task)| task.starts_blocked) {
            tasks.signal(Signal::Block(TaskId(id)));
        }
        tasks
    }
}

impl Tasks for [TaskBits] {
    #[inline]
    fn signal(&mut self, signal: Signal) {
        match signal {
            Signal::Activate(task) => self[word(task)].activated |= bit(task),
            Signal::Block(task) => self[word(task)].blocked |= bit(task),
            Signal::Unblock(task) => self[word(task)].blocked &= !bit(task),
        }
    }

    #[inline]
    fn is_blocked(&self, task: TaskId) -> bool {
        self[word(task)].blocked & bit(task) != 0
    }

    #[inline]
    fn runnable(&self) -> impl Iterator<Item = TaskId> {
        self.iter().enumerate().flat_map(|(word, bits)| {
            set_bits(bits.activated & !bits.blocked)
                .map(move |bit| TaskId(word as u16 * 32 + bit as u16))
        })
    }

    #[inline]
    fn start(&mut self, task: TaskId) {
        self[word(task)].activated &= !bit(task);
    }
}

fn word(task: TaskId) -> usize {
    usize::from(task.0 / 32)
}

fn bit(task: TaskId) -> u32 {
    1 << (task.0 % 32)
}
