//! Building blocks, steps and tasks.

use fabricscope_isa::{Compute, Launch, Operand, Operation, Signal, TaskId};
use fabricscope_number::{BinaryOp, Scalar};

use super::Lowering;
use crate::ir::{Block, BlockId, Exit, Step, Task, Value, Virtual, register};
use crate::survey::Transfers;

impl Lowering<'_, '_> {
    pub(super) fn new_value(&mut self, ty: Scalar) -> Virtual {
        self.graph.values.push(ty);
        Virtual(self.graph.values.len() - 1)
    }

    pub(super) fn new_block(&mut self) -> BlockId {
        let exit = Exit::End { exit: false };
        self.graph.blocks.push(Block { steps: Vec::new(), exit, exit_span: self.span });
        self.is_entered.push(false);
        BlockId(self.graph.blocks.len() - 1)
    }

    /// Goes on in a block, if anything leads to it.
    pub(super) fn start(&mut self, block: BlockId) {
        self.known.clear();
        self.current = self.is_entered[block.0].then_some(block);
        self.graph.order.extend(self.current);
    }

    /// Goes on in a new block that no jump leads to.
    pub(super) fn start_entry(&mut self) -> BlockId {
        let entry = self.new_block();
        self.is_entered[entry.0] = true;
        self.start(entry);
        entry
    }

    pub(super) fn start_task(&mut self) -> TaskId {
        let entry = self.start_entry();
        self.new_task(entry)
    }

    pub(super) fn new_task(&mut self, entry: BlockId) -> TaskId {
        self.graph.tasks.push(Task { entry, starts_blocked: false, handles: None });
        TaskId(self.graph.tasks.len() as u16 - 1)
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        let Some(block) = self.current.take() else { return };
        exit.targets().for_each(|target| self.is_entered[target.0] = true);
        self.graph.blocks[block.0].exit = exit;
        self.graph.blocks[block.0].exit_span = self.span;
    }

    pub(super) fn jump(&mut self, to: BlockId) {
        self.leave(Exit::Jump(to));
    }

    pub(super) fn fall_into(&mut self, block: BlockId) {
        self.jump(block);
        self.start(block);
    }

    pub(super) fn end_task(&mut self, exit: bool) {
        self.leave(Exit::End { exit });
    }

    pub(super) fn push(&mut self, step: Step) {
        if let Some(block) = self.current {
            self.steps += 1;
            self.graph.blocks[block.0].steps.push((step, self.span));
        }
    }

    pub(super) fn signal(&mut self, signal: Signal) {
        self.push(Step::Signal(signal));
    }

    /// Adds an instruction. A transfer on a microthread ends the task, and activates a new one in
    /// which the code goes on.
    pub(super) fn emit(&mut self, mut compute: Compute<Virtual>) {
        let Some(block) = self.current else { return };
        if let Some(written) = register(&compute.destination) {
            self.known.retain(|known| !known.depends_on(written));
        }
        if compute.sources.iter().any(Operand::is_queue) {
            compute.rests = std::mem::take(&mut self.thread.may_rest);
        }
        prefer_less_than(&mut compute);
        let launches = compute.is_transfer() && self.thread.transfers == Transfers::OnMicrothreads;
        let microthread = self.thread.microthreads.clone().next().filter(|_| launches);
        let afterwards = self.load_cursors(&mut compute, microthread);
        let then = Some(Signal::Activate(TaskId(self.graph.tasks.len() as u16)));
        compute.launch = microthread.map(|microthread| Launch { microthread, then, exit: false });
        self.push(Step::Compute(compute));
        if let Some(microthread) = microthread {
            self.graph.microthreads = self.graph.microthreads.max(microthread + 1);
            self.end_task(false);
            self.start_task();
            self.last_launch = self.current.map(|continuation| (block, continuation));
        }
        afterwards.into_iter().for_each(|step| self.push(step));
    }

    /// Computes into a new virtual register.
    pub(super) fn compute(
        &mut self,
        operation: Operation,
        ty: Scalar,
        sources: Vec<Value>,
    ) -> Virtual {
        let result = self.new_value(operation.result(ty));
        self.emit(Compute::new(operation, ty, Operand::Register(result), sources));
        result
    }

    pub(super) fn copy(&mut self, ty: Scalar, to: Value, from: Value) {
        self.emit(Compute::new(Operation::Move, ty, to, vec![from]));
    }

    pub(super) fn update(&mut self, to: &Value, op: BinaryOp, ty: Scalar, sources: [&Value; 2]) {
        let sources = sources.map(Value::clone).to_vec();
        self.emit(Compute::new(Operation::Binary(op), ty, to.clone(), sources));
    }

    /// The value as it is now, safe from later writes to the variable or memory that it came from.
    pub(super) fn snapshot(&mut self, ty: Scalar, value: Value) -> Value {
        match value {
            Operand::Immediate(_) => value,
            _ => Operand::Register(self.compute(Operation::Move, ty, vec![value])),
        }
    }
}

/// The hardware has no instructions for "greater".
fn prefer_less_than(compute: &mut Compute<Virtual>) {
    let mirrored = match compute.operation {
        Operation::Binary(BinaryOp::Greater) => BinaryOp::Less,
        Operation::Binary(BinaryOp::GreaterEqual) => BinaryOp::LessEqual,
        _ => return,
    };
    compute.operation = Operation::Binary(mirrored);
    compute.sources.swap(0, 1);
}
