//! What happens in a cycle, in a form that can be searched for and told.

use std::cmp::Reverse;
use std::ops::Range;

use fabricscope_model::tensix::{Cpu, Noc, PacketKind, core_place};
use fabricscope_model::{
    Breakpoint, Cycle, Doing, Event, Finding, Moment, Pe, Search, SourceLine, counted,
};

use super::past::Past;
use crate::buffer::Side;
use crate::chip::{CpuId, core_name};
use crate::noc::link_place;
use crate::trace::{Mark, PacketTrace};

/// A search looks through so many cycles first, and then through twice as many each time.
const FIRST_LOOK: u32 = 256;
const LONGEST_LOOK: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub struct Happening {
    pub cycle: Cycle,
    pub core: u32,
    pub what: What,
}

#[derive(Clone, Copy)]
pub enum What {
    /// A CPU takes up something else, or comes to another line.
    Turns {
        cpu: Cpu,
        before: Mark,
        mark: Mark,
    },
    Passes {
        buffer: u8,
        side: Side,
        cpu: Option<Cpu>,
        pages: u32,
        held: u32,
        all: u32,
    },
    Sends(PacketTrace),
    /// A packet sets out across a link, towards the place.
    Crosses(PacketTrace, Pe),
    Lands(PacketTrace),
}

impl Happening {
    /// Of several in a cycle, the one with the most is told.
    pub fn interest(&self) -> u8 {
        match self.what {
            What::Passes { .. } => 6,
            What::Turns { before, mark, .. } if before.doing != mark.doing => {
                4 + u8::from(mark.doing.is_stall())
            }
            What::Lands(_) => 3,
            What::Sends(_) => 2,
            What::Turns { .. } => 1,
            What::Crosses(..) => 0,
        }
    }

    fn is(&self, event: &Event, past: Past) -> bool {
        let is_at = |mark: Mark, file: &str, line: u32| {
            mark.line.is_some_and(|it| it.line == line && past.plan.files[it.file as usize] == file)
        };
        match (event, self.what) {
            (Event::Line { file, line }, What::Turns { before, mark, .. }) => {
                is_at(mark, file, *line) && !is_at(before, file, *line)
            }
            (Event::Wait { file, line }, What::Turns { mark, .. }) => {
                mark.doing.is_stall() && is_at(mark, file, *line)
            }
            (Event::Change, What::Turns { before, mark, .. }) => before.doing != mark.doing,
            (Event::QueueFull { .. }, What::Passes { held, all, .. }) => held == all,
            (Event::Change, What::Passes { .. })
            | (Event::Send { .. }, What::Sends(_))
            | (Event::Hop { .. }, What::Crosses(..))
            | (Event::Receive { .. }, What::Lands(_)) => true,
            _ => false,
        }
    }

    fn line(&self, past: Past) -> Option<SourceLine> {
        let cpu = match self.what {
            What::Turns { mark, .. } => return mark.line,
            What::Passes { cpu, .. } => cpu?,
            What::Sends(packet) => Cpu::ALL[packet.noc as usize],
            What::Crosses(..) | What::Lands(_) => return None,
        };
        // A call has its effect as its time ends.
        past.trace.mark_at(self.core, cpu, self.cycle - 1).line
    }

    /// Without its full stop.
    pub fn sentence(&self, past: Past) -> String {
        let who = |cpu| CpuId::new(self.core as usize, cpu).name();
        let core = core_name(self.core);
        let deed = match self.what {
            What::Turns { cpu, before, mark } => {
                format!("{} {}", who(cpu), tell_turn(before.doing, mark.doing))
            }
            What::Passes { buffer, side, cpu, pages, held, all } => format!(
                "{} {} {} {} buffer {buffer}, which then holds {held} of {all}{}",
                cpu.map_or(core, who),
                side.word("pushes", "pops"),
                counted(pages as usize, "page"),
                side.word("into", "from"),
                if self.line(past).is_some() { "," } else { "" },
            ),
            What::Sends(PacketTrace { kind, noc, bank, page, .. }) => match kind {
                PacketKind::WriteData => {
                    format!("{} sends page {page} to bank {bank}", who(Cpu::ALL[noc as usize]))
                }
                _ => format!("{} asks bank {bank} for page {page}", who(Cpu::ALL[noc as usize])),
            },
            What::Lands(PacketTrace { kind, bank, page, .. }) => match kind {
                PacketKind::ReadData => format!("{core} gets page {page} from bank {bank}"),
                _ => format!("{core} hears from bank {bank} that page {page} is written"),
            },
            What::Crosses(PacketTrace { kind, noc, page, .. }, Pe { x, y }) => {
                let what = ["The request for page", "Page", "Page", "The acknowledgement of page"]
                    [kind as usize];
                format!(
                    "{what} {page} sets out for router ({x}, {y}) on NoC {}",
                    u8::from(noc == Noc::One)
                )
            }
        };
        self.line(past)
            .into_iter()
            .fold(deed, |deed, line| format!("{deed} at {}", past.plan.place(line)))
    }
}

fn tell_turn(before: Doing, doing: Doing) -> String {
    match doing {
        _ if before == doing => "begins the statement".to_owned(),
        Doing::Issuing { is_write } => {
            format!("begins to issue a {}", Side::of(is_write).word("read", "write"))
        }
        Doing::WaitingForNoc { is_write } => {
            format!("must wait for its {}", Side::of(is_write).word("reads", "writes"))
        }
        Doing::WaitingForPages { buffer, is_full } => {
            format!("must wait for {} in buffer {buffer}", if is_full { "room" } else { "data" })
        }
        Doing::Idle => "waits for the host's next command".to_owned(),
        Doing::Ended => "ends its kernel".to_owned(),
        _ if before == Doing::Idle => "starts work".to_owned(),
        _ => "goes on".to_owned(),
    }
}

