//! What the chip has, and what the simulator takes on. `docs/tensix.md` states them.

use std::ops::Range;

/// The runtime keeps the bytes below these.
pub const FREE_L1: Range<u32> = 111_744..1_572_864;
pub const CIRCULAR_BUFFERS: u32 = 32;
/// A page travels as one packet.
pub const PAGE_BYTES: u32 = 16 << 10;
pub const ARGUMENTS: usize = 10;

pub const TENSORS: usize = 1024;
/// Of all tensors together.
pub const TENSOR_BYTES: u64 = 1 << 30;
pub const TENSOR_PAGES: u64 = 1 << 20;
pub const LOADS: usize = 64;
pub const COMMANDS: usize = 4096;
pub const COMPILE_ARGUMENTS: usize = 256;

/// A host that has waited so many cycles for one command takes it never to end,
pub const WAIT_CYCLES: u32 = 30_000_000;
/// and likewise after so many units of work, of which an instruction is one.
pub const WAIT_WORK: u64 = 1_000_000_000;

pub const RECORDING_BYTES: usize = 300 << 20;
pub const RECORDED_REQUESTS: usize = 4 * COMMANDS;
/// Of one request's JSON.
pub const REQUEST_BYTES: usize = 16 << 20;

/// What is kept of a run for looking back at it.
pub const TRACE_BYTES: usize = 96 << 20;
