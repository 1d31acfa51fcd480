use std::fmt;

use half::{bf16, f16};
use serde::{Deserialize, Serialize};

/// The type of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scalar {
    /// A condition, 0 or 1. It takes a whole word of memory.
    U1,
    /// A signed 16-bit integer.
    Xp,
    U16,
    U32,
    U64,
    /// A signed 64-bit integer, for host programs only.
    Wide,
    /// IEEE half precision.
    Hp,
    /// bfloat16.
    Ep,
    /// IEEE single precision.
    Sp,
}

/// Hosts disagree on the sign and payload of the NaNs that they make, so results use these.
const SP_NAN: u64 = 0x7fc0_0000;
const HP_NAN: u64 = 0x7e00;
const EP_NAN: u64 = 0x7fc0;

impl Scalar {
    /// The size in 16-bit words.
    pub const fn words(self) -> u32 {
        match self {
            Self::U1 | Self::Xp | Self::U16 | Self::Hp | Self::Ep => 1,
            Self::U32 | Self::Sp => 2,
            Self::U64 | Self::Wide => 4,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::Hp | Self::Ep | Self::Sp)
    }

    pub const fn is_signed_integer(self) -> bool {
        matches!(self, Self::Xp | Self::Wide)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::U1 => "u1",
            Self::Xp => "xp",
            Self::U16 => "u16",
            Self::U32 => "u32",
            Self::U64 => "u64",
            Self::Wide => "wide",
            Self::Hp => "hp",
            Self::Ep => "ep",
            Self::Sp => "sp",
        }
    }

    /// Reads a value from the start of `words`, low word first.
    #[inline]
    pub fn load(self, words: &[u16]) -> u64 {
        let words = &words[..self.words() as usize];
        words.iter().rev().fold(0, |bits, &word| bits << 16 | u64::from(word))
    }

    /// Writes a value at the start of `words`, low word first.
    #[inline]
    pub fn store(self, bits: u64, words: &mut [u16]) {
        for (index, word) in words[..self.words() as usize].iter_mut().enumerate() {
            *word = (bits >> (16 * index)) as u16;
        }
    }

    /// An integer as this type: wrapped into an integer type, rounded into a float type.
    #[inline]
    pub fn encode_integer(self, value: i64) -> u64 {
        match self {
            Self::U1 => u64::from(value != 0),
            Self::Xp | Self::U16 => value as u64 & 0xffff,
            Self::U32 => value as u64 & 0xffff_ffff,
            Self::U64 | Self::Wide => value as u64,
            Self::Hp | Self::Ep | Self::Sp => self.encode_float(value as f32),
        }
    }

    /// A float as this type. Integers truncate towards zero and then wrap; NaN gives 0.
    #[inline]
    pub fn encode_float(self, value: f32) -> u64 {
        match self {
            Self::Sp if value.is_nan() => SP_NAN,
            Self::Hp if value.is_nan() => HP_NAN,
            Self::Ep if value.is_nan() => EP_NAN,
            Self::Sp => value.to_bits().into(),
            Self::Hp => f16::from_f32(value).to_bits().into(),
            Self::Ep => bf16::from_f32(value).to_bits().into(),
            Self::U1 => u64::from(value != 0.0),
            Self::U64 if value > 0.0 => value as u64,
            _ => self.encode_integer(value as i64),
        }
    }

    /// The value as an integer. A `u64` past the largest `i64` comes out negative.
    #[inline]
    pub fn integer(self, bits: u64) -> i64 {
        match self {
            Self::Xp => (bits as i16).into(),
            Self::Hp | Self::Ep | Self::Sp => self.float(bits) as i64,
            _ => bits as i64,
        }
    }

    /// The value in single precision, which holds every `hp` and `ep` exactly.
    #[inline]
    pub fn float(self, bits: u64) -> f32 {
        match self {
            Self::Sp => f32::from_bits(bits as u32),
            Self::Hp => f16::from_bits(bits as u16).to_f32(),
            Self::Ep => bf16::from_bits(bits as u16).to_f32(),
            Self::U64 => bits as f32,
            _ => self.integer(bits) as f32,
        }
    }

    /// The value of this type as a value of type `to`.
    #[inline]
    pub fn convert(self, bits: u64, to: Scalar) -> u64 {
        if self == to {
            bits
        } else if self.is_float() || to.is_float() {
            to.encode_float(self.float(bits))
        } else {
            to.encode_integer(self.integer(bits))
        }
    }

    /// The shortest decimal text that reads back to the value.
    pub fn format(self, bits: u64) -> String {
        match self {
            Self::Hp | Self::Ep | Self::Sp => format!("{:?}", self.float(bits)),
            Self::U64 => bits.to_string(),
            _ => self.integer(bits).to_string(),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::Scalar::*;

    #[test]
    fn floats_truncate_towards_zero() {
        assert_eq!(Xp.integer(Sp.convert(Sp.encode_float(-2.75), Xp)), -2);
        assert_eq!(Sp.convert(Sp.encode_float(f32::NAN), Xp), 0);
    }

    #[test]
    fn only_signed_integers_extend_their_sign() {
        assert_eq!(Xp.convert(0xffe0, U32), 0xffff_ffe0);
        assert_eq!(U16.convert(0xffe0, U32), 0xffe0);
    }

    #[test]
    fn halves_round_to_even() {
        assert_eq!(Hp.float(Hp.encode_integer(2049)), 2048.0);
        assert_eq!(Hp.float(Hp.encode_integer(2051)), 2052.0);
        assert_eq!(Ep.float(Ep.encode_integer(257)), 256.0);
    }

    #[test]
    fn memory_holds_the_low_word_first() {
        let mut words = [0; 3];
        Sp.store(Sp.encode_float(1.0), &mut words);
        assert_eq!(words, [0, 0x3f80, 0]);
        assert_eq!(Sp.load(&words), 0x3f80_0000);
    }
}
