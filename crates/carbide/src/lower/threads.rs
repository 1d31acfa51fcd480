//! `parallel` and `dispatch`, as tasks and microthreads.
//!
//! An arm is a chain of tasks, each of which launches one transfer and is continued by it. The
//! arms' ends are joined by one task fewer than there are arms: each is activated by an arm, and
//! unblocked by the task before it. The first has an arm for both.

use fabricscope_isa::{Compute, Length, Operand, Operation, Signal, TaskId};
use fabricscope_number::Scalar;
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{SocketId, Stmt, StmtKind, VariableId};

use super::{Lowering, Thread};
use crate::ir::{BlockId, Exit, Step};
use crate::survey::{Demand, Transfers};
use crate::tree::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ArmEnd {
    Never,
    /// It is straight code that never pauses, and so is over before anything could join it.
    AtOnce,
    /// With the microthread that this block launches last.
    Launch(BlockId),
    /// At the end of this block.
    Block(BlockId),
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn parallel(&mut self, arms: &'p [Stmt]) {
        let transfers = self.thread.transfers.in_arm();
        let demands: Vec<_> =
            arms.iter().map(|arm| self.survey.demand(Node::Stmt(arm), transfers)).collect();
        let together = demands.iter().copied().fold(Demand::default(), Demand::beside);
        let available = self.thread.microthreads.len();
        if together.microthreads as usize > available {
            let message = format!(
                "this block needs {} microthreads at once and {available} are free, \
                 so its arms run in order",
                together.microthreads
            );
            let hint = "put transfers that need not overlap into one arm";
            self.warn(Diagnostic::warning("too-many-arms", self.span, message).with_hint(hint));
            self.sequence(arms);
        } else if together == Demand::default() {
            // Tasks run to completion, so arms that never pause could not overlap anyway.
            self.sequence(arms);
        } else if let Some(fork) = self.current {
            let outer = self.thread.clone();
            let mut next = outer.microthreads.start;
            let lowered = arms.iter().zip(demands).map(|(arm, demand)| {
                let microthreads = next..next + demand.microthreads as u8;
                next = microthreads.end;
                self.thread = Thread { transfers, microthreads, may_rest: outer.may_rest };
                self.arm(arm)
            });
            let lowered: Vec<_> = lowered.collect();
            self.thread = Thread { may_rest: false, ..outer };
            self.note_late_transfers(&lowered);
            self.fork_and_join(fork, &lowered);
        }
    }

    /// Arms start in the order written, and one that never pauses keeps the core until its end.
    fn note_late_transfers(&mut self, arms: &[(BlockId, ArmEnd)]) {
        let long_work = |&(entry, end): &(BlockId, ArmEnd)| {
            let mut steps =
                self.graph.blocks[entry.0].steps.iter().filter(|_| end == ArmEnd::AtOnce);
            steps
                .find(|it| matches!(&it.0, Step::Compute(it) if it.length != Length::Scalar))
                .map(|it| it.1)
        };
        let last_transfer = arms.iter().rposition(|it| matches!(it.1, ArmEnd::Launch(_)));
        if let Some(span) = arms[..last_transfer.unwrap_or(0)].iter().find_map(long_work) {
            let message = "this work ends before the transfers in the arms after it begin";
            let hint = "to overlap them, put the arms that send or receive first";
            self.warn(Diagnostic::note("late-transfer", span, message).with_hint(hint));
        }
    }

    fn arm(&mut self, arm: &'p Stmt) -> (BlockId, ArmEnd) {
        let entry = self.start_entry();
        self.stmt(arm);
        let end = match (self.current.take(), self.last_launch) {
            (None, _) => ArmEnd::Never,
            (Some(last), _) if last == entry => ArmEnd::AtOnce,
            // Nothing follows the last transfer, so it can signal the join itself.
            (Some(last), Some((launcher, continuation)))
                if last == continuation && self.graph.blocks[last.0].steps.is_empty() =>
            {
                self.graph.order.pop();
                self.graph.tasks.pop();
                ArmEnd::Launch(launcher)
            }
            (Some(last), _) => ArmEnd::Block(last),
        };
        (entry, end)
    }

    fn fork_and_join(&mut self, fork: BlockId, arms: &[(BlockId, ArmEnd)]) {
        let ends = arms.iter().map(|&(_, end)| end);
        let is_endless = ends.clone().any(|end| end == ArmEnd::Never);
        let joined: Vec<_> = ends
            .clone()
            .filter(|end| matches!(end, ArmEnd::Launch(_) | ArmEnd::Block(_)))
            .collect();

        let first_join = self.graph.tasks.len() as u16;
        let joins = if is_endless { 0 } else { joined.len().max(2) as u16 - 1 };
        for (place, &end) in (0..).zip(&joined) {
            let signal = match place {
                0 if joined.len() > 1 => Signal::Unblock(TaskId(first_join)),
                _ => Signal::Activate(TaskId(first_join + place.max(1) - 1)),
            };
            self.end_arm(end, (!is_endless).then_some(signal));
        }
        let mut after = None;
        if !joined.is_empty() {
            for join in (first_join..first_join + joins).map(TaskId) {
                if after.is_some() {
                    self.signal(Signal::Unblock(join));
                    self.end_task(false);
                }
                self.start_task();
                if joined.len() > 1 {
                    self.graph.tasks[usize::from(join.0)].starts_blocked = true;
                    self.signal(Signal::Block(join));
                }
                after = self.current;
            }
        }

        self.current = Some(fork);
        for &(entry, _) in arms {
            self.start_arm(fork, entry);
        }
        if is_endless || !joined.is_empty() {
            self.end_task(ends.clone().any(|end| end == ArmEnd::AtOnce));
            self.current = after;
        }
        self.known.clear();
        self.is_after_endless = is_endless;
    }

    fn end_arm(&mut self, end: ArmEnd, signal: Option<Signal>) {
        match end {
            ArmEnd::Launch(block) => {
                if let Some((Step::Compute(Compute { launch: Some(launch), .. }), _)) =
                    self.graph.blocks[block.0].steps.last_mut()
                {
                    launch.then = signal;
                    launch.exit = true;
                }
            }
            ArmEnd::Block(block) => {
                self.current = Some(block);
                signal.into_iter().for_each(|signal| self.signal(signal));
                self.end_task(true);
            }
            ArmEnd::Never | ArmEnd::AtOnce => {}
        }
    }

    /// Straight code up to an arm's first pause runs as part of the fork; other arms need a task.
    fn start_arm(&mut self, fork: BlockId, entry: BlockId) {
        if matches!(self.graph.blocks[entry.0].exit, Exit::End { .. }) {
            let steps = std::mem::take(&mut self.graph.blocks[entry.0].steps);
            self.graph.blocks[fork.0].steps.extend(steps);
            self.graph.order.retain(|&block| block != entry);
        } else {
            let task = self.new_task(entry);
            self.signal(Signal::Activate(task));
        }
    }

    /// `forever dispatch`: a task that each wavelet activates, from the time that it is unblocked.
    pub(super) fn handler(&mut self, dispatch: &'p Stmt) {
        let StmtKind::Dispatch { socket, .. } = dispatch.kind else { return };
        self.signal(Signal::Unblock(TaskId(self.graph.tasks.len() as u16)));
        self.end_task(false);
        let task = self.start_task();
        let task = &mut self.graph.tasks[usize::from(task.0)];
        task.starts_blocked = true;
        task.handles = Some(self.queues.input(socket));

        let inside = Thread { transfers: Transfers::Inline, microthreads: 0..0, may_rest: true };
        let outer = std::mem::replace(&mut self.thread, inside);
        self.stmt(dispatch);
        self.thread = outer;
        self.end_task(false);
        self.is_after_endless = true;
    }

    pub(super) fn dispatch(
        &mut self,
        socket: SocketId,
        argument: Option<VariableId>,
        body: &'p Stmt,
    ) {
        let ty = argument.and_then(|it| self.program.variables[it.0].scalar).unwrap_or(Scalar::U32);
        let to =
            argument.map_or(Operand::Discard, |it| Operand::Register(self.bind_register(it, ty)));
        let from = self.queues.source(socket);
        self.emit(Compute::new(Operation::TakeWavelet, ty, to, vec![from]));
        self.stmt(body);
    }
}
