//! What can be known of each instruction before the run, worked out once for all PEs.

use fabricscope_isa::{Compute, Kernel, Length, Op, Operand, Operation, Pc, Walk};

use super::Context;
use super::elements::locate_operands;
use crate::Costs;
use crate::network::{SenderId, Senders};

#[derive(Clone, Copy, Default)]
pub struct Decoded {
    pub elements_per_turn: u32,
    pub scalar_cycles: u32,
    pub sender: SenderId,
    /// How it begins, if no register bears on its length or its addresses.
    pub start: Option<Context>,
    pub has_register_source: bool,
    /// It does nothing but read and write memory.
    pub is_plain: bool,
    pub flow: Option<Flow>,
}

/// A transfer of whole 32-bit values, each of which is one wavelet. Most are.
#[derive(Clone, Copy)]
pub struct Flow {
    pub input: Option<u8>,
    pub output: Option<u8>,
}

pub struct Code {
    pub instructions: Vec<Decoded>,
    pub has_handlers: bool,
}

impl Code {
    /// Without `shortcuts`, every instruction takes the general way.
    pub fn of(
        index: u16,
        kernel: &Kernel,
        costs: &Costs,
        senders: &Senders,
        shortcuts: bool,
    ) -> Self {
        let instructions = decode(index, kernel, costs, senders, shortcuts);
        Self { instructions, has_handlers: kernel.handlers().next().is_some() }
    }
}

fn decode(
    index: u16,
    kernel: &Kernel,
    costs: &Costs,
    senders: &Senders,
    shortcuts: bool,
) -> Vec<Decoded> {
    let each = (0..).map(Pc).zip(&kernel.code).map(|(pc, instruction)| {
        let Op::Compute(compute) = &instruction.op else { return Decoded::default() };
        let is_simple =
            shortcuts && compute.only_where.is_none() && compute.operation != Operation::Select;
        Decoded {
            elements_per_turn: costs.elements_per_turn(compute),
            scalar_cycles: costs.scalar_cycles(compute),
            sender: senders.id(index, pc),
            start: start(kernel, pc, compute).filter(|_| shortcuts),
            has_register_source: compute
                .sources
                .iter()
                .any(|it| matches!(it, Operand::Register(_))),
            is_plain: is_simple && compute.operands().all(|it| is_at_hand(it.0)),
            flow: flow(compute).filter(|_| is_simple),
        }
    });
    each.collect()
}

fn is_at_hand(operand: &Operand) -> bool {
    matches!(operand, Operand::Register(_) | Operand::Immediate(_) | Operand::Memory(_))
        && operand.cursor().is_none()
}

fn start(kernel: &Kernel, pc: Pc, compute: &Compute) -> Option<Context> {
    let total = match compute.length {
        Length::Scalar => 1,
        Length::Fixed(elements) => elements,
        Length::Step | Length::Counted { .. } => return None,
    };
    let moves = |it: &Operand| matches!(it, Operand::Memory(it) if it.offset.is_some() || it.walk == Walk::Step);
    let is_fixed = !compute.operands().any(|it| moves(it.0));
    is_fixed.then(|| locate_operands(kernel, pc, compute, total, &[], 0))
}

fn flow(compute: &Compute) -> Option<Flow> {
    use Operation::{Binary, Convert, Move, MultiplyAdd, Unary};
    let (input, output) = (compute.inputs().next(), compute.output());
    let fits = matches!(compute.operation, Move | Convert(_) | Unary(_) | Binary(_) | MultiplyAdd)
        && (compute.ty.words(), compute.result().words()) == (2, 2)
        && !compute.repeats
        && compute.inputs().count() < 2
        && compute.sources.iter().all(|it| is_at_hand(it) || matches!(it, Operand::Input(_)))
        && (output.is_some()
            || compute.destination.is_memory() && is_at_hand(&compute.destination));
    (fits && input.or(output).is_some()).then_some(Flow { input, output })
}
