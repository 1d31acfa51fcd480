//! Numbers and characters, with the types that they have on a 32-bit CPU.

use fabricscope_source::Diagnostic;

use crate::Result;
use crate::integer::Integer;
use crate::preprocessor::Token;
use crate::syntax::Form;
use crate::vocabulary::outside;

pub fn number(token: Token) -> Result<Form> {
    let spelling = token.text.to_ascii_lowercase().replace('\'', "");
    let unsuffixed = spelling.trim_end_matches(['u', 'l']);
    let suffix = &spelling[unsuffixed.len()..];
    let (radix, digits) = match unsuffixed.as_bytes() {
        [b'0', b'x', ..] => (16, &unsuffixed[2..]),
        [b'0', b'b', ..] => (2, &unsuffixed[2..]),
        [b'0', _, ..] => (8, &unsuffixed[1..]),
        _ => (10, unsuffixed),
    };
    if digits.contains('.') || (radix == 10 && digits.contains('e')) {
        return Err(outside(token.span, "floating point").with_hint("use integers"));
    }
    let wrong = |why| Diagnostic::error("syntax", token.span, format!("`{}` {why}", token.text));
    let has_suffix = ["", "u", "l", "ul", "lu", "ll", "ull", "llu"].contains(&suffix);
    if !has_suffix || digits.is_empty() || !digits.chars().all(|it| it.is_digit(radix)) {
        return Err(wrong("is not a number"));
    }
    let value = u64::from_str_radix(digits, radix).map_err(|_| wrong("does not fit in 64 bits"))?;
    let is_unsigned = suffix.contains('u');
    let fits = |ty: &Integer| {
        ty.can_hold(value.into())
            && (ty.bits == 64 || !suffix.contains("ll"))
            && if ty.is_signed { !is_unsigned } else { is_unsigned || radix != 10 }
    };
    let ty = [Integer::INT, Integer::U32, Integer::signed(64)].into_iter().find(fits);
    Ok(Form::Literal(ty.unwrap_or(Integer::unsigned(64)), value))
}

pub fn character(token: Token) -> Result<Form> {
    let byte = match token.text.as_bytes() {
        [_, b'\\', b'n', _] => b'\n',
        [_, b'\\', b't', _] => b'\t',
        [_, b'\\', b'0', _] => 0,
        [_, b'\\', byte @ (b'\\' | b'\'' | b'"'), _] | [_, byte, _] => *byte,
        _ => {
            return Err(outside(token.span, "this kind of character").with_hint("write its number"));
        }
    };
    Ok(Form::Literal(Integer::unsigned(8), byte.into()))
}
