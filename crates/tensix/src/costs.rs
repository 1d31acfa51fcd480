//! The one table of costs.

use fabricscope_model::tensix::BANKS;

/// Rates and costs have fractions, so ports and CPUs keep their time in these parts of a cycle.
pub const TICKS: u64 = 64;

/// Every latency, rate and depth, in cycles unless named otherwise.
///
/// Each is either *published* by the hardware's makers, *measured* on a card by komorebi's
/// authors, or *fitted* so that their measurements come out. `docs/accuracy.md` has the results.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    /// A link carries a flit of 64 bytes a cycle, of which so many are usable. Published.
    pub flit_bytes: f32,
    /// From entering one router to entering the next. Published.
    pub hop: u32,
    /// Entering the network, and the same for leaving it. Published.
    pub ramp: u32,
    /// The flits that may wait in each virtual channel of a router's port. A packet that is longer
    /// waits alone. Fitted to the whole card's reads; the previous chip's ports have 32.
    pub channel_flits: u32,
    /// The packets that may wait to leave a core before its mover must wait too. A guess.
    pub outbox_packets: u32,

    /// The bytes that a bank reads or writes in a cycle, between refreshes. Published, as 512 GB/s
    /// for the card.
    pub bank_bytes: f32,
    /// From one refresh of a bank to its next; the banks take turns. Fitted to eight cores' reads.
    pub refresh_interval: u32,
    /// How long a bank then begins nothing. Fitted, to leave the measured 46.5 bytes a cycle.
    pub refresh: u32,
    /// From the end of a bank's read to its response. Fitted to the time of one read.
    pub read_latency: u32,
    /// From the end of a bank's write to its acknowledgement. Fitted to the time of one write.
    pub write_latency: u32,
    /// The flits that may wait for a bank, on each NoC. Fitted to the whole card's rates.
    pub bank_inbox_flits: u32,
    /// The flits that a bank may have read and not yet sent, on each NoC. Fitted likewise.
    pub bank_outbox_flits: u32,

    /// One of a kernel's instructions. A guess: the CPUs issue one a cycle at best.
    pub instruction: f32,
    /// A load from L1 or a store to it, and any call that only gives a number. A guess.
    pub access: f32,
    /// A barrier, or a call on a circular buffer, that need not wait. A guess.
    pub check: f32,
    /// Issuing the read of one tile. Measured.
    pub issue_read: f32,
    /// Issuing the write of one tile. Measured.
    pub issue_write: f32,

    /// Checking one stream as `move` begins. A guess.
    pub stream: f32,
    /// Finding a block and its place in the half. Fitted to the passes of one stream.
    pub begin_block: f32,
    /// Pushing or popping a block, and stepping through the pattern. Fitted likewise.
    pub end_block: f32,
    /// Turning from one stream to another within a pass. Fitted to the passes of a copy.
    pub switch_stream: f32,

    /// From the host's `submit` to the cores. With the next, the measured time of an empty
    /// command, whose two halves are a guess.
    pub dispatch: u32,
    /// From the last core's end to the host.
    pub report: u32,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            flit_bytes: 60.9,
            hop: 9,
            ramp: 5,
            channel_flits: 20,
            outbox_packets: 2,
            bank_bytes: 47.4,
            refresh_interval: 10_530,
            refresh: 230,
            read_latency: 130,
            write_latency: 55,
            bank_inbox_flits: 4,
            bank_outbox_flits: 1024,
            instruction: 1.0,
            access: 2.0,
            check: 10.0,
            issue_read: 39.3,
            issue_write: 43.1,
            stream: 30.0,
            begin_block: 135.0,
            end_block: 135.0,
            switch_stream: 150.0,
            dispatch: 1140,
            report: 1140,
        }
    }
}

impl Costs {
    /// The length of a packet that carries so many bytes. One without any has a flit.
    pub fn flits(&self, bytes: u32) -> u32 {
        1 + (bytes as f32 / self.flit_bytes) as u32
    }

    /// The first cycle from this one on in which a bank is not being refreshed.
    pub fn after_refresh(&self, bank: u32, cycle: u32) -> u32 {
        let offset = self.refresh_interval * (2 * bank + 1) / (2 * BANKS);
        cycle + self.refresh.saturating_sub((cycle + offset) % self.refresh_interval)
    }

    /// In a cycle, with the refreshes counted in.
    pub fn sustained_bank_bytes(&self) -> f32 {
        self.bank_bytes * (1.0 - self.refresh as f32 / self.refresh_interval as f32)
    }

    pub fn bank_cycles(&self, bytes: u32) -> f32 {
        bytes as f32 / self.bank_bytes
    }
}

pub fn ticks(cycles: f32) -> u64 {
    (cycles * TICKS as f32 + 0.5) as u64
}

/// The cycle in which a tick lies.
pub fn cycle_of(tick: u64) -> u32 {
    (tick / TICKS) as u32
}

pub fn tick_of(cycle: u32) -> u64 {
    u64::from(cycle) * TICKS
}
