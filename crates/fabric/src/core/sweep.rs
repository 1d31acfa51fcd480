//! A vector instruction on the core's own words, a row at a time.

use fabricscope_isa::{Address, Compute, Operand, Operation};
use fabricscope_model::Cycle;
use fabricscope_number::{BinaryOp, LaneOp, Scalar, Strip};

use super::elements::DESTINATION;
use super::{Context, Turn};

/// Elements in memory are this much quicker to simulate than a visit to a PE.
const ELEMENTS_PER_WORK_UNIT: u32 = 16;

impl Turn<'_, '_> {
    /// Does up to `elements`, of which the last falls in the cycle `last`.
    pub(super) fn sweep_memory(
        &mut self,
        compute: &Compute,
        context: &mut Context,
        elements: u32,
        last: Cycle,
    ) {
        let end = context.total.min(context.done.saturating_add(elements));
        self.work += u64::from((end - context.done) / ELEMENTS_PER_WORK_UNIT);
        while context.done < end {
            let mut row = end - context.done;
            let mut strip = |operand: &Operand, place: usize| match operand {
                Operand::Memory(access) => {
                    let (distance, stride, run) = access.run_at(context.done);
                    row = row.min(run);
                    Strip::Walk {
                        at: (i64::from(context.held[place]) + distance) as usize,
                        stride: stride.into(),
                    }
                }
                Operand::Immediate(value) => Strip::Same(*value),
                _ => Strip::Same(context.held[place].into()),
            };
            let mut sources = [Strip::Same(0); 3];
            for (place, (source, operand)) in sources.iter_mut().zip(&compute.sources).enumerate() {
                *source = strip(operand, place);
            }
            let Strip::Walk { at: to, stride } = strip(&compute.destination, DESTINATION) else {
                unreachable!("a vector instruction writes to memory or to a queue");
            };
            self.note_write(Address(to as u16), last);
            let place = |element: usize| to.wrapping_add_signed(element as isize * stride);
            let done = lane_op(compute, sources).map_or(0, |(op, sources)| {
                op.apply(self.memory, sources, Strip::Walk { at: to, stride }, row as usize)
            });
            for element in done..row as usize {
                let values = [0, 1, 2].map(|place| match sources[place] {
                    Strip::Same(value) => value,
                    Strip::Walk { at, stride } => {
                        let at = at.wrapping_add_signed(element as isize * stride);
                        compute.source_type(place).load(&self.memory[at..])
                    }
                });
                let value = compute.operation.apply(compute.ty, values);
                compute.result().store(value, &mut self.memory[place(element)..]);
            }
            if self.is_watched_for_writes() {
                (0..row as usize)
                    .for_each(|it| self.observe_write(Address(place(it) as u16), context.pc));
            }
            context.done += row;
        }
    }
}

/// The same work for the host's vector unit, if that can do it.
fn lane_op(compute: &Compute, mut sources: [Strip; 3]) -> Option<(LaneOp, [Strip; 3])> {
    let op = match (compute.operation, sources[1]) {
        _ if compute.ty != Scalar::Sp => return None,
        (Operation::Move, _) => LaneOp::Move,
        (Operation::Binary(BinaryOp::Add), _) => LaneOp::Add,
        (Operation::Binary(BinaryOp::Subtract), _) => LaneOp::Subtract,
        (Operation::Binary(BinaryOp::Multiply), _) => LaneOp::Multiply,
        (Operation::MultiplyAdd, _) => LaneOp::MultiplyAdd,
        (Operation::Scale, Strip::Same(exponent)) => {
            let one = 1f32.to_bits().into();
            sources[1] = Strip::Same(compute.operation.apply(Scalar::Sp, [one, exponent, 0]));
            LaneOp::Multiply
        }
        _ => return None,
    };
    Some((op, sources))
}
