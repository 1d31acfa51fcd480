//! Who gets the pipeline in a cycle, and for how long.

use fabricscope_isa::{Compute, Condition, Length, Op, Pc, TaskId};
use fabricscope_model::Cycle;

use super::{Reach, Stage, Tasks, Turn};
use crate::schedule::{in_turn, set_bits};

impl Turn<'_, '_> {
    /// Gives the pipeline, which is free, to one thread, and arranges the next visit. A core whose
    /// threads all wait for queues sleeps until its router touches one.
    #[inline(always)]
    pub fn step(&mut self) {
        let now = self.tick.now;
        if self.core.stage == Stage::Coasting {
            self.catch_up();
        }
        self.signal_ends();
        let worked = std::mem::take(&mut self.core.main_gives_way) && self.step_microthread()
            || self.step_main()
            || self.core.running != 0 && self.step_microthread();
        if worked || self.core.ending != 0 || self.core.main.ready_at > now {
            self.tick.schedule.wake_core(self.id, now, self.core.busy_until.max(now + 1));
        }
    }

    /// Works out the elements that a coasting core has come to by now.
    pub fn catch_up(&mut self) {
        if self.core.stage != Stage::Coasting || self.tick.now <= self.core.main.ready_at {
            return;
        }
        let mut context = self.core.main;
        let compute = context.compute(self.kernel);
        let now = self.tick.now.min(self.core.busy_until);
        let turns = now.0 - context.ready_at.0;
        let elements =
            turns.saturating_mul(self.decoded[usize::from(context.pc.0)].elements_per_turn);
        self.sweep_memory(compute, &mut context, elements, now - 1);
        (self.core.main.done, self.core.main.ready_at) = (context.done, now);
        if context.done == context.total {
            self.go_to(context.pc.next());
        }
    }

    #[inline(always)]
    fn signal_ends(&mut self) {
        for id in set_bits(self.core.ending) {
            let context = &self.microthreads[id as usize];
            if context.ready_at + self.costs.microthread_end <= self.tick.now {
                self.core.ending &= !(1 << id);
                let Some(launch) = context.compute(self.kernel).launch else { continue };
                *self.any_thread_ended |= launch.exit;
                launch.then.into_iter().for_each(|signal| self.tasks.signal(signal));
            }
        }
    }

    fn step_microthread(&mut self) -> bool {
        for id in in_turn(self.core.running.into(), self.core.turn) {
            let decoded = &self.decoded[usize::from(self.microthreads[usize::from(id)].pc.0)];
            if decoded.flow.is_some_and(|flow| self.is_held_up(flow)) {
                continue;
            }
            let mut context = self.microthreads[usize::from(id)];
            if !self.take_turn(context.compute(self.kernel), decoded, &mut context) {
                continue;
            }
            if context.done == context.total {
                self.core.running &= !(1 << id);
                self.core.ending |= 1 << id;
            }
            let kept = &mut self.microthreads[usize::from(id)];
            kept.follow(&context);
            kept.ready_at = self.tick.now + 1;
            self.core.turn = id + 1;
            return true;
        }
        false
    }

    fn step_main(&mut self) -> bool {
        if self.core.main.ready_at > self.tick.now {
            return false;
        }
        loop {
            match self.core.stage {
                Stage::BetweenTasks => {
                    let Some(task) = self.next_task() else { return false };
                    let entry = self.kernel.task(task);
                    self.tasks.start(task);
                    self.core.issued = entry.entry;
                    self.go_to(entry.entry);
                    if entry.handles.is_none() {
                        self.occupy(self.costs.task_start);
                        return true;
                    }
                    // Or a stream of wavelets would keep the microthreads out for good.
                    self.core.main_gives_way = true;
                }
                Stage::BetweenInstructions => {
                    if self.issue() {
                        return true;
                    }
                }
                Stage::WithinInstruction | Stage::Coasting => return self.continue_instruction(),
            }
        }
    }

    fn next_task(&self) -> Option<TaskId> {
        let first = self.tasks.runnable().next();
        if first.is_some() || !self.has_handlers {
            return first;
        }
        let mut handlers = self.kernel.handlers().filter(|&(task, input)| {
            !self.tasks.is_blocked(task) && self.network.has_words(self.id, input, 1, self.tick.now)
        });
        handlers.next().map(|(task, _)| task)
    }

