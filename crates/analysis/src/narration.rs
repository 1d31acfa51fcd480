//! One cycle in one sentence.

use std::cmp::Reverse;

use fabricscope_model::{
    Answer, Area, Buffer, Cycle, Doing, Machine, Pe, WaveletKind, with_commas,
};
use fabricscope_source::sort_by_key;

use crate::happening::{Happening, What};
use crate::inquiry::{Next, Program, Study};
use crate::sampler::{Sample, Sampler, Spell};
use crate::watcher::Watcher;

/// To see writes in their cycle, every PE must be asked.
const MOST_WRITERS: usize = 256;

pub struct Narrating {
    cycle: Cycle,
    area: Area,
    favourite: Option<Pe>,
    watcher: Watcher,
    sentence: Option<String>,
}

impl Narrating {
    pub fn new(cycle: Cycle, favourite: Option<Pe>, area: Area) -> Self {
        let mut watcher = Watcher::new(Some(Sampler::new(area, None)), Vec::new());
        watcher.lists_every_write = area.count() <= MOST_WRITERS;
        Self { cycle, area, favourite, watcher, sentence: None }
    }

    fn tell_news(&self, program: Program) -> Option<String> {
        let happenings = &self.watcher.happenings;
        // A write is told only where no wavelet or thread makes news.
        let rank = |it: &Happening| match it.what {
            What::Writes { .. } => 2 * COMPUTING + 1,
            _ => 2 * interest(it),
        };
        let told = happenings
            .iter()
            .min_by_key(|it| Reverse((Some(it.pe) == self.favourite, rank(it))))?;
        let mut others: Vec<_> = (happenings.iter())
            .filter(|it| {
                it.pe != told.pe && interest(it) == interest(told) && is_like(&it.what, &told.what)
            })
            .map(|it| it.pe)
            .collect();
        sort_by_key(&mut others, |&it| it);
        others.dedup();
        let others = match others[..] {
            [] => String::new(),
            [other] => format!(", and {other} does likewise"),
            _ => format!(
                ", and {} other PEs{} do likewise",
                with_commas(others.len() as u64),
                if self.area == program.plan.area { "" } else { " nearby" }
            ),
        };
        let is_write = |it: &Happening| matches!(it.what, What::Writes { .. });
        let writes =
            happenings.iter().filter(|it| is_write(it) && (it.pe, it.span) == (told.pe, told.span));
        let more = match writes.count() {
            count @ 2.. if is_write(told) => format!(", the first of {count} elements"),
            _ => String::new(),
        };
        Some(format!("{} {}{more}{others}.", told.pe, told.predicate(program)))
    }

    /// For a cycle in which nothing begins or moves.
    fn tell_lull(&self, machine: &impl Machine, program: Program) -> String {
        let leader = |pe| Some((pe, Spell::now(machine, pe).leader()?));
        let is_busy = |(_, it): &(Pe, Sample)| it.doing.is_work();
        let mut pes =
            self.favourite.into_iter().chain(self.area.pes()).filter_map(leader).peekable();
        let starting = pes.peek().is_some_and(|(_, it)| it.doing == Doing::Starting);
        match pes.find(is_busy).and_then(|(pe, it)| Some((pe, it.at?))) {
            _ if starting => "The cores get ready to run their programs.".to_owned(),
            Some((pe, span)) => format!("{pe} is still at work at {}.", program.place(span)),
            None if machine.has_stopped() && machine.livelock().is_none() => {
                "Nothing moves any more.".to_owned()
            }
            None if self.area != program.plan.area => {
                "Every core nearby waits, or has ended.".to_owned()
            }
            None => "No core has work to do, while wavelets are on their way.".to_owned(),
        }
    }
}

impl<M: Machine> Study<M> for Narrating {
    fn plan(&mut self, end: Cycle, _program: Program) -> Next {
        match self.sentence.replace(String::new()) {
            Some(sentence) => Next::Answer(Answer::Narrate(sentence)),
            None if self.cycle >= end => {
                Next::Answer(Answer::Narrate("The run goes no further.".to_owned()))
            }
            None => Next::Pass(self.cycle..self.cycle + 1),
        }
    }

    fn begin(&mut self, machine: &mut M, _program: Program) {
        self.watcher.begin(machine);
    }

    fn step(&mut self, machine: &mut M, program: Program) -> u64 {
        let work = self.watcher.step(machine);
        self.sentence =
            Some(self.tell_news(program).unwrap_or_else(|| self.tell_lull(machine, program)));
        work
    }

    fn wants_every_cycle(&self) -> bool {
        true
    }
}

/// For two happenings of one kind: whether "likewise" is true of their colors, ports and queues.
fn is_like(one: &What, other: &What) -> bool {
    match (one, other) {
        (What::Admits(one, _), What::Admits(other, _))
        | (What::Takes(one, _), What::Takes(other, _))
        | (What::Fills(one), What::Fills(other)) => one == other,
        (What::Switches { color: one, .. }, What::Switches { color: other, .. }) => one == other,
        _ => true,
    }
}

const COMPUTING: u8 = 6;

/// Of several happenings in a cycle, the one with the most is told. Those with the same are alike.
pub fn interest(happening: &Happening) -> u8 {
    match happening.what {
        What::Switches { .. } => 20,
        What::Fills(Buffer::Output(_)) => 19,
        What::Fills(_) => 18,
        What::Writes { .. } => 17,
        What::Turns(Doing::WaitingForRoom { .. }) => 16,
        What::Turns(Doing::Ended) => 15,
        What::Admits(Buffer::Output(_), wavelet) if wavelet.kind == WaveletKind::Control => 14,
        What::Admits(Buffer::Output(_), _) => 13,
        What::Takes(..) => 12,
        What::Turns(Doing::WaitingForData { .. } | Doing::WaitingForFifo { .. }) => 11,
        What::Steps => 10,
        What::Turns(Doing::Sending { .. }) => 9,
        What::Turns(Doing::Receiving { .. }) => 8,
        What::Turns(Doing::Scheduling) => 7,
        What::Turns(Doing::Computing) => COMPUTING,
        What::Issues { .. } => 5,
        What::Admits(Buffer::Input(_), _) => 4,
        What::Admits(..) => 3,
        What::Turns(Doing::WaitingForArms | Doing::WaitingForCore) => 2,
        What::Turns(Doing::Idle) => 1,
        What::Turns(_) => 0,
    }
}