impl Past<'_> {
    pub fn search(self, search: &Search) -> Option<Finding> {
        let Search { ref breakpoints, from, within, backwards } = *search;
        let cycles = self.known(if backwards { from - within..from } else { from..from + within });
        let (breakpoint, happening) = looks(cycles, backwards).find_map(|cycles| {
            let order = |it: &Happening| if backwards { !it.cycle.0 } else { it.cycle.0 };
            let found = (0..).zip(breakpoints).flat_map(|(number, breakpoint)| {
                self.matches(breakpoint, cycles.clone()).into_iter().map(move |it| (number, it))
            });
            found.min_by_key(|(_, it)| (order(it), Reverse(it.interest())))
        })?;
        Some(Finding {
            cycle: happening.cycle,
            pe: core_place(happening.core),
            breakpoint,
            line: happening.line(self),
            sentence: happening.sentence(self) + ".",
        })
    }

    pub fn find(self, moment: &Moment) -> Option<Cycle> {
        let breakpoint = Breakpoint { event: moment.event.clone(), pe: moment.pe };
        let mut cycles = looks(self.known(Cycle(0)..Cycle::NEVER), false).flat_map(|cycles| {
            let mut found: Vec<_> =
                self.matches(&breakpoint, cycles).iter().map(|it| it.cycle).collect();
            found.sort_unstable();
            found.dedup();
            found
        });
        cycles.nth(moment.occurrence.max(1) as usize - 1)
    }

    fn matches(
        self,
        Breakpoint { event, pe }: &Breakpoint,
        cycles: Range<Cycle>,
    ) -> Vec<Happening> {
        let mut found = Vec::new();
        let note = &mut |it: Happening| found.extend(it.is(event, self).then_some(it));
        match event {
            Event::Send { .. } | Event::Receive { .. } => self.visit_ends(*pe, cycles, note),
            Event::Hop { .. } => self.visit_links(*pe, cycles, note),
            _ => self.cores_at(*pe).for_each(|core| self.visit_core(core, cycles.clone(), note)),
        }
        found
    }

    pub fn visit_core(self, core: u32, cycles: Range<Cycle>, note: &mut dyn FnMut(Happening)) {
        for cpu in Cpu::ALL {
            let marks = self.trace.marks(core, cpu);
            let first = marks.partition_point(|it| it.from < cycles.start);
            for (index, &mark) in
                marks.iter().enumerate().skip(first).take_while(|it| it.1.from < cycles.end)
            {
                let before = index.checked_sub(1).map_or(Mark::IDLE, |it| marks[it]);
                note(Happening { cycle: mark.from, core, what: What::Turns { cpu, before, mark } });
            }
        }
        let buffers = self
            .trace
            .loads
            .iter()
            .flat_map(|it| it.layouts.iter().zip(&it.buffers[core as usize]));
        for (layout, buffer) in buffers {
            for pair in buffer.during(cycles.start - 1..cycles.end).windows(2) {
                let (before, fill) = (pair[0], pair[1]);
                let (side, pages) =
                    (Side::of(fill.pushed < before.pushed), fill.pushed.abs_diff(before.pushed));
                let (cpu, held, all) = (buffer.owners[side as usize], fill.pushed, layout.pages);
                if pages > 0 && cycles.contains(&fill.from) {
                    let what = What::Passes { buffer: layout.index, side, cpu, pages, held, all };
                    note(Happening { cycle: fill.from, core, what });
                }
            }
        }
    }

    /// Requests as they leave a core, and responses as they reach it.
    pub fn visit_ends(self, pe: Option<Pe>, cycles: Range<Cycle>, note: &mut dyn FnMut(Happening)) {
        for &packet in self.trace.packets(cycles.clone()) {
            let (core, is_request) = (packet.core.into(), packet.is_request());
            let (cycle, what) = if is_request {
                (packet.sent, What::Sends(packet))
            } else {
                (packet.lands, What::Lands(packet))
            };
            if cycles.contains(&cycle) && pe.is_none_or(|pe| pe == core_place(core)) {
                note(Happening { cycle, core, what });
            }
        }
    }

    fn visit_links(self, pe: Option<Pe>, cycles: Range<Cycle>, note: &mut dyn FnMut(Happening)) {
        for &packet in self.trace.packets(cycles.clone()) {
            for (link, passage) in self.crossings(&packet).filter(|it| cycles.contains(&it.1.head))
            {
                let (noc, from, is_vertical) = link_place(link);
                let to = noc.next(from, is_vertical);
                if pe.is_none_or(|pe| pe == to) {
                    note(Happening {
                        cycle: passage.head,
                        core: packet.core.into(),
                        what: What::Crosses(packet, to),
                    });
                }
            }
        }
    }
}

/// The cycles in growing pieces, from their start or from their end.
fn looks(mut rest: Range<Cycle>, backwards: bool) -> impl Iterator<Item = Range<Cycle>> {
    let lengths =
        std::iter::successors(Some(FIRST_LOOK), |length| Some(LONGEST_LOOK.min(2 * length)));
    lengths.map_while(move |length| {
        let look = match backwards {
            true => (rest.end - length).max(rest.start)..rest.end,
            false => rest.start..rest.end.min(rest.start + length),
        };
        rest = if backwards { rest.start..look.start } else { look.end..rest.end };
        (!look.is_empty()).then_some(look)
    })
}
