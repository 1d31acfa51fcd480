//! A CPU, which runs its kernel from one call to the next and sleeps while a call must wait.

use fabricscope_cpp::{Call, Pause, Reply, Thread};
use fabricscope_model::tensix::Cpu;
use fabricscope_model::{Cycle, Doing, SourceLine, with_commas};
use fabricscope_source::{Diagnostic, Span};

use super::mover::Move;
use super::{Chip, CpuId, LOOP_FIX, Mishap};
use crate::agenda::Event;
use crate::costs::{cycle_of, tick_of, ticks};
use crate::limits;
use crate::program::{Code, Program};
use crate::trace::Mark;

/// Instructions touch nothing outside their CPU, which may run so many ahead of the chip.
const FUEL: u32 = 512;
/// After so many instructions without a call, a CPU may be in a loop that never ends.
const SUSPICIOUS: u32 = 1 << 15;

pub enum State {
    Running,
    Calling(Call),
    Moving(Box<Move>),
    Ended,
}

/// What comes of an attempt to go on with a call.
pub enum Step {
    /// It goes on after so many cycles.
    Spend(f32, Doing),
    /// It is to be tried again when something has changed.
    Sleep(Doing),
    Return(Reply),
}

/// A mover's packets that are under way.
#[derive(Clone, Copy, Default)]
pub struct Outstanding {
    /// Those that have not begun to leave the core.
    pub queued: u32,
    pub reads: u32,
    /// Writes that have not wholly left L1, and those that are not acknowledged.
    pub unflushed: u32,
    pub writes: u32,
}

pub struct Processor {
    pub thread: Option<Thread>,
    pub state: State,
    pub outstanding: Outstanding,
    /// Why `move` has given up in this command.
    pub grievance: Option<Diagnostic>,
    pub doing: Doing,
    pub has_called_run: bool,
    /// The instructions since its last call.
    streak: u32,
    /// In ticks.
    clock: u64,
    is_asleep: bool,
}

