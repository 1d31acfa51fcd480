//! Follows a wait along its route to what holds it up.

use std::collections::{BTreeMap, BTreeSet};

use fabricscope_isa::{Kernel, Op, Operation};
use fabricscope_model::Color;

use super::lead::{Lead, Obstacle, Question};
use crate::core::{Need, recolors, reroutes};
use crate::{Fabric, PeId};

/// A shorter trail is quicker to follow again than to remember.
const REMEMBERED_LENGTH: usize = 8;

#[derive(Clone, Copy)]
pub struct Trail {
    pub obstacle: Obstacle,
    /// Whether a program could still change a route or a switch on the way.
    pub may_change: bool,
}

/// Follows many waits, of which those along one route share their trail.
pub struct Tracer<'a> {
    fabric: &'a Fabric,
    known: BTreeMap<Question, Trail>,
    /// For each kernel, whether it can write to its routes or its queues' colors, and whether it flips.
    steering: Vec<(bool, bool)>,
}

impl<'a> Tracer<'a> {
    pub fn new(fabric: &'a Fabric) -> Self {
        let flips = |kernel: &Kernel| {
            kernel
                .code
                .iter()
                .any(|it| matches!(&it.op, Op::Compute(it) if it.operation == Operation::Flip))
        };
        let steering =
            fabric.image.kernels.iter().map(|it| (reroutes(it) || recolors(it), flips(it)));
        Self { fabric, known: BTreeMap::new(), steering: steering.collect() }
    }

    pub fn trace(&mut self, mut lead: Lead) -> Trail {
        let (mut asked, mut may_change) = (BTreeSet::new(), false);
        let obstacle = loop {
            let question = match lead {
                Ok(question) => question,
                Err(obstacle) => break obstacle,
            };
            if let Some(trail) = self.known.get(&question) {
                may_change |= trail.may_change;
                break trail.obstacle;
            }
            let is_new = asked.insert(question);
            let (Question::NothingFrom(id, color, _)
            | Question::NoWayInto(id, color, _)
            | Question::Stays(id, color)) = question;
            may_change |= self.is_steered(id, color);
            lead = match question {
                Question::NothingFrom(..) if !is_new => Err(Obstacle::NoSource(id, color)),
                _ if !is_new => Err(Obstacle::FullLoop(color)),
                Question::NothingFrom(.., port) => self.fabric.nothing_from(id, color, port),
                Question::NoWayInto(.., port) => self.fabric.no_way_into(id, color, port),
                Question::Stays(..) => self.fabric.stays(id, color),
            };
        };
        let trail = Trail { obstacle, may_change: may_change || self.could_give_way(obstacle) };
        if asked.len() >= REMEMBERED_LENGTH {
            self.known.extend(asked.into_iter().map(|question| (question, trail)));
        }
        trail
    }

    fn is_steered(&self, id: PeId, color: Color) -> bool {
        self.fabric.cores.get(id).is_some_and(|core| {
            let (rewrites, flips) = self.steering[usize::from(core.kernel)];
            rewrites || flips && self.fabric.has_switch(id, color)
        })
    }

    fn could_give_way(&self, obstacle: Obstacle) -> bool {
        match obstacle {
            // A control wavelet may come by the input that is live.
            Obstacle::NotTaken(id, color, _) | Obstacle::NotPassed(id, color, _) => {
                self.fabric.has_switch(id, color)
            }
            // Another socket may send on the same color.
            Obstacle::Core(id, Need::Room { output }) => {
                let queues = self.fabric.network.outputs(id);
                queues.iter().filter(|it| it.color == queues[usize::from(output)].color).count() > 1
            }
            Obstacle::Unbound => self.steering.iter().any(|&(rewrites, _)| rewrites),
            _ => false,
        }
    }
}

impl Fabric {
    pub(super) fn has_switch(&self, id: PeId, color: Color) -> bool {
        let mut lanes =
            [color, color.partner()].into_iter().filter_map(|it| self.network.lane(id, it));
        lanes.any(|lane| self.network.switch(lane).state.count > 1)
    }

    /// Where one wait leads.
    pub(super) fn obstacle(&self, lead: Lead) -> Obstacle {
        Tracer::new(self).trace(lead).obstacle
    }
}
