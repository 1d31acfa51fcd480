//! Keeps a track small however long the run, by cutting time into buckets.

use fabricscope_model::{Cycle, Level, Stretch};

#[derive(Clone, Copy)]
pub struct Buckets {
    pub from: Cycle,
    pub to: Cycle,
    pub cycles: u32,
}

impl Buckets {
    /// The beginning of the bucket that a cycle lies in.
    fn floor(self, cycle: Cycle) -> Cycle {
        cycle - (cycle.0 - self.from.0) % self.cycles
    }

    fn end_of(self, start: Cycle) -> Cycle {
        (start + self.cycles).min(self.to)
    }
}

#[derive(Clone, Default)]
pub struct Track {
    stretches: Vec<Stretch>,
    /// For the bucket in hand, each thing done as if it took all of it, with the cycles that it did take.
    shares: Vec<(Stretch, u32)>,
}

#[derive(Clone, Default)]
pub struct Gauge {
    levels: Vec<Level>,
    used: u16,
    /// The cycle of the last change, which is not among `levels` yet.
    changed: Option<Cycle>,
}

pub fn entry<K: PartialEq, V: Default>(entries: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = entries.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        entries.push((key, V::default()));
        entries.len() - 1
    });
    &mut entries[index].1
}

impl Track {
    pub fn add(&mut self, mut stretch: Stretch, buckets: Buckets) {
        while stretch.from < stretch.to {
            let from = buckets.floor(stretch.from);
            if self.shares.first().is_some_and(|(open, _)| open.from != from) {
                self.close();
            }
            let whole_buckets = buckets.floor(stretch.to);
            if stretch.from == from && whole_buckets > from {
                self.push(Stretch { to: whole_buckets, ..stretch });
                stretch.from = whole_buckets;
            } else {
                let to = buckets.end_of(from);
                *entry(&mut self.shares, Stretch { from, to, ..stretch }) +=
                    stretch.to.min(to).0 - stretch.from.0;
                stretch.from = to;
            }
        }
    }

    fn close(&mut self) {
        let largest = self.shares.drain(..).max_by_key(|&(_, cycles)| cycles);
        if let Some((stretch, _)) = largest {
            self.push(stretch);
        }
    }

    fn push(&mut self, stretch: Stretch) {
        match self.stretches.last_mut() {
            Some(last)
                if (last.to, last.doing, last.line)
                    == (stretch.from, stretch.doing, stretch.line) =>
            {
                last.to = stretch.to
            }
            _ => self.stretches.push(stretch),
        }
    }

    pub fn finish(mut self) -> Vec<Stretch> {
        self.close();
        self.stretches
    }
}

impl Gauge {
    /// A level counts as it is when a cycle ends, whichever of an entry and an exit came first.
    pub fn change(&mut self, cycle: Cycle, by: i8, buckets: Buckets) {
        if self.changed != Some(cycle) {
            self.commit(buckets);
        }
        self.used = self.used.saturating_add_signed(by.into());
        self.changed = Some(cycle);
    }

    pub fn finish(mut self, buckets: Buckets) -> Vec<Level> {
        self.commit(buckets);
        self.levels.retain(|level| level.from < buckets.to);
        self.levels
    }

    fn commit(&mut self, buckets: Buckets) {
        let Some(cycle) = self.changed.take() else { return };
        let from = buckets.floor(cycle);
        self.levels.pop_if(|level| level.from > from);
        let earlier = self.levels.last().filter(|_| cycle > from).map_or(0, |level| level.used);
        self.levels.pop_if(|level| level.from == from);
        for level in [
            Level { from, used: earlier.max(self.used) },
            Level { from: from + buckets.cycles, used: self.used },
        ] {
            if self.levels.last().map_or(0, |last| last.used) != level.used {
                self.levels.push(level);
            }
        }
    }
}
