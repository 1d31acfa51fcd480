//! Words and figures that must read the same wherever they are shown.

use std::fmt;

use crate::{Doing, QueueInfo, Thread, Tile};

pub fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Such as "1 hop" or "2,000 hops".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count as u64), if count == 1 { "" } else { "s" })
}

impl fmt::Display for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Main => f.write_str("main"),
            Self::Micro(number) => write!(f, "µt{number}"),
            Self::Cpu(cpu) => f.write_str(cpu.name()),
        }
    }
}

impl Doing {
    /// To follow the name of a thread or a PE of this `tile`.
    pub fn describe(self, tile: &Tile) -> String {
        let on = |verb: &str, queues: &[QueueInfo], id: u8| {
            let queue = queues.iter().find(|queue| queue.id == id);
            format!("{verb} on {}", queue.map_or("a socket", |queue| &queue.socket))
        };
        let transfers = |is_write| if is_write { "writes" } else { "reads" };
        match self {
            Self::Starting => "starts up".into(),
            Self::Computing => "computes".into(),
            Self::Scheduling => "starts or joins arms".into(),
            Self::Sending { output } => on("sends", &tile.outputs, output),
            Self::Receiving { input } => on("receives", &tile.inputs, input),
            Self::WaitingForRoom { output } => on("waits for room", &tile.outputs, output),
            Self::WaitingForData { input } => on("waits for data", &tile.inputs, input),
            Self::WaitingForFifo { fifo, is_full } => {
                let name = tile.fifos.get(usize::from(fifo)).map_or("", String::as_str);
                format!("waits for {} in FIFO {name}", if is_full { "room" } else { "data" })
            }
            Self::WaitingForCore => "waits for the core".into(),
            Self::WaitingForArms => "waits for its arms".into(),
            Self::Idle => "is idle".into(),
            Self::Ended => "has ended".into(),
            Self::Issuing { is_write } => format!("issues {}", transfers(is_write)),
            Self::WaitingForNoc { is_write } => format!("waits for its {}", transfers(is_write)),
            Self::WaitingForPages { buffer, is_full } => {
                format!("waits for {} in buffer {buffer}", if is_full { "room" } else { "data" })
            }
        }
    }
}
