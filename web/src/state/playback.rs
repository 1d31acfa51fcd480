//! What keeps happening between commands: time passes, and the views' needs are fetched.

use fabricscope_lesson::Panel;
use fabricscope_model::{Area, Cycle, Detail, Pe};
use fabricscope_scene::PeState;
use leptos::prelude::*;

use super::feed::Need;
use super::focus::Framing;
use super::{App, Attempt, travel};

/// A longer gap between frames means that the tab was hidden, and no time passes for that.
const LONGEST_FRAME: f64 = 0.1;

pub fn drive(app: App) {
    rewind_for_each_run(app);
    follow_cue(app);
    keep_time(app);
    Effect::new(move || {
        let selected = app.selection().map(|pe| app.need_of(pe));
        let needs: Vec<Need> = [app.grid_need()].into_iter().chain(selected).collect();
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

    pub fn grid_need(self) -> Need {
        let (cycle, camera) = (Cycle(self.time() as u32), self.camera());
        Need { cycle, area: camera.visible(self.fabric()), detail: camera.level().detail() }
    }

    fn need_of(self, pe: Pe) -> Need {
        let area = Area { x: pe.x, y: pe.y, width: 1, height: 1 };
        // The listing marks instructions, which only a close-up has.
        let listed = self.focus.panel.get() == Panel::Listing;
        Need {
            cycle: self.own_cycle(),
            area,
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

fn follow_cue(app: App) {
    Effect::new(move || {
        let (cue, done) = (app.current_step().cue, app.runner.horizon.get().is_final);
        let run = app.runner.run.get().filter(|_| done);
        if let Some(moment) = run.and_then(|run| cue.moment(&run.files)) {
            app.runner.find(moment);
        }
    });
    Effect::new(move || {
        let built = app.runner.attempt.get() == Attempt::Built;
        if let Some(cycle) = app.cue().filter(|_| built && app.follows_cue.get()) {
            app.clock.write().seek(cycle, app.runner.horizon.get_untracked());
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
            let need = app.grid_need();
            let drawn = app.runner.feed.read().find(need).is_some() || need.area.count() == 0;
            if drawn || !app.clock.get().is_playing() {
                travel::tick(app, (now - earlier).min(LONGEST_FRAME));
            }
        });
        if app.clock.get_untracked().is_moving() {
            tick_at_next_frame(app, ticking, now);
        } else {
            ticking.set_value(false);
        }
    });
}

/// In seconds.
fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}
