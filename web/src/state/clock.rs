//! The one owner of the time that is shown.

use fabricscope_lesson::SPEEDS;
use fabricscope_model::Cycle;

/// Cycles a second at which a single step glides.
const GLIDE_SPEED: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    time: f64,
    /// Where it is at rest, or about to be. Absent while playing.
    stop: Option<Cycle>,
    /// In cycles a second.
    pub speed: u32,
}

/// How far a run has been simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Horizon {
    pub last: Cycle,
    /// Whether the run ends there.
    pub is_final: bool,
}

impl Horizon {
    /// A last cycle that changes ever more rarely as a run goes on, so that a question about all
    /// of it gets its answer before it is overtaken.
    pub fn settled(self) -> Cycle {
        let step = 1 << self.last.0.max(1).ilog2().saturating_sub(1);
        if self.is_final { self.last } else { self.last - self.last.0 % step }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { time: 0.0, stop: Some(Cycle(0)), speed: SPEEDS[0] }
    }
}

impl Clock {
    /// Between whole cycles while it moves.
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn cycle(&self) -> Cycle {
        self.stop.unwrap_or(Cycle(self.time as u32))
    }

    pub fn is_playing(&self) -> bool {
        self.stop.is_none()
    }

    pub fn is_moving(&self) -> bool {
        self.stop.is_none_or(|stop| f64::from(stop.0) != self.time)
    }

    /// Plays, from the start if it is at the end; or comes to rest on the next whole cycle.
    pub fn toggle(&mut self, horizon: Horizon) {
        if self.is_playing() {
            self.stop = Some(Cycle(self.time.ceil() as u32));
            return;
        }
        if horizon.is_final && self.cycle() >= horizon.last {
            self.time = 0.0;
        }
        self.stop = None;
    }

    pub fn seek(&mut self, cycle: Cycle, horizon: Horizon) {
        let cycle = cycle.min(horizon.last);
        (self.time, self.stop) = (cycle.0.into(), Some(cycle));
    }

    /// Sets out for a neighbouring cycle. Quick presses do not leave the picture behind.
    pub fn glide(&mut self, to: Cycle, horizon: Horizon) {
        let to = to.min(horizon.last);
        self.time = self.time.clamp(f64::from(to.0) - 1.0, f64::from(to.0) + 1.0);
        self.stop = Some(to);
    }

    pub fn shift_speed(&mut self, by: isize) {
        let index = SPEEDS.iter().position(|&speed| speed == self.speed).unwrap_or_default();
        self.speed = SPEEDS[index.saturating_add_signed(by).min(SPEEDS.len() - 1)];
    }

    pub fn tick(&mut self, seconds: f64, horizon: Horizon) {
        if let Some(stop) = self.stop {
            let reach = GLIDE_SPEED.max(self.speed.into()) * seconds;
            self.time = f64::from(stop.0).clamp(self.time - reach, self.time + reach);
            return;
        }
        let last = f64::from(horizon.last.0);
        self.time = (self.time + f64::from(self.speed) * seconds).min(last);
        if horizon.is_final && self.time == last {
            self.stop = Some(horizon.last);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENDED: Horizon = Horizon { last: Cycle(10), is_final: true };

    fn playing() -> Clock {
        let mut clock = Clock { speed: 4, ..Clock::default() };
        clock.toggle(ENDED);
        clock
    }

    #[test]
    fn pausing_comes_to_rest_on_a_whole_cycle() {
        let mut clock = playing();
        clock.tick(0.3, ENDED);
        clock.toggle(ENDED);
        assert!(clock.is_moving() && !clock.is_playing());
        clock.tick(1.0, ENDED);
        assert_eq!((clock.time(), clock.is_moving()), (2.0, false));
    }

    #[test]
    fn it_waits_for_an_unfinished_run_and_stops_at_a_finished_ones_end() {
        let mut clock = playing();
        clock.tick(9.0, Horizon { is_final: false, ..ENDED });
        assert_eq!((clock.cycle(), clock.is_playing()), (Cycle(10), true));
        clock.tick(9.0, ENDED);
        assert_eq!((clock.cycle(), clock.is_playing()), (Cycle(10), false));
        clock.toggle(ENDED);
        assert_eq!((clock.cycle(), clock.is_playing()), (Cycle(0), true));
    }

    #[test]
    fn only_an_unfinished_runs_end_is_rounded() {
        let going = |last| Horizon { last: Cycle(last), is_final: false }.settled().0;
        assert_eq!([0, 3, 1024, 1535, 1536, 2047].map(going), [0, 3, 1024, 1024, 1536, 1536]);
        assert_eq!(ENDED.settled(), Cycle(10));
    }

    #[test]
    fn quick_steps_all_count_and_stay_within_the_run() {
        let mut clock = Clock::default();
        for _ in 0..12 {
            clock.glide(clock.cycle() + 1, ENDED);
        }
        assert_eq!((clock.cycle(), clock.time()), (Cycle(10), 9.0));
    }
}
