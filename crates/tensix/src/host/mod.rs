//! The host: its commands, and how long it waits for the chip.

mod device;
pub mod recording;

use std::rc::Rc;

use fabricscope_model::tensix::HERTZ;
use fabricscope_model::{Cycle, counted, with_commas};
use fabricscope_source::Diagnostic;
use serde::{Deserialize, Serialize};

pub use self::device::Device;
use crate::chip::{Chip, LOOP_FIX, Mishap};
use crate::costs::Costs;
use crate::dram::Contents;
use crate::limits;
use crate::program::{Description, Flaw, Program, Submission};
use crate::trace::Trace;

/// Tensors and commands are numbered from 0, in the order in which they are made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum HostCommand {
    Tensor {
        page_bytes: u32,
        pages: u32,
        #[serde(skip)]
        contents: Contents,
    },
    /// Stops the program before it.
    Load(Description),
    Submit(Submission),
    Wait {
        command: u32,
        /// In seconds of the chip's time.
        timeout: Option<f64>,
    },
    /// Waits for every command, and unloads the program.
    Stop,
}

pub enum Failure {
    /// The command was not carried out, and has changed nothing.
    Refused(Flaw),
    /// The chip goes on.
    GaveUp(Box<Mishap>),
    /// The chip does not.
    Halted(Box<Mishap>),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(Flaw::Described(error))
    }
}

/// When the host began to wait.
#[derive(Clone, Copy)]
struct Vigil {
    cycle: u32,
    work: u64,
    reported: usize,
}

pub struct Host {
    pub chip: Chip,
    /// The names that the programs' lines count their files in.
    pub files: Vec<String>,
    pub halt: Option<Mishap>,
    cycle_cap: Cycle,
    loads: usize,
    vigil: Option<Vigil>,
    /// A program that is built, while the one before it stops.
    next: Option<Rc<Program>>,
}

impl Host {
    pub fn new(costs: Costs, trace: Trace, files: Vec<String>, cycle_cap: Cycle) -> Self {
        let chip = Chip::new(costs, trace);
        Self { chip, files, halt: None, cycle_cap, loads: 0, vigil: None, next: None }
    }

    /// Carries out a command, for about `work` units. Until it gives `true`, it is to be called
    /// again with the same one.
    pub fn perform(&mut self, command: &HostCommand, work: u64) -> Result<bool, Failure> {
        let work = self.chip.work.saturating_add(work);
        let result = match (command, &self.halt) {
            (HostCommand::Tensor { page_bytes, pages, contents }, _) => {
                self.chip.dram.allocate(*page_bytes, *pages, contents)?;
                Ok(true)
            }
            (HostCommand::Stop, Some(_)) => Ok(true),
            (_, Some(halt)) => Err(Failure::Halted(Box::new(halt.clone()))),
            (HostCommand::Load(description), _) => self.load(description, work),
            (HostCommand::Submit(submission), _) => self.submit(submission).map(|()| true),
            (&HostCommand::Wait { command, timeout }, _) => self.wait(command, timeout, work),
            (HostCommand::Stop, _) => self.stop(work),
        };
        if !matches!(result, Ok(false)) {
            self.vigil = None;
        }
        result
    }

    fn load(&mut self, description: &Description, work: u64) -> Result<bool, Failure> {
        check_count(self.loads, limits::LOADS, "load")?;
        let program = match self.next.take() {
            Some(program) => program,
            None => {
                Rc::new(Program::build(description, &mut self.files).map_err(Failure::Refused)?)
            }
        };
        if !self.stop(work)? {
            self.next = Some(program);
            return Ok(false);
        }
        self.loads += 1;
        self.chip.load(program);
        Ok(true)
    }

    fn submit(&mut self, submission: &Submission) -> Result<(), Failure> {
        check_count(self.chip.orders.len(), limits::COMMANDS, "command")?;
        let program = self.chip.program().ok_or_else(nothing_loaded)?;
        let command = program.command(submission)?;
        self.chip.submit(submission.handler.clone(), command);
        Ok(())
    }

