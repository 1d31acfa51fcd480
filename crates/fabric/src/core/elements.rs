//! What an instruction does to its elements.

use fabricscope_isa::{
    Access, Address, Compute, Cursor, Length, Operand, Operation, Pc, Register, StepSize, Walk,
};
use fabricscope_model::{Cycle, Port, WaveletKind};

use super::{Context, Turn};
use crate::network::Slot;

/// The destination's place in [`Context::held`].
const DESTINATION: usize = 3;
/// Elements in memory are this much quicker to simulate than a visit to a PE.
const ELEMENTS_PER_WORK_UNIT: u32 = 4;

impl Turn<'_, '_> {
    /// Reads an instruction's registers. Also tells whether it is plain: whether it does nothing
    /// but read and write the core's own words.
    pub(super) fn begin(&mut self, pc: Pc, compute: &Compute) -> (Context, bool) {
        let total = match compute.length {
            Length::Scalar => 1,
            Length::Fixed(elements) => elements,
            Length::Step => self.core.steps.length().into(),
            Length::Counted { rows, row } => u32::from(self.register(rows)).saturating_mul(row),
        };
        let mut context = Context { pc, total, ready_at: self.tick.now, ..Context::default() };
        let mut is_plain = compute.only_where.is_none() && compute.operation != Operation::Select;
        let places = (0..compute.sources.len()).chain([DESTINATION]);
        for (place, (operand, ty)) in places.zip(compute.operands()) {
            context.held[place] = match operand {
                Operand::Register(register) => {
                    ty.load(&self.core.registers[usize::from(register.0)..]) as u32
                }
                Operand::Immediate(_) => 0,
                Operand::Memory(access) if total > 0 && operand.cursor().is_none() => {
                    let offset = access.offset.map_or(0, |register| self.register(register));
                    let skipped = if access.walk == Walk::Step { self.core.steps.done } else { 0 };
                    let start =
                        access.base.plus(i64::from(offset) + access.distance(skipped.into()));
                    let (least, greatest) = access.reach(total);
                    let first = i64::from(start.0) + least;
                    let last = i64::from(start.0) + greatest + i64::from(ty.words()) - 1;
                    let object = self.kernel.object(access.object);
                    context.may_overrun |= !object.is_pointer && !object.covers(first, last);
                    is_plain &=
                        !context.may_overrun && first >= 0 && last < self.memory.len() as i64;
                    start.0.into()
                }
                _ => {
                    is_plain = false;
                    0
                }
            };
        }
        (context, is_plain)
    }

    /// Does as many elements as the queues and one turn allow. Returns whether there were any.
    pub(super) fn take_turn(&mut self, compute: &Compute, context: &mut Context) -> bool {
        let before = context.done;
        let end = match compute.length {
            Length::Scalar => 1,
            _ => context.total.min(before.saturating_add(self.costs.elements_per_turn(compute))),
        };
        while context.done < end
            && context.need(compute, self.fifos(), self.network, self.id, self.tick.now).is_none()
        {
            if compute.only_where.is_none_or(|wanted| self.core.steps.flag(context.done) == wanted)
            {
                let mut values = [0; 3];
                if compute.operation == Operation::Select {
                    values[0] = self.core.steps.flag(context.done).into();
                }
                for (place, value) in values.iter_mut().enumerate().take(compute.sources.len()) {
                    *value = self.read(compute, place, context);
                }
                self.write(compute, context, compute.operation.apply(compute.ty, values));
            }
            context.done += 1;
        }
        let has_worked = context.done > before;
        if compute.repeats && context.done == context.total {
            context.done = 0;
        }
        has_worked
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
        while context.done < end {
            let mut row = end - context.done;
            let mut values = [0; 3];
            let mut walks = [None; 4];
            let places = (0..compute.sources.len()).chain([DESTINATION]);
            for (place, (operand, ty)) in places.zip(compute.operands()) {
                match operand {
                    Operand::Memory(access) => {
                        let (stride, run) = access.run_at(context.done);
                        let at = i64::from(context.held[place]) + access.distance(context.done);
                        walks[place] = Some((at as usize, isize::from(stride), ty));
                        row = row.min(run);
                    }
                    Operand::Immediate(value) => values[place] = *value,
                    _ => values[place] = context.held[place].into(),
                }
            }
            let [mut sources @ .., Some((mut to, step, result))] = walks else {
                unreachable!("a vector instruction writes to memory or to a queue");
            };
            self.note_write(Address(to as u16), last);
            let first = to;
            for _ in 0..row {
                for (value, walk) in values.iter_mut().zip(sources.iter_mut()) {
                    if let Some((at, stride, ty)) = walk {
                        *value = ty.load(&self.memory[*at..]);
                        *at = at.wrapping_add_signed(*stride);
                    }
                }
                result.store(compute.operation.apply(compute.ty, values), &mut self.memory[to..]);
                to = to.wrapping_add_signed(step);
            }
            if self.is_watched_for_writes() {
                for lane in 0..row as isize {
                    let address = Address(first.wrapping_add_signed(lane * step) as u16);
                    self.observe_write(address, context.pc);
                }
            }
            context.done += row;
        }
    }

