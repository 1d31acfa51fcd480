//! Verdicts on a chip that has not ended its command. Buffers join only the CPUs of one core, so
//! each wait-for graph has three nodes.

use fabricscope_cpp::Call;
use fabricscope_model::tensix::{Cpu, core_place};
use fabricscope_model::{Cycle, Doing, Verdict, VerdictKind, Wait, counted};
use fabricscope_source::{Diagnostic, Span};

use super::processor::State;
use super::{Chip, CpuId, Mishap, core_name, cpu_name};
use crate::buffer::Side;
use crate::program::Program;

/// A CPU's wait for pages.
#[derive(Clone, Copy)]
struct Need {
    waiter: CpuId,
    buffer: usize,
    side: Side,
    pages: u32,
    /// The CPU that would serve it, and where.
    server: Option<(CpuId, Span)>,
    is_served_by_later_move: bool,
}

impl Chip {
    /// The verdict on an error of a CPU's.
    pub(super) fn mishap(&self, id: CpuId, error: Diagnostic, program: &Program) -> Mishap {
        let error = self.attribute(id, error, program);
        let message = format!("{}.", error.message);
        let verdict = Verdict {
            waits: error
                .span
                .map(|span| wait(id, span, message.clone(), program))
                .into_iter()
                .collect(),
            fix: error.hint.as_deref().map(sentence),
            ..self.verdict(VerdictKind::Fault, message)
        };
        Mishap { verdict, diagnostic: Some(error.locate(&program.sources)) }
    }

    /// For a chip that is still. There is none if no CPU waits for pages.
    pub fn judge_stall(&self) -> Option<Mishap> {
        let program = self.program.as_deref()?;
        let is_stuck =
            |id: &CpuId| matches!(self.processors[id.0].doing, Doing::WaitingForPages { .. });
        let first = (0..self.processors.len()).map(CpuId).find(is_stuck)?;
        let cpus = CpuId::all_of(first.core());
        if let Some(mut mishap) = self.cause_of_stall(first, program) {
            mishap.verdict.cycle = Cycle(self.now() + 1);
            return Some(mishap);
        }
        // A circle says more than a way that ends, and a longer way more than a part of it.
        let ways = cpus.into_iter().filter(is_stuck).map(|id| self.way_from(id, program));
        let mut way = ways.rev().max_by_key(|way| (circle_in(way).is_some(), way.len()))?;
        let circle = circle_in(&way);
        way.drain(..circle.unwrap_or(0));
        let last = *way.last()?;
        let waits: Vec<_> = way.iter().filter_map(|&need| self.tell_need(need, program)).collect();

        let places = |core| {
            CpuId::all_of(core)
                .map(|id| is_stuck(&id).then(|| self.processors[id.0].span(program, id.cpu())))
        };
        let alike =
            (0..self.cores.len()).filter(|&core| places(core) == places(first.core())).count() - 1;
        let others = match alike {
            0 => String::new(),
            1 => " One more core is stuck in the same way.".to_owned(),
            count => format!(" {count} more cores are stuck in the same way."),
        };
        let (kind, message, fix) = match circle {
            Some(_) => (VerdictKind::Deadlock, tell_circle(&way), self.mend_circle(&way, program)),
            None => (
                VerdictKind::Starved,
                waits.last()?.reason.clone(),
                self.mend_hunger(last, program),
            ),
        };
        let equal_circles = if circle.is_some() { alike as u32 } else { 0 };
        let verdict = Verdict {
            waits,
            fix: Some(fix),
            equal_circles,
            ..self.verdict(kind, message + &others)
        };
        Some(Mishap { verdict, diagnostic: None })
    }

    /// For a chip that still runs when the host has waited as long as it will, for `why`.
    pub fn judge_delay(&self, culprit: Option<CpuId>, why: &str, fix: &str) -> Mishap {
        let is_under_way =
            |id: &CpuId| !matches!(self.processors[id.0].doing, Doing::Idle | Doing::Ended);
        let under_way = (0..self.processors.len()).map(CpuId).filter(is_under_way);
        let first = under_way
            .min_by_key(|id| matches!(self.processors[id.0].doing, Doing::WaitingForPages { .. }));
        let wait = culprit.or(first).zip(self.program.as_deref()).and_then(|(id, program)| {
            let span = self.processors[id.0].span(program, id.cpu())?;
            let reason =
                format!("{} is still at work at {}.", id.name(), program.sources.place(span));
            Some(wait(id, span, reason, program))
        });
        let message =
            wait.iter().fold(why.to_owned(), |why, wait| format!("{why} {}", wait.reason));
        let verdict = Verdict::new(VerdictKind::CycleCap, Cycle(self.now()), message);
        let verdict = Verdict { waits: Vec::from_iter(wait), fix: Some(fix.to_owned()), ..verdict };
        Mishap { verdict, diagnostic: None }
    }

