//! A symbol in version 1.0 of NumPy's `.npy`, bit for bit.
//!
//! The crates for this format bring a parser of Python, which the page would have to download.

use std::io::{self, Write};

use fabricscope_model::{Scalar, Values};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
/// The values start at a multiple of this.
const ALIGNMENT: usize = 64;

pub fn write_npy(out: &mut dyn Write, values: &Values) -> io::Result<()> {
    let (kind, size, shift) = match values.scalar {
        // NumPy has no bfloat16, which is the upper half of a float32.
        Scalar::Ep => ('f', 4, 16),
        scalar if scalar.is_float() => ('f', 2 * scalar.words(), 0),
        scalar if scalar.is_signed_integer() => ('i', 2 * scalar.words(), 0),
        scalar => ('u', 2 * scalar.words(), 0),
    };
    let shape: String = values.shape.iter().map(|(_, extent)| format!("{extent},")).collect();
    let header =
        format!("{{'descr': '<{kind}{size}', 'fortran_order': False, 'shape': ({shape})}}");
    let start = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let length = (start + header.len() + 1).next_multiple_of(ALIGNMENT) - start;

    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&u16::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    writeln!(out, "{header:width$}", width = length - 1)?;
    (values.bits.iter())
        .try_for_each(|bits| out.write_all(&(bits << shift).to_le_bytes()[..size as usize]))
}
