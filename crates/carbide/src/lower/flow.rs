//! Statements, branches and element loops.

use fabricscope_isa::{Access, Compute, Dim, Length, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{Expr, Loop, Place, Stmt, StmtKind};

use super::Lowering;
use super::offset::OpenLoop;
use crate::ir::{BlockId, Step, reads, register};
use crate::survey::Transfers;

impl<'p> Lowering<'_, 'p> {
    pub(super) fn sequence(&mut self, stmts: &'p [Stmt]) {
        for (place, stmt) in stmts.iter().enumerate() {
            if self.current.is_none() {
                let after_endless = place > 0 && std::mem::take(&mut self.is_after_endless);
                if after_endless && self.error.is_none() {
                    let message = "this never runs, because a loop before it never ends";
                    let hint = "make both arms of one `parallel` block, so that they run together";
                    self.warn(
                        Diagnostic::warning("unreachable", stmt.span, message).with_hint(hint),
                    );
                }
                return;
            }
            self.is_after_endless = false;
            self.stmt(stmt);
        }
    }

    pub(super) fn stmt(&mut self, stmt: &'p Stmt) {
        let outer = std::mem::replace(&mut self.span, stmt.span);
        if self.current.is_some() && self.descend() {
            self.stmt_kind(stmt);
            self.ascend();
        }
        self.span = outer;
    }

    fn stmt_kind(&mut self, stmt: &'p Stmt) {
        match &stmt.kind {
            StmtKind::Assign { target, value } => self.assign(target, value),
            StmtKind::Accumulate { place, value } => {
                self.store(place, self.accumulating_form(value))
            }
            StmtKind::AccumulateNext { iterator, value } => {
                self.apply(self.next(*iterator), self.accumulating_form(value))
            }
            StmtKind::Point { iterator, first } => self.point(*iterator, first),
            StmtKind::Restore { iterator, state } => {
                self.compute_into(self.state(*iterator), state)
            }
            StmtKind::UnboundStream => {
                self.emit(Compute::new(Operation::Trap, Scalar::U16, Operand::Discard, Vec::new()))
            }
            StmtKind::Copy { to, from, words } => self.copy_words(to, from, *words as u32),
            StmtKind::SendControl { socket, word } => {
                let (to, word) = (self.queues.destination(*socket), self.value(word));
                self.emit(Compute::new(Operation::Control, Scalar::U32, to, vec![word]));
            }
            StmtKind::Flip(socket) => {
                let to = self.queues.destination(*socket);
                self.emit(Compute::new(Operation::Flip, Scalar::U32, to, Vec::new()));
            }
            StmtKind::Call(call) => drop(self.call(call)),
            StmtKind::Return(value) => self.return_(value.as_ref()),
            StmtKind::Block(stmts) => self.sequence(stmts),
            StmtKind::Parallel(arms) => self.parallel(arms),
            StmtKind::If { condition, then, otherwise } => {
                self.if_(condition, then, otherwise.as_deref())
            }
            StmtKind::While { condition, body } => self.while_(condition, body),
            StmtKind::For(it) => self.for_(it),
            StmtKind::Forever(body) => match self.survey.handler(stmt) {
                Some(dispatch) => self.handler(dispatch),
                None => self.forever(body, &mut |_| {}),
            },
            StmtKind::Dispatch { socket, argument, body } => {
                self.dispatch(*socket, *argument, body)
            }
            StmtKind::Microthreads { enabled, body } => {
                let outer = self.thread.transfers;
                self.thread.transfers = Transfers::under_attribute(*enabled);
                self.stmt(body);
                self.thread.transfers = outer;
            }
        }
    }

    fn copy_words(&mut self, to: &'p Place, from: &'p Place, words: u32) {
        let [from, to] = [from, to].map(|place| {
            let dims = vec![Dim { count: words, stride: 1 }];
            Operand::Memory(Access { dims, ..self.access(place) })
        });
        let copy = Compute::new(Operation::Move, Scalar::U16, to, vec![from]);
        self.emit(Compute { length: Length::Fixed(words), ..copy });
    }

    fn if_(&mut self, condition: &'p Expr, then: &'p Stmt, otherwise: Option<&'p Stmt>) {
        if let Some(bits) = self.constant(condition) {
            let chosen = if bits != 0 { Some(then) } else { otherwise };
            return chosen.into_iter().for_each(|body| self.stmt(body));
        }
        let [then_block, otherwise_block, after] = [(); 3].map(|()| self.new_block());
        self.branch(
            condition,
            then_block,
            if otherwise.is_some() { otherwise_block } else { after },
        );
        for (block, body) in [(then_block, Some(then)), (otherwise_block, otherwise)] {
            self.start(block);
            body.into_iter().for_each(|body| self.stmt(body));
            self.jump(after);
        }
        self.start(after);
    }

    fn while_(&mut self, condition: &'p Expr, body: &'p Stmt) {
        if self.constant(condition).is_some_and(|bits| bits != 0) {
            return self.forever(body, &mut |_| {});
        }
        let [test, body_block, after] = [(); 3].map(|()| self.new_block());
        self.fall_into(test);
        self.branch(condition, body_block, after);
        self.start(body_block);
        self.stmt(body);
        self.jump(test);
        self.start(after);
    }

    fn forever(&mut self, body: &'p Stmt, between_rounds: &mut dyn FnMut(&mut Self)) {
        let top = self.new_block();
        self.fall_into(top);
        self.thread.may_rest = true;
        self.stmt(body);
        self.thread.may_rest = false;
        between_rounds(self);
        self.jump(top);
        self.is_after_endless = true;
    }

    /// A body that is one transfer and needs no register becomes an instruction that never ends.
    fn endless_range(&mut self, body: &'p Stmt, ty: Scalar) {
        let (top, steps_before) = (BlockId(self.graph.blocks.len()), self.steps);
        self.forever(body, &mut |lowering| {
            let block = &mut lowering.graph.blocks[top.0];
            if let [(Step::Compute(only), _)] = &mut block.steps[..]
                && lowering.steps == steps_before + 1
                && lowering.current.is_some()
                && only.is_transfer()
                && only.operation != Operation::TakeWavelet
                && reads(only).chain(register(&only.destination)).next().is_none()
            {
                only.repeats = true;
                lowering.end_task(false);
            }
            lowering.end_round(ty);
        });
    }

    fn for_(&mut self, it: &'p Loop) {
        let ty = it.start.ty;
        if let Some((steps, end)) = it.steps.as_ref().zip(it.end.as_ref()) {
            return self.stepped(it, steps, end);
        } else if let Some((start, 1)) = self.constant_range(it) {
            self.bindings.insert(it.index, Operand::Immediate(start));
            return self.stmt(&it.body);
        } else if self.vectorize(it).is_some() {
            return;
        }
        let index = Operand::Register(self.new_value(ty));
        self.compute_into(index.clone(), &it.start);
        let end = it.end.as_ref().map(|end| {
            let end = self.value(end);
            self.snapshot(ty, end)
        });
        let first = self.constant(&it.start).map_or(index.clone(), Operand::Immediate);
        let Some(before) = self.current else { return };
        self.bindings.insert(it.index, index.clone());
        self.loops.push(OpenLoop::new(index.clone(), first == Operand::Immediate(0), before));
        let Some(end) = end else {
            return self.endless_range(&it.body, ty);
        };

        let [body, after] = [(); 2].map(|()| self.new_block());
        self.compare(BinaryOp::Less, ty, vec![first, end.clone()], body, after);
        self.start(body);
        self.stmt(&it.body);
        self.end_round(ty);
        self.compare(BinaryOp::Less, ty, vec![index, end], body, after);
        self.start(after);
    }

    /// A loop's first index and its number of rounds, if both are known.
    pub(super) fn constant_range(&self, it: &Loop) -> Option<(u64, u64)> {
        let (ty, start, end) =
            (it.start.ty, self.constant(&it.start)?, self.constant(it.end.as_ref()?)?);
        let is_empty = BinaryOp::Less.apply(ty, start, end) == 0;
        Some((start, if is_empty { 0 } else { BinaryOp::Subtract.apply(ty, end, start) }))
    }
}
