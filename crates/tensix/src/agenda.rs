//! The events that are due, in the order of their cycles and then of their entry.

use std::collections::BTreeMap;

/// Most events are due within so many cycles, and go into a wheel.
const NEAR: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The first packet of a router's channel is ready to go on.
    Head(u32),
    /// A router's output may be able to take a packet.
    Output(u32),
    /// A request has reached its bank.
    Request(u32),
    /// A bank may be able to serve a request.
    Bank(u32),
    /// A bank has a response ready.
    Response(u32),
    /// A response has reached its core.
    Landing(u32),
    /// The last byte of one of a CPU's writes has left L1.
    Flush(u32),
    Cpu(u32),
    /// A command reaches its cores.
    Dispatch(u32),
    /// The host learns that a command has ended.
    Report(u32),
}

pub struct Agenda {
    now: u32,
    wheel: Vec<Vec<Event>>,
    /// How many of this cycle's events are past.
    taken: usize,
    /// How many in the wheel are not.
    near: usize,
    far: BTreeMap<u32, Vec<Event>>,
}

impl Default for Agenda {
    fn default() -> Self {
        let wheel = vec![Vec::new(); NEAR as usize];
        Self { now: 0, wheel, taken: 0, near: 0, far: BTreeMap::new() }
    }
}

impl Agenda {
    pub fn now(&self) -> u32 {
        self.now
    }

    pub fn is_empty(&self) -> bool {
        self.near == 0 && self.far.is_empty()
    }

    /// A cycle that is past stands for the present one.
    #[inline]
    pub fn add(&mut self, cycle: u32, event: Event) {
        let cycle = cycle.max(self.now);
        if cycle - self.now < NEAR {
            self.wheel[(cycle % NEAR) as usize].push(event);
            self.near += 1;
        } else {
            self.far.entry(cycle).or_default().push(event);
        }
    }

    /// Moves time on to the next event, but no further than to `limit`, whose events stay.
    #[inline]
    pub fn next(&mut self, limit: u32) -> Option<Event> {
        while self.now < limit {
            if let Some(&event) = self.wheel[(self.now % NEAR) as usize].get(self.taken) {
                self.taken += 1;
                self.near -= 1;
                return Some(event);
            }
            self.turn(limit)?;
        }
        None
    }

    fn turn(&mut self, limit: u32) -> Option<()> {
        let next = if self.near > 0 { self.now + 1 } else { *self.far.first_key_value()?.0 };
        self.wheel[(self.now % NEAR) as usize].clear();
        (self.now, self.taken) = (next.min(limit), 0);
        while let Some(entry) = self.far.first_entry().filter(|it| it.key() - self.now < NEAR) {
            let (cycle, events) = entry.remove_entry();
            events.into_iter().for_each(|event| self.add(cycle, event));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_come_by_cycle_and_then_by_entry_however_far_off() {
        let cycles = [5, 3 * NEAR, NEAR, 5, 0, NEAR - 1, 3 * NEAR, 1_000_000];
        let mut agenda = Agenda::default();
        (0..).zip(cycles).for_each(|(number, cycle)| agenda.add(cycle, Event::Cpu(number)));
        let mut expected: Vec<_> = cycles.into_iter().zip((0..).map(Event::Cpu)).collect();
        expected.sort_by_key(|&(cycle, _)| cycle);
        let mut found = Vec::new();
        for limit in [2 * NEAR, u32::MAX] {
            while let Some(event) = agenda.next(limit) {
                found.push((agenda.now(), event));
            }
            assert_eq!(agenda.now(), limit.min(1_000_000));
        }
        assert_eq!(found, expected);
    }
}
