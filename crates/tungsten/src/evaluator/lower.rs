//! From a checked program to bytecode. The checker has bounded its size with calls written out.

use std::collections::BTreeMap;

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::{FileId, Span};

use super::code::{Bytecode, Label, Op, Register, Site};
use crate::checked::{
    Argument, Call, Expr, ExprKind, FunctionId, Index, IteratorId, Loop, Place, Program, SocketId,
    Stmt, StmtKind, Storage, Target, VariableId,
};
use crate::checker::Builtin;

pub fn lower(program: &Program, builtins: &BTreeMap<FunctionId, Builtin>) -> Bytecode {
    let code = Bytecode { entries: vec![0], ..Bytecode::default() };
    let (frame, span) = (Frame::default(), Span::new(FileId(0), 0..0));
    let mut lowering = Lowering { program, builtins, code, frame, cursors: BTreeMap::new(), span };
    lowering.block(&program.main);
    lowering.emit(Op::End);
    lowering.code
}

pub(super) struct Lowering<'a> {
    pub program: &'a Program,
    builtins: &'a BTreeMap<FunctionId, Builtin>,
    pub code: Bytecode,
    pub frame: Frame,
    /// Of the global iterators.
    pub cursors: BTreeMap<IteratorId, Register>,
    /// Of the statement being lowered.
    span: Span,
}

/// One call of a function. Two arms that call the same function thus have their own scalars.
#[derive(Default)]
pub(super) struct Frame {
    /// A scalar's value, or a reference's address.
    registers: BTreeMap<VariableId, Register>,
    pub cursors: BTreeMap<IteratorId, Register>,
    result: Register,
    /// The jumps of its `return` statements.
    returns: Vec<Label>,
}

