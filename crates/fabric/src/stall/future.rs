//! What a thread may still do, read from the code ahead of it.

use std::collections::VecDeque;

use fabricscope_isa::{Compute, Condition, Kernel, Op, Operand, Pc, Signal};

use crate::core::Need;

/// The nearest instruction that can be reached from any of `starts` and uses the queue of `need`.
pub fn first_use(kernel: &Kernel, starts: &[Pc], need: Need) -> Option<Pc> {
    nearest(kernel, starts, &|op| matches!(op, Op::Compute(compute) if uses(compute, need)))
}

/// Whether any instruction at all uses the queue of `need`.
pub fn is_ever_used(kernel: &Kernel, need: Need) -> bool {
    kernel.code.iter().any(|it| matches!(&it.op, Op::Compute(compute) if uses(compute, need)))
}

/// Whether the thread at an instruction can come to its end.
pub fn could_end(kernel: &Kernel, pc: Pc, is_microthread: bool) -> bool {
    let ends = |op: &Op| match op {
        Op::Compute(compute) => compute.launch.is_some_and(|it| it.exit),
        _ => matches!(op, Op::End { exit: true }),
    };
    let op = &kernel.instruction(pc).op;
    let start = match op {
        Op::Compute(compute) if is_microthread => sequel(kernel, compute),
        _ => Some(pc),
    };
    ends(op) || nearest(kernel, start.as_slice(), &ends).is_some()
}

fn nearest(kernel: &Kernel, starts: &[Pc], is_wanted: &dyn Fn(&Op) -> bool) -> Option<Pc> {
    let mut seen = vec![false; kernel.code.len()];
    let mut frontier: VecDeque<Pc> = starts.iter().copied().collect();
    while let Some(pc) = frontier.pop_front() {
        if std::mem::replace(&mut seen[usize::from(pc.0)], true) {
            continue;
        }
        match &kernel.instruction(pc).op {
            op if is_wanted(op) => return Some(pc),
            Op::Compute(compute) => {
                frontier.extend(sequel(kernel, compute).into_iter().chain([pc.next()]));
            }
            Op::Signal(signal) => {
                frontier.extend(woken(kernel, *signal).into_iter().chain([pc.next()]));
            }
            Op::Jump { to, when: Condition::Always } => frontier.push_back(*to),
            Op::Jump { to, .. } => frontier.extend([*to, pc.next()]),
            Op::End { .. } => {}
        }
    }
    None
}

/// A microthread runs one instruction, and goes on only through the task that it signals.
pub fn first_use_by_microthread(kernel: &Kernel, pc: Pc, need: Need) -> Option<Pc> {
    let Op::Compute(compute) = &kernel.instruction(pc).op else { return None };
    if uses(compute, need) {
        Some(pc)
    } else {
        first_use(kernel, &[sequel(kernel, compute)?], need)
    }
}

fn uses(compute: &Compute, need: Need) -> bool {
    match need {
        Need::Data { input } => compute.inputs().any(|used| used == input),
        Need::Room { output } => compute.output() == Some(output),
        Need::Value { fifo } => compute.fifos().any(|used| used == fifo),
        Need::Space { fifo } => compute.destination == Operand::Fifo(fifo),
    }
}

fn sequel(kernel: &Kernel, compute: &Compute) -> Option<Pc> {
    woken(kernel, compute.launch?.then?)
}

fn woken(kernel: &Kernel, signal: Signal) -> Option<Pc> {
    match signal {
        Signal::Activate(task) | Signal::Unblock(task) => Some(kernel.task(task).entry),
        Signal::Block(_) => None,
    }
}
