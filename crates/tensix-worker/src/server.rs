//! Serves a page in slices, between which newer requests can overtake older ones.

use std::collections::VecDeque;

use fabricscope_model::protocol::{Generation, Job, Message, Reply, Request};
use fabricscope_model::{Moment, Ticket, WindowRequest};
use fabricscope_tensix::{OpenQuestion, Session};

/// Units of work between two looks at the inbox: about a frame's time.
const SLICE: u64 = 2_000_000;

#[derive(Default)]
pub struct Server {
    unacknowledged: Option<Generation>,
    inbox: VecDeque<Message<Request>>,
    is_held: bool,
    run: Option<Run>,
    /// A run that is wanted for its outcome alone.
    trial: Option<(Generation, Session)>,
}

/// Its errands wait until it has ended or is held, since a packet is drawn with all of its way.
struct Run {
    generation: Generation,
    session: Session,
    errands: VecDeque<Errand>,
}

enum Errand {
    Window(WindowRequest),
    Find(Moment),
    Ask(Ticket, OpenQuestion),
}

impl Server {
    pub fn receive(&mut self, request: Message<Request>) {
        if let Request::Run(_) = request.body {
            self.inbox.retain(|earlier| !matches!(earlier.body, Request::Run(_)));
            self.unacknowledged = Some(request.generation);
        }
        self.inbox.push_back(request);
    }

    pub fn is_busy(&self) -> bool {
        !self.inbox.is_empty()
            || self.run.as_ref().is_some_and(|run| run.is_busy(self.is_held))
            || self.trial.is_some()
    }

    pub fn step(&mut self) -> Option<Message<Reply>> {
        let (generation, body) = if let Some(generation) = self.unacknowledged.take() {
            (generation, Reply::Accepted)
        } else if let Some(request) = self.inbox.pop_front() {
            (request.generation, self.take(request)?)
        } else if let Some(run) = self.run.as_mut().filter(|run| run.is_busy(self.is_held)) {
            (run.generation, if run.goes_on(self.is_held) { run.advance() } else { run.answer()? })
        } else {
            self.trial.as_mut()?.1.advance(SLICE);
            let (generation, session) = self.trial.take_if(|it| it.1.outcome().is_some())?;
            (generation, Reply::Tried(Box::new(session.outcome()?.clone())))
        };
        Some(Message { generation, body })
    }

    fn take(&mut self, Message { generation, body }: Message<Request>) -> Option<Reply> {
        let run = self.run.as_mut().filter(|run| run.generation == generation);
        match body {
            Request::Run(job) => return Some(self.build(generation, &job)),
            Request::Hold(is_held) => self.is_held = is_held,
            Request::Try(job) => match Session::build_for_outcome(&job.files, &job.options) {
                Ok(session) => self.trial = Some((generation, session)),
                Err(outcome) => return Some(Reply::Tried(outcome)),
            },
            Request::Window(request) => run?.errands.push_back(Errand::Window(request)),
            Request::Find(moment) => run?.errands.push_back(Errand::Find(moment)),
            Request::Ask(ticket, question) => {
                let run = run?;
                run.errands.retain(
                    |it| !matches!(it, Errand::Ask(earlier, _) if earlier.asker == ticket.asker),
                );
                run.errands.push_back(Errand::Ask(ticket, run.session.ask(question)));
            }
            // The chip has no symbols.
            Request::Inspect(..) => return Some(Reply::Inspection(None)),
            Request::Field(_) => return Some(Reply::Field(None)),
            Request::Shading(_) => return Some(Reply::Shading(None)),
            Request::Read(..) => return Some(Reply::Values(None)),
        }
        None
    }

    fn build(&mut self, generation: Generation, job: &Job) -> Reply {
        self.is_held = false;
        match Session::build(&job.files, &job.options) {
            Ok(session) => {
                let (plan, listings) = (Box::new(session.plan()), session.listings());
                let diagnostics = session.diagnostics();
                self.run = Some(Run { generation, session, errands: VecDeque::new() });
                Reply::Built { plan, listings, diagnostics }
            }
            Err(outcome) => Reply::Rejected(outcome),
        }
    }
}

