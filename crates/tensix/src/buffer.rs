//! Circular buffers.

use fabricscope_model::tensix::Cpu;

/// A circular buffer as a program declares it. It lies alike in every core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub index: u8,
    pub address: u32,
    pub page_bytes: u32,
    pub pages: u32,
    /// For a half of a pair, its mover.
    pub mover: Option<Cpu>,
}

impl Layout {
    /// The first address after it.
    pub fn end(&self) -> u32 {
        self.address + self.pages * self.page_bytes
    }

    /// Slots are counted round the buffer.
    pub fn address_of(&self, slot: u32) -> u32 {
        self.address + slot % self.pages * self.page_bytes
    }
}

/// One of a buffer's two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Filling,
    Emptying,
}

impl Side {
    /// The side that a stream works at.
    pub fn of(is_write: bool) -> Self {
        if is_write { Self::Emptying } else { Self::Filling }
    }

    pub fn other(self) -> Self {
        Self::of(self == Self::Filling)
    }

    /// One of two words, the first for the side that fills.
    pub fn word(self, filling: &'static str, emptying: &'static str) -> &'static str {
        if self == Self::Filling { filling } else { emptying }
    }
}

/// How one core's buffer stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ring {
    /// The slot of the oldest page.
    pub front: u32,
    pub pushed: u32,
    pub reserved: u32,
    /// The pushed pages that `cb_wait_front` has returned for.
    pub awaited: u32,
    /// Whether a stream has had it as its half.
    pub is_streamed: bool,
    /// For each CPU, whether it has asked for a pointer into it.
    pub is_pointed_at: [bool; 3],
    /// For each [`Side`], the CPU that has used it since the load.
    pub owners: [Option<Cpu>; 2],
}

impl Ring {
    /// The free pages for the side that fills, and the pushed ones for the other.
    pub fn available(&self, side: Side, layout: &Layout) -> u32 {
        if side == Side::Filling { layout.pages - self.pushed } else { self.pushed }
    }

    /// The slot of the first of those.
    pub fn slot(&self, side: Side, layout: &Layout) -> u32 {
        (self.front + if side == Side::Filling { self.pushed } else { 0 }) % layout.pages
    }

    /// Whether the slot's page is pushed and not yet popped.
    pub fn holds(&self, slot: u32, layout: &Layout) -> bool {
        (slot + layout.pages - self.front) % layout.pages < self.pushed
    }

    /// Pushes or pops pages that are available.
    pub fn advance(&mut self, side: Side, pages: u32, layout: &Layout) {
        if side == Side::Filling {
            self.pushed += pages;
            self.reserved = self.reserved.saturating_sub(pages);
        } else {
            self.pushed -= pages;
            self.awaited = self.awaited.saturating_sub(pages);
            self.front = (self.front + pages) % layout.pages;
        }
    }
}
