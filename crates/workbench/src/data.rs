//! Symbols by name, and the data that is loaded into them.

use fabricscope_isa::{Image, Symbol};
use fabricscope_source::{Diagnostic, did_you_mean};

/// A symbol's index in the image, and its words.
pub type Load = (usize, Vec<u16>);

pub fn find_symbol(image: &Image, name: &str) -> Result<usize, Diagnostic> {
    image.symbols.iter().position(|symbol| symbol.name == name).ok_or_else(|| {
        let names = || image.symbols.iter().map(|symbol| symbol.name.as_str());
        let prefixed =
            names().find(|known| known.strip_suffix(name).is_some_and(|it| it.ends_with('.')));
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
    let wanted = 2 * symbol.pe_count() as u64 * symbol.words_per_pe() as u64;
    if bytes.len() as u64 != wanted {
        let message =
            format!("the data for `{name}` has {} bytes, and it takes {wanted}", bytes.len());
        return Err(Diagnostic::error("data-size", None, message).with_hint(shape(symbol)));
    }
    Ok((index, bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect()))
}

fn shape(symbol: &Symbol) -> String {
    let dims: String =
        symbol.dims().iter().map(|(label, extent)| format!("[{label}={extent}]")).collect();
    format!("give raw little-endian values for `{} {}{dims}`", symbol.scalar, symbol.name)
}
