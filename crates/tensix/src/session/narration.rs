//! One cycle in one sentence, and why a CPU waits in it.

use std::cmp::Reverse;

use fabricscope_model::tensix::{Cpu, PacketKind, core_place};
use fabricscope_model::{Cycle, Doing, Pe, Thread, Tile, VerdictKind, Wait, counted};

use super::happening::Happening;
use super::past::{Past, rank};
use crate::buffer::Side;
use crate::chip::{CpuId, cpu_name};
use crate::trace::PacketTrace;

impl Past<'_> {
    pub fn narrate(self, cycle: Cycle, favourite: Option<Pe>) -> String {
        if cycle >= self.end {
            return "The run goes no further.".to_owned();
        }
        let is_busy = |&core: &u32| {
            !matches!(
                self.trace.mark_at(core, self.leader(core, cycle), cycle).doing,
                Doing::Idle | Doing::Ended
            )
        };
        let favourite = favourite.and_then(|pe| self.core(pe));
        let Some(core) = favourite.into_iter().chain(self.cores.iter().copied()).find(is_busy)
        else {
            return self.tell_of_host(cycle);
        };
        let mut news = Vec::new();
        self.visit_core(core, cycle..cycle + 1, &mut |it| news.push(it));
        self.visit_ends(Some(core_place(core)), cycle..cycle + 1, &mut |it| news.push(it));
        match news.iter().min_by_key(|it: &&Happening| Reverse(it.interest())) {
            Some(news) => news.sentence(self) + ".",
            None => self.tell_of_core(core, cycle),
        }
    }

    fn tell_of_core(self, core: u32, cycle: Cycle) -> String {
        let doings = Cpu::ALL.map(|cpu| (cpu, self.trace.mark_at(core, cpu, cycle).doing));
        let busy =
            doings.into_iter().filter(|(_, doing)| !matches!(doing, Doing::Idle | Doing::Ended));
        let mut parts: Vec<_> = (busy.enumerate())
            .map(|(number, (cpu, doing))| {
                let who = if number == 0 {
                    CpuId::new(core as usize, cpu).name()
                } else {
                    format!("its {}", cpu_name(cpu))
                };
                format!("{who} {}", doing.describe(&Tile::default()))
            })
            .collect();
        let last = parts.pop().unwrap_or_default();
        let doings =
            if parts.is_empty() { last } else { format!("{}, and {last}", parts.join(", ")) };
        match self.under_way(cycle).count() {
            0 => format!("{doings}."),
            count => format!("{doings}, with {} on the NoCs.", counted(count, "packet")),
        }
    }

    /// For a cycle in which no core is at work.
    fn tell_of_host(self, cycle: Cycle) -> String {
        let mut commands = self.chip.orders.iter().map(|order| &order.figures);
        match commands.find(|it| (it.from..it.to).contains(&cycle)) {
            Some(it) if cycle <= it.from + self.chip.costs.dispatch => {
                format!(
                    "The host's command `{}` is on its way to {}.",
                    it.handler,
                    counted(it.cores as usize, "core")
                )
            }
            Some(it) => format!(
                "The command `{}` has ended, and word of that is on its way to the host.",
                it.handler
            ),
            None => "No core has a command.".to_owned(),
        }
    }

    /// `Thread::Main` stands for whichever of the core's CPUs waits.
    pub fn why(self, pe: Pe, thread: Thread, cycle: Cycle) -> Vec<Wait> {
        let Some(core) = self.core(pe) else { return Vec::new() };
        let doing = |cpu| self.trace.mark_at(core, cpu, cycle).doing;
        let mut next = match thread {
            Thread::Cpu(cpu) => Some(cpu),
            _ => Cpu::ALL
                .into_iter()
                .filter(|&cpu| doing(cpu).is_stall())
                .min_by_key(|&cpu| Reverse(rank(doing(cpu)))),
        };
        next.take_if(|&mut cpu| !doing(cpu).is_stall());
        let is_stuck = self
            .verdict
            .is_some_and(|it| matches!(it.kind, VerdictKind::Deadlock | VerdictKind::Starved));
        if let Some(cpu) = next.filter(|_| is_stuck && cycle >= self.end) {
            return self.chip.why(CpuId::new(core as usize, cpu));
        }
        let (mut waits, mut seen) = (Vec::new(), Vec::new());
        while let Some(cpu) = next.take().filter(|cpu| !seen.contains(cpu)) {
            let Some(line) = self.trace.mark_at(core, cpu, cycle).line else { break };
            let predicate = match doing(cpu) {
                Doing::WaitingForNoc { is_write } => {
                    self.tell_barrier((core, cpu), is_write, cycle)
                }
                Doing::WaitingForPages { buffer, is_full } => {
                    let (predicate, server) =
                        self.tell_pages(core, buffer, Side::of(!is_full), cycle);
                    next = server;
                    predicate
                }
                other => format!("{}, and waits for nothing", other.describe(&Tile::default())),
            };
            let (file, name) = (
                self.plan.files[line.file as usize].clone(),
                CpuId::new(core as usize, cpu).name(),
            );
            waits.push(Wait {
                x: pe.x,
                y: pe.y,
                file,
                line: line.line,
                reason: format!("{name} {predicate}."),
            });
            seen.push(cpu);
        }
        waits
    }

    /// Also gives the CPU at the buffer's other end.
    fn tell_pages(self, core: u32, index: u8, side: Side, cycle: Cycle) -> (String, Option<Cpu>) {
        let mut predicate = format!("waits for {} in buffer {index}", side.word("room", "data"));
        let load = self.trace.load_at(cycle).into_iter();
        let mut buffers =
            load.flat_map(|load| load.layouts.iter().zip(&load.buffers[core as usize]));
        let Some((layout, buffer)) = buffers.find(|it| it.0.index == index) else {
            return (predicate, None);
        };
        let (held, server) =
            (buffer.during(cycle..cycle)[0].pushed, buffer.owners[side.other() as usize]);
        predicate += &format!(", which holds {held} of {}", counted(layout.pages as usize, "page"));
        predicate.extend(server.map(|it| {
            format!(" and is {} by its {}", side.word("emptied", "filled"), cpu_name(it))
        }));
        (predicate, server)
    }

    fn tell_barrier(self, (core, cpu): (u32, Cpu), is_write: bool, cycle: Cycle) -> String {
        let own = |it: &&PacketTrace| u32::from(it.core) == core && Some(it.noc) == cpu.noc();
        let count = |kind| self.under_way(cycle).filter(own).filter(|it| it.kind == kind).count();
        let (there, back) = match is_write {
            true => (
                counted(count(PacketKind::WriteData), "page"),
                counted(count(PacketKind::WriteAck), "acknowledgement"),
            ),
            false => (
                counted(count(PacketKind::ReadRequest), "request"),
                counted(count(PacketKind::ReadData), "page"),
            ),
        };
        format!(
            "waits for its {} on NoC {}. It has {there} on the way to DRAM and {back} on the way back; any others are inside the banks",
            Side::of(is_write).word("reads", "writes"),
            cpu as usize
        )
    }

    fn under_way(&self, cycle: Cycle) -> impl Iterator<Item = &PacketTrace> {
        self.trace.packets(cycle..cycle + 1).filter(move |it| it.lands > cycle)
    }
}