    /// From a CPU of a chip that is still, to the root of its wait.
    pub fn why(&self, id: CpuId) -> Vec<Wait> {
        let Some(program) = self.program.as_deref() else { return Vec::new() };
        self.way_from(id, program)
            .into_iter()
            .filter_map(|it| self.tell_need(it, program))
            .collect()
    }

    /// It is given in the first cycle in which nothing happens.
    fn verdict(&self, kind: VerdictKind, message: String) -> Verdict {
        Verdict::new(kind, Cycle(self.now() + 1), message)
    }

    /// Where a CPU has given up, the others only wait for it.
    fn cause_of_stall(&self, stuck: CpuId, program: &Program) -> Option<Mishap> {
        let refusal =
            self.command_of(stuck).and_then(|it| self.orders[it as usize].refusal.clone());
        refusal.or_else(|| {
            CpuId::all_of(stuck.core()).into_iter().find_map(|id| {
                Some(self.mishap(id, self.processors[id.0].grievance.clone()?, program))
            })
        })
    }

    fn way_from(&self, first: CpuId, program: &Program) -> Vec<Need> {
        let (mut way, mut next) = (Vec::<Need>::new(), Some(first));
        while let Some(id) = next.filter(|&id| way.iter().all(|it| it.waiter != id)) {
            let need = self.need_of(id, program);
            next = need.and_then(|it| Some(it.server?.0));
            way.extend(need);
        }
        way
    }

    /// Of a `move`'s streams, one that another CPU could serve says the most.
    fn need_of(&self, waiter: CpuId, program: &Program) -> Option<Need> {
        let processor = &self.processors[waiter.0];
        let needs = match processor.state {
            _ if !matches!(processor.doing, Doing::WaitingForPages { .. }) => return None,
            State::Calling(Call::ReserveBack { buffer, pages }) => {
                vec![(program.buffer(buffer)?, Side::Filling, pages)]
            }
            State::Calling(Call::WaitFront { buffer, pages }) => {
                vec![(program.buffer(buffer)?, Side::Emptying, pages)]
            }
            State::Moving(ref moving) => moving.needs().collect(),
            _ => return None,
        };
        let needs = needs.into_iter().map(|(buffer, side, pages)| {
            let owner = self.cores[waiter.core()].rings[buffer].owners[side.other() as usize];
            let mut cpus = CpuId::all_of(waiter.core())
                .into_iter()
                .filter(|id| owner.is_none_or(|it| it == id.cpu()));
            let foreseen =
                cpus.find_map(|id| Some((id, self.foresee(id, buffer, side.other(), program)?)));
            let server = foreseen.map(|(id, (span, _))| (id, span));
            let is_served_by_later_move = foreseen.is_some_and(|(_, (_, is_move))| is_move);
            Need { waiter, buffer, side, pages, server, is_served_by_later_move }
        });
        needs.min_by_key(|need| need.server.map_or(1, |(id, _)| 2 * u8::from(id == waiter)))
    }

    fn tell_need(&self, need: Need, program: &Program) -> Option<Wait> {
        let Need { waiter, buffer, side, pages, server, .. } = need;
        let (layout, ring) = (&program.layouts[buffer], self.cores[waiter.core()].rings[buffer]);
        let wanted = format!("{}{}", side.word("room for ", ""), counted(pages as usize, "page"));
        let verb = side.word("pop", "push");
        let cause = match (server, ring.owners[side.other() as usize]) {
            (Some((id, span)), _) => {
                let who = if id == waiter {
                    "it".to_owned()
                } else {
                    format!("its {}", cpu_name(id.cpu()))
                };
                format!("Only {who} could {verb} them, at {}", program.sources.place(span))
            }
            (None, Some(owner)) if owner == waiter.cpu() => format!(
                "It {} that buffer itself, but will {verb} no more in this command",
                side.word("empties", "fills")
            ),
            (None, Some(owner)) => {
                format!("Its {} will {verb} no more in this command", cpu_name(owner))
            }
            (None, None) => format!("No CPU of this core will {verb} any in this command"),
        };
        let (name, index, held, all) = (waiter.name(), layout.index, ring.pushed, layout.pages);
        let reason = format!(
            "{name} waits for {wanted} in buffer {index}, which holds {held} of {all}. {cause}."
        );
        Some(wait(waiter, self.processors[waiter.0].span(program, waiter.cpu())?, reason, program))
    }

