//! What an instruction does to its elements.

use fabricscope_isa::{Address, Compute, Length, Operand, Operation, Pc, Register};
use fabricscope_model::{Cycle, WaveletKind};
use fabricscope_number::Scalar;

use super::{Context, Turn};

/// The destination's place in [`Context::held`].
const DESTINATION: usize = 3;
/// Elements in memory are this much quicker to simulate than a visit to a PE.
const ELEMENTS_PER_WORK_UNIT: u32 = 4;

impl Turn<'_, '_> {
    /// Reads an instruction's registers. Also tells whether it stays within the core's own words.
    pub(super) fn begin(&mut self, pc: Pc, compute: &Compute) -> (Context, bool) {
        let total = match compute.length {
            Length::Scalar => 1,
            Length::Fixed(elements) => elements,
            Length::Counted { rows, row } => u32::from(self.register(rows)).saturating_mul(row),
        };
        let mut context = Context { pc, total, ready_at: self.tick.now, ..Context::default() };
        let mut within_memory = true;
        let places = (0..compute.sources.len()).chain([DESTINATION]);
        for (place, (operand, ty)) in places.zip(compute.operands()) {
            context.held[place] = match operand {
                Operand::Register(register) => {
                    ty.load(&self.core.registers[usize::from(register.0)..]) as u32
                }
                Operand::Memory(access) if total > 0 => {
                    let offset = access.offset.map_or(0, |register| self.register(register));
                    let start = access.base.plus(offset.into());
                    let (least, greatest) = access.reach(total);
                    let first = i64::from(start.0) + least;
                    let last = i64::from(start.0) + greatest + i64::from(ty.words()) - 1;
                    if !self.kernel.object(access.object).covers(first, last) {
                        self.warn_of_overrun(pc, access.object, first..=last, place == DESTINATION);
                    }
                    within_memory &= 0 <= first && last < self.memory.len() as i64;
                    start.0.into()
                }
                _ => 0,
            };
        }
        (context, within_memory)
    }

    /// Does as many elements as the queues and one turn allow. Returns whether there were any.
    pub(super) fn take_turn(&mut self, compute: &Compute, context: &mut Context) -> bool {
        let before = context.done;
        let end = match compute.length {
            Length::Scalar => 1,
            _ => context.total.min(before.saturating_add(self.costs.elements_per_turn(compute))),
        };
        while context.done < end
            && context.need(compute, self.network, self.id, self.tick.now).is_none()
        {
            let mut values = [0; 3];
            for (place, source) in compute.sources.iter().enumerate() {
                values[place] = self.read(compute, source, context.held[place], context);
            }
            self.write(compute, context, compute.operation.apply(compute.ty, values));
            context.done += 1;
        }
        context.done > before
    }

    /// Does up to `elements` of an instruction that touches only the core's own words, a row at a
    /// time. The last of them falls in the cycle `last`.
    pub(super) fn sweep_memory(
        &mut self,
        compute: &Compute,
        context: &mut Context,
        elements: u32,
        last: Cycle,
    ) {
        let end = context.total.min(context.done.saturating_add(elements));
        self.work += u64::from((end - context.done) / ELEMENTS_PER_WORK_UNIT);
        let (ty, result) = (compute.ty, compute.result());
        while context.done < end {
            let mut row = end - context.done;
            let mut values = [0; 3];
            let mut cursors = [None; 4];
            let places = (0..compute.sources.len()).chain([DESTINATION]);
            for (place, (operand, _)) in places.zip(compute.operands()) {
                match operand {
                    Operand::Memory(access) => {
                        let (stride, run) = access.run_at(context.done);
                        let at = i64::from(context.held[place]) + access.distance(context.done);
                        cursors[place] = Some((at as usize, isize::from(stride)));
                        row = row.min(run);
                    }
                    Operand::Immediate(value) => values[place] = *value,
                    _ => values[place] = context.held[place].into(),
                }
            }
            let [mut sources @ .., Some((mut to, step))] = cursors else {
                unreachable!("a vector instruction writes to memory or to a queue");
            };
            self.note_write(Address(to as u16), last);
            for _ in 0..row {
                for (value, cursor) in values.iter_mut().zip(sources.iter_mut()) {
                    if let Some((at, stride)) = cursor {
                        *value = ty.load(&self.memory[*at..]);
                        *at = at.wrapping_add_signed(*stride);
                    }
                }
                result.store(compute.operation.apply(ty, values), &mut self.memory[to..]);
                to = to.wrapping_add_signed(step);
            }
            context.done += row;
        }
    }

    fn register(&self, register: Register) -> u16 {
        self.core.registers[usize::from(register.0)]
    }

    #[inline]
    fn read(&mut self, compute: &Compute, source: &Operand, held: u32, context: &Context) -> u64 {
        match *source {
            Operand::Immediate(value) => value,
            Operand::Memory(ref access) => {
                let address = Address(held as u16).plus(access.distance(context.done));
                self.load(address, compute.ty, context.pc)
            }
            Operand::Input(input) if compute.operation == Operation::TakeWavelet => {
                let wavelet = self.network.take_wavelet(self.id, input, self.tick);
                Scalar::U32.convert(wavelet.into(), width_of(compute.ty))
            }
            Operand::Input(input) => {
                self.network.read_words(self.id, input, compute.ty.words(), self.tick).into()
            }
            Operand::Predicate => self.core.predicate.into(),
            Operand::Register(_) | Operand::Output(_) | Operand::Discard => held.into(),
        }
    }

    #[inline]
    fn write(&mut self, compute: &Compute, context: &mut Context, value: u64) {
        let ty = compute.result();
        match compute.destination {
            Operand::Register(register) => {
                ty.store(value, &mut self.core.registers[usize::from(register.0)..]);
            }
            Operand::Predicate => self.core.predicate = value != 0,
            Operand::Memory(ref access) => {
                let start = Address(context.held[DESTINATION] as u16);
                self.store(start.plus(access.distance(context.done)), ty, value, context.pc);
            }
            Operand::Output(_) if context.keeps_next_word(compute) => {
                context.low_word = Some(value as u16);
            }
            Operand::Output(output) => {
                let bits = value as u32;
                let (bits, kind) = match (compute.operation, context.low_word.take()) {
                    (Operation::Control, _) => (bits, WaveletKind::Control),
                    (Operation::Flip, _) => (bits, WaveletKind::Flip),
                    (_, Some(low)) => (bits << 16 | u32::from(low), WaveletKind::Full),
                    _ if ty.words() == 1 => (bits, WaveletKind::Half),
                    _ => (bits, WaveletKind::Full),
                };
                self.network.send(self.id, output, bits, kind, self.tick);
            }
            Operand::Immediate(_) | Operand::Input(_) | Operand::Discard => {}
        }
    }
}

/// The unsigned type with as many of a wavelet's bits as `ty` takes.
fn width_of(ty: Scalar) -> Scalar {
    if ty.words() == 1 { Scalar::U16 } else { Scalar::U32 }
}
