//! Whether a CPU that is stuck would serve a buffer if it could go on.

use fabricscope_cpp::{Call, Pause, Reply};
use fabricscope_model::tensix::Cpu;
use fabricscope_source::Span;

use super::processor::State;
use super::{Chip, CpuId};
use crate::buffer::Side;
use crate::pattern::Pattern;
use crate::program::Program;

/// How many instructions and calls are looked ahead.
const REACH: u32 = 1 << 20;

impl Chip {
    /// Where the CPU would next push or pop the buffer in its command, and whether that is in a
    /// `move` yet to begin. A copy of its thread runs on, as if every call returned at once.
    pub(super) fn foresee(
        &self,
        id: CpuId,
        buffer: usize,
        side: Side,
        program: &Program,
    ) -> Option<(Span, bool)> {
        let (processor, kernel) =
            (&self.processors[id.0], &program.code[id.cpu() as usize].as_ref()?.kernel);
        let (mut thread, layout) = (processor.thread.clone()?, &program.layouts[buffer]);
        match &processor.state {
            State::Moving(moving) if moving.needs().any(|it| (it.0, it.1) == (buffer, side)) => {
                return Some((thread.span(kernel), false));
            }
            State::Moving(_) => thread.deliver(kernel, Reply::Value(1)),
            _ => {}
        }
        let mut fuel = REACH;
        while let (Pause::Call(call), ran) = thread.resume(kernel, fuel) {
            fuel = fuel.saturating_sub(ran + 1);
            if serves(&call, id.cpu(), layout.index.into(), side) {
                return Some((thread.span(kernel), matches!(call, Call::Move(_))));
            }
            let value = match call {
                Call::NextCommand | Call::EndCommand { .. } => break,
                Call::Move(_) => 1,
                Call::Core => id.core() as u32,
                Call::TileSize { buffer } => program.layouts[program.buffer(buffer)?].page_bytes,
                _ => 0,
            };
            thread.deliver(kernel, Reply::Value(value));
        }
        None
    }
}

fn serves(call: &Call, cpu: Cpu, index: u32, side: Side) -> bool {
    match *call {
        Call::PushBack { buffer, .. } => (buffer, side) == (index, Side::Filling),
        Call::PopFront { buffer, .. } => (buffer, side) == (index, Side::Emptying),
        Call::Move(ref streams) => streams.iter().any(|stream| {
            let blocks = stream.tiles.div_ceil(stream.block_tiles.max(1));
            (stream.halves.get(cpu as usize), Side::of(stream.is_write)) == (Some(&index), side)
                && Pattern::of(stream.pattern)
                    .is_some_and(|it| it.next_block(cpu, 0, blocks).is_some())
        }),
        _ => false,
    }
}
