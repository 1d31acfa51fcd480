//! What keeps happening between commands: time passes, and the views' needs are fetched.

use fabricscope_lesson::Panel;
use fabricscope_model::{Area, Cycle, Detail, Pe};
use fabricscope_scene::PeState;
use leptos::prelude::*;

use super::feed::Need;
use super::focus::Framing;
use super::{App, Attempt, travel};
use crate::command::Command;

/// A longer gap between frames means that the tab was hidden, and no time passes for that.
const LONGEST_FRAME: f64 = 0.1;
/// In seconds.
const RUN_UP: u32 = 2;

/// Where the playhead is to go once the run has come that far. The reader's own moves end that.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Aim {
    #[default]
    Nowhere,
    Moment,
    /// A little before it, to play from there.
    RunUp,
    Cycle(Cycle),
    /// Where a run was stopped on its way to the moment.
    Halt,
}

pub fn drive(app: App) {
    rewind_for_each_run(app);
    follow_aim(app);
    keep_time(app);
    Effect::new(move || {
        let selected = app.selection().map(|pe| app.need_of(pe));
        let mut needs = app.grid_needs();
        needs.extend(selected);
        app.runner.fetch(&needs);
    });
    Effect::new(move || match app.selection() {
        None => app.selected_state.set(PeState::default()),
        // Until its window comes, the last state is less disturbing than none.
        Some(pe) => {
            let need = app.need_of(pe);
            if let Some(window) = app.runner.feed.read().find(need) {
                app.selected_state.set(PeState::at(window, pe, need.cycle));
            }
        }
    });
}

impl App {
    /// How often in a second a pane of values is redrawn while the run plays. Nobody could read more.
    pub const READING_RATE: u32 = 16;

    /// The cycle of the step's moment in this run.
    pub fn cue(self) -> Option<Cycle> {
        self.moment_found().flatten()
    }

    /// Absent until the worker has said whether the run has the moment.
    pub fn moment_found(self) -> Option<Option<Cycle>> {
        let (cue, run) = (self.moment.get(), self.runner.run.get()?);
        let Some(wanted) = cue.moment(&run.program.files) else { return Some(None) };
        let (_, cycle) = self.runner.found.get().filter(|(moment, _)| *moment == wanted)?;
        let last = self.runner.last();
        Some(cycle.map(|cycle| cue.from(cycle).min(last)))
    }

    /// The cycle that is aimed at, once it is known and has been simulated.
    fn destination(self) -> Option<Cycle> {
        self.runner
            .begun()
            .filter(|_| self.runner.attempt.get() == Attempt::Built && !self.is_live())?;
        let horizon = self.runner.horizon.get();
        let cycle = match (self.aim.get(), self.moment.get().fixed()) {
            (Aim::Nowhere, _) => self.cycle.get_untracked(),
            (Aim::Cycle(cycle), _) | (Aim::Moment, Some(cycle)) => cycle,
            (Aim::Halt, _) => horizon.last,
            (Aim::RunUp, _) => {
                horizon.is_final.then_some(horizon.last)?
                    - RUN_UP * self.clock.read_untracked().speed
            }
            (Aim::Moment, None) => match self.moment_found()? {
                Some(cycle) => cycle,
                // A run that never gets that far has its end to show.
                None => horizon.is_final.then_some(horizon.last)?,
            },
        };
        (cycle <= horizon.last || horizon.is_final).then(|| cycle.min(horizon.last))
    }

    /// Whether the playhead is where it was sent, or there is no run to go anywhere in.
    pub fn is_settled(self) -> bool {
        match self.runner.attempt.get() {
            Attempt::Building => false,
            Attempt::Built => Some(self.cycle.get()) == self.destination() && self.is_drawn(),
            Attempt::Rejected(_) | Attempt::Crashed | Attempt::Abandoned => true,
        }
    }

    /// Aims at the present cycle of the next run, or at its end if this one is at its own.
    pub(super) fn keep_place(self) {
        if self.aim.get() == Aim::Nowhere {
            let is_at_end = self.outcome_reached().is_some() && self.cycle.get() > Cycle(0);
            self.aim.set(Aim::Cycle(if is_at_end { Cycle::LIMIT } else { self.cycle.get() }));
            self.will_play.set(self.clock.get().is_playing());
        }
    }

    /// The time that the grid shows.
    pub fn time(self) -> f64 {
        let time = match self.looks.reduced_motion.get() {
            true => self.cycle.get().0.into(),
            false => self.clock.get().time(),
        };
        // Of two runs on one playhead, the shorter stays at its end.
        time.min(self.runner.last().0.into())
    }

