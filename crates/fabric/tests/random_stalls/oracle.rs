//! Where a program comes to rest, found by counting wavelets through bounded buffers.
//!
//! It knows nothing of time. Since each buffer has one writer, every order of moves ends alike.

use fabricscope_model::Pe;

use crate::program::{Program, Transfer};

#[derive(Clone, Copy)]
pub struct Depths {
    pub output: u8,
    pub lane: u8,
    pub input: u8,
}

pub struct Oracle<'a> {
    program: &'a Program,
    depths: Depths,
    flows: Vec<Flow>,
    /// For each PE, the stages that it has yet to finish, with what is left of each count.
    left: Vec<Vec<Vec<Transfer>>>,
}

/// How many of a stream's wavelets have come to each place. The lists go by its routers.
struct Flow {
    sent: u32,
    entered: Vec<u32>,
    delivered: Vec<u32>,
    read: Vec<u32>,
}

/// A transfer that cannot go on.
pub type Blocked = (Pe, Transfer);

impl<'a> Oracle<'a> {
    pub fn at_rest(program: &'a Program, depths: Depths) -> Self {
        let flows = program.streams.iter().map(|stream| {
            let zeros = || vec![0; stream.routers.len()];
            Flow { sent: 0, entered: zeros(), delivered: zeros(), read: zeros() }
        });
        let mut oracle =
            Self { program, depths, flows: flows.collect(), left: program.stages.clone() };
        while oracle.move_in_cores() | oracle.move_in_routers() {}
        oracle
    }

    pub fn blocked(&self) -> Vec<Blocked> {
        let each = self.program.area.pes().zip(&self.left);
        each.flat_map(|(pe, left)| left.iter().take(1).flatten().map(move |&it| (pe, it))).collect()
    }

    /// The blocked transfers that stand before one which would let this go on.
    pub fn awaited(&self, (pe, transfer): Blocked) -> Vec<Blocked> {
        let Transfer { stream, sends, .. } = transfer;
        let (routers, flow) = (&self.program.streams[stream].routers, &self.flows[stream]);
        let is_starved = !sends && flow.delivered[self.router(stream, pe)] == flow.sent;
        let is_full = |at: &usize| flow.delivered[*at] - flow.read[*at] == self.depths.input.into();
        let parties: Vec<_> = match is_starved {
            true => vec![routers[0].pe],
            false => (0..routers.len()).filter(is_full).map(|at| routers[at].pe).collect(),
        };
        let will_serve = |party: Pe| {
            let mut left = self.left[self.program.area.index(party).unwrap()].iter().flatten();
            left.any(|it| (it.stream, it.sends) == (stream, is_starved))
        };
        self.blocked()
            .into_iter()
            .filter(|it| parties.contains(&it.0) && will_serve(it.0))
            .collect()
    }

    pub fn has_circle(&self) -> bool {
        // Those who await nobody are struck off, until only circles and their queues are left.
        let mut left = self.blocked();
        let awaits_any = |left: &[Blocked], it| self.awaited(it).iter().any(|it| left.contains(it));
        while let Some(at) = left.iter().position(|&it| !awaits_any(&left, it)) {
            left.remove(at);
        }
        !left.is_empty()
    }

    fn router(&self, stream: usize, pe: Pe) -> usize {
        self.program.streams[stream].routers.iter().position(|it| it.pe == pe).unwrap()
    }

    fn move_in_cores(&mut self) -> bool {
        let mut has_moved = false;
        for (pe, transfer) in self.blocked() {
            let at = self.router(transfer.stream, pe);
            let flow = &mut self.flows[transfer.stream];
            match transfer.sends {
                true if flow.sent - flow.entered[0] < self.depths.output.into() => flow.sent += 1,
                false if flow.read[at] < flow.delivered[at] => flow.read[at] += 1,
                _ => continue,
            }
            let stages = &mut self.left[self.program.area.index(pe).unwrap()];
            stages[0].iter_mut().find(|it| **it == transfer).unwrap().count -= 1;
            stages[0].retain(|it| it.count > 0);
            stages.retain(|stage| !stage.is_empty());
            has_moved = true;
        }
        has_moved
    }

    fn move_in_routers(&mut self) -> bool {
        let mut has_moved = false;
        for (stream, flow) in self.program.streams.iter().zip(&mut self.flows) {
            // A wavelet leaves a lane once every branch has its copy.
            let gone = |flow: &Flow, at: usize| {
                let onwards = stream.fed_by(at).map(|next| flow.entered[next]);
                onwards
                    .chain(stream.routers[at].delivers.then(|| flow.delivered[at]))
                    .min()
                    .unwrap()
            };
            let offered = |flow: &Flow, at: usize| flow.entered[at].min(gone(flow, at) + 1);
            for (at, router) in stream.routers.iter().enumerate() {
                let on_offer = router.feeder.map_or(flow.sent, |(feeder, _)| offered(flow, feeder));
                let has_room = flow.entered[at] - gone(flow, at) < self.depths.lane.into();
                if has_room && flow.entered[at] < on_offer {
                    flow.entered[at] += 1;
                    has_moved = true;
                }
                let has_room = flow.delivered[at] - flow.read[at] < self.depths.input.into();
                if router.delivers && has_room && flow.delivered[at] < offered(flow, at) {
                    flow.delivered[at] += 1;
                    has_moved = true;
                }
            }
        }
        has_moved
    }
}
