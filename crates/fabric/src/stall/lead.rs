//! One move along a wait: upstream through an empty buffer, or downstream through a full one.

use fabricscope_model::{Buffer, Color, Port, WaveletKind};

use crate::core::Need;
use crate::network::{Lane, Queue};
use crate::{Fabric, PeId};

/// Where a wait leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A core would have to use this queue.
    Core(PeId, Need),
    /// The socket of the waiting thread has no color.
    Unbound,
    Closed(PeId, Color),
    /// A router does not take the color from this port.
    NotTaken(PeId, Color, Port),
    /// A router does not pass the color on to this port.
    NotPassed(PeId, Color, Port),
    /// The color's route has no beginning before this router.
    NoSource(PeId, Color),
    /// A router takes the color from a port that has no PE behind it.
    FacesEdge(PeId, Color, Port),
    /// The route meets a core that has no socket for the color, to send or else to receive.
    NoSocket {
        at: PeId,
        color: Color,
        sending: bool,
    },
    /// It leads on from this router, out of the part of the fabric that is being replayed.
    Beyond(PeId, Port),
    /// The route is a loop, and every buffer on it is full.
    FullLoop(Color),
    /// A wavelet is moving into one of this PE's buffers.
    OnItsWay(PeId),
    /// A wavelet has only to get its turn at a port, for which so many others wait too. One that
    /// `enters` comes from the core.
    Turn {
        at: PeId,
        port: Port,
        enters: bool,
        rivals: usize,
    },
}

/// One move of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Why does a router give no wavelet of the color to a port?
    NothingFrom(PeId, Color, Port),
    /// Why does a router not admit a wavelet of the color from a port?
    NoWayInto(PeId, Color, Port),
    /// Why does the oldest wavelet of a lane stay?
    Stays(PeId, Color),
}

/// The next question, or the answer.
pub type Lead = Result<Question, Obstacle>;

impl Fabric {
    pub(super) fn first_lead(&self, id: PeId, need: Need) -> Lead {
        match need {
            Need::Value { fifo } => Err(Obstacle::Core(id, Need::Space { fifo })),
            Need::Space { fifo } => Err(Obstacle::Core(id, Need::Value { fifo })),
            Need::Data { input } => {
                let queue = &self.network.inputs(id)[usize::from(input)];
                if queue.ring.arrived(self.now) < queue.ring.len() {
                    return Err(Obstacle::OnItsWay(id));
                }
                Ok(Question::NothingFrom(id, queue.color.ok_or(Obstacle::Unbound)?, Port::Core))
            }
            Need::Room { output } => {
                self.stays_queued(id, &self.network.outputs(id)[usize::from(output)])
            }
        }
    }

    /// For the oldest wavelet of a buffer that holds some.
    pub(super) fn lead_of_wavelet(&self, id: PeId, buffer: Buffer) -> Option<Lead> {
        Some(match buffer {
            Buffer::Lane { color, .. } => Ok(Question::Stays(id, color)),
            Buffer::Output(queue) => {
                self.stays_queued(id, self.network.outputs(id).iter().find(|it| it.id == queue)?)
            }
            Buffer::Input(queue) => {
                let input = self.network.inputs(id).iter().position(|it| it.id == queue)?;
                Err(Obstacle::Core(id, Need::Data { input: input as u8 }))
            }
        })
    }

    fn stays_queued(&self, id: PeId, queue: &Queue) -> Lead {
        let color = queue.color.ok_or(Obstacle::Unbound)?;
        match self.network.slot(&queue.ring, 0) {
            Some(slot) if slot.kind() == WaveletKind::Flip => Err(self.turn_to_enter(id)),
            _ => Ok(Question::NoWayInto(id, color, Port::Core)),
        }
    }

