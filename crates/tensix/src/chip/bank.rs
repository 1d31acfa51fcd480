//! A DRAM bank, which serves the requests of its two NoCs in turn, a page at a time.

use std::collections::VecDeque;

use fabricscope_model::Cycle;
use fabricscope_model::tensix::{PacketKind, bank_place};

use super::Chip;
use crate::agenda::Event;
use crate::costs::{cycle_of, tick_of, ticks};

/// FNV's multiplier, which spreads each number over the digest.
const MIXER: u64 = 0x100_0000_01b3;

#[derive(Default)]
pub struct Bank {
    /// For each NoC, the transfers that wait.
    inboxes: [VecDeque<u32>; 2],
    /// For each NoC, the flits of the responses that have not set out.
    owed: [u32; 2],
    /// The NoC that was served last.
    last: usize,
    is_due: bool,
    /// In ticks, when it is next free, and how long it has served.
    free: u64,
    pub busy: u64,
}

impl Chip {
    /// Handles [`Event::Request`].
    pub(super) fn take_request(&mut self, id: u32) {
        let transfer = &self.transfers[id as usize];
        self.banks[transfer.bank()].inboxes[transfer.noc as usize].push_back(id);
        self.serve(transfer.bank());
    }

    /// Handles [`Event::Bank`].
    pub(super) fn reopen_bank(&mut self, number: usize) {
        self.banks[number].is_due = false;
        self.serve(number);
    }

    /// A response has set out.
    pub(super) fn clear_outbox(&mut self, id: u32) {
        let transfer = &self.transfers[id as usize];
        let flits = self.costs.flits(transfer.carried_bytes());
        self.banks[transfer.bank()].owed[transfer.noc as usize] -= flits;
        self.serve(transfer.bank());
    }

    fn serve(&mut self, number: usize) {
        while cycle_of(self.banks[number].free) <= self.now() {
            let bank = &mut self.banks[number];
            let is_ready = |&noc: &usize| {
                !bank.inboxes[noc].is_empty() && bank.owed[noc] < self.costs.bank_outbox_flits
            };
            let Some(noc) = [1 - bank.last, bank.last].into_iter().find(is_ready) else { return };
            bank.last = noc;
            if let Some(id) = bank.inboxes[noc].pop_front() {
                self.access(number, id);
            }
        }
        let bank = &mut self.banks[number];
        if !std::mem::replace(&mut bank.is_due, true) {
            self.agenda.add(cycle_of(bank.free), Event::Bank(number as u32));
        }
    }

    /// Reads or writes the page, and turns the request into its response.
    fn access(&mut self, number: usize, id: u32) {
        let (now, transfer) = (self.now(), &mut self.transfers[id as usize]);
        let (errand, noc) = (transfer.errand, transfer.noc);
        let flits = self.costs.flits(transfer.carried_bytes());
        self.network.serve(noc, bank_place(number as u32, noc), flits, &mut self.agenda);

        let page = &mut self.dram.tensors[errand.tensor].pages[errand.page as usize];
        let latency = if let Some(written) = transfer.payload.take() {
            let sample = [now, errand.page, written.word(0), written.word(written.len() - 4)];
            self.digest = sample
                .iter()
                .fold(self.digest, |sum, &it| (sum ^ u64::from(it)).wrapping_mul(MIXER));
            (*page, transfer.kind, self.last_write) = (written, PacketKind::WriteAck, Cycle(now));
            self.costs.write_latency
        } else {
            (transfer.payload, transfer.kind) = (Some(page.clone()), PacketKind::ReadData);
            self.costs.read_latency
        };
        let (bank, time) = (&mut self.banks[number], ticks(self.costs.bank_cycles(transfer.bytes)));
        let taken = bank.free.max(tick_of(now));
        bank.free = taken.max(tick_of(self.costs.after_refresh(number as u32, now))) + time;
        bank.busy += bank.free - taken;
        bank.owed[noc as usize] += self.costs.flits(transfer.carried_bytes());
        self.agenda.add(cycle_of(bank.free) + latency, Event::Response(id));
    }
}
