//! Lists what happens in each cycle of a replay.

use fabricscope_model::{
    Buffer, Entry, Exit, Machine, Observer, Pe, SwitchState, Switching, Write, element_name,
};
use fabricscope_source::{Span, sort_by_key};

use crate::happening::{Happening, What, names};
use crate::sampler::Sampler;

pub struct Watcher {
    pub happenings: Vec<Happening>,
    /// Absent if what threads take up is of no interest.
    sampler: Option<Sampler>,
    /// The variables whose writes are listed.
    variables: Vec<String>,
    pub lists_every_write: bool,
    /// The PEs whose writes may have been put off.
    unsettled: Vec<Pe>,
}

impl Watcher {
    pub fn new(sampler: Option<Sampler>, variables: Vec<String>) -> Self {
        Self {
            happenings: Vec::new(),
            sampler,
            variables,
            lists_every_write: false,
            unsettled: Vec::new(),
        }
    }

    pub fn begin(&mut self, machine: &mut impl Machine) {
        if let Some(sampler) = &mut self.sampler {
            sampler.begin(machine);
        }
        if self.watches_writes() {
            self.unsettled = machine.area().pes().collect();
            self.settle(machine);
        }
    }

    /// While a core puts off writes, they fall in cycles in which the machine has nothing to do.
    pub fn wants_every_cycle(&self) -> bool {
        !self.unsettled.is_empty()
    }

    pub fn step(&mut self, machine: &mut impl Machine) -> u64 {
        self.happenings.clear();
        let work = machine.step(self) + self.unsettled.len() as u64;
        self.settle(machine);
        if let Some(sampler) = &mut self.sampler {
            sampler.update(machine, &mut |pe, _, before, threads| {
                for sample in threads {
                    let (thread, doing) = (sample.thread, sample.doing);
                    if !before.threads.iter().any(|it| (it.thread, it.doing) == (thread, doing)) {
                        self.happenings.push(Happening {
                            pe,
                            what: What::Turns(doing),
                            span: sample.at,
                        });
                    }
                }
            });
        }
        work
    }

    fn settle(&mut self, machine: &mut impl Machine) {
        let mut pes = std::mem::take(&mut self.unsettled);
        sort_by_key(&mut pes, |&it| it);
        pes.dedup();
        pes.retain(|&pe| machine.settle(pe, self));
        self.unsettled = pes;
    }

    fn note(&mut self, pe: Pe, what: What, span: Option<Span>) {
        self.happenings.push(Happening { pe, what, span });
    }
}

impl Observer for Watcher {
    fn entered(&mut self, Entry { hop, fills_buffer, source, sent_by, .. }: Entry) {
        let span = source.is_none().then_some(sent_by);
        self.note(hop.pe, What::Admits(hop.buffer, hop.wavelet), span);
        if fills_buffer && !matches!(hop.buffer, Buffer::Lane { .. }) {
            self.note(hop.pe, What::Fills(hop.buffer), span);
        }
    }

    fn left(&mut self, exit: Exit) {
        if exit.taken_by.is_some() {
            self.note(exit.pe, What::Takes(exit.buffer, exit.wavelet), exit.taken_by);
        }
    }

    fn switched(&mut self, Switching { pe, color, state, .. }: Switching, before: SwitchState) {
        self.note(pe, What::Switches { color, before, state }, None);
    }

    fn visited(&mut self, pe: Pe) {
        if let Some(sampler) = &mut self.sampler {
            sampler.visited(pe);
        }
        if self.watches_writes() {
            self.unsettled.push(pe);
        }
    }

    fn stepped(&mut self, pe: Pe) {
        self.note(pe, What::Steps, None);
    }

    fn issued(&mut self, pe: Pe, span: Span, before: Option<Span>) {
        if before != Some(span) {
            self.note(pe, What::Issues { before }, Some(span));
        }
    }

    fn watches_writes(&self) -> bool {
        self.lists_every_write || !self.variables.is_empty()
    }

    fn wrote(&mut self, Write { pe, span, variable, shape, element, scalar, bits }: Write) {
        // The compiler's own memory is no news.
        let is_news = self.lists_every_write && !variable.starts_with("__");
        if is_news || self.variables.iter().any(|wanted| names(wanted, variable)) {
            let told = format!(
                "{} to {}",
                scalar.format(bits),
                element_name(variable, shape, element as usize)
            );
            self.note(
                pe,
                What::Writes { variable: variable.to_owned(), element, told },
                Some(span),
            );
        }
    }
}