    pub(super) fn nothing_from(&self, id: PeId, color: Color, port: Port) -> Lead {
        let lane = self.network.lane(id, color).ok_or(Obstacle::NotPassed(id, color, port))?;
        let intake = self.network.switch(lane).state.intake();
        if !lane.ring.is_empty() {
            return Ok(Question::Stays(id, color));
        } else if self.network.switch(lane).state.closed {
            return Err(Obstacle::Closed(id, color));
        } else if !self.network.switch(lane).state.outputs().contains(port) {
            return Err(Obstacle::NotPassed(id, color, port));
        }
        let from = intake.input.ok_or(Obstacle::NoSource(id, color))?;
        let taken = if intake.swap { color.partner() } else { color };
        if from != Port::Core {
            self.stay_within(id, from)?;
            let feeder =
                self.network.neighbour(id, from).ok_or(Obstacle::FacesEdge(id, color, from))?;
            return Ok(Question::NothingFrom(feeder, taken, from.opposite()));
        }
        let queues = self.network.outputs(id);
        match queues.iter().position(|queue| queue.color == Some(taken)) {
            None => Err(Obstacle::NoSocket { at: id, color: taken, sending: true }),
            Some(output) if queues[output].ring.is_empty() => {
                Err(Obstacle::Core(id, Need::Room { output: output as u8 }))
            }
            Some(output) => self.stays_queued(id, &queues[output]),
        }
    }

    pub(super) fn no_way_into(&self, id: PeId, color: Color, from: Port) -> Lead {
        let mut takers = self.network.takers(id, color, from).peekable();
        takers.peek().ok_or(Obstacle::NotTaken(id, color, from))?;
        match takers.find(|(_, lane)| !self.network.admits(lane, self.now)) {
            Some((taker, lane)) if self.network.switch(lane).state.closed => {
                Err(Obstacle::Closed(id, taker))
            }
            Some((taker, _)) => Ok(Question::Stays(id, taker)),
            None if from == Port::Core => Err(self.turn_to_enter(id)),
            None => {
                Err(self
                    .turn_to_leave(self.network.neighbour(id, from).unwrap_or(id), from.opposite()))
            }
        }
    }

    pub(super) fn stays(&self, id: PeId, color: Color) -> Lead {
        let lane = self.network.lane(id, color).expect("the lane holds a wavelet");
        if lane.ring.arrived(self.now) == 0 {
            return Err(Obstacle::OnItsWay(id));
        }
        let leads =
            || self.network.unserved(lane).iter().map(|port| self.stays_at(id, color, port));
        // Some branch of a fork may still get its copy, though another never will.
        let is_open = |lead: &Lead| match *lead {
            Ok(Question::NoWayInto(next, color, from)) => {
                matches!(self.no_way_into(next, color, from), Err(Obstacle::Turn { .. }))
            }
            _ => matches!(lead, Err(Obstacle::Turn { .. })),
        };
        leads().find(is_open).or_else(|| leads().next()).unwrap_or(Err(Obstacle::OnItsWay(id)))
    }

    fn stays_at(&self, id: PeId, color: Color, port: Port) -> Lead {
        if port != Port::Core {
            self.stay_within(id, port)?;
            let next =
                self.network.neighbour(id, port).ok_or_else(|| self.turn_to_leave(id, port))?;
            return Ok(Question::NoWayInto(next, color, port.opposite()));
        }
        let oldest = self.network.lane(id, color).and_then(|it| self.network.slot(&it.ring, 0));
        let holds_up = |input| {
            self.network.input(id, input).ring.is_full()
                && !oldest.is_some_and(|it| self.network.drops(id, input, it))
        };
        Err(match self.network.input_for(id, color) {
            Some(input) if holds_up(input) => Obstacle::Core(id, Need::Data { input }),
            Some(_) => self.turn_to_leave(id, port),
            None => Obstacle::NoSocket { at: id, color, sending: false },
        })
    }

    fn stay_within(&self, id: PeId, port: Port) -> Result<(), Obstacle> {
        let is_hidden = self.network.neighbour(id, port).is_none()
            && self.network.borders.hides(self.network.pe(id), port);
        if is_hidden { Err(Obstacle::Beyond(id, port)) } else { Ok(()) }
    }

    fn turn_to_enter(&self, at: PeId) -> Obstacle {
        let waiting = self.network.outputs(at).iter().filter(|it| !it.ring.is_empty()).count();
        Obstacle::Turn { at, port: Port::Core, enters: true, rivals: waiting.saturating_sub(1) }
    }

    fn turn_to_leave(&self, at: PeId, port: Port) -> Obstacle {
        let wants = |lane: &Lane| {
            lane.ring.arrived(self.now) > 0 && self.network.unserved(lane).contains(port)
        };
        let waiting = self.network.lanes(at).filter(|(_, lane)| wants(lane)).count();
        Obstacle::Turn { at, port, enters: false, rivals: waiting.saturating_sub(1) }
    }
}
