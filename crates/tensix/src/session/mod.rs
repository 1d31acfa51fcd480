//! One run of one project, taken in slices, and the answers to questions about it.

mod draft;
mod happening;
mod narration;
mod outcome;
mod past;
mod player;
mod profile;
mod tracks;
mod view;

use fabricscope_model::{
    Answer, Cycle, Listing, Moment, Options, Outcome, Plan, Progress, Question, Subject, Window,
    WindowRequest,
};
use fabricscope_source::LocatedDiagnostic;

use self::draft::Draft;
pub use self::outcome::rejection;
use self::past::Past;
use self::player::Player;
use crate::trace::Trace;
use crate::{Files, limits};

/// Some hundredths of a second.
const WATCHED_WORK: u64 = 1 << 22;

pub struct Session {
    draft: Draft,
    player: Player,
    trace_bytes: usize,
    /// A second run, which traces cycles for which the first had no room.
    replay: Option<Player>,
    outcome: Option<Outcome>,
}

/// A question that [`Session::pursue`] answers.
pub struct OpenQuestion(Question);

impl Session {
    /// Builds a run that can be looked at in any cycle. A rejected one has only its outcome.
    pub fn build(files: &Files, options: &Options) -> Result<Self, Box<Outcome>> {
        Self::with_trace(files, options, limits::TRACE_BYTES)
    }

    /// Builds a run of which only the end is wanted.
    pub fn build_for_outcome(files: &Files, options: &Options) -> Result<Self, Box<Outcome>> {
        Self::with_trace(files, options, 0)
    }

    /// Builds a run that keeps about so many bytes of its past at a time.
    pub fn with_trace(
        files: &Files,
        options: &Options,
        trace_bytes: usize,
    ) -> Result<Self, Box<Outcome>> {
        let draft = Draft::new(files, options).map_err(|error| Box::new(rejection(*error)))?;
        let player = Player::new(&draft, Trace::new(0, trace_bytes));
        Ok(Self { draft, player, trace_bytes, replay: None, outcome: None })
    }

    pub fn plan(&self) -> Plan {
        self.draft.plan.clone()
    }

    /// One for each of the plan's kernels.
    pub fn listings(&self) -> Vec<Listing> {
        self.draft.listings.clone()
    }

    /// What is known to be amiss before the run.
    pub fn diagnostics(&self) -> Vec<LocatedDiagnostic> {
        self.draft.remarks.clone()
    }

    /// Does one slice. A unit of `work` is about one of a kernel's instructions.
    pub fn advance(&mut self, work: u64) -> Progress {
        self.player.advance(&self.draft.script, work);
        if !self.player.is_over {
            return Progress::Running(self.end());
        }
        self.outcome.get_or_insert_with(|| outcome::conclude(&self.draft, &self.player));
        Progress::Done
    }

    /// Runs to the end in one go.
    pub fn finish(&mut self) -> &Outcome {
        self.finish_watched(&mut |_, _| {})
    }

    /// The same, and tells `watch` now and then how far it has come, and what the cycle cap is.
    pub fn finish_watched(&mut self, watch: &mut dyn FnMut(Progress, Cycle)) -> &Outcome {
        while self.outcome.is_none() {
            watch(self.advance(WATCHED_WORK), self.draft.script.cycle_cap);
        }
        self.outcome().expect("the loop has ended")
    }

    /// Present once [`Session::advance`] is done.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Does about `work` units towards knowing a cycle in detail, and says whether it is known.
    pub fn recall(&mut self, cycle: Cycle, work: u64) -> bool {
        let cycle = cycle.min(self.end()).0;
        if self.trace_bytes == 0 || self.player.traced().contains(&cycle) {
            return true;
        }
        self.replay.take_if(|replay| !replay.traced().contains(&cycle));
        let start = || {
            Player::new(&self.draft, Trace::new(cycle - cycle % Trace::ALIGNMENT, self.trace_bytes))
        };
        let replay = self.replay.get_or_insert_with(start);
        // It stops soon after its trace is full, even if it may do endless work.
        for _ in 0..work.div_ceil(WATCHED_WORK) {
            if replay.has_traced_all() {
                break;
            }
            replay.advance(&self.draft.script, work.min(WATCHED_WORK));
        }
        replay.has_traced_all() && replay.traced().contains(&cycle)
    }

    /// What the CPUs do in a stretch of the cycles simulated so far.
    pub fn window(&mut self, request: WindowRequest) -> Window {
        while !self.recall(request.from, u64::MAX) {}
        self.past(request.from).window(request)
    }

    /// The cycle of a moment, among those that the first trace holds.
    pub fn find(&mut self, moment: &Moment) -> Option<Cycle> {
        moment.event.fixed_cycle(self.end()).or_else(|| self.past(Cycle(0)).find(moment))
    }

    /// Takes up a question about the cycles simulated so far.
    pub fn ask(&self, question: Question) -> OpenQuestion {
        OpenQuestion(question)
    }

    /// Does about `work` units, which may bring the answer.
    pub fn pursue(
        &mut self,
        OpenQuestion(question): &mut OpenQuestion,
        work: u64,
    ) -> Option<Answer> {
        let cycle = match &*question {
            Question::Why(_, cycle) | Question::Narrate(cycle, _) => *cycle,
            Question::Search(search) => search.from - u32::from(search.backwards),
            Question::Timeline(request) => request.from,
            Question::Profile(request) => request.from,
            Question::Chip(request) => request.from,
            Question::Follow(_) | Question::Traffic(_) => Cycle(0),
        };
        if !self.recall(cycle, work) {
            return None;
        }
        let past = self.past(cycle);
        Some(match &*question {
            &Question::Why(Subject::Thread(pe, thread), cycle) => {
                Answer::Why(past.why(pe, thread, cycle))
            }
            Question::Why(Subject::Wavelet(..), _) => Answer::Why(Vec::new()),
            Question::Follow(_) => Answer::Follow(None),
            &Question::Narrate(cycle, pe) => Answer::Narrate(past.narrate(cycle, pe)),
            Question::Search(search) => Answer::Search(past.search(search)),
            Question::Timeline(request) => Answer::Timeline(past.timeline(request)),
            &Question::Profile(request) => Answer::Profile(past.profile(request)),
            &Question::Traffic(before) => Answer::Traffic(past.traffic(before)),
            &Question::Chip(request) => Answer::Chip(
                postcard::to_allocvec(&past.view(request)).expect("a view's lengths are known"),
            ),
        })
    }

    /// Asks and answers in one go.
    pub fn answer(&mut self, question: Question) -> Answer {
        let mut question = self.ask(question);
        loop {
            if let Some(answer) = self.pursue(&mut question, u64::MAX) {
                return answer;
            }
        }
    }

    /// The verdict's cycle, or the furthest so far.
    fn end(&self) -> Cycle {
        self.outcome.as_ref().map_or(Cycle(self.player.host.chip.now()), |it| it.verdict.cycle)
    }

    fn past(&self, cycle: Cycle) -> Past<'_> {
        let is_first = self.player.traced().contains(&cycle.min(self.end()).0);
        let tracer = &self.replay.as_ref().filter(|_| !is_first).unwrap_or(&self.player).host.chip;
        Past {
            plan: &self.draft.plan,
            cores: &self.draft.cores,
            chip: &self.player.host.chip,
            trace: &tracer.trace,
            passages: &tracer.network.passages,
            end: self.end(),
            verdict: self.outcome.as_ref().map(|it| &it.verdict),
        }
    }
}
