//! The wavelet that keeps a livelock going.

use std::collections::{BTreeSet, VecDeque};

use fabricscope_model::{Buffer, Color, Port, WaveletAt};
use fabricscope_source::Sources;

use super::lead::Obstacle;
use super::trace::Tracer;
use crate::{Fabric, PeId};

/// How many moving wavelets are tried for one whose route closes.
const CANDIDATES: usize = 16;

impl Fabric {
    pub(crate) fn find_restless(&self, sources: &Sources) -> Option<(WaveletAt, String)> {
        let (mut tracer, mut moving) = (Tracer::new(self), Vec::new());
        for id in self.network.ids() {
            let mut last = None;
            self.network.wavelets(id, self.now, &mut |hop, span| {
                let is_oldest = last.replace(hop.buffer.whole()) != Some(hop.buffer.whole());
                if is_oldest
                    && moving.len() < CANDIDATES
                    && let Some(lead) = self.lead_of_wavelet(id, hop.buffer)
                    && (hop.arrives >= self.now
                        || matches!(
                            tracer.trace(lead).obstacle,
                            Obstacle::OnItsWay(_) | Obstacle::Turn { .. }
                        ))
                {
                    let lap = match hop.buffer {
                        Buffer::Lane { color, .. } => self.lap(id, color).map(|hops| (color, hops)),
                        _ => None,
                    };
                    moving.push((hop, span, lap));
                }
            });
        }
        let (hop, span, lap) = moving.into_iter().min_by_key(|(.., lap)| lap.is_none())?;
        let sender = sources.place(span);
        let sentence = match lap {
            Some((color, hops)) => format!(
                "A wavelet sent at {sender} circles for ever on color {}, {hops} hops a lap",
                self.image.color_name(color)
            ),
            None => format!("Wavelets are sent again and again at {sender}"),
        };
        Some((WaveletAt { pe: hop.pe, buffer: hop.buffer, cycle: self.now, behind: 0 }, sentence))
    }

    /// The hops from a lane back to itself, as the switches stand.
    fn lap(&self, start: PeId, color: Color) -> Option<u32> {
        let mut seen = BTreeSet::new();
        let mut frontier = VecDeque::from([(start, color, 0)]);
        while let Some((id, carrier, hops)) = frontier.pop_front() {
            for port in self
                .network
                .switch(self.network.lane(id, carrier)?)
                .state
                .outputs()
                .without(Port::Core)
                .iter()
            {
                let Some(next) = self.network.neighbour(id, port) else { continue };
                for (taker, _) in self.network.takers(next, carrier, port.opposite()) {
                    if (next, taker) == (start, color) {
                        return Some(hops + 1);
                    } else if seen.insert((next, taker)) {
                        frontier.push_back((next, taker, hops + 1));
                    }
                }
            }
        }
        None
    }
}
