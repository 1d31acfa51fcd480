//! The Paint language: from source to regions, colors and rules. Knows nothing of kernels' insides.

mod array;
mod builtin;
mod evaluator;
mod finish;
mod footprint;
mod highlight;
mod layout;
pub mod lexer;
pub mod limits;
mod module;
mod operator;
mod palette;
mod parser;
mod region;
mod router;
mod rule;
mod syntax;
mod transport;
mod value;

pub use evaluator::{Variable, evaluate};
pub use highlight::highlight;
pub use layout::{Binding, Bound, Layout, LayoutColor, PaintedRule, PlacedKernel};
pub use rule::{Rule, parse as parse_rule};

/// The words that the language gives a meaning, for tools that explain them.
pub mod vocabulary {
    pub use crate::builtin::BUILTINS;
    pub use crate::evaluator::ANGLES;
    pub use crate::lexer::KEYWORDS;
    pub use crate::rule::MODIFIERS;
}

use fabricscope_source::{Diagnostic, Span};

/// Boxed, because the recursive passes return it from every level.
type Fallible<T> = Result<T, Box<Diagnostic>>;

fn error(code: &'static str, span: Span, message: &str, hint: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(code, span, message).with_hint(hint))
}
