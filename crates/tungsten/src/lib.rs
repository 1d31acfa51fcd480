//! The Tungsten language: lexer, parser, checker and untimed evaluator.

pub mod checked;
mod checker;
mod evaluator;
mod highlight;
pub mod host;
pub mod lexer;
pub mod limits;
mod log;
mod module;
mod parser;
pub mod syntax;

pub use checker::{Checked, Param, check};
pub use evaluator::{Evaluator, Sent, Status};
pub use highlight::highlight;
pub use parser::parse;

/// The words that the language gives a meaning, for tools that explain them.
pub mod vocabulary {
    pub use crate::checker::{
        ARCH_CONSTANTS, BUILTINS, HOST_BUILTINS, SOCKET_ATTRIBUTES, STATEMENT_ATTRIBUTES,
    };
    pub use crate::highlight::KEYWORDS;
    pub use crate::lexer::{SYMBOLS, TYPES};
    pub use crate::module::ARCH_HEADER;
}
