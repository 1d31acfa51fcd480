//! Which cycles and tracks the timeline has in view, and the engine's answer about them.

use std::ops::Range;

use fabricscope_model::{Answer, Cycle, Pe, Question, Timeline, Wait};
use fabricscope_scene::Size;
use fabricscope_scene::timeline::{Period, Picture, Row, pes_to_track, rows};
use leptos::prelude::*;

use crate::state::App;
use crate::state::asker::{Answered, Asker};

/// PEs times cycles in view at first. Any cycle in view is replayed on the whole fabric.
const FIRST_SIGHT: f64 = 1e6;
const FEWEST_CYCLES_AT_FIRST: f64 = 32.0;
/// Some ten passes of a mover.
const CYCLES_ON_CHIP: f64 = 16_000.0;

#[derive(Clone, Copy)]
pub struct Sight {
    app: App,
    pub size: RwSignal<Size>,
    pub scroll: RwSignal<f64>,
    pub unfolded: RwSignal<Option<Pe>>,
    /// The cycles that are being dragged over.
    pub draft: RwSignal<Option<Range<Cycle>>>,
    /// It may reach beyond the run, which may yet grow into it.
    wanted: RwSignal<Period>,
    pub period: Memo<Period>,
    pub rows: Memo<Vec<Row>>,
    pub asker: Asker,
}

impl Sight {
    pub fn new(app: App) -> Self {
        let (size, unfolded) = (RwSignal::<Size>::default(), RwSignal::<Option<Pe>>::default());
        let wanted = RwSignal::new(untrack(|| first_sight(app)));
        let last = Memo::new(move |_| app.runner.horizon.get().settled());
        let period = Memo::new(move |_| wanted.get().kept_in(Period::whole(last.get())));
        let pes = tracked_pes(app);
        let asker = app.runner.ask(move || {
            let width = Some(size.get().width).filter(|&width| width > 0.0)?;
            Some(Question::Timeline(period.get().request(width, last.get(), pes.get())))
        });
        let rows = Memo::new(move |_| {
            rows(&pes.read(), unfolded.get().as_slice(), tracks(asker.latest.read().as_deref()))
        });

        Effect::new(move || wanted.set(first_sight(app)));
        // At a verdict, one PE's buffers would push the others that it names out of sight.
        let names_several = |waits: &[Wait]| waits.iter().any(|it| it.pe() != waits[0].pe());
        let is_stuck =
            untrack(|| app.outcome_reached().is_some_and(|it| names_several(&it.verdict.waits)));
        Effect::new(move |before: Option<()>| {
            unfolded.set(app.selection().filter(|_| before.is_some() || !is_stuck));
        });
        Effect::new(move || {
            let (playhead, old) = (f64::from(app.cycle.get().0), wanted.get_untracked());
            wanted.set(old.showing(playhead));
        });
        let (scroll, draft) = Default::default();
        Self { app, size, scroll, unfolded, draft, wanted, period, rows, asker }
    }

    /// Reads the picture, if there is a run.
    pub fn look<T>(self, read: impl FnOnce(&Picture) -> T) -> Option<T> {
        let (app, latest, rows) = (self.app, self.asker.latest.get(), self.rows.get());
        let run = app.runner.run.get()?;
        Some(read(&Picture {
            layout: &run.layout,
            timeline: tracks(latest.as_deref()),
            rows: &rows,
            period: self.period.get(),
            size: self.size.get(),
            scroll: self.scroll.get(),
            playhead: app.time(),
            interval: self.draft.get().or_else(|| app.dock.interval.get()),
            selection: app.selection(),
            line: app.focus.line.get().and_then(|line| line.in_plan(&run.layout.plan)),
        }))
    }

    pub fn shift(self, change: impl FnOnce(Period) -> Period) {
        self.wanted.set(change(self.period.get_untracked()));
    }

    pub fn zoom_at_playhead(self, factor: f64) {
        let playhead = f64::from(self.app.cycle.get_untracked().0);
        self.shift(|period| period.zoomed(factor, period.share(playhead).clamp(0.0, 1.0)));
    }
}

/// The whole of a small run, and of a large one the cycles around the playhead.
fn first_sight(app: App) -> Period {
    let length = match app.is_tensix.get() {
        true => CYCLES_ON_CHIP,
        false => (FIRST_SIGHT / app.fabric().count().max(1) as f64).max(FEWEST_CYCLES_AT_FIRST),
    };
    Period { from: 0.0, length }.showing(app.cycle.get_untracked().0.into())
}

/// The selected PE and the verdict's come first. A click on a track must not move that track, so
/// the list changes only for a PE that it lacks.
fn tracked_pes(app: App) -> Memo<Vec<Pe>> {
    let first = Memo::new(move |_| {
        let (run, outcome) = (app.runner.run.get()?, app.runner.outcome.get());
        let waiting = outcome.iter().flat_map(|it| &it.verdict.waits).map(Wait::pe);
        Some((run.generation, waiting.collect::<Vec<_>>()))
    });
    let list = Memo::new(move |earlier: Option<&(_, Vec<Pe>)>| {
        let (first, selection) = (first.get(), app.selection());
        let serves = |(old, pes): &&(_, Vec<Pe>)| {
            *old == first && selection.is_none_or(|it| pes.contains(&it))
        };
        earlier.filter(serves).cloned().unwrap_or_else(|| {
            let waiting = first.iter().flat_map(|(_, pes)| pes).copied();
            let wanted = selection.into_iter().chain(waiting).chain(app.pe_in_focus());
            let pes = app.runner.run.get().map(|run| pes_to_track(&run.layout, wanted));
            (first, pes.unwrap_or_default())
        })
    });
    Memo::new(move |_| list.read().1.clone())
}

fn tracks(answered: Option<&Answered>) -> Option<&Timeline> {
    match &answered?.answer {
        Answer::Timeline(timeline) => Some(timeline),
        _ => None,
    }
}
