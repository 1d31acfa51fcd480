//! Bounds that keep every input from exhausting the stack, the memory or the reader's patience.

/// How deep statements and expressions may nest, counted through calls. Each operator of a chain
/// such as `a + b + c` is a level, since lowering recurses on it within wasm's 1 MiB of stack.
pub const MAX_DEPTH: u32 = 128;

/// How deep includes may nest, and how deep macros.
pub const MAX_EXPANSION_DEPTH: usize = 32;

/// How many tokens may be read, with every include and macro written out.
pub const MAX_TOKENS: usize = 400_000;

/// How many bytes of source may be read, with a file counted each time that it is included.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// How many statements, expressions and copied integers a kernel may have, with every call written out.
pub const MAX_SIZE: u32 = 500_000;

/// A listing numbers its instructions in 16 bits.
pub const MAX_INSTRUCTIONS: usize = 60_000;

/// How many integers a CPU may hold at one time, in variables and in temporaries.
pub const MAX_SLOTS: u32 = 8192;

/// How many integers an array may hold.
pub const MAX_ARRAY_WORDS: u32 = 1024;

/// How many instructions all of a kernel's constant expressions may run.
pub const MAX_CONSTANT_STEPS: u32 = 5_000_000;

/// How many streams one `move` may carry.
pub const MAX_STREAMS: usize = 8;
