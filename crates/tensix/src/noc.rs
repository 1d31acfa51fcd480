//! Both tori. A packet cuts through a router as soon as it wins the output and the next router has
//! room for it, and holds each link for as many cycles as it has flits.
//!
//! A port has four virtual channels. Requests and responses keep apart, so that neither can block
//! the other, and a packet changes channel at the torus's edge, so that a ring cannot jam.

use fabricscope_model::Pe;
use fabricscope_model::tensix::{GRID, Noc};

use crate::agenda::{Agenda, Event};
use crate::costs::Costs;

const PLACES: usize = GRID.0 as usize * GRID.1 as usize;
const ROUTERS: usize = 2 * PLACES;
/// Each router's horizontal link, and then its vertical one.
pub const LINKS: usize = 2 * ROUTERS;

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;
const LOCAL: usize = 2;
const PORTS: usize = 3;

/// The bits of a channel's number within its port.
const WRAPPED: usize = 1;
const RESPONSE: usize = 2;
const CHANNELS: usize = 4;
const ROUTER_CHANNELS: usize = PORTS * CHANNELS;

const NONE: u32 = u32::MAX;

pub fn link(noc: Noc, from: Pe, is_vertical: bool) -> usize {
    2 * router(noc, from) + usize::from(is_vertical)
}

/// The inverse of [`link`].
pub fn link_place(link: usize) -> (Noc, Pe, bool) {
    (Noc::ALL[link / 2 / PLACES], place(link / 2), link % 2 == VERTICAL)
}

fn router(noc: Noc, Pe { x, y }: Pe) -> usize {
    noc as usize * PLACES + usize::from(y * GRID.0 + x)
}

fn place(router: usize) -> Pe {
    let index = (router % PLACES) as u16;
    Pe::new(index % GRID.0, index / GRID.0)
}

/// A packet as it is handed to the network.
#[derive(Clone, Copy)]
pub struct Parcel {
    pub id: u32,
    pub noc: Noc,
    pub from: Pe,
    pub to: Pe,
    pub flits: u32,
    pub is_response: bool,
    /// Where in [`Network::passages`] its cycles are to be noted.
    pub passages: Option<u32>,
}

/// What the network has done with a packet in this cycle.
#[derive(Clone, Copy)]
pub enum Notice {
    /// Its first flit has left its sender.
    Departure(u32),
    /// Its first flit is leaving its last router.
    Delivery(u32),
}

#[derive(Clone, Copy, Default)]
struct Flight {
    to: Pe,
    flits: u32,
    /// When its head reaches the channel that it is in.
    arrives: u32,
    /// The next packet in that channel.
    behind: u32,
    passage: u32,
}

#[derive(Clone, Copy)]
struct Channel {
    first: u32,
    last: u32,
    /// Of the packets that have not begun to leave.
    flits: u32,
    /// When the last that did is gone.
    clear: u32,
}

#[derive(Clone, Copy, Default)]
struct Output {
    /// A bit for each of the router's channels whose first packet waits for it.
    wanted: u16,
    /// The channel that had it last.
    winner: u8,
    is_due: bool,
    free: u32,
    /// For a link, the router that it leads to, and whether that is over the torus's edge.
    next: u16,
    wraps: bool,
}

#[derive(Clone, Copy, Default)]
struct Router {
    place: Pe,
    outputs: [Output; PORTS],
    /// The routers whose links lead here.
    previous: [u16; 2],
    /// The flits that its bank has taken and not yet served.
    inbox: u32,
}

pub struct Network {
    costs: Costs,
    routers: Vec<Router>,
    channels: Vec<Channel>,
    flights: Vec<Flight>,
    pub notices: Vec<Notice>,
    /// For each link, the cycles in which it has carried a flit.
    pub busy: Vec<u32>,
    pub hops: u64,
    /// The cycles in which the traced packets set out over their links.
    pub passages: Vec<u32>,
}

impl Network {
    pub fn new(costs: Costs) -> Self {
        let mut routers = vec![Router::default(); ROUTERS];
        for link in 0..LINKS {
            let (noc, from, is_vertical) = link_place(link);
            let to = noc.next(from, is_vertical);
            let (own, next, port) = (router(noc, from), router(noc, to), link % 2);
            let wraps = from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1;
            routers[own].place = from;
            routers[own].outputs[port] = Output { next: next as u16, wraps, ..Output::default() };
            routers[next].previous[port] = own as u16;
        }
        let empty = Channel { first: NONE, last: NONE, flits: 0, clear: 0 };
        Self {
            costs,
            routers,
            channels: vec![empty; ROUTERS * ROUTER_CHANNELS],
            flights: Vec::new(),
            notices: Vec::new(),
            busy: vec![0; LINKS],
            hops: 0,
            passages: Vec::new(),
        }
    }

    /// The sender limits how many of its packets wait to depart.
    pub fn send(&mut self, parcel: Parcel, agenda: &mut Agenda) {
        let Parcel { id, noc, from, to, flits, is_response, passages } = parcel;
        if self.flights.len() <= id as usize {
            self.flights.resize(id as usize + 1, Flight::default());
        }
        let passage = passages.unwrap_or(NONE);
        self.flights[id as usize] = Flight { to, flits, passage, ..Flight::default() };
        let channel = LOCAL * CHANNELS + if is_response { RESPONSE } else { 0 };
        self.enter(router(noc, from) * ROUTER_CHANNELS + channel, id, self.costs.ramp, agenda);
    }

