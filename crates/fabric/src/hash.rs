//! A digest of the whole machine that is the same on every host.

use fabricscope_isa::MAX_TASKS;
use fabricscope_model::{Buffer, Cycle};

use crate::core::{Context, Core, TaskBits};
use crate::{Fabric, PeId};

/// FNV-1a over 64-bit values, folded after each so that high bits reach low ones.
struct Digest {
    value: u64,
    /// Times are counted from here, and those before it are all alike.
    epoch: Cycle,
}

impl Digest {
    fn add(&mut self, value: impl Into<u64>) {
        self.value = (self.value ^ value.into()).wrapping_mul(0x0100_0000_01b3);
        self.value ^= self.value >> 29;
    }

    fn add_time(&mut self, time: Cycle) {
        self.add(time.0.saturating_sub(self.epoch.0));
    }

    fn add_all<T: Into<u64>>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.add(value));
    }

    fn add_context(&mut self, context: &Context) {
        let (low_word, held) = context.holdings();
        let low_word = low_word.map_or(u32::MAX, u32::from);
        self.add_all([context.pc.0.into(), context.done, context.total, low_word]);
        self.add_time(context.ready_at);
        self.add_all(held);
    }
}

impl Fabric {
    /// Covers everything that the rest of the run depends on.
    pub fn state_hash(&mut self) -> u64 {
        let mut digest = self.digest(Cycle(0));
        for clock in self.network.ids().filter_map(|id| self.cores.get(id)).map(|core| core.clock) {
            digest.add_all([clock.count, clock.counts_from.0]);
        }
        digest.value
    }

    /// The same for two cycles from which the run goes on alike. Once a program has read a clock
    /// it may be waiting for the time to pass, so that counts as a change.
    pub(crate) fn timeless_hash(&mut self) -> u64 {
        // A microthread's end is timed from its last work, which may lie this far back.
        let mut digest = self.digest(self.now - self.costs.microthread_end);
        digest.add(self.cores.register_reads);
        digest.value
    }

    fn digest(&mut self, epoch: Cycle) -> Digest {
        self.catch_up();
        let mut digest = Digest { value: 0xcbf2_9ce4_8422_2325, epoch };
        digest.add_time(self.now);
        digest.add_all(self.cores.all_memory().iter().copied());
        digest.add_all(self.cores.all_cursors().iter().copied());
        for (&(id, address), &word) in &self.cores.stray_words {
            digest.add_all([id.0, address.0.into(), word.into()]);
        }
        for id in self.network.ids() {
            self.hash_router(id, &mut digest);
            if let Some(core) = self.cores.get(id) {
                self.hash_core(core, &mut digest);
            }
        }
        digest
    }

    fn hash_router(&self, id: PeId, digest: &mut Digest) {
        digest.add_all(self.network.turns(id));
        for (_, lane) in self.network.lanes(id) {
            digest.add_all(self.network.switch(lane).registers());
            digest.add_all([
                self.network.switch(lane).state.input_at,
                self.network.switch(lane).state.output_at,
                lane.served.0,
            ]);
        }
        let inputs =
            (0..).zip(self.network.inputs(id)).map(|(at, it)| (it, self.network.filter(id, at)));
        for (queue, filter) in inputs.chain(self.network.outputs(id).iter().map(|it| (it, None))) {
            digest.add_all([
                queue.color.map_or(u8::MAX, |color| color.0),
                queue.ring.half_read.into(),
            ]);
            digest.add_all(filter.map(|it| it.round.count));
        }
        self.network.wavelets(id, self.now, &mut |hop, _| {
            digest.add_all(match hop.buffer {
                Buffer::Output(queue) => [0, queue],
                Buffer::Lane { color, .. } => [1, color.0],
                Buffer::Input(queue) => [2, queue],
            });
            digest.add_all([hop.wavelet.bits, hop.wavelet.kind as u32]);
            digest.add_time(hop.arrives);
        });
    }

    fn hash_core(&self, core: &Core, digest: &mut Digest) {
        digest.add_all(core.registers);
        let tasks = self.cores.tasks(core, &self.image.kernels[usize::from(core.kernel)]);
        for bits in [|it: &TaskBits| it.activated, |it: &TaskBits| it.blocked] {
            let half = |at: usize| u64::from(tasks.get(at).map_or(0, bits));
            digest
                .add_all((0..MAX_TASKS / 64).map(|word| half(2 * word) | half(2 * word + 1) << 32));
        }
        digest.add_all([core.predicate, core.main_gives_way, core.follows_vector]);
        digest.add_all([core.stage as u8, core.running, core.ending, core.turn]);
        digest.add(core.clock.control);
        digest.add_time(core.busy_until);
        let steps = core.steps;
        digest.add_all([steps.size.0.into(), steps.total.into(), steps.done.into(), steps.flags]);
        digest.add_context(&core.main);
        for (_, context) in self.cores.microthreads(core, core.running | core.ending) {
            digest.add_context(context);
        }
    }
}
