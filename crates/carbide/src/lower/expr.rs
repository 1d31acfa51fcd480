//! Expressions and assignments, one element at a time.

use fabricscope_isa::{Compute, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_tungsten::checked::{Expr, ExprKind, Place, Storage, Target};

use super::Lowering;
use super::form::{Form, same_bits};
use crate::ir::{BlockId, Exit, Value};
use crate::tree::{Node, indices};

impl<'p> Lowering<'_, 'p> {
    /// An expression's value, if inlining and unrolling have made it known.
    pub(super) fn constant(&self, expr: &Expr) -> Option<u64> {
        Some(match &expr.kind {
            ExprKind::Constant(bits) => *bits,
            ExprKind::Load(place) => match self.bindings.get(&place.variable)? {
                Operand::Immediate(bits) => *bits,
                _ => return None,
            },
            ExprKind::Unary(op, a) => op.apply(a.ty, self.constant(a)?),
            ExprKind::Binary(op, a, b) => op.apply(a.ty, self.constant(a)?, self.constant(b)?),
            ExprKind::Convert(a) => a.ty.convert(self.constant(a)?, expr.ty),
            ExprKind::Bitcast(a) => self.constant(a)?,
            _ => return None,
        })
    }

    /// An operand that stands for an expression until the next write. Memory is not yet read.
    pub(super) fn value(&mut self, expr: &'p Expr) -> Value {
        if let Some(bits) = self.constant(expr) {
            return Operand::Immediate(bits);
        } else if !self.descend() {
            return Operand::Immediate(0);
        }
        let expr = same_bits(expr);
        let value = match &expr.kind {
            ExprKind::Load(place) => self.place(place, expr.ty),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Choose { condition, then, otherwise } => {
                self.choose(condition, then, otherwise)
            }
            ExprKind::Receive(socket) => self.snapshot(expr.ty, self.queues.source(*socket)),
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) => {
                let form = self.form(expr);
                let sources = self.values(&form.sources, false);
                let result = Operand::Register(self.new_value(expr.ty));
                self.emit(form.instruction(result.clone(), sources));
                result
            }
            ExprKind::Next(iterator) => self.snapshot(expr.ty, self.next(*iterator)),
            ExprKind::Cursor(iterator) => Operand::Register(self.compute(
                Operation::Address,
                Scalar::U16,
                vec![self.next(*iterator)],
            )),
            ExprKind::State(iterator) => self.state(*iterator),
            ExprKind::Address(place) => self.address_of(place),
            ExprKind::Constant(_) | ExprKind::Bitcast(_) => {
                unreachable!("these were dealt with above")
            }
        };
        self.ascend();
        value
    }

    /// Evaluates from left to right. `effects_follow` if more is evaluated before they are used.
    pub(super) fn values(&mut self, exprs: &[&'p Expr], effects_follow: bool) -> Vec<Value> {
        let last_effect = exprs.iter().rposition(|expr| Node::Expr(expr).has_effects());
        let each = exprs.iter().enumerate().map(|(place, expr)| {
            let value = self.value(expr);
            let may_change = effects_follow || last_effect.is_some_and(|last| place < last);
            if may_change && value.is_memory() { self.snapshot(expr.ty, value) } else { value }
        });
        each.collect()
    }

    pub(super) fn assign(&mut self, target: &'p Target, value: &'p Expr) {
        match target {
            Target::Socket(socket) => {
                self.compute_into(self.queues.destination(*socket), value);
            }
            Target::Next(iterator) => self.compute_into(self.next(*iterator), value),
            Target::Place(place) => {
                let is_local = self.program.variables[place.variable.0].storage == Storage::Value;
                let is_set_once = self.survey.writes(place.variable) == 1
                    && !matches!(self.bindings.get(&place.variable), Some(Operand::Register(_)));
                match self.constant(value) {
                    Some(bits) if is_local && is_set_once => {
                        self.bindings.insert(place.variable, Operand::Immediate(bits));
                    }
                    _ => self.store(place, self.form(value)),
                }
            }
        }
    }

    pub(super) fn store(&mut self, place: &'p Place, form: Form<'p>) {
        let effects_follow = indices(place).into_iter().any(Node::has_effects);
        let sources = self.sources(&form, effects_follow);
        let destination = self.place(place, form.operation.result(form.ty));
        self.emit(form.instruction(destination, sources));
    }

    pub(super) fn compute_into(&mut self, destination: Value, value: &'p Expr) {
        self.apply(destination, self.form(value));
    }

    pub(super) fn apply(&mut self, destination: Value, form: Form<'p>) {
        let sources = self.sources(&form, false);
        self.emit(form.instruction(destination, sources));
    }

    /// A receive that is only moved goes straight from its queue to its destination.
    fn sources(&mut self, form: &Form<'p>, effects_follow: bool) -> Vec<Value> {
        match (form.operation, &form.sources[0].kind) {
            (Operation::Move, ExprKind::Receive(socket)) if !effects_follow => {
                vec![self.queues.source(*socket)]
            }
            _ => self.values(&form.sources, effects_follow),
        }
    }

    fn choose(&mut self, condition: &'p Expr, then: &'p Expr, otherwise: &'p Expr) -> Value {
        let result = Operand::Register(self.new_value(then.ty));
        let [then_block, otherwise_block, after] = [(); 3].map(|()| self.new_block());
        self.branch(condition, then_block, otherwise_block);
        for (block, value) in [(then_block, then), (otherwise_block, otherwise)] {
            self.start(block);
            self.compute_into(result.clone(), value);
            self.jump(after);
        }
        self.start(after);
        result
    }

    /// Leaves the block in hand for one of two others.
    pub(super) fn branch(&mut self, condition: &'p Expr, then: BlockId, otherwise: BlockId) {
        if let Some(bits) = self.constant(condition) {
            return self.jump(if bits != 0 { then } else { otherwise });
        } else if !self.descend() {
            return;
        }
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.branch(inner, otherwise, then),
            ExprKind::Binary(op, a, b) if op.is_comparison() => {
                let sources = self.values(&[a, b], false);
                self.compare(*op, a.ty, sources, then, otherwise);
            }
            ExprKind::Choose { condition, then: first, otherwise: second } => {
                let [first_block, second_block] =
                    [first, second].map(|side| match self.constant(side) {
                        Some(0) => otherwise,
                        Some(_) => then,
                        None => self.new_block(),
                    });
                self.branch(condition, first_block, second_block);
                for (block, side) in [(first_block, first), (second_block, second)] {
                    if block != then && block != otherwise {
                        self.start(block);
                        self.branch(side, then, otherwise);
                    }
                }
            }
            _ => {
                let sources = vec![self.value(condition), Operand::Immediate(0)];
                self.compare(BinaryOp::NotEqual, Scalar::U16, sources, then, otherwise);
            }
        }
        self.ascend();
    }

    pub(super) fn compare(
        &mut self,
        op: BinaryOp,
        ty: Scalar,
        sources: Vec<Value>,
        then: BlockId,
        otherwise: BlockId,
    ) {
        if let [Operand::Immediate(a), Operand::Immediate(b)] = sources[..] {
            return self.jump(if op.apply(ty, a, b) != 0 { then } else { otherwise });
        }
        self.emit(Compute::new(Operation::Binary(op), ty, Operand::Predicate, sources));
        self.leave(Exit::Branch { then, otherwise });
    }
}
