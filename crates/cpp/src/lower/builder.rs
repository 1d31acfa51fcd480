//! Gathers instructions, hands out slots, and folds what is constant.

use fabricscope_source::Span;

use crate::code::{Instruction, Kernel, Operand, Service, Slot};
use crate::integer::{Integer, Operator};

/// A jump whose target is still to come.
#[derive(Clone, Copy, Debug)]
pub struct Forward(usize);

/// A point to which the code can be cut back.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub instruction: usize,
    pub slot: Slot,
}

pub struct Builder {
    pub kernel: Kernel,
    /// Slots are handed out as on a stack.
    free: Slot,
    /// The temporary that the last instruction wrote, if nothing else knows of it.
    fresh: Option<Slot>,
    /// The last place at which a jump lands.
    landing: usize,
}

impl Builder {
    pub fn new() -> Self {
        let kernel = Kernel {
            code: Vec::new(),
            spans: Vec::new(),
            slots: 0,
            remarks: Vec::new(),
            overridden: Vec::new(),
        };
        Self { kernel, free: 0, fresh: None, landing: 0 }
    }

    pub fn mark(&self) -> Mark {
        Mark { instruction: self.kernel.code.len(), slot: self.free }
    }

    pub fn allocate(&mut self, words: u32) -> Slot {
        self.free += words;
        self.kernel.slots = self.kernel.slots.max(self.free);
        self.free - words
    }

    pub fn release(&mut self, mark: Mark) {
        self.free = mark.slot;
        self.share();
    }

    /// Forgets all that has been emitted since.
    pub fn rewind(&mut self, mark: Mark) {
        self.kernel.code.truncate(mark.instruction);
        self.kernel.spans.truncate(mark.instruction);
        self.landing = self.landing.min(mark.instruction);
        self.release(mark);
    }

    /// Says that the last result may be used more than once.
    pub fn share(&mut self) {
        self.fresh = None;
    }

    pub fn emit(&mut self, instruction: Instruction, at: Span) {
        self.share();
        self.kernel.code.push(instruction);
        self.kernel.spans.push(at);
    }

    pub fn temporary(
        &mut self,
        at: Span,
        instruction: impl FnOnce(Slot) -> Instruction,
    ) -> Operand {
        let slot = self.allocate(1);
        self.emit(instruction(slot), at);
        self.fresh = Some(slot);
        Operand::Slot(slot)
    }

    /// The value as it is now, whatever becomes of the variable that it was read from.
    pub fn hold(&mut self, from: Operand, at: Span) -> Operand {
        match from {
            Operand::Slot(slot) if self.fresh != Some(slot) => {
                self.temporary(at, |to| Instruction::Copy { to, from })
            }
            _ => from,
        }
    }

    pub fn copy(&mut self, slot: Slot, from: Operand, at: Span) {
        use Instruction::*;
        let is_fresh = self.fresh.take().map(Operand::Slot) == Some(from);
        match self.kernel.code.last_mut() {
            Some(
                Copy { to, .. }
                | Convert { to, .. }
                | Binary { to, .. }
                | Get { to, .. }
                | Look { to, .. }
                | Call { to: Some(to), .. },
            ) if is_fresh => *to = slot,
            _ if from == Operand::Slot(slot) => {}
            _ => self.emit(Copy { to: slot, from }, at),
        }
    }

    /// Copies words that may overlap their destination.
    pub fn copy_all(&mut self, first: Slot, words: &[Operand], at: Span) {
        if let [only] = words {
            return self.copy(first, *only, at);
        }
        self.share();
        let end = first + words.len() as u32;
        self.allocate(end.saturating_sub(self.free));
        let is_in_the_way =
            |word| matches!(word, Operand::Slot(slot) if (first..end).contains(&slot));
        let held = words.iter().map(|&it| if is_in_the_way(it) { self.hold(it, at) } else { it });
        let held: Vec<_> = held.collect();
        self.share();
        (first..).zip(held).for_each(|(slot, word)| self.copy(slot, word, at));
    }

    pub fn convert(&mut self, from: Operand, was: Integer, ty: Integer, at: Span) -> Operand {
        match from {
            _ if ty.holds_all_of(was) => from,
            Operand::Constant(value) => Operand::Constant(ty.wrap(value)),
            Operand::Slot(_) => self.temporary(at, |to| Instruction::Convert { to, ty, from }),
        }
    }

    pub fn binary(
        &mut self,
        operator: Operator,
        ty: Integer,
        [left, right]: [Operand; 2],
        at: Span,
    ) -> Operand {
        let folded = match (operator, left, right) {
            (_, Operand::Constant(left), Operand::Constant(right)) => {
                operator.apply(ty, left, right).map(Operand::Constant)
            }
            (Operator::Add, _, Operand::Constant(0))
            | (Operator::Multiply | Operator::Divide, _, Operand::Constant(1)) => Some(left),
            _ => None,
        };
        folded.unwrap_or_else(|| {
            self.temporary(at, |to| Instruction::Binary { to, operator, ty, left, right })
        })
    }

    /// Arithmetic on `uint32_t`, with a constant.
    pub fn with(&mut self, left: Operand, operator: Operator, right: u32, at: Span) -> Operand {
        self.binary(operator, Integer::U32, [left, Operand::Constant(right.into())], at)
    }

    pub fn ask(&mut self, service: Service, arguments: &[Operand], at: Span) -> Operand {
        self.temporary(at, |to| Instruction::Call {
            to: Some(to),
            service,
            arguments: arguments.into(),
        })
    }

    pub fn tell(&mut self, service: Service, arguments: &[Operand], at: Span) {
        self.emit(Instruction::Call { to: None, service, arguments: arguments.into() }, at);
    }

    /// Emits an instruction whose target [`Self::land`] will fill in.
    pub fn forward(&mut self, instruction: Instruction, at: Span) -> Forward {
        self.emit(instruction, at);
        Forward(self.kernel.code.len() - 1)
    }

    pub fn jump(&mut self, at: Span) -> Forward {
        self.forward(Instruction::Jump { target: 0 }, at)
    }

    pub fn branch(&mut self, condition: Operand, when: bool, at: Span) -> Option<Forward> {
        match condition {
            Operand::Constant(value) => ((value != 0) == when).then(|| self.jump(at)),
            _ => Some(self.forward(Instruction::Branch { condition, when, target: 0 }, at)),
        }
    }

    /// The place of the next instruction, for a jump to land at.
    pub fn label(&mut self) -> u32 {
        self.share();
        self.landing = self.kernel.code.len();
        self.landing as u32
    }

    pub fn land(&mut self, jumps: impl IntoIterator<Item = Forward>) {
        for jump in jumps {
            let here = self.label();
            self.aim(jump, here);
        }
    }

    pub fn aim(&mut self, jump: Forward, label: u32) {
        use Instruction::*;
        if let Jump { target } | Branch { target, .. } | NextCommand { target, .. } =
            &mut self.kernel.code[jump.0]
        {
            *target = label;
        }
    }

    /// Takes back a jump if it is the last instruction and nothing can get past it.
    pub fn take_back(&mut self, jump: Forward) -> bool {
        let is_last = jump.0 + 1 == self.kernel.code.len() && self.landing <= jump.0;
        if is_last {
            self.rewind(Mark { instruction: jump.0, slot: self.free });
        }
        is_last
    }
}
