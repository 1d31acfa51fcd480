//! What a core is doing, in a word or two.

use fabricscope_model::{Activity, Color, Doing, QueueInfo, Tile};

#[derive(Debug, PartialEq)]
pub struct Status {
    pub label: String,
    pub mood: Mood,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Resting,
    Scheduling,
    Computing,
    /// With the color, if there is only one transfer.
    Moving(Option<Color>),
    Blocked,
}

impl Status {
    /// Work that gets done outranks waiting, so a core is blocked only if all of it is.
    pub fn of(threads: &[Activity], tile: &Tile) -> Option<Self> {
        let main = threads.first()?.doing;
        let word = |label: &str, mood| Some(Self { label: label.to_owned(), mood });
        if threads.iter().any(|thread| thread.doing == Doing::Computing) {
            return word("compute", Mood::Computing);
        }
        if let Some((label, color)) = transfers(threads, tile, false) {
            return word(&label, Mood::Moving(color));
        }
        if main == Doing::Scheduling {
            return word("schedule", Mood::Scheduling);
        }
        if let Some((label, _)) = transfers(threads, tile, true) {
            return word(&label, Mood::Blocked);
        }
        let fifo = threads.iter().find_map(|thread| match thread.doing {
            Doing::WaitingForFifo { is_full, .. } => Some(is_full),
            _ => None,
        });
        if let Some(is_full) = fifo {
            return word(if is_full { "FIFO full" } else { "FIFO empty" }, Mood::Blocked);
        }
        let label = match main {
            Doing::Starting => "starting",
            Doing::Ended => "done",
            Doing::WaitingForArms => "waiting",
            _ => "idle",
        };
        word(label, Mood::Resting)
    }
}

/// Names the transfers that are `blocked`, or those that are not.
fn transfers(threads: &[Activity], tile: &Tile, blocked: bool) -> Option<(String, Option<Color>)> {
    fn queue(queues: &[QueueInfo], id: u8) -> Option<&QueueInfo> {
        queues.iter().find(|queue| queue.id == id)
    }
    let found: Vec<(&str, &QueueInfo)> = (threads.iter())
        .filter_map(|thread| match (thread.doing, blocked) {
            (Doing::Sending { output }, false) | (Doing::WaitingForRoom { output }, true) => {
                Some(("send", queue(&tile.outputs, output)?))
            }
            (Doing::Receiving { input }, false) | (Doing::WaitingForData { input }, true) => {
                Some(("recv", queue(&tile.inputs, input)?))
            }
            _ => None,
        })
        .collect();
    match found[..] {
        [] => None,
        [(verb, queue)] => Some((format!("{verb} {}", queue.socket), queue.color)),
        [(verb, _), ..] if found.iter().all(|(other, _)| *other == verb) => {
            Some((format!("{verb} ×{}", found.len()), None))
        }
        _ => Some(("send+recv".to_owned(), None)),
    }
}
