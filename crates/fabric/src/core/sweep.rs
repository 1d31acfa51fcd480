//! A vector instruction on the core's own words, a row at a time.

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};
use fabricscope_isa::{Address, Compute, Operand, Operation};
use fabricscope_model::Cycle;
use fabricscope_number::{BinaryOp, Scalar};

use super::elements::DESTINATION;
use super::{Context, Turn};

/// Elements in memory are this much quicker to simulate than a visit to a PE.
const ELEMENTS_PER_WORK_UNIT: u32 = 16;

/// What the host's vector unit takes at once.
const LANES: usize = 4;
type Lanes = [f32; LANES];
const SP_WORDS: usize = 2;

/// One operand along a row.
#[derive(Clone, Copy)]
enum Strip {
    Same(u64),
    Walk { at: usize, stride: isize },
}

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
            let is_dense = compute.ty == Scalar::Sp && stride == SP_WORDS as isize;
            let done = if is_dense {
                in_lanes(self.memory, compute.operation, sources, to, row as usize)
            } else {
                0
            };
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

/// Does the first elements of a row of `sp` on the host's vector unit, and returns how many.
fn in_lanes(
    memory: &mut [u16],
    operation: Operation,
    mut sources: [Strip; 3],
    to: usize,
    row: usize,
) -> usize {
    // An element may read what one just before it has written.
    let is_independent = |strip: &Strip| match *strip {
        Strip::Same(_) => true,
        Strip::Walk { at, stride } => {
            stride == SP_WORDS as isize && (at >= to || to - at >= LANES * SP_WORDS)
        }
    };
    if !sources.iter().all(is_independent) {
        return 0;
    }
    let (bytes, blocks) = (cast_slice_mut(memory), row / LANES);
    let nan = f32::from_bits(Scalar::Sp.encode_float(f32::NAN) as u32);
    let tidy = |value: f32| if value.is_nan() { nan } else { value };
    match (operation, sources[1]) {
        (Operation::Move, _) => each(bytes, sources, to, blocks, |a, _, _| a),
        (Operation::Binary(BinaryOp::Add), _) => {
            each(bytes, sources, to, blocks, |a, b, _| tidy(a + b))
        }
        (Operation::Binary(BinaryOp::Subtract), _) => {
            each(bytes, sources, to, blocks, |a, b, _| tidy(a - b))
        }
        (Operation::Binary(BinaryOp::Multiply), _) => {
            each(bytes, sources, to, blocks, |a, b, _| tidy(a * b))
        }
        (Operation::MultiplyAdd, _) => each(bytes, sources, to, blocks, |a, b, c| tidy(a + b * c)),
        (Operation::Scale, Strip::Same(exponent)) => {
            sources[1] =
                Strip::Same(operation.apply(Scalar::Sp, [1f32.to_bits().into(), exponent, 0]));
            each(bytes, sources, to, blocks, |a, b, _| tidy(a * b));
        }
        _ => return 0,
    }
    blocks * LANES
}

#[inline(always)]
fn each(
    bytes: &mut [u8],
    sources: [Strip; 3],
    to: usize,
    blocks: usize,
    apply: impl Fn(f32, f32, f32) -> f32,
) {
    const SIZE: usize = size_of::<Lanes>();
    for offset in (0..blocks).map(|block| block * SIZE) {
        let read = |source: Strip| -> Lanes {
            match source {
                Strip::Same(bits) => [f32::from_bits(bits as u32); LANES],
                Strip::Walk { at, .. } => pod_read_unaligned(&bytes[2 * at + offset..][..SIZE]),
            }
        };
        let (a, b, c) = (read(sources[0]), read(sources[1]), read(sources[2]));
        let result: Lanes = std::array::from_fn(|lane| apply(a[lane], b[lane], c[lane]));
        bytes[2 * to + offset..][..SIZE].copy_from_slice(bytes_of(&result));
    }
}
