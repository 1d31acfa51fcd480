//! Tells the page's host how far the reader has come. Steps go by their titles, which outlast
//! changes of order.

use leptos::prelude::*;

use super::App;

impl App {
    /// Whether the reader has done a step's exercise, on this visit or an earlier one.
    pub fn has_solved(self, title: &str) -> bool {
        self.quiz.solutions.track();
        self.panes.is_page && self.host().has_solved(title)
    }

    pub fn note_solved(self) {
        if self.panes.is_page {
            self.host().solved(&untrack(|| self.current_step()).title);
            *self.quiz.solutions.write() += 1;
        }
    }
}

pub fn drive(app: App) {
    Effect::new(move || {
        app.step.track();
        if app.panes.is_page {
            app.host().reached(&untrack(|| app.current_step()).title);
        }
    });
}
