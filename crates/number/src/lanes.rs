//! Rows of `sp` on the host's vector unit, with the bits that one at a time would give.

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};
use wide::f32x4;

use crate::Scalar;

/// What the unit takes at once.
const LANES: usize = 4;
/// Spelt out, since a build for size leaves loops over arrays as they are.
type Lanes = f32x4;
const SP_WORDS: usize = 2;

/// One operand along a row of words.
#[derive(Clone, Copy)]
pub enum Strip {
    Same(u64),
    Walk { at: usize, stride: isize },
}

#[derive(Clone, Copy)]
pub enum LaneOp {
    Move,
    Add,
    Subtract,
    Multiply,
    /// The first, plus the product of the others.
    MultiplyAdd,
}

impl LaneOp {
    /// Does as many of a row's first elements as it can, and returns how many.
    #[inline(never)]
    pub fn apply(self, memory: &mut [u16], sources: [Strip; 3], to: Strip, row: usize) -> usize {
        const DENSE: isize = SP_WORDS as isize;
        let Strip::Walk { at: to, stride: DENSE } = to else { return 0 };
        // An element may read what one just before it has written.
        let is_independent = |strip: &Strip| match *strip {
            Strip::Same(_) => true,
            Strip::Walk { at, stride } => {
                stride == DENSE && (at >= to || to - at >= LANES * SP_WORDS)
            }
        };
        if !sources.iter().all(is_independent) {
            return 0;
        }
        let (bytes, blocks) = (cast_slice_mut(memory), row / LANES);
        let nan = Lanes::splat(f32::from_bits(Scalar::Sp.encode_float(f32::NAN) as u32));
        let tidy = |value: Lanes| value.is_nan().blend(nan, value);
        match self {
            Self::Move => each(bytes, sources, to, blocks, |a, _, _| a),
            Self::Add => each(bytes, sources, to, blocks, |a, b, _| tidy(a + b)),
            Self::Subtract => each(bytes, sources, to, blocks, |a, b, _| tidy(a - b)),
            Self::Multiply => each(bytes, sources, to, blocks, |a, b, _| tidy(a * b)),
            Self::MultiplyAdd => each(bytes, sources, to, blocks, |a, b, c| tidy(a + b * c)),
        }
        blocks * LANES
    }
}

#[inline(always)]
fn each(
    bytes: &mut [u8],
    sources: [Strip; 3],
    to: usize,
    blocks: usize,
    apply: impl Fn(Lanes, Lanes, Lanes) -> Lanes,
) {
    const SIZE: usize = size_of::<Lanes>();
    for offset in (0..blocks).map(|block| block * SIZE) {
        let read = |source: Strip| -> Lanes {
            match source {
                Strip::Same(bits) => Lanes::splat(f32::from_bits(bits as u32)),
                Strip::Walk { at, .. } => pod_read_unaligned(&bytes[2 * at + offset..][..SIZE]),
            }
        };
        let result = apply(read(sources[0]), read(sources[1]), read(sources[2]));
        bytes[2 * to + offset..][..SIZE].copy_from_slice(bytes_of(&result));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_keep_signs_and_infinities_and_give_one_nan() {
        let values = [-0.0, f32::INFINITY, f32::from_bits(0xffc0_1234), 1.5];
        let mut memory: [u16; 8] = bytemuck::cast(values);
        let row = Strip::Walk { at: 0, stride: 2 };
        let two = Strip::Same(2f32.to_bits().into());
        assert_eq!(LaneOp::Multiply.apply(&mut memory, [row, two, two], row, 4), 4);
        let wanted = values.map(|value| Scalar::Sp.encode_float(2.0 * value) as u32);
        assert_eq!(bytemuck::cast::<_, [u32; 4]>(memory), wanted);
    }
}
