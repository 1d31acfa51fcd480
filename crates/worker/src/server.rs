//! Serves a page in slices, between which newer requests can overtake older ones.

use std::collections::VecDeque;

use fabricscope_model::protocol::{Generation, Job, Message, Reply, Request};
use fabricscope_model::{Progress, Question, Ticket};
use fabricscope_workbench::{Draft, OpenQuestion, Session, StartAtlas};

/// Units of work between two looks at the inbox: about a frame's time.
const SLICE: u64 = 400_000;

/// The code that playing a lesson does not need.
#[derive(Clone, Copy)]
pub struct Equipment {
    /// Takes up any question.
    pub ask: fn(&Session, Question) -> OpenQuestion,
    pub start_atlas: StartAtlas,
}

#[derive(Default)]
pub struct Server {
    unacknowledged: Option<Generation>,
    inbox: VecDeque<Message<Request>>,
    /// Without it, only the questions of playback are answered, and the others are shelved.
    equipment: Option<Equipment>,
    shelved: Vec<Message<Request>>,
    is_held: bool,
    run: Option<Run>,
    /// A run that is wanted for its outcome alone.
    trial: Option<(Generation, Session)>,
}

struct Run {
    generation: Generation,
    session: Session,
    done: bool,
    /// The newest is last, and is answered first.
    questions: Vec<(Ticket, OpenQuestion)>,
    /// A run that is not done takes turns with the questions about it.
    has_turn: bool,
}

impl Server {
    pub fn receive(&mut self, request: Message<Request>) {
        if let Request::Run(_) = request.body {
            self.inbox.retain(|earlier| !matches!(earlier.body, Request::Run(_)));
            self.unacknowledged = Some(request.generation);
        }
        self.inbox.push_back(request);
    }

    pub fn lacks_equipment(&self) -> bool {
        !self.shelved.is_empty() || self.run.as_ref().is_some_and(|run| run.session.lacks_atlas())
    }

    pub fn equip(&mut self, equipment: Equipment) {
        self.equipment = Some(equipment);
        self.run.iter_mut().for_each(|run| run.session.equip(equipment.start_atlas));
        // They are older than all in the inbox, whose askers may have thought again.
        self.shelved.drain(..).rev().for_each(|request| self.inbox.push_front(request));
    }

    pub fn is_busy(&self) -> bool {
        !self.inbox.is_empty()
            || self.run.as_ref().is_some_and(|run| run.is_busy(self.is_held))
            || self.trial.is_some()
    }

    /// Answers come first, because a reader is waiting for them; then the run; then the trial.
    pub fn step(&mut self) -> Option<Message<Reply>> {
        let (generation, body) = if let Some(generation) = self.unacknowledged.take() {
            (generation, Reply::Accepted)
        } else if let Some(request) = self.inbox.pop_front() {
            (request.generation, self.answer(request)?)
        } else if let Some(run) = self.run.as_mut().filter(|run| run.is_busy(self.is_held)) {
            (run.generation, run.advance(self.is_held)?)
        } else {
            self.trial.as_mut()?.1.advance(SLICE);
            let (generation, session) = self.trial.take_if(|it| it.1.outcome().is_some())?;
            (generation, Reply::Tried(Box::new(session.outcome()?.clone())))
        };
        Some(Message { generation, body })
    }

    fn answer(&mut self, Message { generation, body }: Message<Request>) -> Option<Reply> {
        match body {
            Request::Run(job) => Some(self.build(generation, &job)),
            Request::Hold(is_held) => {
                self.is_held = is_held;
                None
            }
            Request::Window(request) => {
                Some(Reply::Window(self.session(generation)?.window(request)))
            }
            Request::Find(moment) => {
                let cycle = self.session(generation)?.find(&moment);
                Some(Reply::Found(moment, cycle))
            }
            Request::Inspect(pe, cycle) => {
                Some(Reply::Inspection(self.session(generation)?.inspect(pe, cycle).map(Box::new)))
            }
            Request::Field(request) => {
                Some(Reply::Field(self.session(generation)?.field(request).map(Box::new)))
            }
            Request::Shading(request) => {
                Some(Reply::Shading(self.session(generation)?.field(request).map(Box::new)))
            }
            Request::Read(symbol, cycle) => {
                Some(Reply::Values(self.session(generation)?.values(&symbol, cycle).map(Box::new)))
            }
            Request::Ask(ticket, question) => {
                let run = self.run.as_mut().filter(|run| run.generation == generation)?;
                run.questions.retain(|(earlier, _)| earlier.asker != ticket.asker);
                let open = match self.equipment {
                    Some(Equipment { ask, .. }) => Ok(ask(&run.session, question)),
                    None => run.session.ask_for_playback(question),
                };
                match open {
                    Ok(open) => run.questions.push((ticket, open)),
                    Err(question) => self
                        .shelved
                        .push(Message { generation, body: Request::Ask(ticket, question) }),
                }
                None
            }
            Request::Try(job) => match Draft::new(&job.files, &job.options, &[]) {
                Ok(draft) => {
                    self.trial = Some((generation, Session::start(draft, false)));
                    None
                }
                Err(outcome) => Some(Reply::Tried(outcome)),
            },
        }
    }

    fn build(&mut self, generation: Generation, job: &Job) -> Reply {
        self.is_held = false;
        match Draft::new(&job.files, &job.options, &[]) {
            Ok(draft) => {
                // There may not be room for two.
                self.run = None;
                let mut session = Session::start(draft, true);
                self.equipment.inspect(|it| session.equip(it.start_atlas));
                let (plan, listings) = (Box::new(session.plan()), session.listings());
                let diagnostics = session.diagnostics();
                self.run = Some(Run {
                    generation,
                    session,
                    done: false,
                    questions: Vec::new(),
                    has_turn: true,
                });
                Reply::Built { plan, listings, diagnostics }
            }
            Err(outcome) => Reply::Rejected(outcome),
        }
    }

