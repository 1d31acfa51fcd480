//! Bounds that keep every input from exhausting the stack, the memory or the reader's patience.

/// How deep statements and expressions may nest, counted through calls. Each operator of a chain
/// such as `a + b + c` is a level, since later passes recurse on it within wasm's 1 MiB of stack.
pub const MAX_DEPTH: u32 = 200;

/// How many statements and expressions a program may have, with every call written out in full.
pub const MAX_SIZE: u64 = 500_000;

/// How long a chain of modules that import each other may be.
pub const MAX_IMPORT_DEPTH: usize = 32;

/// How many dimensions an array may have.
pub const MAX_DIMENSIONS: usize = 16;

/// How many ranges an iterator may have: the dimensions of a descriptor.
pub const MAX_ITERATOR_RANGES: usize = 4;

/// How many FIFOs a kernel may have. Each keeps a descriptor register.
pub const MAX_FIFOS: usize = 16;

/// How many sockets and shapes of iterator a kernel may store for its streams.
pub const MAX_ENDPOINTS: usize = 64;

/// The task ids below that of the teardown handler.
pub const MAX_MESSAGES: usize = 29;

/// How many errors are reported before giving up.
pub const MAX_ERRORS: usize = 30;

/// A PE's memory and registers lie below this word address.
pub const ADDRESS_SPACE: u64 = 0x8000;

/// The words that a host program's arrays and the symbols that it names may take together.
pub const MAX_HOST_WORDS: u64 = 1 << 28;

/// How many lines of `print` a run of a host program keeps.
pub const MAX_PRINTED_LINES: usize = 1000;

/// How many intervals a run of a host program may record: four for each PE of the largest layout.
pub const MAX_INTERVALS: usize = 4 * 1024 * 1280;
