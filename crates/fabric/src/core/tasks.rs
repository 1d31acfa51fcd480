use fabricscope_isa::{Kernel, MAX_TASKS, Signal, TaskId};

use crate::schedule::set_bits;

/// A core's two bits for each task.
#[derive(Clone, Default)]
pub struct Tasks {
    pub activated: [u64; MAX_TASKS / 64],
    pub blocked: [u64; MAX_TASKS / 64],
}

impl Tasks {
    pub fn new(kernel: &Kernel) -> Self {
        let mut tasks = Self::default();
        tasks.signal(Signal::Activate(TaskId::MAIN));
        for (id, _) in (0..).zip(&kernel.tasks).filter(|(_, task)| task.starts_blocked) {
            tasks.signal(Signal::Block(TaskId(id)));
        }
        tasks
    }

    #[inline]
    pub fn signal(&mut self, signal: Signal) {
        match signal {
            Signal::Activate(task) => self.activated[word(task)] |= bit(task),
            Signal::Block(task) => self.blocked[word(task)] |= bit(task),
            Signal::Unblock(task) => self.blocked[word(task)] &= !bit(task),
        }
    }

    #[inline]
    pub fn is_blocked(&self, task: TaskId) -> bool {
        self.blocked[word(task)] & bit(task) != 0
    }

    /// The tasks that are activated and unblocked, lowest first.
    #[inline]
    pub fn runnable(&self) -> impl Iterator<Item = TaskId> {
        (0..).zip(self.activated.iter().zip(&self.blocked)).flat_map(|(word, (active, blocked))| {
            set_bits(active & !blocked).map(move |bit| TaskId(word * 64 + bit as u16))
        })
    }

    #[inline]
    pub fn start(&mut self, task: TaskId) {
        self.activated[word(task)] &= !bit(task);
    }
}

fn word(task: TaskId) -> usize {
    usize::from(task.0 / 64)
}

fn bit(task: TaskId) -> u64 {
    1 << (task.0 % 64)
}
