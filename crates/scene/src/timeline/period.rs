use std::ops::Range;

use fabricscope_model::{Cycle, Pe, TimelineRequest};

/// The closest zoom, in cycles.
const SHORTEST: f64 = 8.0;

/// A narrower bucket could not be seen.
const BUCKET_WIDTH: f64 = 2.0;

/// The time that is in view. It may begin and end within a cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub from: f64,
    pub length: f64,
}

impl Period {
    /// All of a run, whose `last` cycle has a width too.
    pub fn whole(last: Cycle) -> Self {
        Self { from: 0.0, length: f64::from(last.0) + 1.0 }
    }

    /// The time at a share of the way across.
    pub fn at(self, share: f64) -> f64 {
        self.from + share * self.length
    }

    pub fn share(self, time: f64) -> f64 {
        (time - self.from) / self.length
    }

    /// The time at `share` stays where it is.
    pub fn zoomed(self, factor: f64, share: f64) -> Self {
        let length = (self.length / factor).max(SHORTEST.min(self.length));
        Self { from: self.at(share) - share * length, length }
    }

    pub fn panned(self, share: f64) -> Self {
        Self { from: self.at(share), ..self }
    }

    pub fn kept_in(self, whole: Self) -> Self {
        let length = self.length.min(whole.length);
        Self { from: self.from.min(whole.length - length).max(0.0), length }
    }

    /// Turns the page if `time` is out of view, and leaves room to go on the same way.
    pub fn showing(self, time: f64) -> Self {
        match self.share(time) {
            ..0.0 => Self { from: time - 0.8 * self.length, ..self },
            1.0.. => Self { from: time - 0.2 * self.length, ..self },
            _ => self,
        }
    }

    /// Those of which any part is in view.
    pub fn cycles(self) -> Range<Cycle> {
        Cycle(self.from as u32)..Cycle(self.at(1.0).ceil() as u32)
    }

    /// What to ask of a run that ends at `last`, to draw it `width` pixels wide. The bounds are
    /// round, so that a small move asks for nothing new and the buckets do not flicker.
    pub fn request(self, width: f64, last: Cycle, pes: Vec<Pe>) -> TimelineRequest {
        let round = |cycles: f64| (cycles.ceil() as u32).next_power_of_two();
        let bucket = round(self.length * BUCKET_WIDTH / width.max(8.0));
        let (block, Range { start, end }) = (round(self.length / 4.0).max(bucket), self.cycles());
        let from = start - start.0 % block;
        let to = Cycle(end.0.next_multiple_of(block)).min(last).max(from);
        TimelineRequest { from, to, pes, buckets: (to.0 - from.0).div_ceil(bucket) }
    }

    /// Round cycles in view, at most `most` steps from one side to the other.
    pub(super) fn ticks(self, most: f64) -> impl Iterator<Item = u32> {
        let steps = (0..=9).flat_map(|power| [1, 2, 5].map(|it| it * 10u64.pow(power)));
        let step = steps.into_iter().find(|&step| step as f64 * most >= self.length);
        let step = step.map_or(u32::MAX, |step| step.min(u32::MAX.into()) as u32);
        let first = (self.from.ceil() as u32).next_multiple_of(step);
        (first..self.cycles().end.0).step_by(step as usize)
    }
}
