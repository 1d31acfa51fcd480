//! The registers that a program reaches by address.

use std::ops::Range;

use fabricscope_isa::{Address, Kernel};
use fabricscope_model::{Color, Cycle};

use super::{Stage, Turn};
use crate::network::Queue;

pub const REGISTER_SPACE: Range<u16> = 0x7000..0x8000;
const COLOR_CONFIGURATION: Range<u16> = 0x7c00..0x7c00 + Color::COUNT as u16;
/// Four words for each color, of which the first two are used.
const SWITCH_CONFIGURATION: Range<u16> = 0x7c80..0x7c80 + 4 * Color::COUNT as u16;
const OUTPUT_COLORS: Range<u16> = 0x7b80..0x7b88;
/// Two words for each queue, of which the first is used.
const INPUT_COLORS: Range<u16> = 0x7bc0..0x7bd0;
const CLOCK_ENABLE_BIT: u16 = 1 << 2;

/// The 48-bit timestamp counter. It is worked out when read, so it needs no visits.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub control: u16,
    /// The count when the control word was last written.
    pub count: u32,
    pub counts_from: Cycle,
}

impl Clock {
    fn read(self, now: Cycle) -> u32 {
        let is_enabled = self.control & CLOCK_ENABLE_BIT != 0;
        self.count + if is_enabled { now.0.saturating_sub(self.counts_from.0) } else { 0 }
    }
}

enum Mapped {
    Timestamp {
        word: u16,
    },
    ClockControl,
    Row,
    Column,
    /// One of [`Switch::registers`](crate::network::Switch::registers).
    Route(Color, usize),
    InputColor {
        queue: u8,
    },
    OutputColor {
        queue: u8,
    },
}

fn decode(Address(address): Address) -> Option<Mapped> {
    Some(match address {
        0x7b30..=0x7b32 => Mapped::Timestamp { word: address - 0x7b30 },
        0x7b34 => Mapped::ClockControl,
        _ if OUTPUT_COLORS.contains(&address) => {
            Mapped::OutputColor { queue: (address - OUTPUT_COLORS.start) as u8 }
        }
        _ if INPUT_COLORS.contains(&address) && address % 2 == 0 => {
            Mapped::InputColor { queue: (address - INPUT_COLORS.start) as u8 / 2 }
        }
        0x7c45 => Mapped::Row,
        0x7c46 => Mapped::Column,
        _ if COLOR_CONFIGURATION.contains(&address) => {
            Mapped::Route(Color((address - COLOR_CONFIGURATION.start) as u8), 0)
        }
        _ if SWITCH_CONFIGURATION.contains(&address) && address % 4 < 2 => {
            let color = Color((address - SWITCH_CONFIGURATION.start) as u8 / 4);
            Mapped::Route(color, 1 + usize::from(address % 4))
        }
        _ => return None,
    })
}

/// Whether a kernel has a variable through which it can change its routes.
pub fn reroutes(kernel: &Kernel) -> bool {
    reaches(kernel, &[COLOR_CONFIGURATION, SWITCH_CONFIGURATION])
}

/// The same for its queues' colors.
pub fn recolors(kernel: &Kernel) -> bool {
    reaches(kernel, &[OUTPUT_COLORS, INPUT_COLORS])
}

fn reaches(kernel: &Kernel, registers: &[Range<u16>]) -> bool {
    kernel.objects.iter().any(|object| {
        let start = u32::from(object.address.0);
        registers
            .iter()
            .any(|range| start < range.end.into() && start + object.words > range.start.into())
    })
}

impl Turn<'_, '_> {
    pub(super) fn read_register(&self, address: Address) -> Option<u16> {
        let color_of = |queues: &[Queue], id: u8| {
            Some(u16::from(queues.iter().find(|queue| queue.id == id)?.color?.0))
        };
        Some(match decode(address)? {
            Mapped::Timestamp { word } => {
                (u64::from(self.core.clock.read(self.tick.now)) >> (16 * word)) as u16
            }
            Mapped::ClockControl => self.core.clock.control,
            Mapped::Row => self.network.pe(self.id).y,
            Mapped::Column => self.network.pe(self.id).x,
            Mapped::Route(color, register) => {
                self.network.switch(self.network.lane(self.id, color)?).registers()[register]
            }
            Mapped::InputColor { queue } => color_of(self.network.inputs(self.id), queue)?,
            Mapped::OutputColor { queue } => color_of(self.network.outputs(self.id), queue)? << 4,
        })
    }

    /// Returns whether there is a register at the address.
    pub(super) fn write_register(&mut self, address: Address, word: u16) -> bool {
        let Some(register) = decode(address) else { return false };
        let recolor = |queues: &mut [Queue], id: u8, field: u16| {
            let color = Color(field as u8 & 0x1f);
            if let Some(queue) = queues.iter_mut().find(|queue| queue.id == id) {
                queue.color = (usize::from(color.0) < Color::COUNT).then_some(color);
            }
        };
        match register {
            Mapped::Timestamp { .. } | Mapped::Row | Mapped::Column => {}
            Mapped::ClockControl => {
                let (clock, now) = (self.core.clock, self.tick.now);
                let was_enabled = clock.control & CLOCK_ENABLE_BIT != 0;
                // It starts when the instruction that enables it ends, so the next reads 0.
                let delay = match self.core.stage {
                    Stage::WithinInstruction if !was_enabled => {
                        self.costs.scalar_cycles(self.core.main.compute(self.kernel))
                    }
                    _ => 0,
                };
                let counts_from = now + delay;
                self.core.clock = Clock { control: word, count: clock.read(now), counts_from };
            }
            Mapped::Route(color, register) => {
                let change =
                    |switch: &mut crate::network::Switch| switch.set_register(register, word);
                self.network.reroute(self.id, color, self.tick, &change);
            }
            Mapped::InputColor { queue } => {
                recolor(self.network.inputs_mut(self.id), queue, word);
                self.network.link(self.id);
                self.tick.schedule.wake_router(self.id);
            }
            Mapped::OutputColor { queue } => {
                recolor(self.network.outputs_mut(self.id), queue, word >> 4);
                self.network.link(self.id);
                self.tick.schedule.wake_router(self.id);
            }
        }
        true
    }
}
