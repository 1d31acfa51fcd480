//! The chip: its state, and the loop that takes it from one event to the next.

mod bank;
mod calls;
mod commands;
mod foresight;
mod mover;
mod processor;
mod stall;
mod transfer;

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use fabricscope_model::tensix::{BANKS, CORES, Cpu, core_place};
use fabricscope_model::{Cycle, Plan, Traffic, Verdict};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Span};

use self::bank::Bank;
pub use self::commands::Order;
use self::processor::Processor;
use self::transfer::{Exposure, Transfer};
use crate::agenda::{Agenda, Event};
use crate::buffer::Ring;
use crate::costs::Costs;
use crate::dram::Dram;
use crate::l1::L1;
use crate::noc::Network;
use crate::program::Program;
use crate::trace::Trace;

/// An event takes about as long to simulate as so many instructions.
const EVENT_WORK: u64 = 8;
const MOST_TRAFFIC_BUCKETS: usize = 512;

pub const LOOP_FIX: &str = "Let the loop at this line end, or give each command less to do.";

/// One of the chip's CPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuId(usize);

impl CpuId {
    pub fn new(core: usize, cpu: Cpu) -> Self {
        Self(core * Cpu::ALL.len() + cpu as usize)
    }

    fn all_of(core: usize) -> [Self; 3] {
        Cpu::ALL.map(|cpu| Self::new(core, cpu))
    }

    fn core(self) -> usize {
        self.0 / Cpu::ALL.len()
    }

    fn cpu(self) -> Cpu {
        Cpu::ALL[self.0 % Cpu::ALL.len()]
    }

    /// Such as "Core 7's mover A".
    pub fn name(self) -> String {
        format!("{}'s {}", core_name(self.core() as u32), cpu_name(self.cpu()))
    }
}

pub fn core_name(core: u32) -> String {
    Plan { is_tensix: true, ..Plan::default() }.name_of(core_place(core))
}

/// As a sentence has it.
pub fn cpu_name(cpu: Cpu) -> &'static str {
    if cpu == Cpu::Compute { "compute kernel" } else { cpu.name() }
}

/// Why a command has not ended well.
#[derive(Clone, Debug)]
pub struct Mishap {
    pub verdict: Verdict,
    pub diagnostic: Option<LocatedDiagnostic>,
}

#[derive(Default)]
struct Core {
    l1: L1,
    /// For each of the program's layouts.
    rings: Vec<Ring>,
    /// The command in hand, and then those that wait for it to end.
    commands: VecDeque<u32>,
    /// For each CPU, whether it has yet to take up the command in hand, and to end it.
    is_offered: [bool; 3],
    is_owing: [bool; 3],
    /// The reads that have not landed, and the writes that have not left.
    exposures: VecDeque<Exposure>,
}

pub struct Chip {
    pub costs: Costs,
    pub dram: Dram,
    pub network: Network,
    pub trace: Trace,
    pub orders: Vec<Order>,
    /// What has been found amiss in the run, each thing once.
    pub diagnostics: Vec<LocatedDiagnostic>,
    /// What has stopped the chip.
    pub fault: Option<Mishap>,
    pub work: u64,
    pub last_write: Cycle,
    /// Of what has been written to DRAM, and when.
    pub digest: u64,
    pub traffic: Traffic,
    agenda: Agenda,
    program: Option<Rc<Program>>,
    is_stopping: bool,
    cores: Vec<Core>,
    processors: Vec<Processor>,
    banks: Vec<Bank>,
    /// By their packets' ids, and the ids that are free.
    transfers: Vec<Transfer>,
    spare: Vec<u32>,
    warned: BTreeSet<(&'static str, Span)>,
    /// The commands in which a CPU has been suspected of an endless loop.
    probed: BTreeSet<(Option<u32>, Cpu)>,
}

impl Chip {
    pub fn new(costs: Costs, trace: Trace) -> Self {
        Self {
            network: Network::new(costs.clone()),
            costs,
            trace,
            dram: Dram::default(),
            orders: Vec::new(),
            diagnostics: Vec::new(),
            fault: None,
            work: 0,
            last_write: Cycle(0),
            digest: 0,
            traffic: Traffic { cycles_per_bucket: 16, hops: Vec::new() },
            agenda: Agenda::default(),
            program: None,
            is_stopping: false,
            cores: Vec::new(),
            processors: Vec::new(),
            banks: (0..BANKS).map(|_| Bank::default()).collect(),
            transfers: Vec::new(),
            spare: Vec::new(),
            warned: BTreeSet::new(),
            probed: BTreeSet::new(),
        }
    }

