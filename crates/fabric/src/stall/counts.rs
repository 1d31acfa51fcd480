//! Stalls in which a sender and its receiver disagree on how many values there are.

use fabricscope_isa::Op;
use fabricscope_model::Waiter;

use super::lead::{Obstacle, Question};
use crate::core::Need;
use crate::{Fabric, PeId};

impl Fabric {
    /// In a circle of receivers, the remedy for one whose sender has broken off halfway.
    pub(super) fn short_message(&self, circle: &[Waiter]) -> Option<String> {
        circle.iter().find_map(|&waiter| {
            let (id, strand) = self.strand_of(waiter);
            let Obstacle::Core(sender, lack) = self.obstacle(self.first_lead(id, strand.need?))
            else {
                return None;
            };
            // One that is still in its send only passes on what it gets.
            let has_left = self.able(sender, lack).all(|(able, send)| able.pc != send);
            (strand.elements.0 > 0 && has_left && matches!(lack, Need::Room { .. }))
                .then(|| self.agree_counts(waiter, sender, lack, " before it waits"))
        })
    }

    /// For a waiter that needs another core to use its queue `lack`, at a time told by `when`.
    pub(super) fn agree_counts(
        &self,
        waiter: Waiter,
        other: PeId,
        lack: Need,
        when: &str,
    ) -> String {
        let (done, total) = self.strand_of(waiter).1.elements;
        let (pe, socket) = (self.network.pe(other), self.socket(other, lack));
        let (receiver, received, [more, fewer]) = match lack {
            Need::Value { .. } => {
                return format!(
                    "Let {pe} read more from {socket}{when}, or give that more memory."
                );
            }
            Need::Space { .. } => {
                return format!("Let {pe} write as many values to {socket} as it reads.");
            }
            Need::Room { .. } => (waiter.pe, Some(done), ["send", "receive"]),
            Need::Data { .. } => {
                (pe, self.unread(waiter).map(|it| done.saturating_sub(it)), ["receive", "send"])
            }
        };
        let counts = match received.filter(|_| total > 1) {
            Some(received) => format!(": {receiver} has received {received} of {total} values"),
            None => String::new(),
        };
        let partner = match (self.find(waiter).2, lack) {
            // The waiter is on another branch of a fork.
            (Need::Data { .. }, Need::Data { .. }) => "its sender".to_owned(),
            _ => waiter.pe.to_string(),
        };
        format!(
            "Make the counts agree{counts}. Let {pe} {more} more on {socket}{when}, or {partner} {fewer} fewer."
        )
    }

    /// The values that fill the way from a sender to a core, unless a switch may have let others in.
    fn unread(&self, sender: Waiter) -> Option<u32> {
        let (id, pc, need @ Need::Room { output }) = self.find(sender) else { return None };
        let Op::Compute(send) = &self.kernel(id).instruction(pc).op else { return None };
        let mut wavelets = u32::from(self.network.outputs(id)[usize::from(output)].ring.len());
        let mut lead = self.first_lead(id, need);
        loop {
            lead = match lead {
                Ok(Question::NoWayInto(id, color, port)) => self.no_way_into(id, color, port),
                Ok(Question::Stays(id, color)) => {
                    let lane = self
                        .network
                        .lane(id, color)
                        .filter(|it| self.network.switch(it).state.count == 1)?;
                    wavelets += u32::from(lane.ring.len());
                    self.stays(id, color)
                }
                Err(Obstacle::Core(id, Need::Data { input })) => {
                    let queue = self
                        .network
                        .inputs(id)
                        .get(usize::from(input))
                        .filter(|_| self.network.filter(id, input).is_none())?;
                    let words = 2 * (wavelets + u32::from(queue.ring.len()));
                    // A 16-bit send is held up with one value kept back for the next wavelet.
                    let kept = u32::from(
                        send.result().words() == 1 && self.strand_of(sender).1.elements.0 % 2 == 1,
                    );
                    return Some(
                        (words + kept - u32::from(queue.ring.half_read)) / send.result().words(),
                    );
                }
                _ => return None,
            };
        }
    }
}
