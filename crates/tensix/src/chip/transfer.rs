//! A read or a write of one page, from its call to its response.

use fabricscope_model::Cycle;
use fabricscope_model::tensix::{BANKS, GRID, Noc, PacketKind};

use super::{Chip, CpuId};
use crate::agenda::Event;
use crate::buffer::Side;
use crate::noc::{Notice, Parcel};
use crate::page::Page;
use crate::trace::PacketTrace;

#[derive(Clone, Copy)]
pub struct Errand {
    pub is_write: bool,
    pub tensor: usize,
    pub page: u32,
    /// In L1.
    pub address: u32,
}

/// A request, and then the response to it.
pub struct Transfer {
    pub errand: Errand,
    pub mover: CpuId,
    pub noc: Noc,
    pub kind: PacketKind,
    /// Those of the page.
    pub bytes: u32,
    pub payload: Option<Page>,
    hops: u32,
    traced: Option<u32>,
}

/// Bytes of L1 that a transfer has yet to fill or to take.
pub struct Exposure {
    transfer: u32,
    pub side: Side,
    pub from: u32,
    pub to: u32,
}

impl Transfer {
    pub fn bank(&self) -> usize {
        (self.errand.page % BANKS) as usize
    }

    pub fn carried_bytes(&self) -> u32 {
        if matches!(self.kind, PacketKind::ReadData | PacketKind::WriteData) {
            self.bytes
        } else {
            0
        }
    }

    fn is_response(&self) -> bool {
        matches!(self.kind, PacketKind::ReadData | PacketKind::WriteAck)
    }
}

impl Chip {
    /// It fails while too many of the mover's packets wait to leave.
    pub(super) fn try_to_issue(&mut self, mover: CpuId, errand: Errand) -> bool {
        let outstanding = &mut self.processors[mover.0].outstanding;
        let Some(noc) =
            mover.cpu().noc().filter(|_| outstanding.queued < self.costs.outbox_packets)
        else {
            return false;
        };
        outstanding.queued += 1;
        outstanding.reads += u32::from(!errand.is_write);
        outstanding.writes += u32::from(errand.is_write);
        outstanding.unflushed += u32::from(errand.is_write);

        let bytes = self.dram.tensors[errand.tensor].page_bytes;
        if let Some(order) = self.command_of(mover) {
            let figures = &mut self.orders[order as usize].figures;
            let total =
                if errand.is_write { &mut figures.written_bytes } else { &mut figures.read_bytes };
            *total += u64::from(bytes);
            figures.noc_bytes[noc as usize] += u64::from(bytes);
        }
        let kind = if errand.is_write { PacketKind::WriteData } else { PacketKind::ReadRequest };
        let transfer =
            Transfer { errand, mover, noc, kind, bytes, payload: None, hops: 0, traced: None };
        let id = self.spare.pop().unwrap_or(self.transfers.len() as u32);
        match self.transfers.get_mut(id as usize) {
            Some(spare) => *spare = transfer,
            None => self.transfers.push(transfer),
        }
        let (side, from) = (Side::of(errand.is_write), errand.address);
        self.cores[mover.core()].exposures.push_back(Exposure {
            transfer: id,
            side,
            from,
            to: from + bytes,
        });
        self.send(id);
        true
    }

    /// Hands a request or a response to the network.
    pub(super) fn send(&mut self, id: u32) {
        let (now, transfer) = (self.now(), &mut self.transfers[id as usize]);
        let packet = PacketTrace {
            kind: transfer.kind,
            noc: transfer.noc,
            core: transfer.mover.core() as u8,
            bank: transfer.bank() as u8,
            page: transfer.errand.page,
            bytes: transfer.carried_bytes(),
            sent: Cycle(now),
            lands: Cycle::NEVER,
            passages: self.network.passages.len() as u32,
        };
        let (from, to) = packet.ends();
        let (low, high) = if packet.noc == Noc::Zero { (from, to) } else { (to, from) };
        transfer.hops =
            ((high.x + GRID.0 - low.x) % GRID.0 + (high.y + GRID.1 - low.y) % GRID.1).into();
        transfer.traced =
            self.trace.send(packet, transfer.hops as usize, &mut self.network.passages);
        let parcel = Parcel {
            id,
            noc: packet.noc,
            from,
            to,
            flits: self.costs.flits(packet.bytes),
            is_response: transfer.is_response(),
            passages: transfer.traced.map(|_| packet.passages),
        };
        self.network.send(parcel, &mut self.agenda);
    }

    pub(super) fn heed(&mut self, notice: Notice) {
        let (Notice::Departure(id) | Notice::Delivery(id)) = notice;
        let (now, transfer) = (self.now(), &self.transfers[id as usize]);
        let (mover, flits) = (transfer.mover, self.costs.flits(transfer.carried_bytes()));
        match notice {
            Notice::Departure(_) if transfer.is_response() => self.clear_outbox(id),
            Notice::Departure(_) => {
                if transfer.errand.is_write {
                    let page =
                        self.cores[mover.core()].l1.read(transfer.errand.address, transfer.bytes);
                    self.transfers[id as usize].payload = Some(page);
                    self.cover(mover, id);
                    self.agenda.add(now + flits, Event::Flush(mover.0 as u32));
                }
                let queued = &mut self.processors[mover.0].outstanding.queued;
                *queued -= 1;
                if *queued + 1 == self.costs.outbox_packets {
                    self.wake(mover);
                }
            }
            Notice::Delivery(_) => {
                let (head, tail) = (now + self.costs.ramp, now + self.costs.ramp + flits);
                // A bank is slower than a link, so it can begin with a packet's head.
                match transfer.is_response() {
                    true => self.agenda.add(tail, Event::Landing(id)),
                    false => self.agenda.add(head, Event::Request(id)),
                }
                self.trace.land(transfer.traced, tail);
                self.count_traffic(transfer.hops);
            }
        }
    }

    /// Handles [`Event::Flush`].
    pub(super) fn flush(&mut self, mover: CpuId) {
        let unflushed = &mut self.processors[mover.0].outstanding.unflushed;
        *unflushed -= 1;
        if *unflushed == 0 {
            self.wake(mover);
        }
    }

    /// Handles [`Event::Landing`].
    pub(super) fn land(&mut self, id: u32) {
        let transfer = &mut self.transfers[id as usize];
        let (mover, Errand { is_write, address, .. }) = (transfer.mover, transfer.errand);
        if let Some(page) = transfer.payload.take() {
            self.cores[mover.core()].l1.write(address, page);
            self.last_write = Cycle(self.now());
            self.cover(mover, id);
        }
        let outstanding = &mut self.processors[mover.0].outstanding;
        let count = if is_write { &mut outstanding.writes } else { &mut outstanding.reads };
        *count -= 1;
        if *count == 0 {
            self.wake(mover);
        }
        self.spare.push(id);
    }

    fn cover(&mut self, mover: CpuId, id: u32) {
        let exposures = &mut self.cores[mover.core()].exposures;
        if let Some(position) = exposures.iter().position(|it| it.transfer == id) {
            exposures.remove(position);
        }
    }
}
