//! Pictures of a run, of which a longer run keeps fewer.

use fabricscope_model::Cycle;

/// They are evenly spaced by some measure of progress.
pub struct Reel<T> {
    /// In order of time. The first is never dropped.
    frames: Vec<(Cycle, T)>,
    capacity: usize,
    spacing: u64,
    due: u64,
}

impl<T> Reel<T> {
    pub fn new(capacity: usize, spacing: u64) -> Self {
        Self { frames: Vec::new(), capacity, spacing, due: 0 }
    }

    /// When it is full, every other picture goes and new ones come half as often.
    pub fn take_if_due(&mut self, cycle: Cycle, progress: u64, take: impl FnOnce() -> T) {
        if progress < self.due {
            return;
        } else if self.frames.len() == self.capacity {
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
        self.frames.push((cycle, take()));
        self.due = progress + self.spacing;
    }

    /// The last one up to a cycle with its own cycle, and the cycle of the next.
    pub fn at(&self, cycle: Cycle) -> Option<(Cycle, &T, Option<Cycle>)> {
        let after = self.frames.partition_point(|frame| frame.0 <= cycle);
        let (taken, frame) = self.frames.get(after.checked_sub(1)?)?;
        Some((*taken, frame, self.frames.get(after).map(|it| it.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_an_even_few() {
        let mut reel = Reel::new(8, 1);
        (0..1000).for_each(|cycle| reel.take_if_due(Cycle(cycle), cycle.into(), || cycle));
        assert_eq!(reel.frames.len(), 8);
        assert_eq!(reel.at(Cycle(300)), Some((Cycle(256), &256, Some(Cycle(384)))));
        assert_eq!(reel.at(Cycle(0)).map(|it| it.0), Some(Cycle(0)));
    }
}
