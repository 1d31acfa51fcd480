//! Calls, which are inlined.

use std::collections::BTreeMap;

use fabricscope_isa::Operand;
use fabricscope_number::Scalar;
use fabricscope_tungsten::checked::{Argument, Call, Expr, StmtKind, VariableId};

use super::Lowering;
use crate::ir::{BlockId, Value, register};

/// Where a `return` goes, and what it sets.
pub struct Exit {
    after: BlockId,
    result: Value,
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn call(&mut self, call: &'p Call) -> Value {
        let function = &self.program.functions[call.function.0];
        let mut bindings = BTreeMap::new();
        for (&parameter, argument) in function.parameters.iter().zip(&call.arguments) {
            bindings.insert(parameter, self.argument(parameter, argument));
        }
        let result =
            function.result.map_or(Operand::Discard, |ty| Operand::Register(self.new_value(ty)));
        let after = self.new_block();

        let outer_bindings = std::mem::replace(&mut self.bindings, bindings);
        let outer_exit = self.call_exit.replace(Exit { after, result: result.clone() });
        // A last `return` needs no jump, and so keeps straight code in one block.
        let (body, returned) = match function.body.split_last() {
            Some((last, rest)) => match &last.kind {
                StmtKind::Return(value) => (rest, value.as_ref().map(|value| (value, last.span))),
                _ => (&function.body[..], None),
            },
            None => (&function.body[..], None),
        };
        self.sequence(body);
        if let Some((value, span)) = returned {
            let call_span = std::mem::replace(&mut self.span, span);
            self.compute_into(result.clone(), value);
            self.span = call_span;
        } else if let Some(ty) = function.result {
            self.copy(ty, result.clone(), Operand::Immediate(0));
        }
        if self.is_entered[after.0] {
            self.fall_into(after);
        }
        self.bindings = outer_bindings;
        self.call_exit = outer_exit;
        result
    }

    fn argument(&mut self, parameter: VariableId, argument: &'p Argument) -> Value {
        match argument {
            Argument::Value(value) => match self.constant(value) {
                Some(bits) if self.survey.writes(parameter) == 0 => Operand::Immediate(bits),
                _ => {
                    let copy = Operand::Register(self.new_value(value.ty));
                    self.compute_into(copy.clone(), value);
                    copy
                }
            },
            Argument::Reference(place) => {
                let mut access = self.access(place);
                access.offset = access.offset.and_then(|offset| {
                    register(&self.snapshot(Scalar::U16, Operand::Register(offset)))
                });
                Operand::Memory(access)
            }
        }
    }

    /// Outside any function, this ends the program's main thread.
    pub(super) fn return_(&mut self, value: Option<&'p Expr>) {
        let Some(Exit { after, result }) = &self.call_exit else { return self.end_task(true) };
        let (after, result) = (*after, result.clone());
        match (value, register(&result)) {
            (Some(value), _) => self.compute_into(result, value),
            (None, Some(unset)) => {
                self.copy(self.graph.values[unset.0], result, Operand::Immediate(0))
            }
            (None, None) => {}
        }
        self.jump(after);
    }
}