    /// A bank has begun to serve a request, which leaves room for others.
    pub fn serve(&mut self, noc: Noc, bank: Pe, flits: u32, agenda: &mut Agenda) {
        let at = router(noc, bank);
        self.routers[at].inbox -= flits;
        self.remind(at, LOCAL, agenda);
    }

    /// Handles [`Event::Head`].
    #[inline]
    pub fn route(&mut self, channel: usize, agenda: &mut Agenda) {
        let at = channel / ROUTER_CHANNELS;
        let (router, to) =
            (&mut self.routers[at], self.flights[self.channels[channel].first as usize].to);
        let port = match (router.place.x != to.x, router.place.y != to.y) {
            (false, false) => LOCAL,
            (true, true) if at >= PLACES => VERTICAL,
            (true, _) => HORIZONTAL,
            (false, true) => VERTICAL,
        };
        router.outputs[port].wanted |= 1 << (channel % ROUTER_CHANNELS);
        self.arbitrate(at, port, agenda);
    }

    /// Handles [`Event::Output`].
    pub fn reopen(&mut self, output: usize, agenda: &mut Agenda) {
        self.routers[output / PORTS].outputs[output % PORTS].is_due = false;
        self.arbitrate(output / PORTS, output % PORTS, agenda);
    }

    /// The channels that want an output take turns at it, a packet at a time.
    #[inline]
    fn arbitrate(&mut self, at: usize, port: usize, agenda: &mut Agenda) {
        let output = self.routers[at].outputs[port];
        if output.free > agenda.now() {
            return self.remind(at, port, agenda);
        }
        let later = output.wanted & (!1 << output.winner);
        for mut wanted in [later, output.wanted & !later] {
            while wanted != 0 {
                let own = wanted.trailing_zeros() as usize;
                if self.try_to_pass(at, own, port, agenda) {
                    return self.remind(at, port, agenda);
                }
                wanted &= wanted - 1;
            }
        }
    }

    #[inline]
    fn try_to_pass(&mut self, at: usize, own: usize, port: usize, agenda: &mut Agenda) -> bool {
        let (now, channel) = (agenda.now(), at * ROUTER_CHANNELS + own);
        let (id, output) = (self.channels[channel].first, self.routers[at].outputs[port]);
        let Flight { flits, passage, .. } = self.flights[id as usize];
        let has_wrapped = output.wraps || own / CHANNELS == port && own & WRAPPED != 0;
        let next = usize::from(output.next) * ROUTER_CHANNELS
            + port * CHANNELS
            + (own & RESPONSE | usize::from(has_wrapped));
        let (waiting, room) = match port {
            LOCAL if own & RESPONSE != 0 => (0, 0),
            LOCAL => (self.routers[at].inbox, self.costs.bank_inbox_flits),
            _ => (self.channels[next].flits, self.costs.channel_flits),
        };
        if waiting > 0 && waiting + flits > room {
            return false;
        }
        let wanted = output.wanted & !(1 << own);
        self.routers[at].outputs[port] =
            Output { wanted, winner: own as u8, free: now + flits, ..output };
        self.leave(channel, agenda);
        if port == LOCAL {
            self.routers[at].inbox += if own & RESPONSE == 0 { flits } else { 0 };
            self.notices.push(Notice::Delivery(id));
            return true;
        }
        if let Some(cycle) = self.passages.get_mut(passage as usize) {
            *cycle = now;
            self.flights[id as usize].passage += 1;
        }
        self.busy[2 * at + port] += flits;
        self.hops += 1;
        self.enter(next, id, self.costs.hop, agenda);
        true
    }

    #[inline]
    fn enter(&mut self, index: usize, id: u32, delay: u32, agenda: &mut Agenda) {
        let (channel, flight) = (&mut self.channels[index], &mut self.flights[id as usize]);
        (flight.arrives, flight.behind) = (agenda.now() + delay, NONE);
        channel.flits += flight.flits;
        if channel.first == NONE {
            channel.first = id;
            agenda.add(flight.arrives.max(channel.clear), Event::Head(index as u32));
        } else {
            self.flights[channel.last as usize].behind = id;
        }
        channel.last = id;
    }

    /// A packet drains as fast as another can come, so its room is free as soon as it sets out.
    #[inline]
    fn leave(&mut self, index: usize, agenda: &mut Agenda) {
        let channel = &mut self.channels[index];
        let (id, flight) = (channel.first, self.flights[channel.first as usize]);
        channel.flits -= flight.flits;
        (channel.first, channel.clear) = (flight.behind, agenda.now() + flight.flits);
        if let Some(next) = self.flights.get(flight.behind as usize) {
            agenda.add(next.arrives.max(channel.clear), Event::Head(index as u32));
        }
        match index % ROUTER_CHANNELS / CHANNELS {
            LOCAL => self.notices.push(Notice::Departure(id)),
            port => {
                let previous = self.routers[index / ROUTER_CHANNELS].previous[port];
                self.remind(previous.into(), port, agenda);
            }
        }
    }

    /// Has an output look at those who want it again, as soon as it can.
    #[inline]
    fn remind(&mut self, at: usize, port: usize, agenda: &mut Agenda) {
        let output = &mut self.routers[at].outputs[port];
        if output.wanted != 0 && !output.is_due {
            output.is_due = true;
            let event = Event::Output((at * PORTS + port) as u32);
            agenda.add(output.free.max(agenda.now() + 1), event);
        }
    }
}
