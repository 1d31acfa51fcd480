//! The statements that send, numbered so that a wavelet can name its own in eleven bits.

use std::collections::BTreeMap;

use fabricscope_isa::{Kernel, Op, Pc};
use fabricscope_model::Scalar;
use fabricscope_source::Span;

/// Past this many, statements share the numbers that are left, one for each type.
const MOST_TOLD_APART: usize = 2_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct SenderId(pub(super) u16);

#[derive(Clone, Copy)]
pub struct Sender {
    pub span: Span,
    /// The type of the values that it sends.
    pub scalar: Scalar,
}

#[derive(Default)]
pub struct Senders {
    all: Vec<Sender>,
    /// For each kernel and instruction.
    ids: Vec<Vec<SenderId>>,
}

impl Senders {
    pub fn new(kernels: &[Kernel]) -> Self {
        let mut senders = Self::default();
        let mut known = BTreeMap::new();
        for kernel in kernels {
            let mut ids = vec![SenderId::default(); kernel.code.len()];
            for (id, instruction) in ids.iter_mut().zip(&kernel.code) {
                if let Op::Compute(compute) = &instruction.op
                    && compute.output().is_some()
                {
                    let (span, scalar) = (instruction.span, compute.result());
                    let key = ((known.len() < MOST_TOLD_APART).then_some(span), scalar as u8);
                    *id = *known.entry(key).or_insert_with(|| {
                        senders.all.push(Sender { span, scalar });
                        SenderId(senders.all.len() as u16 - 1)
                    });
                }
            }
            senders.ids.push(ids);
        }
        senders
    }

    #[inline]
    pub fn id(&self, kernel: u16, pc: Pc) -> SenderId {
        self.ids[usize::from(kernel)][usize::from(pc.0)]
    }

    #[inline]
    pub fn get(&self, id: SenderId) -> Sender {
        self.all[usize::from(id.0)]
    }
}
