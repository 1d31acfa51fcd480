//! Follows one wavelet: back to the cycle in which it was sent, and from there to its end.

use std::collections::BTreeSet;

use fabricscope_model::{
    Answer, Area, Buffer, Cycle, Entry, Exit, Hop, Journey, Leg, Machine, Observer, Pe, Port,
    WaveletAt, counted,
};
use fabricscope_source::Span;

use crate::happening::contents;
use crate::inquiry::{Next, Program, Study, look_further_back};
use crate::tags::Tags;

/// A wavelet may circle for ever, or fork to a whole wafer.
const MAX_LEGS: usize = 4096;

pub struct Following {
    wanted: WaveletAt,
    /// What the machine has of the fabric.
    area: Area,
    stage: Stage,
}

enum Stage {
    New,
    /// Finds the statement that sent it, if there is such a wavelet.
    Looking(Option<Span>),
    Backwards(Backwards),
    Forwards(Forwards),
}

/// Labels each wavelet of one statement with the send that it came from.
struct Backwards {
    sent_by: Span,
    from: Cycle,
    tags: Tags<WaveletAt>,
}

/// Labels each copy of one wavelet with its leg.
struct Forwards {
    sent_by: Span,
    /// Where it is when it has just been sent.
    origin: WaveletAt,
    tags: Tags<u32>,
    legs: Vec<Leg>,
    /// For legs that end in a core, the statement.
    takers: Vec<(u32, Span)>,
}

impl Following {
    pub fn new(wanted: WaveletAt) -> Self {
        Self { wanted, area: Area::default(), stage: Stage::New }
    }
}

impl<M: Machine> Study<M> for Following {
    fn plan(&mut self, end: Cycle, program: Program) -> Next {
        let WaveletAt { pe, buffer, cycle, behind } = self.wanted;
        let (sent_by, from) = match &mut self.stage {
            Stage::New if cycle <= end => {
                self.stage = Stage::Looking(None);
                return Next::Pass(cycle..cycle);
            }
            Stage::Looking(Some(sent_by)) => (*sent_by, cycle),
            Stage::Backwards(Backwards { sent_by, from, tags }) => match tags
                .get((pe, buffer), behind)
            {
                Some(origin) => {
                    let (tags, legs, takers) = Default::default();
                    self.stage =
                        Stage::Forwards(Forwards { sent_by: *sent_by, origin, tags, legs, takers });
                    return Next::Pass(origin.cycle..end);
                }
                None if *from > Cycle(0) => (*sent_by, *from),
                None => return Next::Answer(Answer::Follow(None)),
            },
            Stage::Forwards(forwards) => {
                return Next::Answer(Answer::Follow(forwards.journey(end, self.area, program)));
            }
            Stage::New | Stage::Looking(None) => return Next::Answer(Answer::Follow(None)),
        };
        let from = look_further_back(from, cycle.0 - from.0).start;
        self.stage = Stage::Backwards(Backwards { sent_by, from, tags: Tags::default() });
        Next::Pass(from..cycle)
    }

    fn begin(&mut self, machine: &mut M, _program: Program) {
        self.area = machine.area();
        if let Stage::Looking(sent_by) = &mut self.stage {
            let mut senders = Vec::new();
            machine.wavelets(self.wanted.pe, &mut |hop, span| {
                senders.extend((hop.buffer.whole() == self.wanted.buffer.whole()).then_some(span));
            });
            *sent_by = senders.get(usize::from(self.wanted.behind)).copied();
        }
    }

    fn step(&mut self, machine: &mut M, _program: Program) -> u64 {
        match &mut self.stage {
            Stage::Backwards(backwards) => machine.step(backwards),
            Stage::Forwards(forwards) => machine.step(forwards),
            Stage::New | Stage::Looking(_) => 0,
        }
    }

    fn has_enough(&self) -> bool {
        matches!(&self.stage, Stage::Forwards(it) if it.legs.len() >= MAX_LEGS || !it.legs.is_empty() && it.tags.is_empty())
    }
}

/// A send, with the cycle in which it happens.
fn send(Entry { hop, behind, .. }: Entry) -> WaveletAt {
    WaveletAt { pe: hop.pe, buffer: hop.buffer, cycle: hop.sent, behind }
}

impl Observer for Backwards {
    fn entered(&mut self, entry: Entry) {
        let origin = match entry.source {
            _ if entry.sent_by != self.sent_by => None,
            Some(source) => self.tags.get(source, 0),
            None => Some(send(entry)),
        };
        if let Some(origin) = origin {
            self.tags.set((entry.hop.pe, entry.hop.buffer), entry.behind, origin);
        }
    }

