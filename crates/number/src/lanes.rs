//! Rows of `sp` on the host's vector unit, with the bits that one at a time would give.

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};

use crate::Scalar;

/// What the unit takes at once.
const LANES: usize = 4;
type Lanes = [f32; LANES];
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
        let nan = f32::from_bits(Scalar::Sp.encode_float(f32::NAN) as u32);
        let tidy = |value: f32| if value.is_nan() { nan } else { value };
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
