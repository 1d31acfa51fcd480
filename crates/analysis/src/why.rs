//! Why something waits in a cycle.
//!
//! A wait for a queue shows as the cycle begins. Who gets the core shows only once it is over.

use fabricscope_model::{
    Answer, Cycle, Doing, Machine, Observer, Pe, Subject, Thread, ThreadState, Wait,
};
use fabricscope_source::Span;

use crate::inquiry::{Next, Program, Study};
use crate::wait_graph::wait;

pub struct Asking {
    subject: Subject,
    cycle: Cycle,
    /// Present once the pass is planned.
    links: Option<Vec<Wait>>,
    /// The PE of the thread at the chain's end, and its statement unless it is the subject.
    end: Option<(Pe, Option<Span>)>,
}

impl Asking {
    pub fn new(subject: Subject, cycle: Cycle) -> Self {
        Self { subject, cycle, links: None, end: None }
    }

    /// Steps the machine, and gives two links if the last thread is kept from its core.
    fn wait_for_core(&mut self, machine: &mut impl Machine, program: Program) -> Option<[Wait; 2]> {
        let (pe, span) = self.end?;
        let before = threads(machine, pe);
        machine.step(self);
        let after = threads(machine, pe);
        let is_last = |it: &&ThreadState| match span {
            Some(_) => it.at.map(|at| at.0) == span,
            None => self.subject == Subject::Thread(pe, it.thread),
        };
        let waiting = after.iter().filter(is_last).find(|it| it.doing == Doing::WaitingForCore)?;
        let span = waiting.at?.0;
        let has_worked = |it: &&ThreadState| {
            it.doing.is_work()
                && !before.iter().any(|old| (old.thread, old.at) == (it.thread, it.at))
        };
        let holder = after[1..].iter().find(has_worked).unwrap_or(&after[0]);
        let lack = format!(
            "{} of {pe} waits for the core, which runs one thread at a time.",
            waiting.thread
        );
        let root = format!(
            "The core of {pe} is busy with {}, which {}. That is the root.",
            holder.thread,
            holder.doing.describe(program.plan.tile(pe)?)
        );
        let held_at = holder.at.map_or(span, |it| it.0);
        Some([wait(pe, span, lack, program.sources), wait(pe, held_at, root, program.sources)])
    }
}

fn threads(machine: &impl Machine, pe: Pe) -> Vec<ThreadState> {
    let mut threads = Vec::new();
    machine.threads(pe, &mut |state| threads.push(state));
    threads
}

impl Observer for Asking {}

impl<M: Machine> Study<M> for Asking {
    fn plan(&mut self, end: Cycle, _program: Program) -> Next {
        match self.links.replace(Vec::new()) {
            Some(links) => Next::Answer(Answer::Why(links)),
            None => Next::Pass(self.cycle.min(end)..(self.cycle.min(end) + 1).min(end)),
        }
    }

    fn begin(&mut self, machine: &mut M, Program { sources, .. }: Program) {
        let links = machine.why(self.subject, sources);
        self.end = match (self.subject, &links[..]) {
            (Subject::Wavelet(..), [] | [_]) | (Subject::Thread(_, Thread::Main), []) => None,
            (_, &[.., (pe, span, _)]) => Some((pe, Some(span))),
            (Subject::Thread(pe, _), []) => Some((pe, None)),
        };
        let waits = links.into_iter().map(|(pe, span, reason)| wait(pe, span, reason, sources));
        self.links = Some(waits.collect());
    }

    fn step(&mut self, machine: &mut M, program: Program) -> u64 {
        if let (Some(last), Some(links)) = (self.wait_for_core(machine, program), &mut self.links) {
            links.pop();
            links.extend(last);
        }
        1
    }

    fn has_enough(&self) -> bool {
        self.end.is_none()
    }

    fn wants_every_cycle(&self) -> bool {
        true
    }
}
