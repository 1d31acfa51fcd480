//! The scalar types of a PE and their arithmetic.
//!
//! The evaluator, the compiler's constant folding and the simulated core all compute here, so that
//! they cannot round differently. A value is its bits, zero-extended to a `u64`.

mod filter;
mod lanes;
mod ops;
mod scalar;

pub use filter::Filter;
pub use lanes::{LaneOp, Strip};
pub use ops::{BinaryOp, UnaryOp};
pub use scalar::Scalar;
