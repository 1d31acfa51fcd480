//! What to change in a program that is stuck.

use fabricscope_model::Waiter;

use super::lead::Obstacle;
use super::strand::MAIN;
use crate::Fabric;
use crate::core::Need;

impl Fabric {
    pub(crate) fn break_circle(&self, circle: &[Waiter]) -> String {
        let waits: Vec<_> = circle.iter().map(|&waiter| self.find(waiter)).collect();
        let senders = waits.iter().filter(|(.., need)| matches!(need, Need::Room { .. })).count();
        let is_alone = circle.iter().all(|waiter| waiter.pe == circle[0].pe);
        let (id, _, need) = waits[0];
        if let Some(&(at, _, need)) = waits.iter().find(|it| matches!(it.2, Need::Space { .. })) {
            let (fifo, pe) = (self.socket(at, need), self.network.pe(at));
            return format!(
                "Give {fifo} of {pe} more memory, or let its values be taken while more arrive."
            );
        } else if senders == 0
            && let Some(remedy) = self.short_message(circle)
        {
            return remedy;
        }
        let has_read = |&(id, _, need): &_| matches!(need, Need::Data { input } if self.network.inputs(id)[usize::from(input)].ring.was_ever_used());
        let remedy = if let Obstacle::FullLoop(_) = self.obstacle(self.first_lead(id, need)) {
            "Keep fewer wavelets in the loop than its buffers hold, or give the route an end."
        } else if senders == 0 && waits.iter().any(has_read) {
            "All that was sent has been read, and each waits for more. Check that as many values are sent as are received. If so, let one of them send before it receives again."
        } else if circle.iter().all(|waiter| waiter.idle) {
            "Nobody begins. Let one PE send a first wavelet before it enters its loop."
        } else if senders == waits.len() && circle.iter().all(|waiter| waiter.id != MAIN) {
            "These sends are in arms already, but no arm takes what they send. Check that as many values are received as are sent, and in the same `parallel` block."
        } else if senders == waits.len() && is_alone {
            "Receive while you send: put the send and the receive in one `parallel` block."
        } else if senders == waits.len() {
            "Receive while you send: put the sends and the receives in one `parallel` block. Or let every other PE receive first."
        } else if senders == 0 && is_alone {
            "Send before you receive, or put both in one `parallel` block."
        } else if senders == 0 {
            "All wait to receive before they send. Let one of them send first, or put the sends and the receives in one `parallel` block."
        } else {
            "A sender is held up on one socket while its receiver waits on another. Use the sockets in the same order on both sides, or put the transfers in one `parallel` block."
        };
        remedy.to_owned()
    }

    pub(crate) fn end_starvation(&self, chain: &[Waiter]) -> String {
        let Some(&last) = chain.last() else { return String::new() };
        let (id, _, need) = self.find(last);
        let (pe, name) = (|id| self.network.pe(id), |color| self.image.color_name(color));
        let switches = |id, color| {
            self.network.lane(id, color).is_some_and(|it| self.network.switch(it).state.count > 1)
        };
        match self.telling_obstacle(id, need) {
            Obstacle::Core(other, lack) => self.agree_counts(last, other, lack, ""),
            Obstacle::Unbound => {
                let socket = self.socket(id, need);
                let socket = socket.trim_start_matches("socket ");
                format!("Bind socket {socket} to a color where the layout places the kernel.")
            }
            Obstacle::Closed(at, _) if self.is_teardown_pending(at) => format!(
                "Put the transfer at which {} waits under `[[uthread.enable(on)]]`, so that its teardown handler can run meanwhile.",
                pe(at)
            ),
            Obstacle::Closed(at, color) => format!(
                "Let the program of {} open color {}, by writing its configuration, before anything waits for it.",
                pe(at),
                name(color)
            ),
            Obstacle::NotTaken(at, color, _) | Obstacle::NotPassed(at, color, _)
                if switches(at, color) =>
            {
                format!(
                    "Move the switch of {} for color {} when its turn is over, with a control wavelet or a `flip`. If something moves it already, check when and how often.",
                    pe(at),
                    name(color)
                )
            }
            Obstacle::NotTaken(at, color, _)
            | Obstacle::NotPassed(at, color, _)
            | Obstacle::NoSource(at, color)
            | Obstacle::FacesEdge(at, color, _) => format!(
                "Mend the route of color {} at {}: each rule must take from the side that the one before sends to.",
                name(color),
                pe(at)
            ),
            Obstacle::NoSocket { at, color, sending } => {
                let verb = if sending { "sends" } else { "receives" };
                format!(
                    "Give {} a kernel that {verb} on color {}, or lead the route elsewhere.",
                    pe(at),
                    name(color)
                )
            }
            Obstacle::FullLoop(_) => self.break_circle(&[last]),
            Obstacle::OnItsWay(_) | Obstacle::Turn { .. } | Obstacle::Beyond(..) => {
                format!("Check that the wavelets that keep moving are ever routed to {}.", last.pe)
            }
        }
    }
}