    fn session(&mut self, generation: Generation) -> Option<&mut Session> {
        self.run.as_mut().filter(|run| run.generation == generation).map(|run| &mut run.session)
    }
}

impl Run {
    fn is_busy(&self, is_held: bool) -> bool {
        !(self.done || is_held || self.session.lacks_atlas()) || !self.questions.is_empty()
    }

    fn advance(&mut self, is_held: bool) -> Option<Reply> {
        self.has_turn = !(self.has_turn || self.done || is_held);
        if let Some((ticket, question)) = self.questions.last_mut().filter(|_| !self.has_turn) {
            let reply = Reply::Answer(*ticket, Box::new(self.session.pursue(question, SLICE)?));
            self.questions.pop();
            return Some(reply);
        }
        let progress = self.session.advance(SLICE);
        self.done = progress == Progress::Done;
        Some(match self.session.outcome() {
            Some(outcome) => Reply::Done(Box::new(outcome.clone())),
            None => Reply::Progress(progress),
        })
    }
}

#[cfg(test)]
mod tests {
    use fabricscope_model::{Cycle, Event, Moment, Options, ProfileRequest, VerdictKind};

    use super::*;

    fn job(layout: &str) -> Job {
        let files = [("bench.paint", layout), ("pe.w", "u16 n[1];\n{ n[0] <- 1; }")];
        let files = files.map(|(name, text)| (name.to_owned(), text.to_owned())).into();
        Job { files, options: Options::default() }
    }

    fn good() -> Job {
        job("let pe = tile()\npe : code('pe [])\npe")
    }

    fn find_start() -> Request {
        Request::Find(Moment { event: Event::Start, pe: None, occurrence: 1 })
    }

    /// Sends the requests at once, and gives the replies, without those that only tell of progress.
    fn exchange(server: &mut Server, requests: Vec<(u32, Request)>) -> Vec<(u32, Reply)> {
        for (generation, body) in requests {
            server.receive(Message { generation: Generation(generation), body });
        }
        let mut replies = Vec::new();
        while server.is_busy() {
            replies.extend(server.step().map(|reply| (reply.generation.0, reply.body)));
        }
        replies.retain(|(_, reply)| !matches!(reply, Reply::Progress(_)));
        replies
    }

    #[test]
    fn a_newer_run_overtakes_an_older() {
        let requests =
            vec![(1, Request::Run(good())), (1, find_start()), (2, Request::Run(good()))];
        let replies = exchange(&mut Server::default(), requests);
        assert!(
            matches!(
                replies[..],
                [(2, Reply::Accepted), (2, Reply::Built { .. }), (2, Reply::Done(_))]
            ),
            "{replies:?}"
        );
    }

    #[test]
    fn a_rejected_job_leaves_the_last_run_to_be_asked() {
        let mut server = Server::default();
        exchange(&mut server, vec![(1, Request::Run(good()))]);
        let replies = exchange(&mut server, vec![(2, Request::Run(job("("))), (1, find_start())]);
        assert!(
            matches!(
                replies[..],
                [_, (2, Reply::Rejected(_)), (1, Reply::Found(_, Some(Cycle(0))))]
            ),
            "{replies:?}"
        );
    }

    #[test]
    fn a_question_beyond_playback_waits_for_its_code_and_holds_up_no_other() {
        let ask = |asker, question| (1, Request::Ask(Ticket { asker, number: 1 }, question));
        let profile = ProfileRequest { from: Cycle(0), to: Cycle(9), pe: None, area: None };
        let mut server = Server::default();
        exchange(&mut server, vec![(1, Request::Run(good()))]);
        let questions =
            vec![ask(1, Question::Profile(profile)), ask(2, Question::Narrate(Cycle(0), None))];
        let replies = exchange(&mut server, questions);
        assert!(matches!(replies[..], [(1, Reply::Answer(Ticket { asker: 2, .. }, _))]));
        assert!(server.lacks_equipment());

        server.equip(Equipment {
            ask: Session::ask,
            start_atlas: fabricscope_workbench::start_atlas,
        });
        let replies = exchange(&mut server, Vec::new());
        assert!(matches!(replies[..], [(1, Reply::Answer(Ticket { asker: 1, .. }, _))]));
    }

    #[test]
    fn a_held_run_goes_no_further_until_it_is_let_go() {
        let mut server = Server::default();
        let held = exchange(&mut server, vec![(1, Request::Run(good())), (1, Request::Hold(true))]);
        assert!(matches!(held[..], [(1, Reply::Accepted), (1, Reply::Built { .. })]));
        let rest = exchange(&mut server, vec![(1, Request::Hold(false))]);
        assert!(matches!(rest[..], [.., (1, Reply::Done(_))]));
    }

    #[test]
    fn a_trial_waits_for_the_run_unless_it_is_rejected() {
        let requests =
            vec![(1, Request::Try(job("("))), (1, Request::Try(good())), (2, Request::Run(good()))];
        let verdicts: Vec<_> = exchange(&mut Server::default(), requests)
            .into_iter()
            .filter_map(|(generation, reply)| match reply {
                Reply::Done(outcome) | Reply::Tried(outcome) => {
                    Some((generation, outcome.verdict.kind))
                }
                _ => None,
            })
            .collect();
        let (finished, rejected) = (VerdictKind::Finished, VerdictKind::Rejected);
        assert_eq!(verdicts, [(1, rejected), (2, finished), (1, finished)]);
    }
}