    fn left(&mut self, exit: Exit) {
        self.tags.pop((exit.pe, exit.buffer));
    }
}

impl Observer for Forwards {
    fn entered(&mut self, entry: Entry) {
        let previous = entry.source.and_then(|source| self.tags.get(source, 0));
        if (previous.is_some() || send(entry) == self.origin) && self.legs.len() < MAX_LEGS {
            self.tags.set((entry.hop.pe, entry.hop.buffer), entry.behind, self.legs.len() as u32);
            let Entry { hop, behind, .. } = entry;
            self.legs.push(Leg { hop, previous, behind, moves_up: Vec::new(), taken_by: None });
        }
    }

    fn left(&mut self, exit: Exit) {
        if let Some(leg) = self.tags.pop((exit.pe, exit.buffer)) {
            self.legs[leg as usize].hop.leaves = exit.cycle;
            self.takers.extend(exit.taken_by.map(|span| (leg, span)));
        }
        for leg in self.tags.all_in((exit.pe, exit.buffer)) {
            self.legs[leg as usize].moves_up.push(exit.cycle);
        }
    }
}

impl Forwards {
    fn journey(&mut self, end: Cycle, area: Area, program: Program) -> Option<Journey> {
        let is_hidden = |pe: Pe| program.plan.area.contains(pe) && !area.contains(pe);
        let leaves_the_area = self.legs.last().is_some_and(|Leg { hop, .. }| {
            matches!(hop.buffer, Buffer::Lane { .. })
                && Port::ALL.into_iter().filter_map(|it| hop.pe.neighbour(it)).any(is_hidden)
        });
        for &(leg, span) in &self.takers {
            self.legs[leg as usize].taken_by = Some(program.line(span));
        }
        let mut journey = Journey {
            sent_by: program.line(self.sent_by),
            is_cut_short: self.legs.len() >= MAX_LEGS || leaves_the_area,
            legs: std::mem::take(&mut self.legs),
            summary: String::new(),
        };
        journey.summary = summary(&journey, end, program)?;
        Some(journey)
    }
}

fn summary(journey: &Journey, end: Cycle, Program { plan, .. }: Program) -> Option<String> {
    let (legs, first) = (&journey.legs, journey.legs.first()?.hop);
    let taken: Vec<_> = legs.iter().filter(|leg| leg.taken_by.is_some()).collect();
    let last = taken.iter().copied().max_by_key(|leg| leg.hop.leaves).or(legs.last())?;
    let way: Vec<_> =
        std::iter::successors(Some(last), |leg| legs.get(leg.previous? as usize)).collect();
    let crossings = way.iter().filter_map(|leg| match leg.hop.buffer {
        Buffer::Lane { color, from } if from != Port::Core => Some((leg.hop.pe, color)),
        _ => None,
    });
    let crossings: Vec<_> = crossings.collect();
    let hops = counted(crossings.len(), "hop");
    let waited = match way.iter().map(|leg| leg.waited(end) as usize).sum() {
        0 => "no wait".to_owned(),
        cycles => format!("{} of waiting", counted(cycles, "cycle")),
    };
    let (pe, leaves) = (last.hop.pe, last.hop.leaves);
    let fate = match last.taken_by {
        Some(line) if taken.len() == 1 => {
            format!("{pe} reads it at {} in cycle {leaves}", plan.place(line))
        }
        Some(line) => format!(
            "It forks, and {} copies are read: the last by {pe} at {} in cycle {leaves}",
            taken.len(),
            plan.place(line)
        ),
        None if crossings.iter().collect::<BTreeSet<_>>().len() < crossings.len() => {
            "No core reads it. It goes round in a circle".to_owned()
        }
        None if journey.is_cut_short => format!("It is followed as far as {pe}"),
        None if leaves == Cycle::NEVER => {
            format!("No core reads it. It is still at {pe} when the run ends")
        }
        None => format!("No core reads it. Its way ends in the router of {pe}"),
    };
    let (value, place) = (contents(first.wavelet), plan.place(journey.sent_by));
    let Hop { pe, sent, arrives, .. } = first;
    let start = match first.buffer {
        Buffer::Output(_) => format!(
            "{pe} sends {value} at {place} in cycle {sent}, and it is in the queue from cycle {arrives}"
        ),
        _ => format!(
            "A PE further off sends {value} at {place}. It is followed from {pe}, in cycle {arrives}"
        ),
    };
    Some(format!("{start}. {fate}, after {hops} and {waited}."))
}
