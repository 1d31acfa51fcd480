//! Constant expressions. One is lowered like any other, and its instructions are then run.

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::builder::Mark;
use super::objects::Object;
use super::types::Type;
use crate::Result;
use crate::code::{Instruction, Operand, Service};
use crate::limits::MAX_CONSTANT_STEPS;
use crate::syntax::{Expression, Name};
use crate::thread::{Pause, Thread};
use crate::vocabulary::outside;

/// Where the lowering of a constant expression began.
#[derive(Clone, Copy)]
pub struct Start {
    pub mark: Mark,
    ordinary_calls: usize,
}

impl<'a> Lowerer<'a> {
    pub(super) fn start(&self) -> Start {
        Start { mark: self.code.mark(), ordinary_calls: self.ordinary_calls.len() }
    }

    /// Works out words that were lowered since `start`, and drops their instructions. On failure
    /// the instructions stay.
    pub(super) fn evaluate(
        &mut self,
        start: Start,
        words: &[Operand],
        at: Span,
    ) -> Result<Vec<u64>> {
        let Mark { instruction: first, slot: own } = start.mark;
        let unknown = |at, why: &str| {
            Diagnostic::error("not-constant", at, format!("a constant is needed, but {why}"))
        };
        if let Some(&call) = self.ordinary_calls.get(start.ordinary_calls) {
            return Err(unknown(call, "this function is not `constexpr`"));
        }
        let kernel = &self.code.kernel;
        let is_outer = |word: &Operand| matches!(*word, Operand::Slot(slot) if slot < own);
        let is_open =
            |it: &Instruction| operands(it).is_none_or(|words| words.iter().any(is_outer));
        if let Some(Instruction::Call { service: Service::TileSize, .. }) = kernel.code.get(first) {
            return Err(outside(at, "`get_tile_size` in a constant").with_hint("write `const`"));
        }
        if words.iter().any(is_outer) || kernel.code[first..].iter().any(is_open) {
            return Err(unknown(at, "this is known only when the kernel runs"));
        }
        let needs_slots =
            kernel.code.len() > first || words.iter().any(|it| matches!(it, Operand::Slot(_)));
        let mut thread =
            Thread::starting_at(first as u32, if needs_slots { kernel.slots } else { 0 });
        self.code.emit(Instruction::End, at);
        let (pause, ran) = thread.resume(&self.code.kernel, self.constant_steps + 1);
        self.constant_steps = self.constant_steps.saturating_sub(ran);
        self.code
            .rewind(Mark { instruction: self.code.mark().instruction - 1, ..self.code.mark() });
        match pause {
            Pause::Ended => {
                self.code.rewind(start.mark);
                Ok(words.iter().map(|&it| thread.value(it)).collect())
            }
            Pause::Fault(fault) => Err(fault),
            _ => Err(unknown(at, &format!("this has not ended after {MAX_CONSTANT_STEPS} steps"))),
        }
    }

    pub(super) fn constant_integer(&mut self, expression: &'a Expression) -> Result<i128> {
        let start = self.start();
        let object = self.expression(expression)?;
        let (ty, word) = self.number(&object, expression.span)?;
        Ok(ty.number(self.evaluate(start, &[word], expression.span)?[0]))
    }

    pub(super) fn compile_argument(&self, index: i128, at: Span) -> Result<u32> {
        let given = self.target.compile_args;
        usize::try_from(index).ok().and_then(|it| given.get(it).copied()).ok_or_else(|| {
            let (cpu, count) = (self.target.cpu.name(), given.len());
            let message =
                format!("this needs compile-time argument {index}, but {cpu} is given {count}");
            Diagnostic::error("missing-compile-arg", at, message).with_hint(
                "give them in the program's `compile_args`; a tensor's `accessor_args()` are two",
            )
        })
    }

    /// A `constexpr` variable, with the value that the target has for it if it has one.
    pub(super) fn named_constant(
        &mut self,
        name: &Name,
        ty: Type,
        mut words: Vec<u64>,
    ) -> Result<Object> {
        let set = self.target.constants.iter().find(|it| it.0 == name.path);
        if let (Some((path, value)), &Type::Integer(integer)) = (set, &ty) {
            if !integer.can_hold((*value).into()) {
                let message = format!("`{path}` is set to {value}, which {ty} cannot hold");
                return Err(Diagnostic::error("bad-constant", name.span, message));
            }
            let written = integer.number(std::mem::replace(&mut words[0], *value as u64));
            let kernel = &mut self.code.kernel;
            if !kernel.overridden.contains(path) {
                kernel.overridden.push(path.clone());
                if written != (*value).into() {
                    let message = format!("`{path}` is {value} in this run, not {written}");
                    let note = Diagnostic::note("constant-overridden", name.span, message);
                    kernel.remarks.push(note.with_hint("the host's `constants` set it"));
                }
            }
        }
        Ok(Object::constant(ty, words))
    }
}

/// The slots and constants that an instruction touches, unless it calls on the chip.
fn operands(instruction: &Instruction) -> Option<[Operand; 3]> {
    use Instruction::*;
    const NONE: Operand = Operand::Constant(0);
    let slot = Operand::Slot;
    Some(match *instruction {
        Copy { to, from } | Convert { to, from, .. } | Look { to, offset: from, .. } => {
            [slot(to), from, NONE]
        }
        Binary { to, left, right, .. } => [slot(to), left, right],
        Get { to, base, offset } => [slot(to), slot(base), offset],
        Set { base, offset, from } => [slot(base), offset, from],
        Bound { index: only, .. } | Branch { condition: only, .. } => [only, NONE, NONE],
        Jump { .. } | NoReturn | End => [NONE; 3],
        Call { .. } | NextCommand { .. } => return None,
    })
}