    /// The cycle that this run shows.
    pub fn own_cycle(self) -> Cycle {
        self.cycle.get().min(self.runner.last())
    }

    /// The present cycle, but while the run plays one that changes about `rate` times a second at most.
    pub fn paced_cycle(self, rate: u32) -> Cycle {
        let (cycle, speed) = (self.cycle.get(), self.clock.read_untracked().speed);
        let stride = if self.is_playing.get() { speed / rate.max(1) } else { 1 };
        cycle - cycle.0 % stride.max(1)
    }

    /// Every pane asks through here, since two that wanted different cycles would take turns for ever.
    pub fn inspect(self, pe: Pe) {
        self.runner.inspect(pe, self.paced_cycle(Self::READING_RATE));
    }

    pub(super) fn is_drawn(self) -> bool {
        if self.is_tensix.get() {
            return self.kit.get().is_some_and(|kit| kit.is_drawn());
        }
        let need = self.grid_need();
        self.runner.feed.read().find(need).is_some() || need.area.count() == 0
    }

    pub fn grid_need(self) -> Need {
        let (cycle, camera) = (Cycle(self.time() as u32), self.camera());
        Need { cycle, area: camera.visible(self.fabric()), detail: camera.detail(self.fabric()) }
    }

    /// With the minimap's.
    pub fn grid_needs(self) -> Vec<Need> {
        let own = (!self.is_tensix.get()).then(|| self.grid_need());
        own.into_iter().chain(self.map_need()).collect()
    }

    fn need_of(self, pe: Pe) -> Need {
        // The listing marks instructions, which only a close-up has.
        let listed = self.focus.panel.get() == Panel::Listing;
        Need {
            cycle: self.own_cycle(),
            area: Area::of(pe),
            detail: if listed { Detail::CloseUp } else { Detail::Wavelets },
        }
    }
}

fn rewind_for_each_run(app: App) {
    Effect::new(move |earlier: Option<Area>| {
        let fabric = app.fabric();
        app.clock.write().seek(Cycle(0), app.runner.horizon.get_untracked());
        app.selected_state.set(PeState::default());
        app.dock.interval.set(None);
        app.travel.abandon();
        let free = matches!(app.focus.framing.get_untracked(), Framing::Free(_));
        if free && earlier != Some(fabric) {
            app.focus.framing.set(Framing::Whole);
        }
        fabric
    });
}

fn follow_aim(app: App) {
    Effect::new(move || {
        let run = app.runner.run.get().filter(|_| app.runner.ending.read().is_some());
        if let Some(moment) = run.and_then(|run| app.moment.get().moment(&run.program.files)) {
            app.runner.find(moment);
        }
    });
    Effect::new(move || {
        let (Some(cycle), aim) = (app.destination(), app.aim.get()) else { return };
        let horizon = app.runner.horizon.get_untracked();
        if aim != Aim::Nowhere {
            app.clock.write().seek(cycle, horizon);
        }
        if (app.will_play.get() || aim == Aim::RunUp) && !app.clock.get_untracked().is_playing() {
            app.run(Command::TogglePlay);
        }
    });
}

fn keep_time(app: App) {
    let ticking = StoredValue::new(false);
    Effect::new(move || {
        if app.clock.get().is_moving() && !ticking.get_value() {
            ticking.set_value(true);
            tick_at_next_frame(app, ticking, now());
        }
    });
}

fn tick_at_next_frame(app: App, ticking: StoredValue<bool>, earlier: f64) {
    request_animation_frame(move || {
        if ticking.is_disposed() {
            return;
        }
        let now = now();
        untrack(|| {
            // Time stands still while the picture waits for its window, so that none goes unseen.
            if app.is_drawn() || !app.clock.get().is_playing() {
                travel::tick(app, hurried(app, (now - earlier).min(LONGEST_FRAME)));
            }
        });
        if app.clock.get_untracked().is_moving() {
            tick_at_next_frame(app, ticking, now);
        } else {
            ticking.set_value(false);
        }
    });
}

/// Nothing moves before the cores begin, so those cycles take half a second at any speed.
fn hurried(app: App, seconds: f64) -> f64 {
    let startup = f64::from(app.runner.run.get().map_or(0, |run| run.layout.plan.startup));
    let clock = app.clock.get();
    let cycles = (2.0 * startup * seconds).min(startup - clock.time());
    if clock.is_playing() { seconds.max(cycles / f64::from(clock.speed)) } else { seconds }
}

/// In seconds.
fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}
