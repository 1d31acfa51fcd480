//! One place in a buffer.

use fabricscope_model::{ControlWord, Port, WaveletKind};

use super::senders::SenderId;

/// A wavelet in six bytes, since most of a fabric's memory is slots. The third word has its kind,
/// the port by which it reached this router, and its sender, which the hardware does not know.
#[derive(Clone, Copy, Debug)]
pub struct Slot(pub(super) Words);

/// Zeroed arrays of these cost nothing until they are written.
pub type Words = [u16; 3];

const KINDS: [WaveletKind; 4] =
    [WaveletKind::Full, WaveletKind::Half, WaveletKind::Control, WaveletKind::Flip];
const PORT_SHIFT: u16 = 2;
const PORT_BITS: u16 = 7 << PORT_SHIFT;
const SENDER_SHIFT: u16 = 5;

impl Slot {
    #[inline]
    pub fn sent(bits: u32, kind: WaveletKind, sender: SenderId) -> Self {
        let tag = kind as u16 | (Port::Core as u16) << PORT_SHIFT | sender.0 << SENDER_SHIFT;
        Self([0, 0, tag]).with_bits(bits)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        u32::from(self.0[0]) | u32::from(self.0[1]) << 16
    }

    #[inline]
    pub fn with_bits(self, bits: u32) -> Self {
        Self([bits as u16, (bits >> 16) as u16, self.0[2]])
    }

    #[inline]
    pub fn kind(self) -> WaveletKind {
        KINDS[usize::from(self.0[2] & 3)]
    }

    #[inline]
    pub fn is_data(self) -> bool {
        self.0[2] & 2 == 0
    }

    #[inline]
    pub fn control(self) -> Option<ControlWord> {
        (self.kind() == WaveletKind::Control).then_some(ControlWord(self.bits()))
    }

    #[inline]
    pub fn sender(self) -> SenderId {
        SenderId(self.0[2] >> SENDER_SHIFT)
    }

    pub fn from(self) -> Port {
        Port::ALL[usize::from((self.0[2] & PORT_BITS) >> PORT_SHIFT)]
    }

    #[inline]
    pub fn coming_from(self, port: Port) -> Self {
        Self([self.0[0], self.0[1], self.0[2] & !PORT_BITS | (port as u16) << PORT_SHIFT])
    }
}
