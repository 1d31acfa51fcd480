//! A core's threads, where each stands, and which could use a queue.

use fabricscope_isa::{MICROTHREADS, Pc};
use fabricscope_model::Waiter;

use super::future;
use crate::activity::rests;
use crate::core::{Context, Need, Stage, Tasks};
use crate::{Fabric, PeId};

/// [`Waiter::id`] counts the main thread, then the microthreads, then the handlers by task.
pub const MAIN: u16 = 0;
pub const FIRST_MICROTHREAD: u16 = 1;
pub const FIRST_HANDLER: u16 = FIRST_MICROTHREAD + MICROTHREADS as u16;

/// A thread that has not ended, or a handler that may be called.
#[derive(Clone, Copy)]
pub struct Strand {
    pub waiter: Waiter,
    pub pc: Pc,
    /// Absent while it can go on.
    pub need: Option<Need>,
    /// The elements that its instruction has done, and has in all.
    pub elements: (u32, u32),
}

impl Fabric {
    pub(super) fn strands(&self, id: PeId) -> Vec<Strand> {
        let Some((core, kernel)) = self.core(id) else { return Vec::new() };
        let pe = self.network.pe(id);
        let free = |thread, pc| Strand {
            waiter: Waiter { pe, id: thread, idle: false, since: self.now },
            pc,
            need: None,
            elements: (0, 1),
        };
        let within = |thread: u16, context: &Context| {
            let compute = context.compute(kernel);
            let need = self.need(id, context, self.now);
            let need = need.filter(|_| context.done < context.total);
            // A main thread that keeps a task from starting is in the way, wherever it waits.
            let holds_up_task =
                thread == MAIN && self.cores.tasks(core, kernel).runnable().next().is_some();
            let idle = need.is_some_and(|need| rests(compute, context, need)) && !holds_up_task;
            let waiter = Waiter { pe, id: thread, idle, since: context.ready_at };
            Strand { waiter, pc: context.pc, need, elements: (context.done, context.total) }
        };
        let main = match core.stage {
            Stage::WithinInstruction => Some(within(MAIN, &core.main)),
            Stage::BetweenInstructions | Stage::Coasting => Some(free(MAIN, core.main.pc)),
            Stage::BetweenTasks => self
                .cores
                .tasks(core, kernel)
                .runnable()
                .next()
                .map(|task| free(MAIN, kernel.task(task).entry)),
        };
        let microthreads = (self.cores.microthreads(core, core.running | core.ending))
            .map(|(thread, context)| within(FIRST_MICROTHREAD + u16::from(thread), context));
        let enabled =
            kernel.handlers().filter(|&(task, _)| !self.cores.tasks(core, kernel).is_blocked(task));
        let handlers = enabled.filter_map(|(task, input)| {
            let strand = free(FIRST_HANDLER + task.0, kernel.task(task).entry);
            if self.network.has_words(id, input, 1, self.now) {
                // It runs on the main thread, and so counts as that thread's future.
                return main.is_none().then_some(strand);
            }
            let waiter = Waiter { idle: true, ..strand.waiter };
            Some(Strand { waiter, need: Some(Need::Data { input }), ..strand })
        });
        main.into_iter().chain(microthreads).chain(handlers).collect()
    }

    /// Where a waiter stands, and what it lacks.
    pub(super) fn find(&self, waiter: Waiter) -> (PeId, Pc, Need) {
        let (id, strand) = self.strand_of(waiter);
        (id, strand.pc, strand.need.expect("a waiter lacks something"))
    }

    pub(super) fn strand_of(&self, waiter: Waiter) -> (PeId, Strand) {
        let id = self.network.id(waiter.pe).expect("a waiter is on the fabric");
        let strand = self.strands(id).into_iter().find(|strand| strand.waiter == waiter);
        (id, strand.expect("a waiter is one until the next cycle"))
    }

    /// The threads of a PE that stand between it and an instruction that needs `need`, each with
    /// that instruction. Running one would send, or receive, what others wait for.
    pub(super) fn able(&self, id: PeId, need: Need) -> impl Iterator<Item = (Strand, Pc)> {
        let (kernel, held_up) = (self.kernel(id), self.held_up_by_main(id));
        self.strands(id).into_iter().filter_map(move |strand| {
            let found = match strand.waiter.id {
                MAIN => future::first_use(kernel, &[&[strand.pc], &held_up[..]].concat(), need),
                FIRST_HANDLER.. => future::first_use(kernel, &[strand.pc], need),
                _ => future::first_use_by_microthread(kernel, strand.pc, need),
            };
            Some((strand, found?))
        })
    }

    /// A teardown handler waits for no queue: any passing wavelet may call it.
    pub(super) fn teardown_could_serve(&self, id: PeId, need: Need) -> bool {
        let kernel = self.kernel(id);
        let entry = kernel.teardown.map(|task| kernel.task(task).entry);
        future::first_use(kernel, entry.as_slice(), need).is_some()
    }

    /// The entries of the tasks that would run if the main thread were free.
    fn held_up_by_main(&self, id: PeId) -> Vec<Pc> {
        let Some((core, kernel)) = self.core(id) else { return Vec::new() };
        let handlers = kernel.handlers().map(|(task, _)| task);
        let enabled = handlers.filter(|&task| !self.cores.tasks(core, kernel).is_blocked(task));
        self.cores
            .tasks(core, kernel)
            .runnable()
            .chain(enabled)
            .map(|task| kernel.task(task).entry)
            .collect()
    }
}
