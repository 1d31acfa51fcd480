//! The inside of one core, between two cycles.

use fabricscope_isa::{
    Access, Address, Compute, Condition, Cursor, Kernel, ObjectId, Op, Operand, Pc, Walk,
};
use fabricscope_model::{CursorView, Inspection, Pe, SourceLine, StepView, Values};
use fabricscope_number::Scalar;
use fabricscope_source::Sources;

use crate::Fabric;
use crate::core::{Core, Stage};

impl Fabric {
    /// There is nothing to inspect on a PE without a kernel.
    pub fn inspect(&mut self, pe: Pe, sources: &Sources) -> Option<Inspection> {
        self.catch_up_at(pe);
        let id = self.network.id(pe)?;
        let (core, kernel) = self.core(id)?;
        let memory = self.cores.memory(core, kernel);
        let shown: Vec<_> = (0..)
            .map(ObjectId)
            .zip(&kernel.objects)
            .filter(|(_, object)| object.words > 0 && object.is_variable)
            .filter(|(_, object)| {
                usize::from(object.address.0) + object.words as usize <= memory.len()
            })
            .collect();
        let variables = shown.iter().map(|(_, object)| {
            let words = &memory[usize::from(object.address.0)..][..object.words as usize];
            let values = words.chunks_exact(object.scalar.words() as usize);
            Values {
                name: object.name.clone(),
                scalar: object.scalar,
                shape: object.shape.clone(),
                bits: values.map(|words| object.scalar.load(words)).collect(),
            }
        });
        let ids: Vec<_> = shown.iter().map(|&(id, _)| id).collect();
        let view =
            Viewer { core, kernel, memory, cursors: self.cores.cursors(core, kernel), ids: &ids };
        Some(Inspection {
            pe,
            cycle: self.now,
            variables: variables.collect(),
            step: view.step(sources),
        })
    }
}

struct Viewer<'a> {
    core: &'a Core,
    kernel: &'a Kernel,
    memory: &'a [u16],
    cursors: &'a [u64],
    /// The objects that the inspection has as its variables.
    ids: &'a [ObjectId],
}

impl Viewer<'_> {
    fn step(&self, sources: &Sources) -> Option<StepView> {
        let (core, steps) = (self.core, self.core.steps);
        let (first, last) = self.enclosing_loop()?;
        let line = |pc| SourceLine::of(self.kernel.instruction(pc).span, sources);
        let lengths: Vec<_> = steps.size.lengths(steps.total).collect();
        let earlier =
            lengths.iter().scan(0, |done, length| Some(std::mem::replace(done, *done + length)));
        let mut view = StepView {
            line: line(last),
            present: earlier.take_while(|&done| done < steps.done).count(),
            lengths,
            statement: line(core.main.pc),
            lanes_done: if core.stage == Stage::BetweenInstructions {
                0
            } else {
                core.main.done as u16
            },
            flags: (0..steps.flagged.into()).map(|lane| steps.flag(lane)).collect(),
            arrays: Vec::new(),
            scratch: Vec::new(),
            cursors: Vec::new(),
        };
        let mut cursors = self.cursors.to_vec();
        for pc in (first.0..last.0).map(Pc) {
            let Op::Compute(compute) = &self.kernel.instruction(pc).op else { continue };
            self.load_cursor_early(pc, compute, &mut cursors);
            for (operand, _) in compute.operands() {
                if let Operand::Memory(access) = operand {
                    self.add_access(access, &cursors, &mut view);
                }
            }
        }
        Some(view)
    }

    /// The first instruction of the loop that the main thread is in, and its closing jump.
    fn enclosing_loop(&self) -> Option<(Pc, Pc)> {
        let here = self.core.main.pc;
        let mut ahead = (here.0..).map(Pc).zip(&self.kernel.code[usize::from(here.0)..]);
        let (first, last) = ahead.find_map(|(pc, instruction)| match instruction.op {
            Op::Jump { to, when: Condition::ElementsLeft } => Some((to, pc)),
            _ => None,
        })?;
        (first <= here && self.core.stage != Stage::BetweenTasks).then_some((first, last))
    }

    /// A cursor that lives in a frame slot is in its register only for one instruction.
    fn load_cursor_early(&self, pc: Pc, compute: &Compute, cursors: &mut [u64]) {
        if let (Operand::Cursor(register), [Operand::Memory(slot)]) =
            (&compute.destination, &compute.sources[..])
        {
            let is_in_use = (pc.0 + 1..=pc.0 + 2).contains(&self.core.main.pc.0);
            let register = usize::from(*register);
            let saved = Scalar::U64.load(&self.memory[usize::from(slot.base.0)..]);
            cursors[register] = if is_in_use { self.cursors[register] } else { saved };
        }
    }

    fn add_access(&self, access: &Access, cursors: &[u64], view: &mut StepView) {
        let Some(array) = self.ids.iter().position(|&id| id == access.object) else { return };
        let object = self.kernel.object(access.object);
        let element = |address: Address| {
            (i32::from(address.0) - i32::from(object.address.0))
                .div_euclid(object.scalar.words() as i32)
        };
        let offset =
            access.offset.map_or(0, |register| self.core.registers[usize::from(register.0)]);
        let lanes = |first: u16| {
            let lanes = (first..first + self.core.steps.length()).map(u32::from);
            (
                array,
                lanes
                    .map(|lane| {
                        element(access.base.plus(i64::from(offset) + access.distance(lane)))
                    })
                    .collect(),
            )
        };
        match access.walk {
            Walk::Fresh => {}
            Walk::Step => push_new(&mut view.arrays, lanes(self.core.steps.done)),
            Walk::Lane => push_new(&mut view.scratch, lanes(0)),
            Walk::Saved(register) => {
                let address = Cursor::from_bits(cursors[usize::from(register)]).address(access);
                push_new(&mut view.cursors, CursorView { array, element: element(address) });
            }
        }
    }
}

fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
