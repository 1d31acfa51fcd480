//! Changes to a project's set of files that can be taken back. They outlast the scope that made
//! them, so that a look at another lesson does not end the offer.

use std::cell::RefCell;
use std::sync::Arc;

use fabricscope_lesson::Program;

use crate::state::App;

const MOST_KEPT: usize = 30;

#[derive(Clone)]
pub struct Undo {
    place: String,
    variant: Option<usize>,
    pub before: Arc<Program>,
    after: Arc<Program>,
    pub news: String,
}

thread_local! {
    static KEPT: RefCell<Vec<Undo>> = const { RefCell::new(Vec::new()) };
}

/// For the change that has just been made.
pub fn keep(app: App, before: Arc<Program>, news: String) {
    let (place, variant, after) = (app.host().place(), app.variant(), app.program());
    KEPT.with_borrow_mut(|kept| {
        kept.push(Undo { place, variant, before, after, news });
        kept.drain(..kept.len().saturating_sub(MOST_KEPT));
    });
}

/// The last change to the program on the screen, unless that has been edited since, in any tab.
pub fn offered(app: App) -> Option<Undo> {
    let (program, is_here) = (app.program(), is_here(app));
    KEPT.with_borrow(|kept| kept.iter().rfind(|it| is_here(it)).cloned())
        .filter(|it| it.after == program)
}

pub fn take(app: App) -> Option<Undo> {
    let is_here = offered(app).map(|_| is_here(app))?;
    KEPT.with_borrow_mut(|kept| Some(kept.remove(kept.iter().rposition(is_here)?)))
}

pub fn forget(app: App) {
    let is_here = is_here(app);
    KEPT.with_borrow_mut(|kept| kept.retain(|it| !is_here(it)));
}

fn is_here(app: App) -> impl Fn(&Undo) -> bool {
    let (place, variant) = (app.host().place(), app.variant());
    move |it| it.place == place && it.variant == variant
}
