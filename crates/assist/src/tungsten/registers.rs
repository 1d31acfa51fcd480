//! The addresses at which a PE has a register.

use std::ops::{Range, RangeInclusive};

use fabricscope_tungsten::vocabulary::ARCH_CONSTANTS;

use crate::{Completion, Hover, Kind};

const REGISTERS: [(RangeInclusive<i64>, &str); 8] = [
    (
        0x7b30..=0x7b32,
        "The timestamp: a count of cycles in three words, low word first. It stands still until \
        bit 2 at `0x7b34` is set.",
    ),
    (0x7b34..=0x7b34, "The timestamp's control register. Setting bit 2 starts the count."),
    (0x7b80..=0x7b87, "One word for each output queue, with its color in bits 8:4."),
    (0x7bc0..=0x7bcf, "Two words for each input queue. The first has its color in bits 4:0."),
    (
        0x7c00..=0x7c17,
        "One word for each color, with position 0 of its route: the outputs in bits 4:0 and the \
        input in bits 7:5. While bit 15 is set, the color is closed.",
    ),
    (0x7c45..=0x7c45, "The PE's row."),
    (0x7c46..=0x7c46, "The PE's column."),
    (
        0x7c80..=0x7cdf,
        "Four words for each color's switch. The first has position 1, and the second has \
        positions 2 and 3, a byte each.",
    ),
];

fn register(address: i64) -> Option<&'static (RangeInclusive<i64>, &'static str)> {
    REGISTERS.iter().find(|(addresses, _)| addresses.contains(&address))
}

/// Only a hexadecimal number is taken for an address.
pub fn hover(number: &str, range: Range<usize>) -> Option<Hover> {
    let digits = number.strip_prefix("0x").or(number.strip_prefix("0X"))?;
    let (addresses, text) = register(i64::from_str_radix(digits, 16).ok()?)?;
    let (first, words) = (addresses.start(), addresses.end() - addresses.start() + 1);
    let signature = format!("u16 register[{words}] address({first:#x})");
    Some(Hover { range, signature, text: (*text).to_owned() })
}

/// Those of `arch_hdr`.
pub fn constants() -> impl Iterator<Item = Completion> {
    ARCH_CONSTANTS.into_iter().filter_map(|(name, address)| {
        let (detail, text) = (format!("{name} = {address:#x}"), register(address)?.1.to_owned());
        Some(Completion { label: name.to_owned(), kind: Kind::Constant, detail, text })
    })
}

pub fn constant(name: &str, range: Range<usize>) -> Option<Hover> {
    let Completion { detail, text, .. } = constants().find(|constant| constant.label == name)?;
    Some(Hover { range, signature: detail, text })
}
