//! Answers a question by replaying stretches of a run, a slice at a time.

use std::ops::Range;

use fabricscope_model::{Answer, Area, Cycle, Machine, Moment, Plan, Question, SourceLine};
use fabricscope_source::{Sources, Span};

use crate::History;
use crate::journey::Following;
use crate::narration::Narrating;
use crate::profile::Profiling;
use crate::search::Searching;
use crate::timeline::Tracking;
use crate::why::Asking;

/// What gives names to the things that a machine reports.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub plan: &'a Plan,
    pub sources: &'a Sources,
}

impl Program<'_> {
    pub fn line(self, span: Span) -> SourceLine {
        SourceLine::of(span, self.sources)
    }

    pub fn place(self, span: Span) -> String {
        self.plan.place(self.line(span))
    }
}

/// One way of finding an answer. It takes one or more passes, each over a stretch of cycles.
pub trait Study<M> {
    /// The next pass, or the answer. `end` is the first cycle that has not been simulated.
    fn plan(&mut self, end: Cycle, program: Program) -> Next;

    /// Looks at the machine as a pass begins.
    fn begin(&mut self, _machine: &mut M, _program: Program) {}

    /// Steps the machine through one cycle, and returns the work done. Cycles in which nothing
    /// happens are left out.
    fn step(&mut self, machine: &mut M, program: Program) -> u64;

    /// Whether the rest of the pass can be left out.
    fn has_enough(&self) -> bool {
        false
    }

    /// Whether it must also step the cycles in which the machine has nothing to do.
    fn wants_every_cycle(&self) -> bool {
        false
    }
}

pub enum Next {
    Pass(Range<Cycle>),
    Answer(Answer),
}

/// The cycles before `end` of a backward search that has already looked at `seen`.
pub fn look_further_back(end: Cycle, seen: u32) -> Range<Cycle> {
    const FIRST_LOOK: u32 = 64;
    end - seen.max(FIRST_LOOK)..end
}

/// A question that is being answered. It borrows the history's one spare machine for each slice,
/// and so takes no memory for another.
pub struct Inquiry<M> {
    study: Box<dyn Study<M>>,
    /// What is left of the pass in hand, and whether it has begun.
    pass: Option<(Range<Cycle>, bool)>,
}

impl<M: Machine + 'static> Inquiry<M> {
    /// Only the PEs of `area` are taken into account.
    pub fn new(question: Question, area: Area, history: &History<M>, plan: &Plan) -> Self {
        Self::of(match question {
            Question::Why(subject, cycle) => Box::new(Asking::new(subject, cycle)),
            Question::Follow(wavelet) => Box::new(Following::new(wavelet)),
            Question::Timeline(request) => Box::new(Tracking::new(request, area)),
            Question::Profile(request) => Box::new(Profiling::new(request, area, plan)),
            Question::Chip(_) => return Self::known(Answer::Chip(Vec::new())),
            Question::Narrate(..) | Question::Search(_) | Question::Traffic(_) => {
                return Self::for_playback(question, area, history).expect("playback raises it");
            }
        })
    }

    /// Gives back a question that playing a run does not raise.
    pub fn for_playback(
        question: Question,
        area: Area,
        history: &History<M>,
    ) -> Result<Self, Question> {
        Ok(match question {
            Question::Narrate(cycle, pe) => Self::of(Box::new(Narrating::new(cycle, pe, area))),
            Question::Search(search) => Self::of(Box::new(Searching::new(search, 1, area))),
            Question::Traffic(before) => Self::known(Answer::Traffic(history.traffic(before))),
            other => return Err(other),
        })
    }

    pub fn known(answer: Answer) -> Self {
        Self::of(Box::new(Known(answer)))
    }

    fn of(study: Box<dyn Study<M>>) -> Self {
        Self { study, pass: None }
    }

    /// The cycle of a moment, among those simulated so far.
    pub fn find(
        moment: &Moment,
        area: Area,
        history: &mut History<M>,
        program: Program,
    ) -> Option<Cycle> {
        let mut inquiry = Self::of(Box::new(Searching::for_moment(moment, area)));
        match inquiry.advance(history, program, u64::MAX)? {
            Answer::Search(finding) => finding.map(|it| it.cycle),
            _ => None,
        }
    }

    /// Does about `work` units, which may bring the answer. A history without checkpoints
    /// replays nothing, and answers as for a run that is empty.
    pub fn advance(
        &mut self,
        history: &mut History<M>,
        program: Program,
        mut work: u64,
    ) -> Option<Answer> {
        while work > 0 {
            let (cycles, has_begun) = match self.pass.take() {
                Some(pass) => pass,
                None => match self.study.plan(history.end(), program) {
                    Next::Pass(cycles) => (cycles, false),
                    Next::Answer(answer) => return Some(answer),
                },
            };
            let Some(machine) = history.towards(cycles.start, work) else { continue };
            if machine.cycle() < cycles.start {
                self.pass = Some((cycles, has_begun));
                return None;
            } else if !has_begun {
                self.study.begin(machine, program);
            }
            while machine.cycle() < cycles.end && !self.study.has_enough() {
                if work == 0 {
                    self.pass = Some((machine.cycle()..cycles.end, true));
                    return None;
                }
                let next = machine.next_event().filter(|_| !self.study.wants_every_cycle());
                machine.run(next.unwrap_or(machine.cycle()).min(cycles.end), u64::MAX);
                if machine.cycle() < cycles.end {
                    work = work.saturating_sub(self.study.step(machine, program));
                }
            }
        }
        None
    }
}

/// An answer that needs no replay.
struct Known(Answer);

impl<M> Study<M> for Known {
    fn plan(&mut self, _end: Cycle, _program: Program) -> Next {
        Next::Answer(self.0.clone())
    }

    fn step(&mut self, _machine: &mut M, _program: Program) -> u64 {
        0
    }
}
