//! Who waits for whom in a machine that has stopped.

mod future;
mod trace;
mod wording;

use fabricscope_isa::{Kernel, Pc};
use fabricscope_model::{Cycle, Waiter};

use self::trace::Obstacle;
use crate::activity::rests;
use crate::core::{Context, Need, Stage};
use crate::{Fabric, PeId};

/// [`Waiter::id`] counts the main thread, then the microthreads, then the handlers by task.
const MAIN: u16 = 0;
const FIRST_MICROTHREAD: u16 = 1;
const FIRST_HANDLER: u16 = FIRST_MICROTHREAD + fabricscope_isa::MICROTHREADS as u16;

/// A waiting thread, with where it stands and what it lacks.
struct Stalled {
    waiter: Waiter,
    pc: Pc,
    need: Need,
    since: Cycle,
}

impl Fabric {
    pub(crate) fn waiters_on(&self, id: PeId) -> impl Iterator<Item = Waiter> {
        self.stalled(id).into_iter().map(|stalled| stalled.waiter)
    }

    /// A thread that is not idle, and has done nothing since a cycle.
    pub(crate) fn waiting_since(&self, id: PeId, since: Cycle) -> Option<Waiter> {
        let mut stalled = self.stalled(id).into_iter();
        stalled.find(|it| !it.waiter.idle && it.since < since).map(|it| it.waiter)
    }

    pub(crate) fn awaited_by(&self, waiter: Waiter) -> Vec<Waiter> {
        let (id, stalled) = self.find(waiter);
        match self.obstacle(id, stalled.need) {
            Obstacle::Core(other, need) => self.able(other, need).map(|(able, _)| able).collect(),
            Obstacle::FullLoop(_) => vec![waiter],
            _ => Vec::new(),
        }
    }

    fn stalled(&self, id: PeId) -> Vec<Stalled> {
        let Some((core, kernel)) = self.core(id) else { return Vec::new() };
        let pe = self.network.pe(id);
        let stall = |thread: u16, context: &Context| {
            let compute = context.compute(kernel);
            let need = context.need(compute, &self.network, id, self.now)?;
            // A main thread that keeps a task from starting is in the way, wherever it waits.
            let holds_up_task = thread == MAIN && core.tasks.runnable().next().is_some();
            let waiter =
                Waiter { pe, id: thread, idle: rests(compute, context, need) && !holds_up_task };
            Some(Stalled { waiter, pc: context.pc, need, since: context.ready_at })
        };
        let main = (core.stage == Stage::WithinInstruction).then(|| stall(MAIN, &core.main));
        let microthreads = (self.cores.microthreads(core, core.running))
            .filter_map(|(thread, context)| stall(FIRST_MICROTHREAD + u16::from(thread), context));
        let handlers = kernel.handlers().filter_map(|(task, input)| {
            let waits =
                !core.tasks.is_blocked(task) && !self.network.has_words(id, input, 1, self.now);
            let waiter = Waiter { pe, id: FIRST_HANDLER + task.0, idle: true };
            waits.then(|| Stalled {
                waiter,
                pc: kernel.task(task).entry,
                need: Need::Data { input },
                since: self.now,
            })
        });
        main.flatten().into_iter().chain(microthreads).chain(handlers).collect()
    }

    fn find(&self, waiter: Waiter) -> (PeId, Stalled) {
        let id = self.network.id(waiter.pe).expect("a waiter is on the fabric");
        let stalled = self.stalled(id).into_iter().find(|stalled| stalled.waiter == waiter);
        (id, stalled.expect("a waiter of a stopped machine stays one"))
    }

    /// The waiting threads of a PE that stand between it and an instruction that needs `need`,
    /// each with that instruction. Running one would send, or receive, what others wait for.
    fn able(&self, id: PeId, need: Need) -> impl Iterator<Item = (Waiter, Pc)> {
        let stalled = self.stalled(id);
        let held_up = self.held_up_by_main(id);
        let kernel = self.core(id).map(|(_, kernel)| kernel);
        stalled.into_iter().filter_map(move |Stalled { waiter, pc, .. }| {
            let kernel: &Kernel = kernel?;
            let found = match waiter.id {
                MAIN => future::first_use(kernel, &[&[pc], &held_up[..]].concat(), need),
                FIRST_HANDLER.. => future::first_use(kernel, &[pc], need),
                _ => future::first_use_by_microthread(kernel, pc, need),
            };
            Some((waiter, found?))
        })
    }

    /// The entries of the tasks that would run if the main thread were free.
    fn held_up_by_main(&self, id: PeId) -> Vec<Pc> {
        let Some((core, kernel)) = self.core(id) else { return Vec::new() };
        let handlers = kernel.handlers().map(|(task, _)| task);
        let enabled = handlers.filter(|&task| !core.tasks.is_blocked(task));
        core.tasks.runnable().chain(enabled).map(|task| kernel.task(task).entry).collect()
    }
}