    fn wait(&mut self, command: u32, timeout: Option<f64>, work: u64) -> Result<bool, Failure> {
        if command as usize >= self.chip.orders.len() {
            return Err(unknown_command(command).into());
        }
        let is_reported = |chip: &Chip| chip.orders[command as usize].is_reported;
        let is_done = self.run_until(is_reported, timeout, work)?;
        match self.chip.orders[command as usize].refusal.clone().filter(|_| is_done) {
            Some(refusal) => Err(Failure::GaveUp(Box::new(refusal))),
            None => Ok(is_done),
        }
    }

    fn stop(&mut self, work: u64) -> Result<bool, Failure> {
        let are_reported = |chip: &Chip| chip.orders.iter().rev().all(|order| order.is_reported);
        if self.chip.program().is_none() {
            return Ok(true);
        } else if !self.run_until(are_reported, None, work)? {
            return Ok(false);
        }
        self.chip.stop();
        if !self.run_until(Chip::is_still, None, work)? {
            return Ok(false);
        } else if let Some(stall) = self.chip.judge_stall() {
            return Err(self.halt(stall));
        }
        self.chip.unload();
        Ok(true)
    }

    fn run_until(
        &mut self,
        is_done: impl Fn(&Chip) -> bool,
        timeout: Option<f64>,
        work: u64,
    ) -> Result<bool, Failure> {
        let patience = |chip: &Chip| {
            let reported = chip.orders.iter().filter(|order| order.is_reported).count();
            Vigil { cycle: chip.now(), work: chip.work, reported }
        };
        loop {
            if let Some(fault) = self.chip.fault.clone() {
                return Err(self.halt(fault));
            } else if is_done(&self.chip) {
                return Ok(true);
            }
            // Each command that ends renews the host's patience.
            let now = patience(&self.chip);
            let vigil = self.vigil.filter(|it| it.reported == now.reported).unwrap_or(now);
            self.vigil = Some(vigil);
            let timeout = timeout
                .map_or(u32::MAX, |seconds| vigil.cycle.saturating_add((seconds * HERTZ) as u32));
            let [cycles, most_work] =
                [(vigil.cycle + limits::WAIT_CYCLES).into(), vigil.work + limits::WAIT_WORK];
            let until = self.cycle_cap.0.min(timeout).min(cycles as u32);
            let mishap = if self.chip.is_still() {
                self.chip.judge_stall().unwrap_or_else(|| {
                    self.chip.judge_delay(None, "A command has not ended.", LOOP_FIX)
                })
            } else if now.cycle >= until || now.work >= most_work {
                self.lose_patience(now.cycle - vigil.cycle, now.cycle >= timeout)
            } else if now.work >= work {
                return Ok(false);
            } else {
                self.chip.run(until, work.min(most_work));
                continue;
            };
            return Err(self.halt(mishap));
        }
    }

    fn lose_patience(&self, waited: u32, has_timed_out: bool) -> Mishap {
        let waited = with_commas(waited.into());
        let (why, fix) = if self.chip.now() >= self.cycle_cap.0 {
            let why = "The program was still running at the cycle cap.";
            (why.to_owned(), "If it only needs longer, raise `CYCLES`.")
        } else if has_timed_out {
            let why = format!("The host's wait timed out after {waited} cycles.");
            (why, "If the command only needs longer, raise the `timeout`.")
        } else {
            (
                format!(
                    "A kernel has not returned after {waited} cycles, and the simulator waits no longer."
                ),
                LOOP_FIX,
            )
        };
        self.chip.judge_delay(None, &why, fix)
    }

    fn halt(&mut self, mishap: Mishap) -> Failure {
        self.halt = Some(mishap.clone());
        Failure::Halted(Box::new(mishap))
    }
}

/// `count` have been made, and one more is wanted.
pub fn check_count(count: usize, most: usize, noun: &str) -> Result<(), Diagnostic> {
    let error = || {
        Diagnostic::error(
            "run-too-large",
            None,
            format!("a run has at most {}", counted(most, noun)),
        )
    };
    if count < most { Ok(()) } else { Err(error()) }
}

pub fn nothing_loaded() -> Diagnostic {
    Diagnostic::error("no-program", None, "a command is submitted while no program is loaded")
        .with_hint("submit it between the program's `load` and its `stop`")
}

pub fn unknown_command(command: u32) -> Diagnostic {
    Diagnostic::error("unknown-command", None, format!("command {command} has not been submitted"))
}
