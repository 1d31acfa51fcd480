//! From one thread or wavelet, along the back-pressure, to its root.

use fabricscope_isa::Op;
use fabricscope_model::{Buffer, Doing, Pe, Subject, Thread};
use fabricscope_source::{Sources, Span};

use super::lead::Obstacle;
use super::strand::{FIRST_HANDLER, FIRST_MICROTHREAD, MAIN, Strand};
use crate::{Fabric, PeId};

/// Each link is traced afresh, and nobody reads more.
const MAX_LINKS: usize = 256;

type Link = (Pe, Span, String);

impl Fabric {
    pub(crate) fn follow_wait(&self, subject: Subject, sources: &Sources) -> Option<Vec<Link>> {
        let mut links = Vec::new();
        let mut next = match subject {
            Subject::Thread(pe, thread) => {
                Some(self.first_strand(self.network.id(pe)?, thread, &mut links)?)
            }
            Subject::Wavelet(pe, buffer, behind) => {
                let (link, next) =
                    self.wavelet_link(self.network.id(pe)?, buffer, behind, sources)?;
                links.push(link);
                next
            }
        };
        let mut passed = Vec::new();
        while let Some(strand) = next.take() {
            let (pe, id) = (strand.waiter.pe, self.network.id(strand.waiter.pe)?);
            let span = self.kernel(id).instruction(strand.pc).span;
            let Some(need) = strand.need else {
                links.push((pe, span, self.root(id, strand)));
                break;
            };
            passed.push(strand.waiter);
            next = self.culprit(self.obstacle(self.first_lead(id, need)));
            let mut reason = self.explain_wait(strand.waiter, next.map(|it| it.waiter), sources);
            if next.take_if(|it| passed.contains(&it.waiter)).is_some() {
                reason += " That closes a circle.";
            } else if next.take_if(|_| links.len() >= MAX_LINKS).is_some() {
                reason += " The chain goes on from there.";
            }
            links.push((pe, span, reason));
        }
        Some(links)
    }

    /// The waiting thread with which to begin. A main thread between tasks stands for the others.
    fn first_strand(&self, id: PeId, thread: Thread, links: &mut Vec<Link>) -> Option<Strand> {
        let number = match thread {
            Thread::Main => MAIN,
            Thread::Micro(number) => FIRST_MICROTHREAD + u16::from(number),
            Thread::Cpu(_) => return None,
        };
        let strands = self.strands(id);
        if let Some(own) = strands.iter().find(|it| it.waiter.id == number) {
            return own.need.map(|_| *own);
        }
        let others = strands.into_iter().filter(|_| thread == Thread::Main);
        let other = others.min_by_key(|it| (it.waiter.idle, it.need.is_none(), it.waiter.since))?;
        if other.waiter.id >= FIRST_HANDLER {
            return other.need.map(|_| other);
        }
        let (pe, span) = (other.waiter.pe, self.kernel(id).instruction(other.pc).span);
        let reason = format!(
            "The main thread of {pe} waits for the arms of a `parallel` block, such as this one."
        );
        links.push((pe, span, reason));
        Some(other)
    }

    fn wavelet_link(
        &self,
        id: PeId,
        buffer: Buffer,
        behind: u8,
        sources: &Sources,
    ) -> Option<(Link, Option<Strand>)> {
        let ring = self.network.ring(id, buffer)?;
        let slot = self.network.slot(ring, behind).filter(|_| behind < ring.arrived(self.now))?;
        let obstacle = self.obstacle(self.lead_of_wavelet(id, buffer)?);
        if behind == 0 && matches!(obstacle, Obstacle::Turn { at, rivals: 0, .. } if at == id) {
            return None;
        }
        let place = match buffer {
            Buffer::Output(_) => "an output queue",
            Buffer::Lane { .. } => "the router",
            Buffer::Input(_) => "an input queue",
        };
        let rank = match behind {
            0 => "first in line".to_owned(),
            1 => "behind one other".to_owned(),
            _ => format!("behind {behind} others"),
        };
        let (pe, next) = (self.network.pe(id), self.culprit(obstacle));
        let span = self.network.senders.get(slot.sender()).span;
        let cause = self.blame(obstacle, next.map(|it| it.waiter), span, sources);
        let reason = format!("The wavelet is {rank} in {place} of {pe}. {cause}.");
        Some(((pe, span, reason), next))
    }

    /// The thread that is nearest to clearing an obstacle.
    fn culprit(&self, obstacle: Obstacle) -> Option<Strand> {
        let Obstacle::Core(id, need) = obstacle else { return None };
        let able = self
            .able(id, need)
            .min_by_key(|(it, pc)| (it.pc != *pc, it.need.is_some(), it.waiter.idle));
        able.map(|(strand, _)| strand)
    }

    fn root(&self, id: PeId, strand: Strand) -> String {
        let doing = match &self.kernel(id).instruction(strand.pc).op {
            _ if self.now.0 <= self.costs.startup => "has not begun its program yet",
            Op::Compute(compute) if strand.waiter.id != MAIN || compute.launch.is_none() => {
                match self.working(id, compute) {
                    Doing::Sending { .. } => "is sending, as fast as its core can",
                    Doing::Receiving { .. } => "is receiving, as fast as its core can",
                    _ => "is computing",
                }
            }
            Op::Jump { .. } => "is computing",
            _ => "is starting or joining microthreads",
        };
        format!("{} waits for nobody: it {doing}. That is the root.", strand.waiter.pe)
    }
}
