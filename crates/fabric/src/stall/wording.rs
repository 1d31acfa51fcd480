//! A wait as a plain sentence.

use fabricscope_isa::Kernel;
use fabricscope_model::{Buffer, Color, Port, Waiter};
use fabricscope_source::{Diagnostic, Sources, Span};

use super::trace::Obstacle;
use crate::core::Need;
use crate::{Fabric, PeId};

impl Fabric {
    pub(crate) fn explain_wait(
        &self,
        waiter: Waiter,
        awaited: Option<Waiter>,
        sources: &Sources,
    ) -> (Span, String) {
        let (id, stalled) = self.find(waiter);
        let kernel = self.kernel(id);
        let socket = socket(kernel, stalled.need);
        let lack = match stalled.need {
            Need::Data { .. } => format!("waits for a wavelet on {socket}"),
            Need::Room { .. } => format!("cannot send on {socket}"),
        };
        let span = kernel.instruction(stalled.pc).span;
        // Routes can be traced only through buffers that stand still.
        if self.repetition.livelock.is_some() {
            return (
                span,
                format!("{} {lack}, and none of the wavelets that move changes that.", waiter.pe),
            );
        }
        let cause = match self.obstacle(id, stalled.need) {
            Obstacle::Core(other, need) => self.blame_core(other, need, awaited, sources),
            obstacle => self.blame_route(obstacle),
        };
        (span, format!("{} {lack}. {cause}.", waiter.pe))
    }

    /// A warning if wavelets lie in buffers, for a run that has finished.
    pub fn orphan_wavelets(&self) -> Option<Diagnostic> {
        let (mut count, mut first) = (0u64, None);
        for id in self.network.ids() {
            self.network.wavelets(id, self.now, &mut |hop| {
                count += 1;
                // The one that came furthest is nearest to the cause.
                if first.is_none_or(|(_, buffer)| hop.buffer > buffer) {
                    first = Some((hop.pe, hop.buffer));
                }
            });
        }
        let (pe, buffer) = first?;
        let (place, hint) = match buffer {
            Buffer::Input(_) => {
                ("an input queue", "make each receiver take as many values as its sender sends")
            }
            Buffer::Lane { .. } => (
                "the router",
                "check that the route goes on from there, and that its receiver takes every value",
            ),
            Buffer::Output(_) => {
                ("an output queue", "check that a rule there takes the socket's color from `C`")
            }
        };
        let message = match count {
            1 => format!("a wavelet was never received; it lies in {place} of {pe}"),
            _ => format!("{count} wavelets were never received; some lie in {place} of {pe}"),
        };
        Some(Diagnostic::warning("orphan-wavelets", None, message).with_hint(hint))
    }

    fn kernel(&self, id: PeId) -> &Kernel {
        self.core(id).expect("only a PE with a kernel has queues").1
    }

    fn blame_core(
        &self,
        id: PeId,
        need: Need,
        awaited: Option<Waiter>,
        sources: &Sources,
    ) -> String {
        let (pe, kernel) = (self.network.pe(id), self.kernel(id));
        let socket = socket(kernel, need);
        let able = self.able(id, need).find(|&(able, _)| Some(able) == awaited);
        let line = able.map(|(_, pc)| sources.line(kernel.instruction(pc).span));
        match (need, line) {
            (Need::Data { .. }, Some(line)) => {
                format!("The way to {pe} is full, and that PE reads {socket} only at line {line}")
            }
            (Need::Data { .. }, None) => {
                format!("The way to {pe} is full, and that PE will read nothing more on {socket}")
            }
            (Need::Room { .. }, Some(line)) => {
                format!("It would come from {pe}, which sends on {socket} only at line {line}")
            }
            (Need::Room { .. }, None) => {
                format!("It would come from {pe}, which will send nothing more on {socket}")
            }
        }
    }

    fn blame_route(&self, obstacle: Obstacle) -> String {
        let pe = |id| self.network.pe(id);
        let name = |color: Color| self.image.color_name(color);
        match obstacle {
            Obstacle::Core(..) | Obstacle::Unbound => {
                "The layout gives that socket no color".to_owned()
            }
            Obstacle::Closed(id, color) => {
                format!("Color {} is closed at {}: it is in teardown", name(color), pe(id))
            }
            Obstacle::NotTaken(id, color, port) => {
                format!("{} does not take color {} from {}", pe(id), name(color), side(port))
            }
            Obstacle::NotPassed(id, color, port) => {
                format!("{} does not route color {} to {}", pe(id), name(color), side(port))
            }
            Obstacle::FacesEdge(id, color, port) => format!(
                "The rule of {} takes color {} from {}, where the fabric ends",
                pe(id),
                name(color),
                side(port)
            ),
            Obstacle::NoSource(id, color) => {
                format!("No route brings color {} to {}", name(color), pe(id))
            }
            Obstacle::NoSocket { at, color, sending } => {
                let (end, verb) = if sending { ("starts", "sends") } else { ("ends", "receives") };
                format!(
                    "The route {end} at {}, which never {verb} on color {}",
                    pe(at),
                    name(color)
                )
            }
            Obstacle::FullLoop(color) => {
                format!("Color {} runs in a loop, and every buffer on it is full", name(color))
            }
        }
    }
}

fn socket(kernel: &Kernel, need: Need) -> &str {
    match need {
        Need::Data { input } => &kernel.inputs[usize::from(input)].socket,
        Need::Room { output } => &kernel.outputs[usize::from(output)].socket,
    }
}

fn side(port: Port) -> &'static str {
    match port {
        Port::Left => "its left side",
        Port::Right => "its right side",
        Port::Up => "its upper side",
        Port::Down => "its lower side",
        Port::Core => "its core",
    }
}
