//! The stretches of a run on the chip that lie near the playhead.

use std::sync::Arc;

use fabricscope_model::tensix::{ChipRequest, ChipView};
use fabricscope_model::{Answer, Cycle, Question};
use leptos::prelude::*;

use crate::state::App;

const KEPT: usize = 6;

#[derive(Clone, Copy)]
pub struct Reel {
    app: App,
    /// The newest last.
    views: RwSignal<Vec<Arc<ChipView>>>,
    /// The last frame stays until the view of the next has come.
    pub frame: Memo<Option<Frame>>,
}

/// A time, and a view that holds it.
#[derive(Clone)]
pub struct Frame {
    pub view: Arc<ChipView>,
    pub time: f64,
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time && Arc::ptr_eq(&self.view, &other.view)
    }
}

impl Reel {
    pub fn new(app: App) -> Self {
        let views = RwSignal::<Vec<Arc<ChipView>>>::default();
        let frame = Memo::new(move |last: Option<&Option<Frame>>| {
            let (time, views) = (app.time(), views.read());
            let wanted = request(app, Cycle(time as u32))?;
            let same = views.iter().rfind(|view| view.covers == wanted);
            let holds = |view: &&Arc<ChipView>| {
                (view.covers.from..view.covers.to).contains(&Cycle(time as u32))
            };
            match same.or_else(|| views.iter().rfind(holds)) {
                Some(view) => Some(Frame { view: view.clone(), time }),
                None => last?.clone().filter(|_| !views.is_empty()),
            }
        });
        let reel = Self { app, views, frame };
        // A link's load over the whole run is final only once that has ended.
        Effect::new(move || {
            app.runner.run.track();
            app.runner.ending.track();
            untrack(|| reel.keep_ahead());
        });
        reel
    }

    pub fn has_playhead(self) -> bool {
        self.frame.read().as_ref().is_some_and(|frame| frame.time == self.app.time())
    }

    fn keep_ahead(self) {
        let Self { app, views, .. } = self;
        views.set(Vec::new());
        let lacking = Memo::new(move |_| {
            let (now, views) = (Cycle(app.time() as u32), views.read());
            let mut wanted =
                [now, now + ChipRequest::CYCLES].into_iter().filter_map(|it| request(app, it));
            wanted.find(|wanted| views.iter().all(|view| view.covers != *wanted))
        });
        let asker = app.runner.ask(move || lacking.get().map(Question::Chip));
        Effect::new(move || {
            let Some(answered) = asker.latest.get() else { return };
            if let (&Question::Chip(covers), Answer::Chip(bytes)) =
                (&answered.question, &answered.answer)
                && let Ok(view) = postcard::from_bytes::<ChipView>(bytes)
            {
                let mut views = views.write();
                views.push(Arc::new(ChipView { covers, ..view }));
                let surplus = views.len().saturating_sub(KEPT);
                views.drain(..surplus);
            }
        });
    }
}

/// For the stretch that holds a cycle, if the run comes that far.
fn request(app: App, cycle: Cycle) -> Option<ChipRequest> {
    app.runner.run.get().filter(|run| run.layout.plan.is_tensix)?;
    let focus = app.pe_in_focus().unwrap_or_default();
    Some(ChipRequest::around(cycle, app.runner.last(), focus)).filter(|it| it.from < it.to)
}
