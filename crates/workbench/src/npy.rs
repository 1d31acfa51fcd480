//! Reads NumPy's `.npy`. The crates for it bring a parser of Python, which the page would download.

use fabricscope_model::Scalar;

const MAGIC: &[u8] = b"\x93NUMPY";

/// A diagnostic's code, and what is wrong with the data.
type Fault = (&'static str, String);

struct Array<'a> {
    /// Such as `<f4`.
    descr: &'a str,
    is_fortran: bool,
    shape: Vec<usize>,
    data: &'a [u8],
}

pub fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The words of an array with these extents, or of a flat one. Extents of 1 do not count.
pub fn read(bytes: &[u8], scalar: Scalar, extents: &[usize]) -> Result<Vec<u16>, Fault> {
    let damaged = || ("data-size", "is a `.npy` file that is damaged or cut off".to_owned());
    let Array { descr, is_fortran, shape, data } = parse(bytes).ok_or_else(damaged)?;
    let (size, dropped_words) = element_size(descr, scalar)?;
    let count: usize = extents.iter().product();
    let significant = |all: &[usize]| all.iter().copied().filter(|&it| it != 1).collect::<Vec<_>>();
    if significant(&shape) != significant(extents) && shape != [count] {
        return Err(("data-size", format!("has the shape {shape:?}, and it takes {extents:?}")));
    } else if data.len() != count * size {
        return Err(damaged());
    }

    let mut words = Vec::with_capacity(count * scalar.words() as usize);
    for element in 0..count {
        let place = if is_fortran { transposed(element, &shape) } else { element };
        let bytes = data[place * size..][..size].iter();
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if descr.starts_with('>') { bytes.fold(0, add) } else { bytes.rfold(0, add) };
        words
            .extend((0..scalar.words()).map(|word| (bits >> (16 * (dropped_words + word))) as u16));
    }
    Ok(words)
}

fn parse(bytes: &[u8]) -> Option<Array<'_>> {
    let (&[major, _], rest) = bytes.get(MAGIC.len()..)?.split_first_chunk()?;
    let (length, rest) = rest.split_at_checked(if major == 1 { 2 } else { 4 })?;
    let length = length.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
    let (header, data) = rest.split_at_checked(length)?;
    let header = str::from_utf8(header).ok()?;
    let value = |key: &str| Some(header.split_once(key)?.1.split_once(':')?.1.trim_start());
    let extents = value("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    Some(Array {
        descr: value("descr")?.split('\'').nth(1)?,
        is_fortran: value("fortran_order")?.starts_with("True"),
        shape: extents
            .filter(|it| !it.is_empty())
            .map(|it| it.parse().ok())
            .collect::<Option<_>>()?,
        data,
    })
}

/// The bytes of an element, and how many of its low words are left out.
fn element_size(descr: &str, scalar: Scalar) -> Result<(usize, u32), Fault> {
    let own = 2 * scalar.words() as usize;
    let (kinds, size, dropped_words, wanted) = match scalar {
        // NumPy has no bfloat16, which is the upper half of a float32.
        Scalar::Ep => ("f", 4, 1, "float"),
        Scalar::U1 if descr == "|b1" => ("b", 1, 0, "bool"),
        _ if scalar.is_float() => ("f", own, 0, "float"),
        _ => ("iu", own, 0, if scalar.is_signed_integer() { "int" } else { "uint" }),
    };
    match descr.as_bytes() {
        &[_, kind, digit] if kinds.contains(char::from(kind)) && digit == b'0' + size as u8 => {
            Ok((size, dropped_words))
        }
        _ => {
            Err(("data-type", format!("has the type `{descr}`, and it takes {wanted}{}", 8 * size)))
        }
    }
}

/// Where an element lies if the first dimension is the fastest.
fn transposed(mut element: usize, shape: &[usize]) -> usize {
    shape.iter().rev().fold(0, |place, extent| {
        let index = element % extent;
        element /= extent;
        place * extent + index
    })
}