impl Run {
    fn goes_on(&self, is_held: bool) -> bool {
        !is_held && self.session.outcome().is_none()
    }

    fn is_busy(&self, is_held: bool) -> bool {
        self.goes_on(is_held) || !self.errands.is_empty()
    }

    fn advance(&mut self) -> Reply {
        let progress = self.session.advance(SLICE);
        self.session
            .outcome()
            .map_or(Reply::Progress(progress), |it| Reply::Done(Box::new(it.clone())))
    }

    fn answer(&mut self) -> Option<Reply> {
        let session = &mut self.session;
        let reply = match self.errands.front_mut()? {
            Errand::Window(request) => session
                .recall(request.from, SLICE)
                .then(|| Reply::Window(session.window(*request)))?,
            Errand::Find(moment) => Reply::Found(moment.clone(), session.find(moment)),
            Errand::Ask(ticket, question) => {
                Reply::Answer(*ticket, Box::new(session.pursue(question, SLICE)?))
            }
        };
        self.errands.pop_front();
        Some(reply)
    }
}

#[cfg(test)]
mod tests {
    use fabricscope_model::{Cycle, Event, Options, Pe, Question, VerdictKind};

    use super::*;

    const HOST: &str = "[program]\n[[command]]\nhandler = 'rest'\ngroup = [0, 2]";
    const KERNEL: &str = "#include \"komorebi/device/km_movement.hpp\"
        void kernel_main() {
            km::Movement movement;
            movement.run([&](const km_command_t& command) { return true; });
        }";

    fn job(kernel: &str) -> Job {
        let files = [
            ("host.toml", HOST),
            ("kernels/handlers.h", "constexpr unsigned kHandlerRest = 1;"),
            ("kernels/movement.cpp", kernel),
        ];
        Job {
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
            options: Options::default(),
        }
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
        replies.retain(|(_, reply)| !matches!(reply, Reply::Progress(_) | Reply::Accepted));
        replies
    }

    #[test]
    fn the_newest_run_ends_before_its_questions_are_answered() {
        let end = Request::Find(Moment { event: Event::End, pe: None, occurrence: 1 });
        let ask =
            |number| Request::Ask(Ticket { asker: 1, number }, Question::Narrate(Cycle(500), None));
        let run = || Request::Run(job(KERNEL));
        let requests =
            vec![(1, run()), (1, end.clone()), (2, run()), (2, ask(1)), (2, ask(2)), (2, end)];
        match &exchange(&mut Server::default(), requests)[..] {
            [
                (2, Reply::Built { .. }),
                (2, Reply::Done(outcome)),
                (2, Reply::Answer(Ticket { number: 2, .. }, _)),
                (2, Reply::Found(_, end)),
            ] => assert_eq!(
                (outcome.verdict.kind, *end),
                (VerdictKind::Finished, Some(outcome.verdict.cycle))
            ),
            replies => panic!("{replies:?}"),
        }
    }

    #[test]
    fn a_held_run_still_answers_and_a_trial_may_be_rejected() {
        let mut server = Server::default();
        let requests = [
            Request::Run(job(KERNEL)),
            Request::Hold(true),
            Request::Inspect(Pe::new(1, 2), Cycle(0)),
            Request::Try(job("(")),
            Request::Ask(Ticket { asker: 1, number: 1 }, Question::Traffic(Cycle(9))),
        ];
        let held = exchange(&mut server, requests.map(|it| (1, it)).into());
        assert!(
            matches!(
                held[..],
                [
                    (_, Reply::Built { .. }),
                    (_, Reply::Inspection(None)),
                    (_, Reply::Tried(_)),
                    (_, Reply::Answer(..))
                ]
            ),
            "{held:?}"
        );
        let rest = exchange(&mut server, vec![(1, Request::Hold(false))]);
        assert!(matches!(rest[..], [(1, Reply::Done(_))]));
    }
}
