//! What only a large fabric needs. Its code is fetched when there first is one.

use std::time::Duration;

use fabricscope_model::{Area, Detail};
use leptos::prelude::*;

use super::App;
use super::feed::Need;
use super::playback::Aim;
use crate::on_demand::{fetch, once};

/// A fabric with a longer side does not fit the screen with its routes.
const LARGE_SIDE: u16 = 40;
/// With fewer PEs, a run that ends at all ends before it could be watched.
const LIVE_PES: usize = 10_000;
/// Between two pictures of a run in progress, each of which holds the run up a little.
const LIVE_PAUSE: Duration = Duration::from_millis(120);
/// What is asked about the PEs in view changes only when the view has moved by some of these.
const GRAIN: u16 = 16;

pub fn drive(app: App) {
    once(app, App::is_large, || fetch!(expanse, follow_the_run, fn(App)));
}

impl App {
    pub fn is_large(self) -> bool {
        let Area { width, height, .. } = self.fabric();
        let is_vast = || self.runner.run.get().is_some_and(|run| run.layout.plan.is_vast);
        width.max(height) > LARGE_SIDE || is_vast()
    }

    /// Whether the playhead keeps up with a run in progress. The reader's own moves end that.
    pub(super) fn is_live(self) -> bool {
        self.fabric().count() >= LIVE_PES
            && !self.runner.horizon.get().is_final
            && !matches!(self.aim.get(), Aim::Nowhere)
            && !self.runner.is_veiled()
            && !self.will_play.get()
    }

    /// What the minimap shows, while it is there.
    pub fn map_need(self) -> Option<Need> {
        let (area, seen) = (self.fabric(), self.grid_need());
        (self.is_large() && seen.area != area).then_some(Need {
            cycle: self.paced_cycle(Self::READING_RATE).min(seen.cycle),
            area,
            detail: Detail::Overview,
        })
    }

    /// The PEs in view and some more, if those are not all of a fabric with at least `least` PEs.
    pub fn region_in_view(self, least: usize) -> Option<Area> {
        let fabric = Some(self.fabric()).filter(|it| it.count() >= least)?;
        let Area { x, y, width, height } = self.camera().visible(fabric);
        let (right, top) =
            ((x + width).next_multiple_of(GRAIN), (y + height).next_multiple_of(GRAIN));
        let (x, y) = (x - x % GRAIN, y - y % GRAIN);
        Some(Area { x, y, width: right - x, height: top - y }.intersection(fabric))
    }
}

fn follow_the_run(app: App) {
    let is_behind = Memo::new(move |_| {
        let is_behind = app.is_live() && app.is_drawn() && app.cycle.get() < app.runner.last();
        is_behind.then(|| app.cycle.get())
    });
    let catch_up = move || {
        if !app.step.is_disposed() && untrack(|| app.is_live()) {
            let horizon = app.runner.horizon.get_untracked();
            app.clock.write().seek(horizon.last, horizon);
        }
    };
    Effect::new(move || {
        if is_behind.get().is_some() {
            set_timeout(catch_up, LIVE_PAUSE);
        }
    });
}
