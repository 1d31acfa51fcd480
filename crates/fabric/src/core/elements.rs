//! What an instruction does to its elements.

use fabricscope_isa::{
    Access, Address, Compute, Cursor, Kernel, Length, Operand, Operation, Pc, Register, StepSize,
    Walk,
};
use fabricscope_model::WaveletKind;
use fabricscope_number::Scalar;

use super::decoded::Decoded;
use super::{Context, Reach, Turn};
use crate::network::Slot;

/// The destination's place in [`Context::held`].
pub const DESTINATION: usize = 3;

/// The start of an instruction with its operands' first addresses, and where those lead.
/// `stepped` is how many elements the earlier steps of a vector-step loop have had.
pub fn locate_operands(
    kernel: &Kernel,
    pc: Pc,
    compute: &Compute,
    total: u32,
    registers: &[u16],
    stepped: u16,
) -> Context {
    let mut context = Context { pc, total, reach: Reach::Own, ..Context::default() };
    let places = (0..compute.sources.len()).chain([DESTINATION]);
    for (place, (operand, ty)) in places.zip(compute.operands()) {
        let Operand::Memory(access) = operand else { continue };
        if total == 0 || operand.cursor().is_some() {
            continue;
        }
        let offset = access.offset.map_or(0, |register| registers[usize::from(register.0)]);
        let skipped = if access.walk == Walk::Step { access.distance(stepped.into()) } else { 0 };
        let start = access.base.plus(i64::from(offset) + skipped);
        let (least, greatest) = if total == 1 { (0, 0) } else { access.reach(total) };
        let first = i64::from(start.0) + least;
        let last = i64::from(start.0) + greatest + i64::from(ty.words()) - 1;
        let object = kernel.object(access.object);
        if !object.is_pointer && !object.covers(first, last) {
            context.reach = Reach::Overrun;
        } else if first < 0 || last >= kernel.memory.len() as i64 {
            context.reach = context.reach.max(Reach::Elsewhere);
        }
        context.held[place] = start.0.into();
    }
    context
}

impl Turn<'_, '_> {
    /// Reads an instruction's registers.
    #[inline(always)]
    pub(super) fn begin(&mut self, pc: Pc, compute: &Compute, decoded: &Decoded) -> Context {
        let (registers, steps) = (&self.core.registers, &self.core.steps);
        let mut context = decoded.start.unwrap_or_else(|| {
            let total = match compute.length {
                Length::Scalar => 1,
                Length::Fixed(elements) => elements,
                Length::Step => steps.length().into(),
                Length::Counted { rows, row } => {
                    u32::from(registers[usize::from(rows.0)]).saturating_mul(row)
                }
            };
            locate_operands(self.kernel, pc, compute, total, registers, steps.done)
        });
        context.ready_at = self.tick.now;
        let read =
            |register: Register, ty: Scalar| ty.load(&registers[usize::from(register.0)..]) as u32;
        if decoded.has_register_source {
            for (place, source) in compute.sources.iter().enumerate() {
                if let Operand::Register(register) = *source {
                    context.held[place] = read(register, compute.source_type(place));
                }
            }
        }
        if let Operand::Register(register) = compute.destination {
            context.held[DESTINATION] = read(register, compute.result());
        }
        context
    }

    /// Does as many elements as the queues and one turn allow. Returns whether there were any.
    pub(super) fn take_turn(
        &mut self,
        compute: &Compute,
        decoded: &Decoded,
        context: &mut Context,
    ) -> bool {
        let before = context.done;
        let end = context.total.min(before.saturating_add(decoded.elements_per_turn));
        let flow = decoded.flow.filter(|_| context.reach == Reach::Own);
        if !flow.is_some_and(|flow| self.flow(compute, decoded, flow, context, end)) {
            self.do_elements(compute, context, end);
        }
        let has_worked = context.done > before;
        if compute.repeats && context.done == context.total {
            context.done = 0;
        }
        has_worked
    }

    #[inline(never)]
    fn do_elements(&mut self, compute: &Compute, context: &mut Context, end: u32) {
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
                if context.reach != Reach::Overrun {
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
                context.keep_word(value as u16);
            }
            Operand::Output(output) => {
                let bits = value as u32;
                let (bits, kind) = match (compute.operation, context.take_word()) {
                    (Operation::Control, _) => (bits, WaveletKind::Control),
                    (Operation::Flip, _) => (bits, WaveletKind::Flip),
                    (_, Some(low)) => (bits << 16 | u32::from(low), WaveletKind::Full),
                    _ if ty.words() == 1 => (bits, WaveletKind::Half),
                    _ => (bits, WaveletKind::Full),
                };
                let sender = self.decoded[usize::from(context.pc.0)].sender;
                self.network.send(self.id, output, Slot::sent(bits, kind, sender), self.tick);
            }
            Operand::Immediate(_) | Operand::Input(_) | Operand::Discard => {}
        }
    }
}
