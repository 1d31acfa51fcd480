//! What a host program may ask about the program that was built.

use fabricscope_source::{Diagnostic, Span, did_you_mean};

/// A built layout and its kernels. A place outside the layout has no rule and no instruction.
pub trait Design {
    /// The names that the layout gave its colors.
    fn colors(&self) -> Vec<&str>;

    /// One side of a switch position as port bits, or nothing if no color has this name.
    fn ports(&self, side: Side, color: &str, pe: (i64, i64), position: i64) -> Option<u8>;

    /// How many instructions of the PE's kernel have this mnemonic.
    fn instructions(&self, mnemonic: &str, pe: (i64, i64)) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Input,
    Outputs,
}

pub(super) fn unknown_color(design: &dyn Design, name: &str, span: Span) -> Box<Diagnostic> {
    let hint = did_you_mean(name, design.colors())
        .unwrap_or_else(|| "use the name that the layout's `let` gives it".to_owned());
    let message = format!("the layout has no color `{name}` in use");
    Box::new(Diagnostic::error("unknown-color", span, message).with_hint(hint))
}
