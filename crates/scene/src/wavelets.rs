//! Where each wavelet is: gliding from buffer to buffer, and piling up where it waits.

use fabricscope_model::{Buffer, Color, Cycle, Hop, Port, SwitchState};

use crate::frame::{Frame, share_of};
use crate::geometry::Path;
use crate::mark::{Form, Mark, is_data};
use crate::routes::receiver;
use crate::site::{Site, heading};
use crate::{Channel, PeState, Point, Rect, Scene};

/// Wavelets that have yet to leave their own PE lie stacked like coins, this many radii apart.
const STACKING: f64 = 0.33;
/// A diamond stands clear of the stack, so that it can be read.
const CLEAR: f64 = 1.8;
/// The wavelets that fit on a link without touching.
const ROOM_ON_LINK: f64 = 4.0;
/// The cycles in which a command that must wait moves up across its router.
const MOVING_UP: f64 = 2.0;

/// In pixels.
pub fn radius(scene: &Scene) -> f64 {
    scene.camera.opening(if scene.is_bold { 0.042 } else { 0.036 }, 0.0225) * scene.camera.scale
}

/// From one waiting wavelet to the next.
pub fn spacing(scene: &Scene) -> f64 {
    radius(scene) * 2.08 * crowding(scene)
}

/// A deeper lane is drawn no longer, so its wavelets overlap.
fn crowding(scene: &Scene) -> f64 {
    (ROOM_ON_LINK / f64::from(scene.layout.plan.lane_depth)).min(1.0)
}

/// One of a column's slots, counted from the top.
pub fn slot(column: Rect, depth: u8, index: f64) -> Rect {
    let pitch = 1.0 / f64::from(depth.max(1));
    column.part(0.0, index * pitch, 1.0, pitch * 0.76)
}

/// Within a buffer the oldest comes first.
pub fn place<'a>(frame: &Frame, site: Site<'a>, state: &PeState, marks: &mut Vec<Mark<'a>>) {
    for (index, first) in state.hops.iter().enumerate() {
        if state.hops[..index].iter().any(|hop| hop.buffer == first.buffer) {
            continue;
        }
        let hops: Vec<Hop> =
            state.hops.iter().filter(|it| it.buffer == first.buffer).copied().collect();
        let column = site.columns().find(|column| column.buffer == first.buffer);
        let channel = match first.buffer {
            Buffer::Lane { color, .. } => site.scene.layout.channel(color),
            _ => column.as_ref().and_then(|column| column.channel),
        };
        let Some(channel) = channel else { continue };
        let mut line = Line { frame, site, channel, hops: &hops, time: site.scene.time, marks };
        match (first.buffer, column) {
            (Buffer::Lane { color, from }, _) => line.lane(color, from),
            (Buffer::Output(_), Some(column)) => {
                line.drop_into(column.rect, column.queue.depth, |_| true)
            }
            (_, Some(column)) => line.rise_into(column.rect, column.queue.depth),
            (_, None) => {}
        }
    }
}

/// The wavelets of one buffer.
struct Line<'a, 'b> {
    frame: &'b Frame,
    site: Site<'a>,
    channel: &'a Channel,
    hops: &'b [Hop],
    time: f64,
    marks: &'b mut Vec<Mark<'a>>,
}

impl Line<'_, '_> {
    fn lane(&mut self, color: Color, from: Port) {
        let Self { frame, site, channel, time, .. } = *self;
        let outputs = frame.switch(site, color).state.outputs();
        // Those that a gate holds back are drawn before it, though they are in this router.
        let gated = outputs.iter().find_map(|port| {
            let next = receiver(frame, site, color, port)?;
            Some((port, if next.state.closed { Cycle::NEVER } else { next.opened? }))
        });
        let gated = gated.filter(|_| from == Port::Core);
        let is_free = |hop: &Hop| gated.is_none_or(|(_, opened)| hop.arrives >= opened);
        if let Some((port, _)) = gated {
            self.pile(port, |hop| !is_free(hop));
        }
        match (site.neighbour(from), site.core_lane(channel)) {
            (Some(before), _) => self.file(before, color, from),
            (None, Some(rect)) => self.drop_into(rect, site.scene.layout.plan.lane_depth, is_free),
            (None, None) => {
                for port in outputs.without(Port::Core).iter() {
                    let mut ahead = 0.0;
                    for hop in self.hops.iter().filter(|hop| is_free(hop)) {
                        let grown = travelled(hop, time);
                        let apart =
                            if is_data(hop) { STACKING } else { CLEAR } * crowding(site.scene);
                        let out = radius(site.scene) * (grown - apart * ahead);
                        if !has_left(hop, time) {
                            self.dot(hop, site.edge(channel, port) + heading(port) * out, grown);
                        }
                        ahead += 1.0 - share_of(hop.leaves, time);
                    }
                }
            }
        }
    }