impl Lowering<'_> {
    fn here(&self) -> Label {
        self.code.ops.len() as Label
    }

    pub(super) fn emit(&mut self, op: Op) -> Label {
        self.code.ops.push(op);
        self.code.spans.push(self.span);
        self.here() - 1
    }

    /// Points an earlier jump at what comes next.
    pub(super) fn land(&mut self, jump: Label) {
        let here = self.here();
        if let Op::Jump(label) | Op::JumpUnless { label, .. } | Op::Fork { join: label, .. } =
            &mut self.code.ops[jump as usize]
        {
            *label = here;
        }
    }

    pub(super) fn constant(&mut self, bits: u64) -> Register {
        self.code.registers.push(bits);
        self.code.registers.len() as Register - 1
    }

    /// Emits an operation whose result goes to a new register.
    pub(super) fn compute(&mut self, op: impl FnOnce(Register) -> Op) -> Register {
        let to = self.constant(0);
        self.emit(op(to));
        to
    }

    pub(super) fn variable(&mut self, id: VariableId) -> Register {
        if let Some(&register) = self.frame.registers.get(&id) {
            return register;
        }
        let register = self.constant(0);
        self.frame.registers.insert(id, register);
        register
    }

    fn block(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        let outer = std::mem::replace(&mut self.span, statement.span);
        match &statement.kind {
            StmtKind::Assign { target, value } => self.assign(target, value),
            StmtKind::Accumulate { place, value } => self.accumulate(place, value),
            StmtKind::AccumulateNext { iterator, value } => {
                let (added, address) = (self.expression(value), self.advance(*iterator));
                self.add_at(address, value.ty, added);
            }
            StmtKind::Point { iterator, first } => self.point(*iterator, first),
            StmtKind::Restore { iterator, state } => {
                let to = self.cursor(*iterator);
                self.expression_into(to, state);
            }
            StmtKind::UnboundStream => _ = self.emit(Op::UnboundStream),
            StmtKind::Copy { to, from, words } => {
                let (from, to, words) =
                    (self.address(from), self.address(to), self.constant(*words));
                self.emit(Op::Copy { to, from, words });
            }
            StmtKind::SendControl { socket, word } => {
                let from = self.expression(word);
                self.emit(Op::SendControl { socket: socket.0 as u32, from });
            }
            StmtKind::Flip(socket) => _ = self.emit(Op::Flip { socket: socket.0 as u32 }),
            StmtKind::Call(call) => _ = self.call(call),
            StmtKind::Return(value) => self.return_statement(value.as_ref()),
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::Parallel(arms) => self.parallel(arms),
            StmtKind::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise.as_deref());
            }
            StmtKind::While { condition, body } => self.while_loop(Some(condition), body),
            StmtKind::Forever(body) => self.while_loop(None, body),
            StmtKind::For(range) => self.for_loop(range),
            StmtKind::Dispatch { socket, argument, body } => {
                self.dispatch(*socket, *argument, body)
            }
            StmtKind::Microthreads { body, .. } => self.statement(body),
        }
        self.span = outer;
    }

    fn assign(&mut self, target: &Target, value: &Expr) {
        let (ty, from) = (value.ty, self.expression(value));
        let op = match target {
            Target::Socket(socket) => {
                Op::Send { socket: socket.0 as u32, words: ty.words() as u8, from }
            }
            Target::Next(iterator) => Op::Store { ty, from, address: self.advance(*iterator) },
            Target::Place(place) => match self.scalar(place) {
                Some(to) => Op::Move { to, from },
                None => Op::Store { ty, from, address: self.address(place) },
            },
        };
        self.emit(op);
    }

    fn accumulate(&mut self, place: &Place, value: &Expr) {
        let (ty, added) = (value.ty, self.expression(value));
        if let Some(sum) = self.scalar(place) {
            self.emit(binary(BinaryOp::Add, ty, sum, sum, added));
            return;
        }
        let address = self.address(place);
        self.add_at(address, ty, added);
    }

    fn add_at(&mut self, address: Register, ty: Scalar, added: Register) {
        let sum = self.compute(|to| Op::Load { ty, to, address });
        self.emit(binary(BinaryOp::Add, ty, sum, sum, added));
        self.emit(Op::Store { ty, from: sum, address });
    }

    fn return_statement(&mut self, value: Option<&Expr>) {
        if let Some(value) = value {
            self.expression_into(self.frame.result, value);
        }
        let jump = self.emit(Op::Jump(0));
        self.frame.returns.push(jump);
    }

    fn parallel(&mut self, arms: &[Stmt]) {
        if arms.is_empty() {
            return;
        }
        let first = self.code.entries.len();
        self.code.entries.resize(first + arms.len(), 0);
        let fork = self.emit(Op::Fork { first: first as u32, count: arms.len() as u32, join: 0 });
        for (index, arm) in arms.iter().enumerate() {
            self.code.entries[first + index] = self.here();
            self.statement(arm);
            self.emit(Op::End);
        }
        self.land(fork);
    }

    fn jump_unless(&mut self, condition: &Expr) -> Label {
        let condition = self.expression(condition);
        self.emit(Op::JumpUnless { condition, label: 0 })
    }

    fn if_statement(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        let skip = self.jump_unless(condition);
        self.statement(then);
        let Some(otherwise) = otherwise else { return self.land(skip) };
        let leave = self.emit(Op::Jump(0));
        self.land(skip);
        self.statement(otherwise);
        self.land(leave);
    }

    fn while_loop(&mut self, condition: Option<&Expr>, body: &Stmt) {
        let top = self.here();
        let leave = condition.map(|condition| self.jump_unless(condition));
        self.statement(body);
        self.emit(Op::Jump(top));
        leave.into_iter().for_each(|leave| self.land(leave));
    }

    fn for_loop(&mut self, range: &Loop) {
        let (ty, index) = (range.start.ty, self.variable(range.index));
        self.expression_into(index, &range.start);
        let Some(bound) = &range.end else {
            let (top, one) = (self.here(), self.constant(1));
            self.statement(&range.body);
            self.emit(binary(BinaryOp::Add, ty, index, index, one));
            self.emit(Op::Jump(top));
            return;
        };
        let end = self.constant(0);
        self.expression_into(end, bound);
        let lanes = range.steps.as_ref().and_then(|steps| self.begin_lanes(steps));
        let condition = self.compute(|to| binary(BinaryOp::Less, ty, to, index, end));
        let skip = self.emit(Op::JumpUnless { condition, label: 0 });
        if let Some((lanes, steps)) = lanes.zip(range.steps.as_ref()) {
            let left = self.compute(|to| binary(BinaryOp::Subtract, ty, to, end, index));
            self.next_lane(lanes, steps, left);
        }
        self.statement(&range.body);
        self.emit(Op::Repeat { ty, index, end, body: skip + 1 });
        self.land(skip);
    }

    fn dispatch(&mut self, socket: SocketId, argument: Option<VariableId>, body: &Stmt) {
        let wavelet = self.compute(|to| Op::Take { socket: socket.0 as u32, to });
        if let Some(argument) = argument {
            let words = self.program.variables[argument.0].words;
            let (to, mask) =
                (self.variable(argument), self.constant(u64::MAX >> (64 - 16 * words)));
            self.emit(binary(BinaryOp::And, Scalar::U64, to, wavelet, mask));
        }
        self.statement(body);
    }

    /// The register of a place that has no address.
    fn scalar(&mut self, place: &Place) -> Option<Register> {
        let storage = self.program.variables[place.variable.0].storage;
        (storage == Storage::Value).then(|| self.variable(place.variable))
    }

    pub(super) fn address(&mut self, place: &Place) -> Register {
        let base = match self.program.variables[place.variable.0].storage {
            Storage::Data(base) | Storage::Fixed(base) => {
                self.constant(base.wrapping_add_signed(place.offset))
            }
            Storage::Value | Storage::Reference if place.offset == 0 => {
                self.variable(place.variable)
            }
            Storage::Value | Storage::Reference => {
                let (a, b) = (self.variable(place.variable), self.constant(place.offset as u64));
                self.compute(|to| Op::AddWide { to, a, b })
            }
        };
        place.indices.iter().fold(base, |base, index| self.indexed(base, index))
    }

    fn indexed(&mut self, base: Register, Index { value, stride }: &Index) -> Register {
        if let ExprKind::Call(call) = &value.kind
            && let Some(&Builtin::Bounded { array, extent }) = self.builtins.get(&call.function)
            && let [Argument::Value(index)] = call.arguments.as_slice()
        {
            // The limit on a host program's words keeps both within 32 bits.
            let (index, stride, extent) = (self.expression(index), *stride as u32, extent as u32);
            let outer = std::mem::replace(&mut self.span, value.span);
            self.code.arrays.push((self.here(), self.program.variables[array.0].name.clone()));
            let address = self.compute(|to| Op::Element { to, base, index, stride, extent });
            self.span = outer;
            return address;
        }
        let (index, stride) = (self.converted(value, Scalar::Wide), self.constant(*stride));
        self.compute(|to| Op::Offset { to, base, index, stride })
    }

    fn expression_into(&mut self, to: Register, expression: &Expr) {
        let from = self.expression(expression);
        self.emit(Op::Move { to, from });
    }

    fn expression(&mut self, expression: &Expr) -> Register {
        let ty = expression.ty;
        match &expression.kind {
            ExprKind::Constant(bits) => self.constant(*bits),
            ExprKind::Load(place) => self.scalar(place).unwrap_or_else(|| {
                let address = self.address(place);
                self.compute(|to| Op::Load { ty, to, address })
            }),
            ExprKind::Receive(socket) => self.compute(|to| Op::Receive {
                socket: socket.0 as u32,
                words: ty.words() as u8,
                to,
            }),
            ExprKind::Next(iterator) => {
                let address = self.advance(*iterator);
                self.compute(|to| Op::Load { ty, to, address })
            }
            ExprKind::Cursor(iterator) => self.cursor_address(*iterator),
            ExprKind::State(iterator) => self.cursor(*iterator),
            ExprKind::Address(place) => {
                let a = self.address(place);
                self.compute(|to| Op::Convert { from: Scalar::Wide, ty, to, a })
            }
            ExprKind::Unary(op, a) => {
                let a = self.expression(a);
                self.compute(|to| Op::Unary { op: *op, ty, to, a })
            }
            ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.expression(left), self.expression(right));
                self.compute(|to| binary(*op, left.ty, to, a, b))
            }
            ExprKind::Convert(a) => self.converted(a, ty),
            ExprKind::Bitcast(a) => self.expression(a),
            ExprKind::Choose { condition, then, otherwise } => {
                self.choose(condition, then, otherwise)
            }
            ExprKind::Call(call) => self.call(call),
        }
    }

    fn converted(&mut self, value: &Expr, ty: Scalar) -> Register {
        let (from, a) = (value.ty, self.expression(value));
        self.compute(|to| Op::Convert { from, ty, to, a })
    }

    fn choose(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Register {
        let (result, skip) = (self.constant(0), self.jump_unless(condition));
        self.expression_into(result, then);
        let leave = self.emit(Op::Jump(0));
        self.land(skip);
        self.expression_into(result, otherwise);
        self.land(leave);
        result
    }

    fn call(&mut self, call: &Call) -> Register {
        let function = &self.program.functions[call.function.0];
        let arguments: Vec<_> = call.arguments.iter().map(|it| self.argument(it)).collect();
        if self.builtins.contains_key(&call.function) {
            let site = self.code.sites.len() as u32;
            self.code.sites.push(Site { function: call.function, arguments, span: function.span });
            return self.compute(|to| Op::Host { site, to });
        }
        let (result, zero) = (self.constant(0), self.constant(0));
        let caller = std::mem::replace(&mut self.frame, Frame { result, ..Frame::default() });
        for (&parameter, (from, _)) in function.parameters.iter().zip(arguments) {
            let to = self.variable(parameter);
            self.emit(Op::Move { to, from });
        }
        self.block(&function.body);
        self.emit(Op::Move { to: result, from: zero });
        let callee = std::mem::replace(&mut self.frame, caller);
        callee.returns.into_iter().for_each(|jump| self.land(jump));
        result
    }

    fn argument(&mut self, argument: &Argument) -> (Register, Scalar) {
        match argument {
            Argument::Value(value) => (self.expression(value), value.ty),
            Argument::Reference(place) => (self.address(place), Scalar::Wide),
        }
    }
}

pub(super) fn binary(op: BinaryOp, ty: Scalar, to: Register, a: Register, b: Register) -> Op {
    match (op, ty) {
        (BinaryOp::Add, Scalar::Wide) => Op::AddWide { to, a, b },
        (BinaryOp::Subtract, Scalar::Wide) => Op::SubtractWide { to, a, b },
        (BinaryOp::Multiply, Scalar::Wide) => Op::MultiplyWide { to, a, b },
        (BinaryOp::Add, Scalar::Sp) => Op::AddSp { to, a, b },
        (BinaryOp::Multiply, Scalar::Sp) => Op::MultiplySp { to, a, b },
        _ => Op::Binary { op, ty, to, a, b },
    }
}
