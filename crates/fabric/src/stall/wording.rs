//! A wait as a plain sentence.

use fabricscope_model::{Color, Port, SwitchState, Waiter, counted, socket_in_prose};
use fabricscope_source::{Sources, Span};

use super::lead::Obstacle;
use crate::core::{Need, Tasks};
use crate::{Fabric, PeId};

impl Fabric {
    pub(crate) fn explain_wait(
        &self,
        waiter: Waiter,
        awaited: Option<Waiter>,
        sources: &Sources,
    ) -> String {
        let (id, pc, need) = self.find(waiter);
        let mut socket = self.socket(id, need);
        let color = self.color(id, need).map(|color| self.image.color_name(color));
        if let Some(color) = color.filter(|color| socket_in_prose(color) != socket) {
            socket += &format!(" (color {color})");
        }
        let (lack, count) = match (need, self.strand_of(waiter).1.elements) {
            (Need::Room { .. }, _) => ("cannot send on", String::new()),
            (Need::Value { .. }, _) => ("waits for a value in", String::new()),
            (Need::Space { fifo }, _) => {
                let capacity = self.kernel(id).fifos[usize::from(fifo)].capacity;
                (
                    "cannot write to",
                    format!(", which is full with {}", counted(capacity as usize, "value")),
                )
            }
            (_, (0, _)) => ("waits for a wavelet on", String::new()),
            (_, (done, total)) => {
                ("waits for a wavelet on", format!(", after {done} of {total} values"))
            }
        };
        let span = self.kernel(id).instruction(pc).span;
        let cause = self.blame(self.telling_obstacle(id, need), awaited, span, sources);
        format!("{} {lack} {socket}{count}. {cause}.", waiter.pe)
    }

    /// A sentence without its full stop, to stand under the place `heading`.
    pub(super) fn blame(
        &self,
        obstacle: Obstacle,
        awaited: Option<Waiter>,
        heading: Span,
        sources: &Sources,
    ) -> String {
        let Obstacle::Core(id, need) = obstacle else { return self.blame_route(obstacle) };
        let (pe, socket) = (self.network.pe(id), self.socket(id, need));
        let able = self.able(id, need).find(|(able, _)| awaited.is_none_or(|it| it == able.waiter));
        let when = able.map(|(able, pc)| {
            let span = self.kernel(id).instruction(pc).span;
            let place = match span.file == heading.file {
                true => format!("line {}", sources.line(span)),
                false => sources.place(span),
            };
            match able.need {
                _ if able.pc != pc => format!("only at {place}"),
                Some(own) if own != need => format!("at {place}, but is itself held up there"),
                _ => format!("at {place}"),
            }
        });
        let way = if self.network.inputs(id).iter().any(|it| it.ring.is_full()) {
            format!("The way to {pe} is full, and that PE")
        } else {
            pe.to_string()
        };
        match (need, when) {
            (Need::Value { .. }, Some(when)) => format!("It reads that FIFO {when}"),
            (Need::Value { .. }, None) => "It will read nothing more from that FIFO".to_owned(),
            (Need::Space { .. }, Some(when)) => format!("It writes to that FIFO {when}"),
            (Need::Space { .. }, None) => "It will write nothing more to that FIFO".to_owned(),
            (Need::Data { .. }, Some(when)) => format!("{way} reads {socket} {when}"),
            (Need::Data { .. }, None) => format!("{way} will read nothing more on {socket}"),
            (Need::Room { .. }, Some(when)) => {
                format!("It would come from {pe}, which sends on {socket} {when}")
            }
            (Need::Room { .. }, None) => {
                format!("It would come from {pe}, which will send nothing more on {socket}")
            }
        }
    }

    pub(super) fn is_teardown_pending(&self, id: PeId) -> bool {
        self.core(id).is_some_and(|(core, kernel)| {
            self.cores.tasks(core, kernel).runnable().any(|task| Some(task) == kernel.teardown)
        })
    }

    pub(super) fn blame_route(&self, obstacle: Obstacle) -> String {
        let pe = |id| self.network.pe(id);
        let name = |color: Color| self.image.color_name(color);
        let standing = |id, color, position: fn(SwitchState) -> u8| {
            let state = self.network.lane(id, color).map(|lane| self.network.switch(lane).state);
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
                let handler = if self.is_teardown_pending(id) {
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
                    port.side()
                )
            }
            Obstacle::NotPassed(id, color, port) => {
                let switch = standing(id, color, |state| state.output_at);
                format!(
                    "{} does not route color {} to {}{switch}",
                    pe(id),
                    name(color),
                    port.side()
                )
            }
            Obstacle::FacesEdge(id, color, port) => format!(
                "The rule of {} takes color {} from {}, where the fabric ends",
                pe(id),
                name(color),
                port.side()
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
            Obstacle::Beyond(id, port) => format!(
                "The wait leads on through {}, by {}. On so large a fabric, ask again there to follow it further",
                pe(id),
                port.side()
            ),
            Obstacle::FullLoop(color) => {
                format!("Color {} runs in a loop, and every buffer on it is full", name(color))
            }
            Obstacle::OnItsWay(id) => format!("A wavelet is on its way, just now into {}", pe(id)),
            Obstacle::Turn { at, port, enters, rivals } => {
                let (way, users) = match port {
                    Port::Core if enters => {
                        (format!("The port from the core of {}", pe(at)), "queues")
                    }
                    Port::Core => (format!("The port into the core of {}", pe(at)), "colors"),
                    _ => (format!("The link out of {}, on {},", pe(at), port.side()), "colors"),
                };
                match rivals {
                    0 => format!("Nothing is stuck. {way} is free, and takes the next wavelet now"),
                    _ => format!(
                        "{way} takes one wavelet a cycle, and {} {users} take turns at it",
                        rivals + 1
                    ),
                }
            }
        }
    }
}
