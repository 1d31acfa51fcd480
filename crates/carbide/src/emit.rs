//! Writes the graph out as instructions.

use fabricscope_isa::{
    Access, Compute, Condition, Instruction, Length, Op, Operand, Operation, Pc, Register, Task,
};
use fabricscope_number::Scalar;
use fabricscope_source::Span;

use crate::homes::{Home, Homes, SCRATCH};
use crate::ir::{BlockId, Exit, Graph, Step, Value, Virtual};
use crate::memory::Frame;

struct Emitter<'a> {
    homes: &'a Homes,
    frame: &'a Frame,
    code: Vec<Instruction>,
    /// The values that the instruction in hand has in scratch registers, in their order.
    fetched: Vec<Virtual>,
    /// Jumps whose targets are filled in at the end.
    jumps: Vec<(usize, BlockId)>,
    span: Span,
}

pub fn emit(graph: &Graph, homes: &Homes, frame: &Frame) -> (Vec<Instruction>, Vec<Task>) {
    let span = graph.blocks[0].exit_span;
    let (code, fetched, jumps) = Default::default();
    let mut emitter = Emitter { homes, frame, code, fetched, jumps, span };
    let mut starts = vec![Pc(0); graph.blocks.len()];
    for (place, &id) in graph.order.iter().enumerate() {
        let block = &graph.blocks[id.0];
        starts[id.0] = Pc(emitter.code.len() as u16);
        for (step, span) in &block.steps {
            emitter.span = *span;
            let op = match step {
                Step::Compute(compute) => Op::Compute(emitter.compute(compute)),
                Step::Signal(signal) => Op::Signal(*signal),
            };
            emitter.push(op);
        }
        emitter.span = block.exit_span;
        emitter.exit(block.exit, graph.order.get(place + 1).copied());
    }
    for (at, target) in emitter.jumps {
        if let Op::Jump { to, .. } = &mut emitter.code[at].op {
            *to = starts[target.0];
        }
    }
    let tasks = graph.tasks.iter().map(|task| Task {
        entry: starts[task.entry.0],
        starts_blocked: task.starts_blocked,
        handles: task.handles,
    });
    (emitter.code, tasks.collect())
}

impl Emitter<'_> {
    fn push(&mut self, op: Op) {
        self.code.push(Instruction { op, span: self.span });
    }

    fn exit(&mut self, exit: Exit, next: Option<BlockId>) {
        match exit {
            Exit::End { exit } => self.push(Op::End { exit }),
            Exit::Jump(to) if Some(to) == next => {}
            Exit::Jump(to) => self.jump(to, Condition::Always),
            Exit::Branch { then, otherwise } if Some(then) == next => {
                self.jump(otherwise, Condition::Predicate(false))
            }
            Exit::Step { again, after } => {
                self.jump(again, Condition::ElementsLeft);
                self.exit(Exit::Jump(after), next);
            }
            Exit::Branch { then, otherwise } => {
                self.jump(then, Condition::Predicate(true));
                self.exit(Exit::Jump(otherwise), next);
            }
        }
    }

    fn jump(&mut self, target: BlockId, when: Condition) {
        self.jumps.push((self.code.len(), target));
        self.push(Op::Jump { to: Pc(0), when });
    }

    fn compute(&mut self, compute: &Compute<Virtual>) -> Compute {
        self.fetched.clear();
        Compute {
            operation: compute.operation,
            ty: compute.ty,
            sources: compute.sources.iter().map(|source| self.operand(source)).collect(),
            destination: self.operand(&compute.destination),
            length: match compute.length {
                Length::Scalar => Length::Scalar,
                Length::Step => Length::Step,
                Length::Fixed(elements) => Length::Fixed(elements),
                Length::Counted { rows, row } => {
                    Length::Counted { rows: self.in_register(rows), row }
                }
            },
            only_where: compute.only_where,
            launch: compute.launch,
            rests: compute.rests,
            repeats: compute.repeats,
        }
    }

    fn operand(&mut self, value: &Value) -> Operand {
        match *value {
            Operand::Register(value) => self.home(value),
            Operand::Memory(ref access) => Operand::Memory(Access {
                base: access.base,
                offset: access.offset.map(|offset| self.in_register(offset)),
                dims: access.dims.clone(),
                walk: access.walk,
                object: access.object,
            }),
            Operand::Immediate(bits) => Operand::Immediate(bits),
            Operand::Input(queue) => Operand::Input(queue),
            Operand::Output(queue) => Operand::Output(queue),
            Operand::Fifo(fifo) => Operand::Fifo(fifo),
            Operand::Cursor(register) => Operand::Cursor(register),
            Operand::Predicate => Operand::Predicate,
            Operand::Flags => Operand::Flags,
            Operand::StepLength => Operand::StepLength,
            Operand::StepSize => Operand::StepSize,
            Operand::Discard => Operand::Discard,
        }
    }

    /// Any operand may be in memory, so a value in a frame slot needs no loads or stores.
    fn home(&self, value: Virtual) -> Operand {
        match self.homes.of(value) {
            Home::Register(register) => Operand::Register(register),
            Home::Slot(words) => Operand::Memory(Access::at(
                self.frame.address.plus(words.into()),
                self.frame.object,
            )),
        }
    }

    fn in_register(&mut self, value: Virtual) -> Register {
        let home = self.home(value);
        if let Operand::Register(register) = home {
            return register;
        }
        let known = self.fetched.iter().position(|&fetched| fetched == value);
        let scratch = Register(SCRATCH.start + known.unwrap_or(self.fetched.len()) as u8);
        if known.is_none() {
            self.fetched.push(value);
            let to = Operand::Register(scratch);
            self.push(Op::Compute(Compute::new(Operation::Move, Scalar::U16, to, vec![home])));
        }
        scratch
    }
}
