//! Gives each direction of each socket a hardware queue.

use fabricscope_isa::{Address, Fifo, INPUT_QUEUE_DEPTHS, OUTPUT_QUEUE_DEPTHS, Operand, Queue};
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{Program, Socket, SocketId};

use crate::ir::Value;
use crate::survey::Survey;

pub struct Queues {
    pub inputs: Vec<Queue>,
    pub outputs: Vec<Queue>,
    receivers: Vec<SocketId>,
    senders: Vec<SocketId>,
    fifos: Vec<SocketId>,
}

impl Queues {
    pub fn input(&self, socket: SocketId) -> u8 {
        self.receivers.partition_point(|&earlier| earlier < socket) as u8
    }

    pub fn source(&self, socket: SocketId) -> Value {
        self.fifo(socket).unwrap_or(Operand::Input(self.input(socket)))
    }

    pub fn destination(&self, socket: SocketId) -> Value {
        let output = self.senders.partition_point(|&earlier| earlier < socket);
        self.fifo(socket).unwrap_or(Operand::Output(output as u8))
    }

    fn fifo(&self, socket: SocketId) -> Option<Value> {
        Some(Operand::Fifo(self.fifos.binary_search(&socket).ok()? as u8))
    }
}

/// The FIFOs, with the descriptor registers from `first_register` on.
pub fn fifos(program: &Program, first_register: u16) -> Vec<Fifo> {
    let declared = program.sockets.iter().filter_map(|it| Some((&it.name, it.fifo?)));
    let each = declared.zip(first_register..).map(|((name, fifo), register)| Fifo {
        name: name.clone(),
        address: Address(fifo.address as u16),
        capacity: fifo.capacity,
        register,
    });
    each.collect()
}

pub fn allocate(program: &Program, survey: &Survey) -> Result<Queues, Diagnostic> {
    let (fifos, routed): (Vec<_>, Vec<_>) = (0..program.sockets.len())
        .map(SocketId)
        .partition(|id| program.sockets[id.0].fifo.is_some());
    let sockets_that = |used: &[bool], verb: &str, limit: usize| {
        let ids: Vec<_> = routed.iter().copied().filter(|id| used[id.0]).collect();
        let Some(extra) = ids.get(limit) else { return Ok(ids) };
        let message = format!("{} sockets {verb}, and a core has queues for {limit}", ids.len());
        Err(Diagnostic::error("too-many-queues", program.sockets[extra.0].span, message)
            .with_hint("let several messages take turns on one socket"))
    };
    let receivers = sockets_that(&survey.receives, "receive", INPUT_QUEUE_DEPTHS.len())?;
    let senders = sockets_that(&survey.sends, "send", OUTPUT_QUEUE_DEPTHS.len())?;
    let outputs = (senders.iter().zip(OUTPUT_QUEUE_DEPTHS).zip(0..))
        .map(|((socket, depth), id)| Queue {
            socket: program.sockets[socket.0].name.clone(),
            id,
            depth,
            doubled: false,
            filter: None,
        })
        .collect();
    let sockets: Vec<_> = receivers.iter().map(|socket| &program.sockets[socket.0]).collect();
    Ok(Queues { inputs: inputs(&sockets)?, outputs, receivers, senders, fifos })
}

/// An even queue can take over the storage of the odd one after it. All do so, or none.
fn inputs(sockets: &[&Socket]) -> Result<Vec<Queue>, Diagnostic> {
    let mut taken = [false; INPUT_QUEUE_DEPTHS.len()];
    for socket in sockets {
        let Some(id) = socket.input_queue else { continue };
        if taken.get_mut(usize::from(id)).is_none_or(|taken| std::mem::replace(taken, true)) {
            let message = format!("`{}` cannot have input queue {id}", socket.name);
            return Err(Diagnostic::error("queue-taken", socket.span, message)
                .with_hint("give each receiving socket a queue of its own, from 0 to 7"));
        }
    }
    let doubled =
        sockets.len() <= taken.len() / 2 && !taken.iter().skip(1).step_by(2).any(|&odd| odd);
    let step = if doubled { 2 } else { 1 };
    let mut free = (0..taken.len()).step_by(step).filter(|&id| !taken[id]);
    let queues = sockets.iter().filter_map(|socket| {
        let id = socket.input_queue.map(usize::from).or_else(|| free.next())?;
        let depth = INPUT_QUEUE_DEPTHS[id..id + step].iter().sum();
        Some(Queue {
            socket: socket.name.clone(),
            id: id as u8,
            depth,
            doubled,
            filter: socket.filter,
        })
    });
    Ok(queues.collect())
}
