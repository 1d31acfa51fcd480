//! Follows a wait along its route: empty buffers upstream, and full ones downstream.

use std::collections::BTreeSet;

use fabricscope_model::{Color, Port};

use crate::core::Need;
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
    /// The route is a loop, and every buffer on it is full.
    FullLoop(Color),
}

/// One move of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    /// Why does a router give no wavelet of the color to a port?
    NothingFrom(PeId, Color, Port),
    /// Why does a router not admit a wavelet of the color from a port?
    NoWayInto(PeId, Color, Port),
    /// Why does the oldest wavelet of a lane stay?
    Stays(PeId, Color),
}

/// The next question, or the answer.
type Lead = Result<Question, Obstacle>;

impl Fabric {
    pub(super) fn obstacle(&self, id: PeId, need: Need) -> Obstacle {
        let first = match need {
            Need::Data { input } => (self.network.inputs(id)[usize::from(input)].color)
                .map(|color| Question::NothingFrom(id, color, Port::Core)),
            Need::Room { output } => (self.network.outputs(id)[usize::from(output)].color)
                .map(|color| Question::NoWayInto(id, color, Port::Core)),
        };
        first.map_or(Obstacle::Unbound, |question| self.answer(question))
    }

    /// What holds up the oldest wavelet of a lane.
    pub(super) fn obstacle_ahead(&self, id: PeId, color: Color) -> Obstacle {
        self.answer(Question::Stays(id, color))
    }

    fn answer(&self, mut question: Question) -> Obstacle {
        let mut asked = BTreeSet::new();
        loop {
            let is_new = asked.insert(question);
            let lead = match question {
                Question::NothingFrom(id, color, _) if !is_new => {
                    Err(Obstacle::NoSource(id, color))
                }
                Question::NoWayInto(_, color, _) | Question::Stays(_, color) if !is_new => {
                    Err(Obstacle::FullLoop(color))
                }
                Question::NothingFrom(id, color, port) => self.nothing_from(id, color, port),
                Question::NoWayInto(id, color, port) => self.no_way_into(id, color, port),
                Question::Stays(id, color) => self.stays(id, color),
            };
            match lead {
                Ok(next) => question = next,
                Err(obstacle) => return obstacle,
            }
        }
    }

    fn nothing_from(&self, id: PeId, color: Color, port: Port) -> Lead {
        let lane = self.network.lane(id, color).ok_or(Obstacle::NotPassed(id, color, port))?;
        let intake = lane.switch.state.intake();
        if !lane.ring.is_empty() {
            return Ok(Question::Stays(id, color));
        } else if lane.switch.state.closed {
            return Err(Obstacle::Closed(id, color));
        } else if !lane.switch.state.outputs().contains(port) {
            return Err(Obstacle::NotPassed(id, color, port));
        }
        let from = intake.input.ok_or(Obstacle::NoSource(id, color))?;
        let taken = if intake.swap { color.partner() } else { color };
        if from != Port::Core {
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
            Some(_) => Ok(Question::NoWayInto(id, taken, Port::Core)),
        }
    }

    fn no_way_into(&self, id: PeId, color: Color, from: Port) -> Lead {
        match self.network.takers(id, color, from).find(|(_, lane)| !lane.admits(self.now)) {
            Some((taker, lane)) if lane.switch.state.closed => Err(Obstacle::Closed(id, taker)),
            Some((taker, _)) => Ok(Question::Stays(id, taker)),
            None => Err(Obstacle::NotTaken(id, color, from)),
        }
    }

    fn stays(&self, id: PeId, color: Color) -> Lead {
        let lane = self.network.lane(id, color).expect("the lane holds a wavelet");
        let port = self.network.unserved(lane).iter().next().expect("the wavelet has not left");
        if port != Port::Core {
            let next =
                self.network.neighbour(id, port).expect("the fabric's edge holds nothing up");
            return Ok(Question::NoWayInto(next, color, port.opposite()));
        }
        Err(match self.network.input_for(id, color) {
            Some(input) => Obstacle::Core(id, Need::Data { input }),
            None => Obstacle::NoSocket { at: id, color, sending: false },
        })
    }
}