    /// Begins the main thread's next instruction. Returns whether that has used the cycle.
    fn issue(&mut self) -> bool {
        let pc = self.core.main.pc;
        let instruction = self.kernel.instruction(pc);
        self.core.issued = pc;
        if !matches!(instruction.op, Op::End { .. }) {
            let before = self.core.began.replace(pc);
            if let Some(observer) = &mut self.tick.observer {
                let before = before.map(|pc| self.kernel.instruction(pc).span);
                observer.issued(self.network.pe(self.id), instruction.span, before);
            }
        }
        let follows_vector = std::mem::take(&mut self.core.follows_vector);
        match instruction.op {
            Op::Compute(ref compute) => return self.issue_compute(pc, compute, follows_vector),
            Op::End { exit } => {
                *self.any_thread_ended |= exit;
                self.core.stage = Stage::BetweenTasks;
                return false;
            }
            Op::Signal(signal) => {
                self.tasks.signal(signal);
                self.go_to(pc.next());
                self.occupy(self.costs.scalar);
            }
            Op::Jump { to, when } => {
                self.occupy(self.costs.scalar);
                if self.holds(when) {
                    self.go_to(to);
                    self.core.main.ready_at = self.core.busy_until + self.costs.jump_bubble;
                } else {
                    self.go_to(pc.next());
                }
            }
        }
        true
    }

    fn holds(&mut self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Predicate(wanted) => self.core.predicate == wanted,
            Condition::ElementsLeft => {
                let goes_on = self.core.steps.advance();
                if goes_on {
                    self.observe_step();
                }
                goes_on
            }
        }
    }

    pub(super) fn observe_step(&mut self) {
        if let Some(observer) = &mut self.tick.observer {
            observer.stepped(self.network.pe(self.id));
        }
    }

    fn issue_compute(&mut self, pc: Pc, compute: &Compute, follows_vector: bool) -> bool {
        let decoded = &self.decoded[usize::from(pc.0)];
        let context = self.begin(pc, compute, decoded);
        if let Some(launch) = compute.launch {
            self.occupy(self.costs.launch);
            self.go_to(pc.next());
            let ready_at = self.core.busy_until;
            self.microthreads[usize::from(launch.microthread)] =
                super::Context { ready_at, ..context };
            let set =
                if context.total > 0 { &mut self.core.running } else { &mut self.core.ending };
            *set |= 1 << launch.microthread;
            return true;
        }
        self.core.main = context;
        self.core.stage = Stage::WithinInstruction;
        if compute.length == Length::Scalar {
            return false;
        }
        self.core.follows_vector = true;
        self.occupy(match compute.length {
            Length::Step => self.costs.step_start,
            _ if follows_vector => self.costs.vector_restart,
            _ => self.costs.vector_start,
        });
        if context.total == 0 {
            self.go_to(pc.next());
        } else if decoded.is_plain && context.reach == Reach::Own && self.core.running == 0 {
            let turns = context.total.div_ceil(decoded.elements_per_turn);
            self.core.busy_until = self.core.busy_until + turns;
            self.core.stage = Stage::Coasting;
        }
        true
    }

    fn continue_instruction(&mut self) -> bool {
        let mut context = self.core.main;
        let compute = context.compute(self.kernel);
        let decoded = &self.decoded[usize::from(context.pc.0)];
        if !self.take_turn(compute, decoded, &mut context) {
            return false;
        }
        self.core.main.follow(&context);
        if compute.length == Length::Scalar {
            self.occupy(decoded.scalar_cycles);
        } else {
            self.occupy(1);
            self.core.main_gives_way = true;
        }
        if context.done == context.total {
            self.go_to(context.pc.next());
        }
        true
    }

    fn go_to(&mut self, pc: Pc) {
        self.core.main.pc = pc;
        self.core.stage = Stage::BetweenInstructions;
    }

    /// The main thread keeps the pipeline to itself.
    fn occupy(&mut self, cycles: u32) {
        let until: Cycle = self.tick.now + cycles.max(1);
        self.core.busy_until = until;
        self.core.main.ready_at = until;
    }
}
