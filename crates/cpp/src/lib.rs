//! The subset of C++ in which a Tensix core's kernels are written.

mod call;

pub use call::{Accessor, Call, Command, Stream};
