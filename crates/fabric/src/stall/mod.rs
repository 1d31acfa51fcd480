//! Who waits for whom, between any two cycles.

mod cause;
mod chain;
mod counts;
mod future;
mod lead;
mod leftovers;
mod remedy;
mod restless;
mod strand;
mod trace;
mod warned;
mod wording;

use fabricscope_isa::Kernel;
use fabricscope_model::{Color, Hold, Waiter, socket_in_prose};
use fabricscope_source::Span;

use self::lead::Obstacle;
use self::trace::Tracer;
use crate::core::Need;
use crate::{Fabric, PeId};

impl Fabric {
    pub(crate) fn waiters_on(&self, id: PeId) -> impl Iterator<Item = Waiter> {
        self.strands(id).into_iter().filter(|it| it.need.is_some()).map(|it| it.waiter)
    }

    /// Whether the code ahead of a thread has an end.
    pub(crate) fn could_end(&self, waiter: Waiter) -> bool {
        let (id, pc, _) = self.find(waiter);
        future::could_end(self.kernel(id), pc, waiter.id != strand::MAIN)
    }

    pub(crate) fn trace_holds(&self, waiters: &[Waiter]) -> Vec<Hold> {
        let mut tracer = Tracer::new(self);
        let hold = |&waiter: &Waiter| {
            let (id, _, need) = self.find(waiter);
            let trail = tracer.trace(self.first_lead(id, need));
            let mut hold = Hold { awaited: Vec::new(), may_clear: trail.may_change };
            match trail.obstacle {
                Obstacle::Core(other, need) => {
                    for (able, _) in self.able(other, need) {
                        hold.awaited.extend(able.need.map(|_| able.waiter));
                        hold.may_clear |= able.need.is_none();
                    }
                    hold.may_clear |= self.teardown_could_serve(other, need);
                }
                Obstacle::FullLoop(_) => hold.awaited.push(waiter),
                Obstacle::OnItsWay(..) | Obstacle::Turn { .. } => hold.may_clear = true,
                _ => {}
            }
            hold
        };
        waiters.iter().map(hold).collect()
    }

    pub(crate) fn statement_of(&self, waiter: Waiter) -> Span {
        let (id, pc, _) = self.find(waiter);
        self.kernel(id).instruction(pc).span
    }

    fn kernel(&self, id: PeId) -> &Kernel {
        self.core(id).expect("only a PE with a kernel has queues").1
    }

    fn color(&self, id: PeId, need: Need) -> Option<Color> {
        match need {
            Need::Data { input } => self.network.inputs(id)[usize::from(input)].color,
            Need::Room { output } => self.network.outputs(id)[usize::from(output)].color,
            Need::Value { .. } | Need::Space { .. } => None,
        }
    }

    fn socket(&self, id: PeId, need: Need) -> String {
        socket_in_prose(match need {
            Need::Data { input } => &self.kernel(id).inputs[usize::from(input)].socket,
            Need::Room { output } => &self.kernel(id).outputs[usize::from(output)].socket,
            Need::Value { fifo } | Need::Space { fifo } => {
                return format!("FIFO {}", self.kernel(id).fifos[usize::from(fifo)].name);
            }
        })
    }
}
