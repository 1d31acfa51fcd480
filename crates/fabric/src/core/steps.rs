use fabricscope_isa::StepSize;

/// The registers of the vector-step mode.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    pub size: StepSize,
    pub total: u16,
    /// The elements of the earlier steps.
    pub done: u16,
    pub flags: u32,
    /// How many flags this step has set. The hardware has no need to know.
    pub flagged: u8,
}

impl Steps {
    pub fn begin(&mut self, total: u16) {
        *self = Self { total, size: self.size, ..Self::default() };
    }

    pub fn length(&self) -> u16 {
        self.size.length(self.total - self.done)
    }

    /// Ends a step, and returns whether there is another.
    pub fn advance(&mut self) -> bool {
        self.done += self.length();
        self.flagged = 0;
        self.done < self.total
    }

    pub fn flag(&self, lane: u32) -> bool {
        self.flags >> lane & 1 == 1
    }

    pub fn set_flag(&mut self, lane: u32, value: bool) {
        self.flags = self.flags & !(1 << lane) | u32::from(value) << lane;
        self.flagged = lane as u8 + 1;
    }
}
