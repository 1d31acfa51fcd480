//! Of several things that stand in a receiver's way, the one that says the most.

use std::iter::successors;

use fabricscope_model::{Color, Port};

use super::lead::{Obstacle, Question};
use super::trace::Tracer;
use crate::core::Need;
use crate::{Fabric, PeId};

impl Fabric {
    /// It is the one that a wavelet for the receiver has run into, if there is such.
    pub(super) fn telling_obstacle(&self, id: PeId, need: Need) -> Obstacle {
        match self.obstacle(self.first_lead(id, need)) {
            it @ Obstacle::Core(sender, lack @ Need::Room { .. })
                if self.able(sender, lack).next().is_none() =>
            {
                self.switch_left_behind(id, need).unwrap_or(it)
            }
            it @ (Obstacle::Core(..) | Obstacle::OnItsWay(_) | Obstacle::Turn { .. }) => it,
            // The receiver's own rule never leads to its core, whatever else is amiss.
            it @ Obstacle::NotPassed(at, color, Port::Core)
                if at == id
                    && !self.has_switch(at, color)
                    && self.network.lane(at, color).is_some() =>
            {
                it
            }
            it @ Obstacle::FacesEdge(..) => self
                .where_it_is_stuck(id, need)
                .or_else(|| self.switch_left_behind(id, need))
                .unwrap_or(it),
            broken => self.where_it_is_stuck(id, need).unwrap_or(broken),
        }
    }

    /// On the way to a sender that has ended, or to none, the last switch that keeps another's wavelets out.
    fn switch_left_behind(&self, id: PeId, need: Need) -> Option<Obstacle> {
        let upstream = |lead| match lead {
            Ok(Question::NothingFrom(id, color, port)) => Some((id, color, port)),
            _ => None,
        };
        let way = successors(upstream(self.first_lead(id, need)), |&(id, color, port)| {
            upstream(self.nothing_from(id, color, port))
        });
        let switches = way.filter_map(|(id, color, _)| {
            let state = self.network.switch(self.network.lane(id, color)?).state;
            let inputs = state.positions[..state.count.into()].iter().filter_map(|it| it.input);
            let mut others = inputs.filter(|&port| Some(port) != state.intake().input);
            let port = others.find(|&port| self.is_offered(id, color, port))?;
            Some(Obstacle::NotTaken(id, color, port))
        });
        switches.last()
    }

    /// Whether a wavelet waits to enter a router by a port.
    fn is_offered(&self, id: PeId, color: Color, port: Port) -> bool {
        if port == Port::Core {
            let mut queues = self.network.outputs(id).iter();
            return queues.any(|it| it.color == Some(color) && !it.ring.is_empty());
        }
        let lane = self.network.neighbour(id, port).and_then(|id| self.network.lane(id, color));
        lane.is_some_and(|it| {
            !it.ring.is_empty() && self.network.unserved(it).contains(port.opposite())
        })
    }

    /// A route may be broken in several places. A receiver whose own router is closed needs no other.
    fn where_it_is_stuck(&self, id: PeId, need: Need) -> Option<Obstacle> {
        let Need::Data { input } = need else { return None };
        let color = self.network.inputs(id)[usize::from(input)].color?;
        self.network.lane(id, color).filter(|lane| !self.network.switch(lane).state.closed)?;
        let holds = |&id: &PeId| self.network.lane(id, color).is_some_and(|it| !it.ring.is_empty());
        let mut tracer = Tracer::new(self);
        let mut obstacles = (self.network.ids().filter(holds))
            .map(|id| tracer.trace(Ok(Question::Stays(id, color))).obstacle);
        // With several, there is no telling which wavelet was meant for this receiver.
        let first = obstacles.next().filter(|it| matches!(it, Obstacle::NotTaken(..)))?;
        obstacles.all(|other| other == first).then_some(first)
    }
}
