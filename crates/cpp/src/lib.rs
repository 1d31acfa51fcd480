//! The subset of C++ in which a Tensix core's kernels are written.

mod call;
mod code;
mod integer;
mod thread;

use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Sources};

pub use call::{Accessor, Call, Command, Stream};
pub use code::Kernel;
pub use thread::{Pause, Reply, Thread};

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
pub fn compile(sources: &Sources, entry: &str, _target: Target) -> Result<Kernel, Diagnostic> {
    sources.open(entry, None)?;
    Err(Diagnostic::error("unsupported", None, "kernels cannot be compiled yet"))
}
