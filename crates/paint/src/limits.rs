//! Bounds that keep every input from exhausting the stack, the memory or the reader's patience.

/// The widest layout, in PEs.
pub const MAX_WIDTH: i32 = 1024;

/// The tallest layout. A region on the way may also be this wide, since it may yet be turned.
pub const MAX_HEIGHT: i32 = 1280;

/// How far from the origin a region may lie on the way to its place.
pub const MAX_COORDINATE: i32 = 1 << 20;

/// How deep expressions may nest, counted through calls. Each operator of a chain is a level.
pub const MAX_DEPTH: u32 = 200;

/// How long a chain of files that include each other may be.
pub const MAX_INCLUDE_DEPTH: usize = 32;

/// How many expressions may be evaluated, and pieces of regions made or moved.
pub const MAX_STEPS: u64 = 2_000_000;

/// How many rectangles, rules and kernels a region may have. A repeat of one counts as one.
pub const MAX_PIECES: usize = 100_000;

/// How many repeats may enclose a rectangle.
pub const MAX_REPEATS: usize = 16;

/// How long a region's name may be in bytes, with the names of the regions around it.
pub const MAX_NAME_BYTES: usize = 256;

/// How many PEs all rules and kernels may cover together: the largest layout, 64 times over.
pub const MAX_COVERAGE: u64 = 64 * MAX_WIDTH as u64 * MAX_HEIGHT as u64;

/// How many syntax errors a file reports before giving up.
pub const MAX_ERRORS: usize = 30;

/// How many numbers a `range` may have.
pub const MAX_LIST: i64 = 1 << 16;

/// How many PEs the search for the routes of all transports may visit.
pub const MAX_ROUTING_STEPS: u64 = 8_000_000;