    /// Wavelets from a neighbour, each as far along as time and the one ahead allow.
    fn file(&mut self, before: Site, color: Color, from: Port) {
        let Self { frame, site, channel, time, .. } = *self;
        let (radius, spacing) = (radius(site.scene), spacing(site.scene));
        let switch = frame.switch(site, color);
        // In an open PE, the input queue draws what comes to it.
        let vanishes = !site.is_open() && switch.state.outputs().contains(Port::Core);
        let mut limit = f64::NEG_INFINITY;
        for hop in self.hops {
            let earlier = self.earlier(before, hop);
            let entry = earlier.map_or(Port::Core, |(_, entry)| entry);
            let mut path = approach(before, channel, entry, from.opposite());
            let length = path.length();
            let head_start = earlier.map_or(0.0, |(arrived, _)| {
                let share = self.moved_up(before, entry, arrived, hop.sent.0.into());
                share * (length - Path(before.link(channel, from.opposite()).into()).length())
            });
            let stood_at_gate = earlier
                .zip(switch.opened)
                .is_some_and(|((arrived, _), opened)| entry == Port::Core && arrived < opened);
            let to_go = if stood_at_gate { 0.0 } else { 1.0 - travelled(hop, time) };
            let gone = share_of(hop.leaves, time);
            let back =
                (radius + (length - head_start - 2.0 * radius) * to_go - spacing * gone).max(limit);
            limit = back + spacing;
            if time >= f64::from(hop.sent.0) && (vanishes || !has_left(hop, time)) {
                let size = if time > f64::from(hop.sent.0) { 1.0 - gone } else { 0.0 };
                let share = self.moved_up(site, from, hop.arrives, time);
                if share > 0.0
                    && let Some(exit) = switch.state.outputs().without(Port::Core).iter().next()
                {
                    path.0.extend(site.way(channel, from, exit).0);
                }
                self.dot(hop, path.at(length + share * (path.length() - length) - back), size);
            }
        }
    }

    /// How far across its router a waiting wavelet lies. A command may shut the way behind it, and
    /// at the entrance it would then seem to be shut out. So it moves up, with all ahead of it.
    fn moved_up(&self, router: Site, entry: Port, arrived: Cycle, time: f64) -> f64 {
        for hop in self.frame.recent_hops(router.pe) {
            if let Buffer::Lane { color, .. } = hop.buffer
                && !is_data(hop)
                && hop.arrives >= arrived
                && self.entry(hop) == Some(entry)
                && let SwitchState { count: 2.., .. } | SwitchState { closed: true, .. } =
                    self.frame.switch(router, color).state
            {
                let waited = time.min(hop.leaves.0.into()) - f64::from(hop.arrives.0);
                return (waited / MOVING_UP).clamp(0.0, 1.0);
            }
        }
        0.0
    }

