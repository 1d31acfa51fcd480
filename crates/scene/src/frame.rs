//! One instant of a window, PE by PE.

use fabricscope_model::{
    Activity, Area, Buffer, Color, Cycle, Hop, Meter, Pe, Switching, WaveletAt, Window,
};

use crate::site::Site;
use crate::switch::Switch;

/// What a PE holds and does at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PeState {
    /// Those of one buffer oldest first, with any that are still on their way in or out.
    pub hops: Vec<Hop>,
    /// The main thread first.
    pub threads: Vec<Activity>,
    /// Filters first, each kind in the order declared.
    pub meters: Vec<Meter>,
}

impl PeState {
    pub fn at(window: &Window, pe: Pe, cycle: Cycle) -> Self {
        let area = Area { x: pe.x, y: pe.y, width: 1, height: 1 };
        Frame::new(Some(window), area, cycle.0.into()).entries.pop().unwrap_or_default().state
    }

    /// Where a wavelet that is behind so many as a cycle begins comes among the `hops` of its buffer.
    pub(crate) fn rank(&self, buffer: Buffer, cycle: Cycle, behind: u8) -> Option<usize> {
        let (index, _) = self.line_up(buffer, cycle).nth(behind.into())?;
        Some(self.hops[..index].iter().filter(|hop| hop.buffer == buffer).count())
    }

    /// The name of the wavelet of that rank, by the first cycle from `now` that begins with it here.
    pub(crate) fn name(&self, buffer: Buffer, rank: usize, now: Cycle) -> Option<WaveletAt> {
        let (index, hop) =
            self.hops.iter().enumerate().filter(|it| it.1.buffer == buffer).nth(rank)?;
        let cycle = now.max(hop.sent + 1);
        let behind = self.line_up(buffer, cycle).position(|it| it.0 == index)? as u8;
        Some(WaveletAt { pe: hop.pe, buffer, cycle, behind })
    }

    /// The wavelet that is next to leave a buffer.
    pub fn oldest(&self, in_buffer: impl Fn(Buffer) -> bool, cycle: Cycle) -> Option<WaveletAt> {
        let hop = self.hops.iter().find(|hop| in_buffer(hop.buffer) && hop.sent < cycle)?;
        self.name(hop.buffer, 0, cycle)
    }

    /// Those in a buffer as a cycle begins, each with its index.
    fn line_up(&self, buffer: Buffer, cycle: Cycle) -> impl Iterator<Item = (usize, &Hop)> {
        self.hops.iter().enumerate().filter(move |(_, hop)| {
            hop.buffer.whole() == buffer.whole() && hop.sent < cycle && cycle <= hop.leaves
        })
    }

    /// The slots in use. Between two cycles, a wavelet on its way in or out counts in part.
    pub fn fill(&self, in_buffer: impl Fn(Buffer) -> bool, time: f64) -> f64 {
        let hops = self.hops.iter().filter(|hop| in_buffer(hop.buffer));
        hops.map(|hop| share_of(hop.sent, time) - share_of(hop.leaves, time)).sum()
    }
}

/// How much of a cycle has passed at `time`.
pub fn share_of(cycle: Cycle, time: f64) -> f64 {
    (time - f64::from(cycle.0)).clamp(0.0, 1.0)
}

/// For how many cycles a wavelet that has left a buffer may be on its way to the next.
const TRAIL: u32 = 4;

pub struct Frame {
    area: Area,
    time: f64,
    entries: Vec<Entry>,
}

#[derive(Clone, Default)]
struct Entry {
    state: PeState,
    departed: Vec<Hop>,
    /// Up to the end of the cycle.
    switchings: Vec<Switching>,
}

impl Frame {
    pub fn new(window: Option<&Window>, area: Area, time: f64) -> Self {
        let mut frame = Self { area, time, entries: vec![Entry::default(); area.count()] };
        let (Some(window), cycle) = (window, Cycle(time as u32)) else { return frame };
        for hop in window.hops.iter().filter(|it| it.sent <= cycle && cycle - TRAIL <= it.leaves) {
            match frame.entry_mut(hop.pe) {
                Some(entry) if cycle <= hop.leaves => entry.state.hops.push(*hop),
                Some(entry) => entry.departed.push(*hop),
                None => {}
            }
        }
        for thread in window.activities.iter().filter(|a| a.from <= cycle && cycle < a.to) {
            if let Some(entry) = frame.entry_mut(thread.pe) {
                entry.state.threads.push(*thread);
            }
        }
        for reading in window.readings.iter().filter(|it| it.from <= cycle && cycle < it.to) {
            if let Some(PeState { meters, .. }) =
                frame.entry_mut(reading.pe).map(|it| &mut it.state)
            {
                let place = meters.iter().take_while(|it| it.of < reading.meter.of).count();
                meters.insert(place, reading.meter);
            }
        }
        for switching in window.switchings.iter().take_while(|it| it.from <= cycle + 1) {
            if let Some(entry) = frame.entry_mut(switching.pe) {
                entry.switchings.push(*switching);
            }
        }
        frame
    }

    pub fn pes(&self) -> impl Iterator<Item = (Pe, &PeState)> {
        self.area.pes().zip(self.entries.iter().map(|entry| &entry.state))
    }

    pub fn state(&self, pe: Pe) -> Option<&PeState> {
        self.entry(pe).map(|entry| &entry.state)
    }

    /// The wavelets that a PE holds, after those that have just left it.
    pub fn recent_hops(&self, pe: Pe) -> impl Iterator<Item = &Hop> {
        self.entry(pe).into_iter().flat_map(|it| it.departed.iter().chain(&it.state.hops))
    }

    pub fn switch(&self, site: Site, color: Color) -> Switch {
        let mut switch = Switch::new(color, site.tile.route(color));
        for switching in self.switchings(site.pe).iter().filter(|it| it.color == color) {
            switch.follow(switching, self.time);
        }
        switch
    }

    /// One for each color that has a rule, from the layout or from the program.
    pub fn switches(&self, site: Site) -> impl Iterator<Item = Switch> {
        let planned = site.tile.routes.iter().map(|(color, _)| *color);
        let colors = planned.chain(self.switchings(site.pe).iter().map(|it| it.color));
        let mut seen = [false; 256];
        colors
            .filter(move |color| !std::mem::replace(&mut seen[usize::from(color.0)], true))
            .map(move |color| self.switch(site, color))
    }

    fn switchings(&self, pe: Pe) -> &[Switching] {
        self.entry(pe).map_or(&[], |entry| &entry.switchings)
    }

    fn entry(&self, pe: Pe) -> Option<&Entry> {
        self.entries.get(self.area.index(pe)?)
    }

    fn entry_mut(&mut self, pe: Pe) -> Option<&mut Entry> {
        self.entries.get_mut(self.area.index(pe)?)
    }
}
