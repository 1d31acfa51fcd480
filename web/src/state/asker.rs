//! Puts a pane's question to the worker, whenever the question or the run changes.

use std::sync::Arc;
use std::time::Duration;

use fabricscope_model::protocol::{Generation, Request};
use fabricscope_model::{Answer, Question, Ticket};
use leptos::prelude::*;

use super::Runner;

/// A new question waits this long for the last one's answer, so that one which changes in every
/// frame still gets some, and then replaces it.
const PATIENCE: Duration = Duration::from_millis(150);

#[derive(Debug, PartialEq)]
pub struct Answered {
    pub question: Question,
    pub answer: Answer,
}

/// One line of questions. It lasts as long as the pane that made it.
#[derive(Clone, Copy)]
pub struct Asker {
    /// The last answer about this run, which stays until the next comes.
    pub latest: RwSignal<Option<Arc<Answered>>>,
    /// Whether the worker is on a question.
    pub is_busy: RwSignal<bool>,
    asked: StoredValue<Option<(Generation, Ticket, Question)>>,
    is_patient: RwSignal<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct Askers {
    count: StoredValue<u32>,
    living: StoredValue<Vec<(u32, Asker)>>,
}

impl Askers {
    pub fn hear(self, ticket: Ticket, answer: Answer) {
        let asker = self.living.read_value().iter().find(|it| it.0 == ticket.asker).map(|it| it.1);
        if let Some(asker) = asker
            && let Some((_, _, question)) = asker.asked.get_value().filter(|it| it.1 == ticket)
        {
            asker.latest.set(Some(Arc::new(Answered { question, answer })));
            asker.is_busy.set(false);
        }
    }

    fn next_number(self) -> u32 {
        *self.count.write_value() += 1;
        self.count.get_value()
    }
}

impl Runner {
    /// Keeps an answer to whatever `question` gives. It has none while there is no question.
    pub fn ask(self, question: impl Fn() -> Option<Question> + 'static) -> Asker {
        self.ask_boxed(Box::new(question))
    }

    fn ask_boxed(self, question: Box<dyn Fn() -> Option<Question>>) -> Asker {
        let (askers, id) = (self.askers, self.askers.next_number());
        let asker = Asker {
            latest: RwSignal::default(),
            is_busy: RwSignal::default(),
            asked: StoredValue::default(),
            is_patient: RwSignal::default(),
        };
        askers.living.write_value().push((id, asker));
        on_cleanup(move || _ = askers.living.try_update_value(|all| all.retain(|it| it.0 != id)));

        Effect::new(move || {
            let wanted = self.begun().map(|run| run.generation).zip(question());
            let last = asker.asked.get_value().map(|(run, _, question)| (run, question));
            if wanted == last {
                return;
            } else if wanted.as_ref().map(|it| it.0) != last.map(|it| it.0) {
                asker.asked.set_value(None);
                asker.latest.set(None);
                asker.is_busy.set(false);
            } else if asker.is_busy.get() && asker.is_patient.get() {
                return;
            }
            if let Some((generation, question)) = wanted {
                let ticket = Ticket { asker: id, number: askers.next_number() };
                asker.await_answer(generation, ticket, question.clone());
                self.send(generation, Request::Ask(ticket, question));
            }
        });
        asker
    }
}

impl Asker {
    fn await_answer(self, generation: Generation, ticket: Ticket, question: Question) {
        self.asked.set_value(Some((generation, ticket, question)));
        self.is_busy.set(true);
        self.is_patient.set(true);
        let lose_patience = move || {
            if self.asked.try_get_value().flatten().is_some_and(|it| it.1 == ticket) {
                self.is_patient.set(false);
            }
        };
        set_timeout(lose_patience, PATIENCE);
    }
}