impl Processor {
    pub fn new(code: Option<&Code>) -> Self {
        Self {
            thread: code.map(|it| Thread::new(&it.kernel)),
            state: if code.is_some() { State::Running } else { State::Ended },
            outstanding: Outstanding::default(),
            grievance: None,
            doing: Doing::Idle,
            has_called_run: false,
            streak: 0,
            clock: 0,
            is_asleep: true,
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    pub fn span(&self, program: &Program, cpu: Cpu) -> Option<Span> {
        Some(self.thread.as_ref()?.span(&program.code[cpu as usize].as_ref()?.kernel))
    }

    fn line(&self, code: &Code) -> Option<SourceLine> {
        code.lines.get(usize::from(self.thread.as_ref()?.instruction())).copied()
    }
}

impl Chip {
    pub(super) fn wake(&mut self, id: CpuId) {
        let (now, processor) = (self.now(), &mut self.processors[id.0]);
        if processor.is_asleep && !processor.has_ended() {
            (processor.is_asleep, processor.clock) = (false, tick_of(now));
            self.agenda.add(now, Event::Cpu(id.0 as u32));
        }
    }

    /// Handles [`Event::Cpu`].
    pub(super) fn proceed(&mut self, id: CpuId, program: &Program) {
        let Some(code) = &program.code[id.cpu() as usize] else { return };
        while cycle_of(self.processors[id.0].clock) <= self.now() {
            let mut state = std::mem::replace(&mut self.processors[id.0].state, State::Running);
            let step = match &mut state {
                State::Running => match self.execute(id, code) {
                    Ok(()) if self.processors[id.0].streak < SUSPICIOUS => continue,
                    Ok(()) => {
                        self.processors[id.0].streak = 0;
                        self.fault = self.judge_loop(id, code);
                        if self.fault.is_some() {
                            return;
                        }
                        continue;
                    }
                    Err(fault) => Err(fault),
                },
                State::Calling(Call::Move(streams)) => {
                    match self.begin_move(id, streams, program) {
                        Ok(Some(begun)) => {
                            self.processors[id.0].state = State::Moving(begun);
                            continue;
                        }
                        refused => refused.map(|_| Step::Return(Reply::Value(0))),
                    }
                }
                State::Calling(call) => self.attempt(id, call, program),
                State::Moving(moving) => Ok(self.go_on_moving(id, moving, program)),
                State::Ended => return self.end(id, program),
            };
            self.processors[id.0].state = state;
            match step {
                Ok(Step::Spend(cycles, doing)) => self.spend(id, cycles, doing, code),
                Ok(Step::Sleep(doing)) => {
                    self.spend(id, 0.0, doing, code);
                    return self.processors[id.0].is_asleep = true;
                }
                Ok(Step::Return(reply)) => {
                    let processor = &mut self.processors[id.0];
                    processor.thread.iter_mut().for_each(|it| it.deliver(&code.kernel, reply));
                    processor.state = State::Running;
                }
                Err(error) => return self.fault = Some(self.mishap(id, error, program)),
            }
        }
        self.agenda.add(cycle_of(self.processors[id.0].clock), Event::Cpu(id.0 as u32));
    }

    /// Runs instructions up to a call, and spends the call's own time.
    fn execute(&mut self, id: CpuId, code: &Code) -> Result<(), Diagnostic> {
        // Single steps let the trace see every line, and change no time.
        let fuel = if self.trace.is_close(self.now()) { 1 } else { FUEL };
        let (mut line, each) = (None, ticks(self.costs.instruction));
        for _ in 0..FUEL / fuel {
            let processor = &mut self.processors[id.0];
            let here = processor.line(code);
            let Some(thread) = &mut processor.thread else { break };
            let (pause, ran) = thread.resume(&code.kernel, fuel);
            if ran > 0 && here != line {
                line = here;
                self.show(id, Doing::Computing, line);
            }
            self.processors[id.0].clock += u64::from(ran) * each;
            self.processors[id.0].streak += ran;
            self.work += u64::from(ran);
            self.processors[id.0].state = match pause {
                Pause::OutOfFuel => continue,
                Pause::Ended => State::Ended,
                Pause::Call(call) => {
                    let (cycles, doing) = self.price(&call);
                    self.spend(id, cycles, doing, code);
                    self.processors[id.0].streak = 0;
                    State::Calling(call)
                }
                // It happens again when the chip has caught up.
                Pause::Fault(_) if cycle_of(self.processors[id.0].clock) > self.now() => break,
                Pause::Fault(mut fault) => {
                    fault.message = format!("stops, since {}", fault.message);
                    return Err(fault);
                }
            };
            break;
        }
        Ok(())
    }

    /// Runs a copy of the thread on alone, once in a command for each of a core's CPUs, so that
    /// an endless loop need not be simulated on every core for as long as the host would wait.
    fn judge_loop(&mut self, id: CpuId, code: &Code) -> Option<Mishap> {
        if !self.probed.insert((self.command_of(id), id.cpu())) {
            return None;
        }
        let mut thread = self.processors[id.0].thread.clone()?;
        let (pause, ran) = thread.resume(&code.kernel, limits::WAIT_CYCLES);
        self.work += u64::from(ran);
        (pause == Pause::OutOfFuel).then(|| {
            let count = with_commas(ran.into());
            let why = format!("A kernel would go on for {count} instructions without a call, so it is taken never to return.");
            self.judge_delay(Some(id), &why, LOOP_FIX)
        })
    }

    fn end(&mut self, id: CpuId, program: &Program) {
        self.processors[id.0].state = State::Ended;
        self.processors[id.0].is_asleep = true;
        self.show(id, Doing::Ended, None);
        self.air_grievance(id, program);
        self.check_served(id, program);
        self.release(id);
    }

    /// Warns if the core has a command, and the CPU's kernel has ended without looking for any.
    pub(super) fn check_served(&mut self, id: CpuId, program: &Program) {
        let processor = &self.processors[id.0];
        if processor.has_ended() && !processor.has_called_run && self.command_of(id).is_some() {
            self.warn(id, "never-runs", program, || {
                let message = "ends without calling `run`, so it takes no part in any command";
                (message.into(), "pass the handler to the worker's `run` in `kernel_main`".into())
            });
        }
    }

    fn spend(&mut self, id: CpuId, cycles: f32, doing: Doing, code: &Code) {
        let line = self.processors[id.0].line(code).filter(|_| doing != Doing::Idle);
        self.show(id, doing, line);
        self.processors[id.0].clock += ticks(cycles);
    }

    /// Notes what a CPU does from the time of its own clock.
    #[inline]
    fn show(&mut self, id: CpuId, doing: Doing, line: Option<SourceLine>) {
        let processor = &mut self.processors[id.0];
        processor.doing = doing;
        self.trace.mark(id.0, Mark { from: Cycle(cycle_of(processor.clock)), doing, line });
    }
}
