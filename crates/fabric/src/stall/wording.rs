//! A wait as a plain sentence.

use fabricscope_isa::Kernel;
use fabricscope_model::{Color, Port, SwitchState, Waiter};
use fabricscope_source::{Diagnostic, Sources, Span};

use super::trace::Obstacle;
use crate::core::Need;
use crate::network::Queue;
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
            obstacle => {
                self.blame_route(self.where_it_is_stuck(id, stalled.need).unwrap_or(obstacle))
            }
        };
        (span, format!("{} {lack}. {cause}.", waiter.pe))
    }

    /// A route may be broken in several places. For a receiver, the one that a wavelet of its
    /// color has run into says the most, unless its own router is closed.
    fn where_it_is_stuck(&self, id: PeId, need: Need) -> Option<Obstacle> {
        let Need::Data { input } = need else { return None };
        let color = self.network.inputs(id)[usize::from(input)].color?;
        self.network.lane(id, color).filter(|lane| !lane.switch.state.closed)?;
        let holds = |&id: &PeId| self.network.lane(id, color).is_some_and(|it| !it.ring.is_empty());
        let mut obstacles =
            self.network.ids().filter(holds).map(|id| self.obstacle_ahead(id, color));
        // With several, there is no telling which wavelet was meant for this receiver.
        let first = obstacles.next().filter(|it| matches!(it, Obstacle::NotTaken(..)))?;
        obstacles.all(|other| other == first).then_some(first)
    }

    /// A warning if wavelets lie in buffers, for a run that has finished.
    pub fn orphan_wavelets(&self) -> Option<Diagnostic> {
        let (mut count, mut first) = (0u64, None);
        for id in self.network.ids() {
            self.network.wavelets(id, self.now, &mut |_| {
                count += 1;
                first.get_or_insert(id);
            });
        }
        let id = first?;
        let is_held = |queue: &Queue| !queue.ring.is_empty();
        let lane = self.network.lanes(id).find(|(_, lane)| !lane.ring.is_empty());
        let obstacle = match (lane, self.network.outputs(id).iter().position(is_held)) {
            (Some((color, _)), _) => self.obstacle_ahead(id, color),
            (None, Some(output)) => self.obstacle(id, Need::Room { output: output as u8 }),
            (None, None) => {
                let input = self.network.inputs(id).iter().position(is_held)?;
                Obstacle::Core(id, Need::Data { input: input as u8 })
            }
        };
        let (cause, hint) = match obstacle {
            Obstacle::Core(reader, need) => (
                format!(
                    "{} reads no more on {}",
                    self.network.pe(reader),
                    socket(self.kernel(reader), need)
                ),
                "make each receiver take as many values as its sender sends",
            ),
            _ => (self.blame_route(obstacle), "check that PE's rule for the color"),
        };
        let what =
            if count == 1 { "a wavelet was".to_owned() } else { format!("{count} wavelets were") };
        Some(
            Diagnostic::warning("orphan-wavelets", None, format!("{what} never received. {cause}"))
                .with_hint(hint),
        )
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
        let standing = |id, color, position: fn(SwitchState) -> u8| {
            let state = self.network.lane(id, color).map(|lane| lane.switch.state);
            let switch = state.filter(|state| state.count > 1).map(position);
            switch
                .map(|at| format!(", since its switch stays in position {at}"))
                .unwrap_or_default()
        };
        match obstacle {
            Obstacle::Core(..) | Obstacle::Unbound => {
                "The layout gives that socket no color".to_owned()
            }
            Obstacle::Closed(id, color) => {
                let is_pending = self.core(id).is_some_and(|(core, kernel)| {
                    core.tasks.runnable().any(|task| Some(task) == kernel.teardown)
                });
                let handler = if is_pending {
                    ", and the handler cannot start while the main thread waits"
                } else {
                    ""
                };
                format!("Color {} is closed at {}: it is in teardown{handler}", name(color), pe(id))
            }
            Obstacle::NotTaken(id, color, port) => {
                let switch = standing(id, color, |state| state.input_at);
                format!(
                    "{} does not take color {} from {}{switch}",
                    pe(id),
                    name(color),
                    side(port)
                )
            }
            Obstacle::NotPassed(id, color, port) => {
                let switch = standing(id, color, |state| state.output_at);
                format!("{} does not route color {} to {}{switch}", pe(id), name(color), side(port))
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
