//! The Tungsten language: lexer, parser, checker and untimed evaluator.

pub mod checked;
mod checker;
mod evaluator;
mod highlight;
pub mod host;
mod lexer;
pub mod limits;
mod log;
mod module;
mod parser;
pub mod syntax;

pub use checker::{Checked, Param, check};
pub use evaluator::{Evaluator, Sent, Status};
pub use highlight::highlight;
pub use parser::parse;