    fn register(&self, register: Register) -> u16 {
        self.core.registers[usize::from(register.0)]
    }

    /// Where an operand's next element is.
    #[inline]
    fn locate(
        &mut self,
        compute: &Compute,
        access: &Access,
        place: usize,
        context: &Context,
    ) -> Address {
        let address = match access.walk {
            Walk::Saved(register) => {
                let saved = &mut self.cursors[usize::from(register)];
                let cursor = Cursor::from_bits(*saved);
                if compute.operation == Operation::Address {
                    return cursor.address(access);
                }
                // Accumulating reads and writes one element, and moves on once.
                if place == DESTINATION || compute.destination.cursor() != Some(register) {
                    *saved = Cursor { element: cursor.element.wrapping_add(1), ..cursor }.bits();
                }
                cursor.address(access)
            }
            _ => {
                let address =
                    Address(context.held[place] as u16).plus(access.distance(context.done));
                if !context.may_overrun {
                    return address;
                }
                address
            }
        };
        let ty = if place == DESTINATION { compute.result() } else { compute.source_type(place) };
        let first = i64::from(address.0);
        let words = first..=first + i64::from(ty.words()) - 1;
        self.check_bounds(context.pc, access.object, words, place == DESTINATION);
        address
    }

    #[inline]
    fn read(&mut self, compute: &Compute, place: usize, context: &Context) -> u64 {
        match compute.sources[place] {
            Operand::Immediate(value) => value,
            Operand::Memory(ref access) => match self.locate(compute, access, place, context) {
                address if compute.operation == Operation::Address => address.0.into(),
                address => self.load(address, compute.source_type(place), context.pc),
            },
            Operand::Input(input) if compute.operation == Operation::TakeWavelet => {
                let span = self.kernel.instruction(context.pc).span;
                let is_control = self.network.data_sender(self.id, input).is_none();
                let wavelet = self.network.take_wavelet(self.id, input, span, self.tick);
                (u64::from(is_control) << 32 | u64::from(wavelet))
                    & u64::MAX >> (64 - 16 * compute.ty.words())
            }
            Operand::Input(input) => {
                self.check_width(input, compute.ty, context.pc);
                let span = self.kernel.instruction(context.pc).span;
                self.network.read_words(self.id, input, compute.ty.words(), span, self.tick).into()
            }
            Operand::Fifo(fifo) => {
                let address = self.pop(fifo, compute.ty);
                self.load(address, compute.ty, context.pc)
            }
            Operand::Cursor(register) => self.cursors[usize::from(register)],
            _ => context.held[place].into(),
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
            Operand::Flags => self.core.steps.set_flag(context.done, value != 0),
            Operand::StepSize => self.core.steps.size = StepSize(value as u16),
            Operand::StepLength => {
                self.core.steps.begin(value as u16);
                self.observe_step();
            }
            Operand::Cursor(register) => self.cursors[usize::from(register)] = value,
            Operand::Memory(ref access) => {
                let address = self.locate(compute, access, DESTINATION, context);
                self.store(address, ty, value, context.pc);
            }
            Operand::Fifo(fifo) => {
                let address = self.push(fifo, ty);
                self.store(address, ty, value, context.pc);
            }
            Operand::Discard if compute.operation == Operation::Trap => self.trap(context.pc),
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
                let sender = self.network.senders.id(self.core.kernel, context.pc);
                self.network.send(
                    self.id,
                    output,
                    Slot { bits, kind, sender, from: Port::Core },
                    self.tick,
                );
            }
            Operand::Immediate(_) | Operand::Input(_) | Operand::Discard => {}
        }
    }
}
