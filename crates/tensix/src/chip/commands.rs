//! The host's commands on their way through the cores, and what is measured of them.

use fabricscope_cpp::Command;
use fabricscope_model::Cycle;
use fabricscope_model::tensix::CommandFigures;

use super::{Chip, CpuId, Mishap};
use crate::agenda::Event;
use crate::costs::tick_of;
use crate::noc::LINKS;
use crate::program::Program;

pub struct Order {
    pub command: Command,
    /// Its `to` is [`Cycle::NEVER`] until the last core has ended it.
    pub figures: CommandFigures,
    pub is_reported: bool,
    /// Why the first handler that gave up did so.
    pub refusal: Option<Mishap>,
    cores_left: u32,
    /// How long the links and the banks had been busy when it was submitted.
    links: Vec<u32>,
    banks: Vec<u64>,
}

impl Order {
    pub fn cores(&self) -> std::ops::Range<u32> {
        self.command.first..self.command.first + self.command.count
    }
}

impl Chip {
    /// Gives the command's number.
    pub fn submit(&mut self, handler: String, command: Command) -> u32 {
        let figures = CommandFigures {
            handler,
            cores: command.count,
            from: Cycle(self.now()),
            to: Cycle::NEVER,
            read_bytes: 0,
            written_bytes: 0,
            noc_bytes: [0; 2],
            busiest_link: [0.0; 2],
            busiest_bank: 0.0,
            gave_up: false,
        };
        self.orders.push(Order {
            command,
            figures,
            is_reported: false,
            refusal: None,
            cores_left: command.count,
            links: self.network.busy.clone(),
            banks: self.banks.iter().map(|bank| bank.busy).collect(),
        });
        let number = self.orders.len() as u32 - 1;
        self.agenda.add(self.now() + self.costs.dispatch, Event::Dispatch(number));
        number
    }

    pub(super) fn dispatch(&mut self, order: u32, program: &Program) {
        for core in self.orders[order as usize].cores().map(|it| it as usize) {
            self.cores[core].commands.push_back(order);
            CpuId::all_of(core).into_iter().for_each(|id| self.check_served(id, program));
            if self.cores[core].commands.len() == 1 {
                self.offer(core);
            }
        }
    }

    pub(super) fn command_of(&self, id: CpuId) -> Option<u32> {
        self.cores[id.core()].commands.front().copied()
    }

    /// A core takes up its next command when all of its CPUs have ended this one.
    pub(super) fn release(&mut self, id: CpuId) {
        let core = &mut self.cores[id.core()];
        if std::mem::take(&mut core.is_owing[id.cpu() as usize]) && core.is_owing == [false; 3] {
            self.retire(id.core());
            self.offer(id.core());
        }
    }

    fn offer(&mut self, core: usize) {
        let cpus = CpuId::all_of(core);
        let are_alive = cpus.map(|id| !self.processors[id.0].has_ended());
        while !self.cores[core].commands.is_empty() {
            if are_alive.contains(&true) {
                (self.cores[core].is_offered, self.cores[core].is_owing) = (are_alive, are_alive);
                return cpus.into_iter().for_each(|id| self.wake(id));
            }
            self.retire(core);
        }
    }

    fn retire(&mut self, core: usize) {
        let Some(number) = self.cores[core].commands.pop_front() else { return };
        let to = self.now() + self.costs.report;
        let order = &mut self.orders[number as usize];
        order.cores_left -= 1;
        if order.cores_left > 0 {
            return;
        }
        let (links, figures) = (std::mem::take(&mut order.links), &mut order.figures);
        let cycles = (to - figures.from.0) as f32;
        figures.to = Cycle(to);
        figures.gave_up = order.refusal.is_some();
        figures.busiest_link = [0..LINKS / 2, LINKS / 2..LINKS].map(|noc| {
            noc.map(|link| self.network.busy[link] - links[link]).max().unwrap_or(0) as f32 / cycles
        });
        let banks = self.banks.iter().zip(&order.banks).map(|(bank, before)| bank.busy - before);
        figures.busiest_bank = banks.max().unwrap_or(0) as f32 / tick_of(1) as f32 / cycles;
        self.agenda.add(to, Event::Report(number));
    }
}
