//! The warning that explains a stall. Its hint is a better remedy than any that the waits suggest.

use fabricscope_model::{Color, Evidence, Pe, Port, Waiter};
use fabricscope_source::{Diagnostic, Spot};

use super::future;
use super::lead::Obstacle;
use crate::core::Need;
use crate::{Fabric, PeId};

impl Fabric {
    pub(crate) fn heed_warning(
        &self,
        waiters: &[Waiter],
        is_circle: bool,
        Evidence { sources, warnings }: Evidence,
    ) -> Option<String> {
        for &waiter in waiters.iter().rev().take_while(|_| !warnings.is_empty()) {
            let (id, pc, need) = self.find(waiter);
            let (obstacle, span) =
                (self.telling_obstacle(id, need), self.kernel(id).instruction(pc).span);
            let cause = warnings.iter().find(|it| match (it.code, obstacle) {
                ("too-many-arms", _) => is_circle && it.span.is_some_and(|it| it.overlaps(span)),
                (_, Obstacle::Core(other, lack)) => {
                    self.explains_core(it, (id, need), (other, lack))
                }
                _ => self.explains_route(it, obstacle),
            });
            if let Some(Diagnostic { span: Some(span), message, hint: Some(hint), .. }) = cause {
                let (initial, rest) = hint.split_at_checked(1)?;
                let (place, initial) = (sources.place(*span), initial.to_ascii_uppercase());
                return Some(format!("The cause is at {place}: {message}. {initial}{rest}."));
            } else if !matches!(obstacle, Obstacle::Core(..)) {
                // Those before it only wait for this route.
                break;
            }
        }
        None
    }

    /// For a wait at one queue that leads to a queue of another core.
    fn explains_core(&self, warning: &Diagnostic, own: (PeId, Need), other: (PeId, Need)) -> bool {
        match warning.code {
            "unreachable" => {
                let kernel = self.kernel(other.0);
                let file = warning.span.map(|it| it.file);
                !future::is_ever_used(kernel, other.1)
                    && kernel.code.iter().any(|it| Some(it.span.file) == file)
            }
            "width-mismatch" | "two-values-a-wavelet" => {
                let (reader, input) =
                    if matches!(other.1, Need::Data { .. }) { other } else { own };
                let kernel = |id| self.cores.get(id).map(|core| core.kernel);
                // The spots may be only some of the PEs that run the kernel.
                warning.spots().iter().any(|spot| {
                    spot.color.map(Color) == self.color(reader, input)
                        && self.spotted(spot).and_then(kernel) == kernel(reader)
                })
            }
            _ => false,
        }
    }

    fn explains_route(&self, warning: &Diagnostic, obstacle: Obstacle) -> bool {
        let (id, color, port) = match obstacle {
            Obstacle::NotTaken(id, color, port)
            | Obstacle::NotPassed(id, color, port)
            | Obstacle::FacesEdge(id, color, port) => (id, color, port),
            Obstacle::Closed(id, color)
            | Obstacle::NoSource(id, color)
            | Obstacle::NoSocket { at: id, color, .. } => (id, color, Port::Core),
            _ => return false,
        };
        let is_closed = matches!(obstacle, Obstacle::Closed(..));
        warning.spots().iter().any(|spot| {
            let is_at =
                |id, port: Port| self.spotted(spot) == id && spot.side == Some(port.letter());
            let is_here = self.spotted(spot) == Some(id);
            let is_on_link =
                is_at(Some(id), port) || is_at(self.network.neighbour(id, port), port.opposite());
            spot.color.is_some_and(|it| it == color.0 || it == color.partner().0)
                && match warning.code {
                    "color-never-opened" => is_closed && is_here,
                    _ if is_closed => false,
                    "switch-never-returns" | "flip-outputs-differ" | "edge-rule-on-union" => {
                        is_here
                    }
                    "route-dead-end"
                    | "input-faces-nothing"
                    | "two-inputs"
                    | "no-sender"
                    | "socket-without-route" => is_on_link,
                    _ => false,
                }
        })
    }

    fn spotted(&self, spot: &Spot) -> Option<PeId> {
        self.network.id(Pe::new(spot.x, spot.y))
    }
}
