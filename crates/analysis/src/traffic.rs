//! Counts hops over a whole run, in a bounded number of buckets.

use fabricscope_model::{Cycle, Traffic};

const MAX_BUCKETS: usize = 512;

pub struct Meter {
    cycles_per_bucket: u32,
    /// All the hops up to the end of each full bucket.
    totals: Vec<u64>,
}

impl Default for Meter {
    fn default() -> Self {
        Self { cycles_per_bucket: 1, totals: Vec::new() }
    }
}

impl Meter {
    /// The cycle at whose beginning [`Meter::note`] must be called.
    pub fn next_reading(&self) -> Cycle {
        Cycle(self.cycles_per_bucket.saturating_mul(self.totals.len() as u32 + 1))
    }

    pub fn note(&mut self, total: u64) {
        self.totals.push(total);
        if self.totals.len() == MAX_BUCKETS {
            self.totals = self.totals.iter().copied().skip(1).step_by(2).collect();
            self.cycles_per_bucket *= 2;
        }
    }

    /// The buckets that begin before a cycle, given all the hops so far.
    pub fn traffic(&self, before: Cycle, total: u64) -> Traffic {
        let totals = self.totals.iter().copied().chain([total]);
        let hops = totals.scan(0, |earlier, total| Some(total - std::mem::replace(earlier, total)));
        let count = before.0.div_ceil(self.cycles_per_bucket) as usize;
        Traffic { cycles_per_bucket: self.cycles_per_bucket, hops: hops.take(count).collect() }
    }
}
