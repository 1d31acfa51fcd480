//! Questions about one cycle, which panes put to the worker as the playhead moves.

use std::sync::Arc;

use leptos::prelude::*;

/// The newest answer to one kind of question. One is asked at a time, so that playing builds no
/// backlog, and the last answer stays in view until the next comes.
pub struct Probe<Question, Answer> {
    asked: StoredValue<Option<Question>>,
    awaited: RwSignal<bool>,
    pub answer: RwSignal<Option<Arc<Answer>>>,
}

impl<Question, Answer> Clone for Probe<Question, Answer> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Question, Answer> Copy for Probe<Question, Answer> {}

impl<Question, Answer> Probe<Question, Answer>
where
    Question: Clone + PartialEq + Send + Sync + 'static,
    Answer: Send + Sync + 'static,
{
    pub fn new() -> Self {
        Self {
            asked: StoredValue::new(None),
            awaited: RwSignal::new(false),
            answer: RwSignal::new(None),
        }
    }

    /// Whether to send the question now. An effect that calls this runs again when an answer comes.
    pub fn should_ask(self, question: &Question) -> bool {
        let is_due = !self.awaited.get() && self.asked.read_value().as_ref() != Some(question);
        if is_due {
            self.asked.set_value(Some(question.clone()));
            self.awaited.set(true);
        }
        is_due
    }

    pub fn hear(self, answer: Option<Box<Answer>>) {
        self.answer.set(answer.map(Arc::from));
        self.awaited.set(false);
    }

    /// For a new run, which no earlier question was about.
    pub fn forget(self) {
        self.asked.set_value(None);
        self.hear(None);
    }
}
