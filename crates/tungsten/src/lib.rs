//! The Tungsten language: lexer, parser, checker and untimed evaluator.

pub mod checked;
mod highlight;
#[allow(dead_code)]
mod lexer;

pub use highlight::highlight;
