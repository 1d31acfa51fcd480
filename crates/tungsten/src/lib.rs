//! The Tungsten language: lexer, parser, checker and untimed evaluator.

pub mod checked;
