//! How a core stands in one cycle of a view.

use fabricscope_model::tensix::{CoreView, Cpu, Fill, HalfView};
use fabricscope_model::{Cycle, Doing, Stretch, Tile};

/// Each CPU with what it is at, unless it has ended.
pub fn cpus_at(core: &CoreView, cycle: Cycle) -> impl Iterator<Item = (Cpu, Option<&Stretch>)> {
    Cpu::ALL.into_iter().zip(&core.cpus).map(move |(cpu, stretches)| {
        (cpu, stretches.iter().find(|it| (it.from..it.to).contains(&cycle)))
    })
}

pub fn describe(stretch: Option<&Stretch>) -> String {
    stretch.map_or(Doing::Idle, |it| it.doing).describe(&Tile::default())
}

pub fn fill_at(buffer: &HalfView, cycle: Cycle) -> Fill {
    let begun = buffer.fills.iter().rfind(|fill| fill.from <= cycle);
    let empty = Fill { from: Cycle(0), front: 0, pushed: 0, reserved: 0 };
    begun.or(buffer.fills.first()).copied().unwrap_or(empty)
}

/// Such as "half A" or "buffer 2".
pub fn buffer_name(buffer: &HalfView) -> String {
    match buffer.mover {
        Some(mover) => format!("half {}", letter(mover)),
        None => format!("buffer {}", buffer.index),
    }
}

pub fn letter(mover: Cpu) -> char {
    if mover == Cpu::MoverA { 'A' } else { 'B' }
}
