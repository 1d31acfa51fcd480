//! The quick way through a transfer whose every element is one wavelet, and in its own memory.

use fabricscope_isa::{Access, Address, Compute, Operand, Operation};
use fabricscope_model::WaveletKind;

use super::decoded::{Decoded, Flow};
use super::elements::DESTINATION;
use super::{Context, Turn};
use crate::network::Slot;

impl Turn<'_, '_> {
    #[inline(always)]
    pub(super) fn is_held_up(&self, Flow { input, output }: Flow) -> bool {
        let (network, id) = (&self.network, self.id);
        input.is_some_and(|it| network.input(id, it).ring.arrived(self.tick.now) == 0)
            || output.is_some_and(|it| {
                network.output(id, it).ring.is_full() || network.has_spent_ration(id, it)
            })
    }

    /// Goes on up to the element `end`. Returns false at a wavelet that needs the general way.
    #[inline(always)]
    pub(super) fn flow(
        &mut self,
        compute: &Compute,
        decoded: &Decoded,
        flow: Flow,
        context: &mut Context,
        end: u32,
    ) -> bool {
        while context.done < end && !self.is_held_up(flow) {
            if flow.input.is_some_and(|it| !self.network.has_whole_value(self.id, it)) {
                return false;
            }
            let value = match &compute.sources[..] {
                [only] if compute.operation == Operation::Move => self.take(only, 0, context),
                sources => {
                    let mut values = [0; 3];
                    for (place, (value, source)) in values.iter_mut().zip(sources).enumerate() {
                        *value = self.take(source, place, context).into();
                    }
                    compute.operation.apply(compute.ty, values) as u32
                }
            };
            if let Some(output) = flow.output {
                let slot = Slot::sent(value, WaveletKind::Full, decoded.sender);
                self.network.send(self.id, output, slot, self.tick);
            } else if let Operand::Memory(access) = &compute.destination {
                let at = address(access, DESTINATION, context);
                self.note_write(Address(at as u16), self.tick.now);
                self.memory[at..at + 2].copy_from_slice(&[value as u16, (value >> 16) as u16]);
                if self.is_watched_for_writes() {
                    self.observe_write(Address(at as u16), context.pc);
                }
            }
            context.done += 1;
        }
        true
    }

    #[inline(always)]
    fn take(&mut self, source: &Operand, place: usize, context: &Context) -> u32 {
        match *source {
            Operand::Input(input) => {
                let span = self.kernel.instruction(context.pc).span;
                self.network.take_wavelet(self.id, input, span, self.tick)
            }
            Operand::Memory(ref access) => {
                let at = address(access, place, context);
                u32::from(self.memory[at]) | u32::from(self.memory[at + 1]) << 16
            }
            Operand::Immediate(value) => value as u32,
            _ => context.held[place],
        }
    }
}

#[inline(always)]
fn address(access: &Access, place: usize, context: &Context) -> usize {
    (i64::from(context.held[place]) + access.distance(context.done)) as usize
}
