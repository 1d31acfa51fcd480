//! Looks through a run for the next or the last time that something happens.

use fabricscope_model::{Answer, Area, Breakpoint, Cycle, Event, Finding, Machine, Moment, Search};

use crate::inquiry::{Next, Program, Study, look_further_back};
use crate::narration::interest;
use crate::sampler::Sampler;
use crate::watcher::Watcher;

pub struct Searching {
    search: Search,
    watcher: Watcher,
    /// How many more cycles with a match it takes.
    occurrences: u32,
    /// The cycles that earlier passes covered.
    seen: Option<u32>,
    finding: Option<Finding>,
}

impl Searching {
    pub fn new(search: Search, occurrences: u32, area: Area) -> Self {
        let is_of_threads =
            |it: &&Breakpoint| matches!(it.event, Event::Change | Event::Wait { .. });
        let changes: Vec<_> = search.breakpoints.iter().filter(is_of_threads).collect();
        let sampler = (!changes.is_empty())
            .then(|| Sampler::new(area, changes.iter().map(|it| it.pe).collect()));
        let variables = search.breakpoints.iter().filter_map(|it| match &it.event {
            Event::Write { variable, .. } => Some(variable.clone()),
            _ => None,
        });
        let watcher = Watcher::new(sampler, variables.collect());
        Self { search, watcher, occurrences, seen: None, finding: None }
    }

    pub fn for_moment(moment: &Moment, area: Area) -> Self {
        let breakpoints = vec![Breakpoint { event: moment.event.clone(), pe: moment.pe }];
        Self::new(
            Search { breakpoints, from: Cycle(0), within: u32::MAX, backwards: false },
            moment.occurrence.max(1),
            area,
        )
    }
}

impl<M: Machine> Study<M> for Searching {
    fn plan(&mut self, end: Cycle, _program: Program) -> Next {
        let from = self.search.from.min(end);
        let seen = self.seen.unwrap_or(0);
        let cycles = if self.search.backwards {
            let cycles = look_further_back(from - seen, seen);
            cycles.start.max(from - self.search.within)..cycles.end
        } else {
            from + seen..end.min(from + self.search.within)
        };
        let is_over = self.seen.is_some() && !self.search.backwards;
        if self.finding.is_some()
            || is_over
            || cycles.is_empty()
            || self.search.breakpoints.is_empty()
        {
            return Next::Answer(Answer::Search(self.finding.take()));
        }
        self.seen = Some(seen + (cycles.end.0 - cycles.start.0));
        Next::Pass(cycles)
    }

    fn begin(&mut self, machine: &mut M, _program: Program) {
        self.watcher.begin(machine);
    }

    fn step(&mut self, machine: &mut M, program: Program) -> u64 {
        let cycle = machine.cycle();
        let work = self.watcher.step(machine);
        let matches = self.watcher.happenings.iter().filter_map(|happening| {
            let is_met = |it: &Breakpoint| {
                it.pe.is_none_or(|pe| pe == happening.pe) && happening.is(&it.event, program)
            };
            Some((self.search.breakpoints.iter().position(is_met)?, happening))
        });
        if let Some((breakpoint, happening)) =
            matches.min_by_key(|(_, it)| std::cmp::Reverse(interest(it)))
        {
            self.occurrences = self.occurrences.saturating_sub(1);
            self.finding = (self.occurrences == 0).then(|| Finding {
                cycle,
                pe: happening.pe,
                breakpoint: breakpoint as u32,
                line: happening.span.map(|span| program.line(span)),
                sentence: format!("{} {}.", happening.pe, happening.predicate(program)),
            });
        }
        work
    }

    fn has_enough(&self) -> bool {
        self.finding.is_some() && !self.search.backwards
    }

    fn wants_every_cycle(&self) -> bool {
        self.watcher.wants_every_cycle()
    }
}
