//! Runs jobs for their outcomes alone, on several workers at once.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use fabricscope_model::protocol::{Generation, Job, Message, Reply, Request};
use fabricscope_model::{Outcome, tensix};

use super::link::Link;
use crate::host::Host;

/// Each has a whole fabric in memory.
const MAX_WORKERS: usize = 4;

/// Dropping it ends its workers.
pub struct Crew {
    _work: Rc<Work>,
}

struct Work {
    /// Takes the outcomes in the order of the jobs, or none if a worker has crashed.
    hear: Box<dyn Fn(Option<Outcome>)>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    jobs: Vec<Job>,
    /// A worker that has no more to do is let go.
    links: Vec<Option<Link>>,
    /// For each job that has been handed out.
    outcomes: Vec<Option<Outcome>>,
    told: usize,
}

impl Crew {
    pub fn start(host: &Host, jobs: Vec<Job>, hear: Box<dyn Fn(Option<Outcome>)>) -> Self {
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as usize;
        let workers = cores.clamp(1, MAX_WORKERS).min(jobs.len());
        let is_tensix = jobs.first().is_some_and(|job| tensix::is_project(job.files.keys()));
        let work = Rc::new(Work { hear, state: RefCell::new(State { jobs, ..State::default() }) });
        for worker in 0..workers {
            let weak = Rc::downgrade(&work);
            let link =
                Link::open(host, is_tensix, move |reply| hear_from(&weak, worker, reply.ok()));
            let mut state = work.state.borrow_mut();
            state.links.push(Some(link));
            state.employ(worker);
        }
        Self { _work: work }
    }
}

impl State {
    fn employ(&mut self, worker: usize) {
        let number = self.outcomes.len();
        match self.jobs.get_mut(number).zip(self.links[worker].as_ref()) {
            Some((job, link)) => {
                let body = Request::Try(std::mem::take(job));
                link.send(&Message { generation: Generation(number as u32), body });
                self.outcomes.push(None);
            }
            None => self.links[worker] = None,
        }
    }

    fn next_outcome(&mut self) -> Option<Outcome> {
        self.outcomes.get_mut(self.told)?.take().inspect(|_| self.told += 1)
    }
}

fn hear_from(work: &Weak<Work>, worker: usize, reply: Option<Message<Reply>>) {
    let Some(work) = work.upgrade() else { return };
    let Some(Message { generation, body: Reply::Tried(outcome) }) = reply else {
        return (work.hear)(None);
    };
    work.state.borrow_mut().outcomes[generation.0 as usize] = Some(*outcome);
    work.state.borrow_mut().employ(worker);
    let next = || work.state.borrow_mut().next_outcome();
    while let Some(outcome) = next() {
        (work.hear)(Some(outcome));
    }
}
