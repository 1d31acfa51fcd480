//! The compiler from checked Tungsten to instructions.