    pub fn now(&self) -> u32 {
        self.agenda.now()
    }

    pub fn program(&self) -> Option<&Rc<Program>> {
        self.program.as_ref()
    }

    /// Whether nothing can happen until the host does something.
    pub fn is_still(&self) -> bool {
        self.agenda.is_empty()
    }

    /// Starts the kernels on every core. The chip must be still.
    pub fn load(&mut self, program: Rc<Program>) {
        let rings = vec![Ring::default(); program.layouts.len()];
        self.cores = (0..CORES).map(|_| Core { rings: rings.clone(), ..Core::default() }).collect();
        let code = (0..CORES).flat_map(|_| &program.code);
        self.processors = code.map(|it| Processor::new(it.as_ref())).collect();
        self.trace.load(self.now(), &program.layouts);
        (self.program, self.is_stopping) = (Some(program), false);
        self.warned.clear();
        self.probed.clear();
        self.wake_all();
    }

    /// Has each kernel's `run` return, once it is between commands.
    pub fn stop(&mut self) {
        if !std::mem::replace(&mut self.is_stopping, true) {
            self.wake_all();
        }
    }

    pub fn unload(&mut self) {
        self.program = None;
    }

    /// Simulates up to the cycle `until`, or until `work` is reached, the host hears of a command,
    /// a fault happens or the chip is still.
    pub fn run(&mut self, until: u32, work: u64) {
        let Some(program) = self.program.clone() else { return };
        while self.work < work && self.fault.is_none() {
            let Some(event) = self.agenda.next(until) else { return };
            self.work += EVENT_WORK;
            match event {
                Event::Head(channel) => self.network.route(channel as usize, &mut self.agenda),
                Event::Output(output) => self.network.reopen(output as usize, &mut self.agenda),
                Event::Request(id) => self.take_request(id),
                Event::Bank(bank) => self.reopen_bank(bank as usize),
                Event::Response(id) => self.send(id),
                Event::Landing(id) => self.land(id),
                Event::Flush(cpu) => self.flush(CpuId(cpu as usize)),
                Event::Cpu(cpu) => self.proceed(CpuId(cpu as usize), &program),
                Event::Dispatch(order) => self.dispatch(order, &program),
                Event::Report(order) => return self.orders[order as usize].is_reported = true,
            }
            while let Some(notice) = self.network.notices.pop() {
                self.heed(notice);
            }
        }
    }

    fn wake_all(&mut self) {
        (0..self.processors.len()).for_each(|cpu| self.wake(CpuId(cpu)));
    }

    /// Counts a packet's hops in the cycle in which it is delivered.
    fn count_traffic(&mut self, hops: u32) {
        let (now, traffic) = (self.now(), &mut self.traffic);
        while (now / traffic.cycles_per_bucket) as usize >= MOST_TRAFFIC_BUCKETS {
            traffic.hops = traffic.hops.chunks(2).map(|it| it.iter().sum()).collect();
            traffic.cycles_per_bucket *= 2;
        }
        let bucket = (now / traffic.cycles_per_bucket) as usize;
        traffic.hops.resize(bucket + 1, 0);
        traffic.hops[bucket] += u64::from(hops);
    }

    /// Gives the place and the time to something that a CPU does. `deed`'s message lacks a subject.
    fn attribute(&self, id: CpuId, mut deed: Diagnostic, program: &Program) -> Diagnostic {
        deed.message = format!("{} {}", id.name(), deed.message);
        deed.span = deed.span.or(self.processors[id.0].span(program, id.cpu()));
        deed.in_cycle(self.now()).at(core_place(id.core() as u32).spot())
    }

    /// Only the first of each code at each place is told.
    fn warn(
        &mut self,
        id: CpuId,
        code: &'static str,
        program: &Program,
        words: impl FnOnce() -> (String, String),
    ) {
        let Some(span) = self.processors[id.0].span(program, id.cpu()) else { return };
        if self.warned.insert((code, span)) {
            let (message, hint) = words();
            let warning = Diagnostic::warning(code, span, message).with_hint(hint);
            self.diagnostics.push(self.attribute(id, warning, program).locate(&program.sources));
        }
    }
}
