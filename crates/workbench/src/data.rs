//! Symbols by name, and the data that is loaded into them.

use fabricscope_isa::{Image, Symbol};
use fabricscope_model::Scalar;
use fabricscope_source::{Diagnostic, composed, did_you_mean};

use crate::npy;

/// A symbol's index in the image, and its words.
pub type Load = (usize, Vec<u16>);
pub type Input<'a> = (usize, &'a [u16]);

pub fn find_symbol(image: &Image, name: &str) -> Result<usize, Diagnostic> {
    let name = &composed(name);
    image.symbols.iter().position(|symbol| symbol.name == *name).ok_or_else(|| {
        let names = || image.symbols.iter().map(|symbol| symbol.name.as_str());
        let prefixed = names()
            .find(|known| known.strip_suffix(name.as_str()).is_some_and(|it| it.ends_with('.')));
        let hint = did_you_mean(prefixed.unwrap_or(name), names()).unwrap_or_else(|| {
            "a symbol is a region's name, a dot, and a global variable".to_owned()
        });
        Diagnostic::error("unknown-symbol", None, format!("the layout has no symbol `{name}`"))
            .with_hint(hint)
    })
}

pub fn load(image: &Image, name: &str, bytes: &[u8]) -> Result<Load, Diagnostic> {
    let index = find_symbol(image, name)?;
    let symbol = &image.symbols[index];
    Ok((index, words(symbol, symbol.scalar, &symbol.dims(), bytes)?))
}

/// Reads raw values, or a `.npy` file, that should fill a symbol with these dimensions.
pub fn words(
    symbol: &Symbol,
    scalar: Scalar,
    dims: &[(String, u32)],
    bytes: &[u8],
) -> Result<Vec<u16>, Diagnostic> {
    let wanted = 2 * symbol.pe_count() as u64 * symbol.words_per_pe() as u64;
    let refusal = |code, fault: String| {
        let dims: String =
            dims.iter().map(|(label, extent)| format!("[{label}={extent}]")).collect();
        let name = &symbol.name;
        Diagnostic::error(code, None, format!("the data for `{name}` {fault}")).with_hint(format!(
            "give raw little-endian values for `{scalar} {name}{dims}`, or a `.npy` of that shape"
        ))
    };
    if npy::is_npy(bytes) {
        let extents: Vec<_> = dims.iter().map(|&(_, extent)| extent as usize).collect();
        npy::read(bytes, scalar, &extents).map_err(|(code, fault)| refusal(code, fault))
    } else if bytes.len() as u64 == wanted {
        Ok(bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect())
    } else {
        Err(refusal("data-size", format!("has {} bytes, and it takes {wanted}", bytes.len())))
    }
}