    /// Wavelets from the core that wait on the link, behind those that the gate has let by.
    fn pile(&mut self, port: Port, waits: impl Fn(&Hop) -> bool) {
        let Self { frame, site, channel, time, .. } = *self;
        let Some(next) = site.neighbour(port) else { return };
        let (radius, spacing) = (radius(site.scene), spacing(site.scene));
        let path = approach(site, channel, Port::Core, port);
        let passed = frame
            .recent_hops(next.pe)
            .filter(|hop| self.entry(hop) == Some(port.opposite()) && time > f64::from(hop.sent.0));
        let ahead: f64 = passed.map(|hop| 1.0 - share_of(hop.leaves, time)).sum();
        let mut limit = radius * 1.4 + spacing * ahead;
        for hop in self.hops.iter().filter(|hop| waits(hop) && !has_left(hop, time)) {
            let come = travelled(hop, time);
            let back = (path.length() * (1.0 - come)).max(limit);
            limit = back + spacing;
            self.dot(hop, path.at(path.length() - back), (come * 4.0).min(1.0));
        }
    }

    /// Into a column whose head is at the bottom. The next buffer draws what has left.
    fn drop_into(&mut self, column: Rect, depth: u8, shown: impl Fn(&Hop) -> bool) {
        let mut ahead = 0.0;
        for hop in self.hops.iter().filter(|hop| shown(hop)) {
            let index = (f64::from(depth) - ahead) * travelled(hop, self.time) - 1.0;
            if self.time > f64::from(hop.sent.0) && !has_left(hop, self.time) {
                self.mark(hop, Form::Slot(slot(column, depth, index)));
            }
            ahead += 1.0 - share_of(hop.leaves, self.time);
        }
    }

    /// Across the router, and up an input queue to its head.
    fn rise_into(&mut self, column: Rect, depth: u8) {
        let Self { site, channel, time, .. } = *self;
        let mut ahead = 0.0;
        for hop in self.hops {
            let (come, gone) = (travelled(hop, time), share_of(hop.leaves, time));
            let rect = slot(column, depth, ahead - gone);
            if come < 1.0 {
                let entry = self.earlier(site, hop).map_or(Port::Core, |(_, entry)| entry);
                let mut path = site.way(channel, entry, Port::Core);
                path.0.push(rect.centre());
                let size = if come > 0.0 { (4.0 * (1.0 - come)).clamp(0.4, 1.0) } else { 0.0 };
                self.dot(hop, path.at(path.length() * come), size);
            } else if gone < 1.0 {
                self.mark(hop, Form::Slot(rect.part(gone / 2.0, 0.0, 1.0 - gone, 1.0)));
            }
            ahead += 1.0 - gone;
        }
    }

    /// When and by which port a wavelet came to the router that it was in before this hop.
    fn earlier(&self, router: Site, hop: &Hop) -> Option<(Cycle, Port)> {
        (self.frame.recent_hops(router.pe))
            .filter(|it| it.arrives <= hop.sent && hop.sent <= it.leaves)
            .find_map(|it| Some((it.arrives, self.entry(it)?)))
    }

    /// The port by which a wavelet came, if it is in a lane of this channel.
    fn entry(&self, hop: &Hop) -> Option<Port> {
        let Buffer::Lane { color, from } = hop.buffer else { return None };
        (self.site.scene.layout.channel(color)?.color == self.channel.color).then_some(from)
    }

    fn dot(&mut self, hop: &Hop, centre: Point, size: f64) {
        if size > 0.0 {
            self.mark(hop, Form::Dot { centre, radius: radius(self.site.scene).max(2.5) * size });
        }
    }

    fn mark(&mut self, hop: &Hop, form: Form) {
        let rank = self.hops.iter().position(|it| std::ptr::eq(it, hop)).unwrap_or_default();
        self.marks.push(Mark { site: self.site, channel: self.channel, hop: *hop, rank, form });
    }
}

/// Across a router, and on to the next.
fn approach(site: Site, channel: &Channel, from: Port, to: Port) -> Path {
    let mut path = site.way(channel, from, to);
    path.0.extend(site.link(channel, to));
    path
}

fn has_left(hop: &Hop, time: f64) -> bool {
    time > f64::from(hop.leaves.0)
}

/// How much of its way into the buffer a wavelet has come.
fn travelled(hop: &Hop, time: f64) -> f64 {
    let cycles = hop.arrives.0.saturating_sub(hop.sent.0).max(1);
    ((time - f64::from(hop.sent.0)) / f64::from(cycles)).clamp(0.0, 1.0)
}
