//! The network's wavelets and their moves, in the model's terms.

use fabricscope_model::{Buffer, Cycle, Entry, Exit, Hop, Port, Wavelet};
use fabricscope_source::Span;

use super::{Network, Ring, Slot};
use crate::{PeId, Tick};

impl Network {
    fn wavelet(&self, slot: Slot) -> Wavelet {
        Wavelet {
            bits: slot.bits(),
            kind: slot.kind(),
            scalar: self.senders.get(slot.sender()).scalar,
        }
    }

    pub fn ring(&self, id: PeId, buffer: Buffer) -> Option<&Ring> {
        match buffer {
            Buffer::Lane { color, .. } => self.lane(id, color).map(|lane| &lane.ring),
            Buffer::Input(queue) => {
                self.inputs(id).iter().find(|it| it.id == queue).map(|it| &it.ring)
            }
            Buffer::Output(queue) => {
                self.outputs(id).iter().find(|it| it.id == queue).map(|it| &it.ring)
            }
        }
    }

    /// The wavelet that is behind so many others.
    pub fn slot(&self, ring: &Ring, behind: u8) -> Option<Slot> {
        (behind < ring.len()).then(|| ring.get(&self.slots, behind))
    }

    /// Reports each wavelet of a PE. When one arrived is not kept, so those report cycle 0.
    pub fn wavelets(&self, id: PeId, now: Cycle, found: &mut dyn FnMut(Hop, Span)) {
        let mut report = |ring: &Ring, buffer: &dyn Fn(Port) -> Buffer| {
            for index in 0..ring.len() {
                let slot = ring.get(&self.slots, index);
                let sent = ring.set_out(index, now);
                let hop = Hop {
                    wavelet: self.wavelet(slot),
                    pe: self.pe(id),
                    buffer: buffer(slot.from()),
                    sent: sent.unwrap_or_default(),
                    arrives: sent.map_or(Cycle(0), |sent| sent + ring.latency()),
                    leaves: Cycle::NEVER,
                };
                found(hop, self.senders.get(slot.sender()).span);
            }
        };
        for queue in self.outputs(id) {
            report(&queue.ring, &|_| Buffer::Output(queue.id));
        }
        for (color, lane) in self.lanes(id) {
            report(&lane.ring, &|from| Buffer::Lane { color, from });
        }
        for queue in self.inputs(id) {
            report(&queue.ring, &|_| Buffer::Input(queue.id));
        }
    }

    /// For a lane's oldest wavelet, which has just gone by its shortcut.
    #[cold]
    pub(super) fn observe_pass(&self, id: PeId, index: usize, port: Port, tick: &mut Tick) {
        let (lane, next) = (&self.lanes[index], self.lanes[index].next as usize);
        let (buffer, ring) = match port {
            Port::Core => (Buffer::Input(self.queues[next].id), &self.queues[next].ring),
            _ => (
                Buffer::Lane { color: self.lanes[next].color, from: port.opposite() },
                &self.lanes[next].ring,
            ),
        };
        let (color, slot) = (lane.color, lane.ring.oldest(&self.slots));
        let source = (id, Buffer::Lane { color, from: Port::Core });
        self.observe_entry((self.behind(id, port), buffer), ring, Some(source), tick);
        self.observe_exit((id, Buffer::Lane { color, from: slot.from() }), slot, None, tick);
    }

    #[inline(always)]
    pub(super) fn observe_entry(
        &self,
        place: (PeId, Buffer),
        ring: &Ring,
        source: Option<(PeId, Buffer)>,
        tick: &mut Tick,
    ) {
        if let Some(observer) = &mut tick.observer {
            observer.entered(self.entry(place, ring, source, tick.now));
        }
    }

    #[cold]
    fn entry(
        &self,
        (id, buffer): (PeId, Buffer),
        ring: &Ring,
        source: Option<(PeId, Buffer)>,
        now: Cycle,
    ) -> Entry {
        let behind = ring.len() - 1;
        let slot = ring.get(&self.slots, behind);
        let hop = Hop {
            wavelet: self.wavelet(slot),
            pe: self.pe(id),
            buffer,
            sent: now,
            arrives: now + ring.latency().max(1),
            leaves: Cycle::NEVER,
        };
        Entry {
            hop,
            behind,
            fills_buffer: ring.is_full(),
            source: source.map(|(id, buffer)| (self.pe(id), buffer)),
            sent_by: self.senders.get(slot.sender()).span,
        }
    }

    #[inline(always)]
    pub(super) fn observe_exit(
        &self,
        (id, buffer): (PeId, Buffer),
        slot: Slot,
        taken_by: Option<Span>,
        tick: &mut Tick,
    ) {
        if let Some(observer) = &mut tick.observer {
            let (wavelet, pe) = (self.wavelet(slot), self.pe(id));
            observer.left(Exit { wavelet, pe, buffer, cycle: tick.now, taken_by });
        }
    }
}
