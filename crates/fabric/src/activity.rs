//! What each thread is doing, in the model's terms.

use fabricscope_isa::{Compute, Kernel, Op, Pc};
use fabricscope_model::{Cycle, Doing, Headway, Shade, Thread, ThreadState};

use crate::core::{Context, Core, Need, Stage, Tasks};
use crate::{Fabric, PeId};

impl Fabric {
    pub(crate) fn describe_threads(&self, id: PeId, found: &mut dyn FnMut(ThreadState)) {
        let Some((core, kernel)) = self.core(id) else { return };
        if self.now <= Cycle(self.costs.startup) {
            return found(ThreadState { thread: Thread::Main, doing: Doing::Starting, at: None });
        }
        let at = |pc: Pc, (done, total)| {
            Some((kernel.instruction(pc).span, Headway { instruction: pc.0, done, total }))
        };
        let doing = self.main_is_doing(id, core, kernel);
        let at_main = at(core.issued, self.main_elements(core, kernel));
        let at_main = at_main.filter(|_| match doing {
            Doing::Idle | Doing::Ended => false,
            // That line is its arm's, which may long have gone on.
            Doing::WaitingForArms => !has_line_of_launch(kernel, core.issued),
            _ => true,
        });
        found(ThreadState { thread: Thread::Main, doing, at: at_main });

        for (microthread, context) in self.cores.microthreads(core, core.running | core.ending) {
            found(ThreadState {
                thread: Thread::Micro(microthread),
                doing: self.microthread_is_doing(id, core, context.compute(kernel), context),
                at: at(context.pc, (context.done, context.total)),
            });
        }
    }

    /// The greatest of its threads' shades. An overview wants this of very many cores, so a thread
    /// that could not raise it is not looked into.
    pub(crate) fn shade(&self, id: PeId) -> Shade {
        let has_begun = self.now > Cycle(self.costs.startup);
        let Some((core, kernel)) = self.core(id).filter(|_| has_begun) else { return Shade::Quiet };
        let mut shade = match core.stage {
            Stage::BetweenTasks => Shade::Quiet,
            _ => Shade::of(self.main_is_doing(id, core, kernel)),
        };
        for (_, context) in self.cores.microthreads(core, core.running | core.ending) {
            let compute = context.compute(kernel);
            if shade < Shade::Communicating || !is_transfer(compute) {
                shade = shade.max(Shade::of(self.microthread_is_doing(id, core, compute, context)));
            }
        }
        shade
    }

    /// The elements that the main thread's last instruction has done, and has in all.
    fn main_elements(&self, core: &Core, kernel: &Kernel) -> (u32, u32) {
        let Context { done, total, ready_at, .. } = core.main;
        match &kernel.instruction(core.issued).op {
            Op::Compute(compute) if core.stage == Stage::Coasting => {
                let turns = self.now.0.saturating_sub(ready_at.0);
                let since = turns.saturating_mul(self.costs.elements_per_turn(compute));
                (total.min(done.saturating_add(since)), total)
            }
            Op::Compute(compute) if compute.launch.is_none() => (done, total),
            _ => (1, 1),
        }
    }

    fn main_is_doing(&self, id: PeId, core: &Core, kernel: &Kernel) -> Doing {
        if core.stage == Stage::BetweenTasks {
            let mut arms = self.cores.microthreads(core, core.running | core.ending).peekable();
            let has_arms = arms.peek().is_some();
            let has_handlers =
                kernel.handlers().any(|(task, _)| !self.cores.tasks(core, kernel).is_blocked(task));
            return if self.cores.tasks(core, kernel).runnable().next().is_some()
                || arms.any(|(_, arm)| self.is_doing(id, arm.compute(kernel), arm) != Doing::Idle)
            {
                Doing::WaitingForArms
            } else if has_arms || has_handlers {
                Doing::Idle
            } else {
                Doing::Ended
            };
        }
        match &kernel.instruction(core.issued).op {
            Op::Compute(compute) if compute.launch.is_some() => Doing::Scheduling,
            Op::Compute(compute) if core.stage == Stage::WithinInstruction => {
                self.is_doing(id, compute, &core.main)
            }
            Op::Compute(compute) => self.working(id, compute),
            Op::Jump { .. } => Doing::Computing,
            Op::Signal(_) | Op::End { .. } => Doing::Scheduling,
        }
    }

    fn microthread_is_doing(
        &self,
        id: PeId,
        core: &Core,
        compute: &Compute,
        context: &Context,
    ) -> Doing {
        let has_core = if context.done == context.total {
            // Its signal is given only between the main thread's instructions.
            core.busy_until <= context.ready_at + self.costs.microthread_end
        } else {
            (context.done > 0 || compute.repeats) && context.ready_at == self.now
        };
        match self.is_doing(id, compute, context) {
            doing if doing.is_work() && !has_core => Doing::WaitingForCore,
            doing => doing,
        }
    }

    /// For a thread that is within an instruction.
    fn is_doing(&self, id: PeId, compute: &Compute, context: &Context) -> Doing {
        if context.ready_at >= self.now || context.done == context.total {
            return self.working(id, compute);
        }
        match self.need(id, context, self.now - 1) {
            Some(need) if rests(compute, context, need) => Doing::Idle,
            Some(Need::Data { input }) => Doing::WaitingForData { input: self.input_id(id, input) },
            Some(Need::Room { output }) => {
                Doing::WaitingForRoom { output: self.output_id(id, output) }
            }
            Some(Need::Value { fifo }) => Doing::WaitingForFifo { fifo, is_full: false },
            Some(Need::Space { fifo }) => Doing::WaitingForFifo { fifo, is_full: true },
            None => self.working(id, compute),
        }
    }

    /// What a thread that is within an instruction lacks in a cycle.
    pub(crate) fn need(&self, id: PeId, context: &Context, now: Cycle) -> Option<Need> {
        let (core, kernel) = self.core(id)?;
        context.need(
            context.compute(kernel),
            self.cores.fifos(core, kernel),
            &self.network,
            id,
            now,
        )
    }

    pub(crate) fn working(&self, id: PeId, compute: &Compute) -> Doing {
        match (compute.output(), compute.inputs().next()) {
            (Some(output), _) => Doing::Sending { output: self.output_id(id, output) },
            (None, Some(input)) => Doing::Receiving { input: self.input_id(id, input) },
            (None, None) => Doing::Computing,
        }
    }

    fn input_id(&self, id: PeId, input: u8) -> u8 {
        self.network.inputs(id)[usize::from(input)].id
    }

    fn output_id(&self, id: PeId, output: u8) -> u8 {
        self.network.outputs(id)[usize::from(output)].id
    }
}

fn is_transfer(compute: &Compute) -> bool {
    compute.output().is_some() || compute.inputs().next().is_some()
}

/// Whether an instruction only ends the task that has launched a transfer.
fn has_line_of_launch(kernel: &Kernel, pc: Pc) -> bool {
    let before = kernel.instruction(Pc(pc.0.saturating_sub(1)));
    before.span == kernel.instruction(pc).span
        && matches!(&before.op, Op::Compute(compute) if compute.launch.is_some())
}

/// Whether a thread that lacks something is only at rest between jobs.
pub fn rests(compute: &Compute, context: &Context, need: Need) -> bool {
    compute.rests && context.done == 0 && matches!(need, Need::Data { .. } | Need::Value { .. })
}
