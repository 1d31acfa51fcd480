//! Vector-step loops: every instruction of the body over one step, and then over the next.
//!
//! The language says that the elements run in order. The hardware's loop is used only where that
//! cannot be told apart; anything else becomes an ordinary loop that counts its own steps.

mod cause;
mod plan;

use fabricscope_isa::{Access, Compute, Dim, Length, Operand, StepSize, Walk};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_tungsten::checked::{Expr, Loop, Steps};

use self::plan::Planned;
use super::Lowering;
use crate::ir::Exit;

impl<'p> Lowering<'_, 'p> {
    pub(super) fn stepped(&mut self, it: &'p Loop, steps: &Steps, end: &'p Expr) {
        match self.plan_steps(it, steps) {
            Ok(body) => self.steps_in_hardware(it, steps, end, &body),
            Err((cause, span)) => match cause.diagnostic(span) {
                error if error.is_error() => drop(self.error.get_or_insert(error)),
                warning => {
                    self.warn(warning);
                    self.steps_in_software(it, steps, end);
                }
            },
        }
    }

    fn steps_in_hardware(
        &mut self,
        it: &'p Loop,
        steps: &Steps,
        end: &'p Expr,
        body: &[Planned<'p>],
    ) {
        let [set_up, top, after] = [(); 3].map(|()| self.new_block());
        let rounds = match self.constant_range(it) {
            Some((start, count)) => {
                self.bindings.insert(it.index, Operand::Immediate(start));
                Operand::Immediate(count)
            }
            None => Operand::Register(self.count_rounds(it, end)),
        };
        self.bindings.extend(steps.lane.map(|lane| (lane, Operand::Immediate(0))));
        let sources = vec![rounds.clone(), Operand::Immediate(0)];
        self.compare(BinaryOp::NotEqual, Scalar::U16, sources, set_up, after);

        self.start(set_up);
        let loop_span = self.span;
        let mut instructions = Vec::new();
        for planned in body {
            self.span = planned.span;
            let compute = self.prepare(&planned.elementwise, &|first, strides| {
                let (walk, stride) = match *strides {
                    [0, stride] if stride != 0 => (Walk::Lane, stride),
                    _ => (Walk::Step, strides[0]),
                };
                Access { dims: vec![Dim { count: 0, stride }], walk, ..first }
            });
            let only_where = planned.only_where;
            instructions
                .push((Compute { length: Length::Step, only_where, ..compute }, planned.span));
        }
        self.span = loop_span;
        let size = StepSize::new(steps.pref_len, steps.max_len);
        self.copy(Scalar::U16, Operand::StepLength, rounds);
        self.copy(Scalar::U16, Operand::StepSize, Operand::Immediate(size.0.into()));

        self.fall_into(top);
        for (compute, span) in instructions {
            self.span = span;
            self.emit(compute);
        }
        self.span = loop_span;
        self.leave(Exit::Step { again: top, after });
        self.start(after);
    }

    fn steps_in_software(&mut self, it: &'p Loop, steps: &Steps, end: &'p Expr) {
        let ty = it.start.ty;
        let unsigned = if ty.words() == 1 { Scalar::U16 } else { ty };
        let [index, lane, length] = [(); 3].map(|()| Operand::Register(self.new_value(ty)));
        self.compute_into(index.clone(), &it.start);
        let end = self.value(end);
        let end = self.snapshot(ty, end);
        self.bindings.insert(it.index, index.clone());
        self.bindings.extend(steps.lane.map(|variable| (variable, lane.clone())));
        let [step, shorten, begin, element, next, after] = [(); 6].map(|()| self.new_block());
        self.compare(BinaryOp::Less, ty, vec![index.clone(), end.clone()], step, after);

        self.start(step);
        self.update(&length, BinaryOp::Subtract, ty, [&end, &index]);
        let longest = Operand::Immediate(steps.max_len.into());
        self.compare(BinaryOp::Less, unsigned, vec![longest, length.clone()], shorten, begin);
        self.start(shorten);
        self.update(
            &length,
            BinaryOp::Min,
            unsigned,
            [&length, &Operand::Immediate(steps.pref_len.into())],
        );
        self.fall_into(begin);
        self.copy(ty, lane.clone(), Operand::Immediate(0));

        self.fall_into(element);
        self.stmt(&it.body);
        for counter in [&index, &lane] {
            self.update(counter, BinaryOp::Add, ty, [counter, &Operand::Immediate(1)]);
        }
        self.compare(BinaryOp::Less, unsigned, vec![lane, length], element, next);
        self.start(next);
        self.compare(BinaryOp::Less, ty, vec![index, end], step, after);
        self.start(after);
    }
}