    fn mend_circle(&self, circle: &[Need], program: &Program) -> String {
        let full = circle.iter().find(|need| need.side == Side::Filling);
        let Need { waiter, buffer, side, server, is_served_by_later_move, .. } =
            *full.unwrap_or(&circle[0]);
        let (server, later) = server.map_or((waiter, None), |(id, span)| (id, Some(span)));
        let [later, sooner] = [later, self.processors[server.0].span(program, server.cpu())]
            .map(|span| span.map_or_else(String::new, |it| program.sources.place(it)));
        let (index, verb) = (program.layouts[buffer].index, side.word("pop", "push"));
        let its_wait = circle.iter().find(|need| need.waiter == server);
        if circle.len() > 1 && its_wait.is_some_and(|it| it.buffer == buffer) {
            return format!(
                "Both ends of buffer {index} wait for more than is left. Push and pop the same number of pages at a time, and give the buffer a multiple of that."
            );
        }
        let is_moving = matches!(self.processors[server.0].state, State::Moving(_));
        if server == waiter && is_moving && is_served_by_later_move {
            return format!(
                "Pass both streams to one `move` at {sooner}, as in `move(read, write)`, so that they take turns at buffer {index}."
            );
        }
        // A push or a pop can go sooner only if its own wait is already behind it.
        let ring = self.cores[waiter.core()].rings[buffer];
        let in_hand = if side == Side::Filling { ring.awaited } else { ring.reserved };
        let order = if is_moving && !is_served_by_later_move && later == sooner {
            let others = if server == waiter { "" } else { " with the other kernels" };
            format!(
                "Make the streams at {sooner} agree{others} on the order and the size of their blocks"
            )
        } else if in_hand > 0 && !is_served_by_later_move {
            let pages = side.word("done with", "filled");
            format!(
                "If its pages are {pages} by then, move the {verb} of buffer {index} at {later} ahead of the wait at {sooner}"
            )
        } else if server == waiter {
            format!("{} buffer {index} before the wait at {sooner}", side.word("Empty", "Fill"))
        } else {
            "Fill the buffers in the order in which they are emptied".to_owned()
        };
        match side {
            Side::Filling => format!(
                "{order}, or give buffer {index} enough pages for all that is pushed before the first pop."
            ),
            Side::Emptying => format!("{order}."),
        }
    }

    fn mend_hunger(&self, need: Need, program: &Program) -> String {
        let (layout, side) = (&program.layouts[need.buffer], need.side);
        let (index, verb, own) =
            (layout.index, side.word("pop", "push"), side.word("pushed", "waited for"));
        let ring = self.cores[need.waiter.core()].rings[need.buffer];
        let who = match ring.owners[side.other() as usize] {
            Some(Cpu::Compute) => "the compute kernel",
            Some(mover) => mover.name(),
            None => "a kernel",
        };
        let halves = match ring.is_streamed {
            true => " Block k of a stream is in the half `km::block_half(pair, pattern, k)`.",
            false => "",
        };
        format!("Have {who} {verb} as many pages of buffer {index} as are {own}.{halves}")
    }
}

/// Where the way meets itself.
fn circle_in(way: &[Need]) -> Option<usize> {
    let (server, _) = way.last()?.server?;
    way.iter().position(|need| need.waiter == server)
}

fn tell_circle(circle: &[Need]) -> String {
    let first = circle[0].waiter;
    match circle {
        [_] => format!("{} waits for something that only it could do next.", first.name()),
        [_, other] => {
            let other = cpu_name(other.waiter.cpu());
            format!(
                "{} and its {other} each wait for the other, so neither can go on.",
                first.name()
            )
        }
        _ => format!(
            "{}'s three CPUs wait for one another in a circle, so none can go on.",
            core_name(first.core() as u32)
        ),
    }
}

fn wait(id: CpuId, span: Span, reason: String, program: &Program) -> Wait {
    let (place, sources) = (core_place(id.core() as u32), &program.sources);
    Wait {
        x: place.x,
        y: place.y,
        file: sources.name(span.file).to_owned(),
        line: sources.line(span),
        reason,
    }
}

fn sentence(hint: &str) -> String {
    let mut sentence = if hint.ends_with('?') { hint.to_owned() } else { format!("{hint}.") };
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}
