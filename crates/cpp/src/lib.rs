//! The subset of C++ in which a Tensix core's kernels are written.

mod call;
mod code;
mod highlight;
mod integer;
mod lexer;
pub mod limits;
mod lower;
mod parser;
mod preprocessor;
mod syntax;
mod thread;
mod vocabulary;

use std::collections::BTreeMap;

use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Sources, Span};

pub use call::{Accessor, Call, Command, Stream};
pub use code::Kernel;
pub use highlight::highlight;
pub use thread::{Pause, Reply, Thread};

type Result<T> = std::result::Result<T, Diagnostic>;

/// What a kernel is built for.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub cpu: Cpu,
    /// What `get_compile_time_arg_val` and `TensorAccessorArgs` read.
    pub compile_args: &'a [u32],
    /// Values that replace those of the `constexpr` integers of these names.
    pub constants: &'a [(String, i64)],
}

/// Compiles the `kernel_main` of the file named `entry`, or gives its first error.
pub fn compile(sources: &Sources, entry: &str, target: Target) -> Result<Kernel> {
    let file = sources.open(entry, None)?;
    let tokens = preprocessor::preprocess(sources, file)?;
    lower::lower(&parser::parse(&tokens)?, target, Span::new(file, 0..0))
}

/// The integer constants and enumerators that a header declares outside any function or namespace.
pub fn constants(sources: &Sources, header: &str, target: Target) -> Result<BTreeMap<String, i64>> {
    let tokens = preprocessor::preprocess(sources, sources.open(header, None)?)?;
    lower::constants(&parser::parse(&tokens)?, target)
}
