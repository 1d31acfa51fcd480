//! What a kernel's calls do, other than `move`. An error's message lacks its subject, the CPU.

use fabricscope_cpp::{Accessor, Call, Reply};
use fabricscope_model::{Doing, counted, with_commas};
use fabricscope_source::{Diagnostic, Severity};

use super::processor::Step;
use super::transfer::Errand;
use super::{Chip, CpuId, cpu_name};
use crate::buffer::{Layout, Side};
use crate::limits;
use crate::program::Program;

const DONE: Step = Step::Return(Reply::Value(0));

impl Chip {
    /// The cycles that a call takes before it has its effect.
    pub(super) fn price(&self, call: &Call) -> (f32, Doing) {
        let costs = &self.costs;
        match call {
            Call::ReadTile { .. } => (costs.issue_read, Doing::Issuing { is_write: false }),
            Call::WriteTile { .. } => (costs.issue_write, Doing::Issuing { is_write: true }),
            Call::Move(streams) => (costs.stream * streams.len() as f32, Doing::Computing),
            Call::ReadBarrier
            | Call::WriteBarrier
            | Call::WritesFlushed
            | Call::ReserveBack { .. }
            | Call::PushBack { .. }
            | Call::WaitFront { .. }
            | Call::PopFront { .. } => (costs.check, Doing::Computing),
            _ => (costs.access, Doing::Computing),
        }
    }

    pub(super) fn attempt(
        &mut self,
        id: CpuId,
        call: &Call,
        program: &Program,
    ) -> Result<Step, Diagnostic> {
        let (core, outstanding) = (id.core(), self.processors[id.0].outstanding);
        let barrier = |count, is_write| match count {
            0 => DONE,
            _ => Step::Sleep(Doing::WaitingForNoc { is_write }),
        };
        let value = |value| Step::Return(Reply::Value(value));
        let mut pointer = |index, side| {
            let (buffer, layout) = declared(index, program)?;
            let ring = &mut self.cores[core].rings[buffer];
            ring.is_pointed_at[id.cpu() as usize] = true;
            Ok(value(layout.address_of(ring.slot(side, layout))))
        };
        Ok(match *call {
            Call::NextCommand => self.next_command(id),
            Call::EndCommand { gave_up } => self.end_command(id, gave_up, program),
            Call::Move(_) => unreachable!("`move` has a state of its own"),
            Call::ReadTile { tensor, page, l1 } => {
                self.tile(id, false, (tensor, page, l1), program)?
            }
            Call::WriteTile { tensor, page, l1 } => {
                self.tile(id, true, (tensor, page, l1), program)?
            }
            Call::ReadBarrier => barrier(outstanding.reads, false),
            Call::WriteBarrier => barrier(outstanding.writes, true),
            Call::WritesFlushed => barrier(outstanding.unflushed, true),
            Call::ReserveBack { buffer, pages } => {
                self.await_pages(id, Side::Filling, (buffer, pages), program)?
            }
            Call::WaitFront { buffer, pages } => {
                self.await_pages(id, Side::Emptying, (buffer, pages), program)?
            }
            Call::PushBack { buffer, pages } => {
                self.pass_pages(id, Side::Filling, (buffer, pages), program)?
            }
            Call::PopFront { buffer, pages } => {
                self.pass_pages(id, Side::Emptying, (buffer, pages), program)?
            }
            Call::ReadPointer { buffer } => return pointer(buffer, Side::Emptying),
            Call::WritePointer { buffer } => return pointer(buffer, Side::Filling),
            Call::TileSize { buffer } => value(declared(buffer, program)?.1.page_bytes),
            Call::Core => value(core as u32),
            Call::Load { address, bytes } => {
                check_l1("loads", address, bytes.into())?;
                self.check_settled(id, "loads", (address, bytes.into()), Side::Filling, program);
                value(self.cores[core].l1.load(address, bytes))
            }
            Call::Store { address, bytes, value } => {
                check_l1("stores", address, bytes.into())?;
                for side in [Side::Filling, Side::Emptying] {
                    self.check_settled(id, "changes", (address, bytes.into()), side, program);
                }
                self.cores[core].l1.store(address, bytes, value);
                DONE
            }
        })
    }

    fn next_command(&mut self, id: CpuId) -> Step {
        self.processors[id.0].has_called_run = true;
        let is_offered = std::mem::take(&mut self.cores[id.core()].is_offered[id.cpu() as usize]);
        match self.command_of(id).filter(|_| is_offered) {
            Some(order) => Step::Return(Reply::Command(self.orders[order as usize].command)),
            None if self.is_stopping => Step::Return(Reply::Stop),
            None => Step::Sleep(Doing::Idle),
        }
    }

    fn end_command(&mut self, id: CpuId, gave_up: bool, program: &Program) -> Step {
        let Some(order) = self.command_of(id).map(|it| it as usize) else { return DONE };
        if gave_up {
            let grievance = self.processors[id.0].grievance.take().unwrap_or_else(|| {
                Diagnostic::error("gave-up", None, "gives up: its handler returns `false`")
                    .with_hint("return `true` from a handler that has done its work")
            });
            if self.orders[order].refusal.is_none() {
                self.orders[order].refusal = Some(self.mishap(id, grievance, program));
            }
        }
        self.air_grievance(id, program);
        if self.processors[id.0].outstanding.writes > 0 {
            self.warn(id, "missing-barrier", program, || {
                let message = "ends a command while writes are still on their way to DRAM";
                (
                    message.into(),
                    "call `noc_async_write_barrier()` before the handler returns".into(),
                )
            });
        }
        self.release(id);
        DONE
    }

    /// Tells of a `move` that gave up, although its kernel went on as if it had not.
    pub(super) fn air_grievance(&mut self, id: CpuId, program: &Program) {
        let Some(mut grievance) = self.processors[id.0].grievance.take() else { return };
        grievance.severity = Severity::Warning;
        if grievance.span.is_some_and(|span| self.warned.insert((grievance.code, span))) {
            self.diagnostics.push(self.attribute(id, grievance, program).locate(&program.sources));
        }
    }

    fn tile(
        &mut self,
        id: CpuId,
        is_write: bool,
        (accessor, page, address): (Accessor, u32, u32),
        program: &Program,
    ) -> Result<Step, Diagnostic> {
        check_mover(id)?;
        let tensor = self.dram.find(accessor)?;
        let (pages, verb) =
            (self.dram.tensors[tensor].pages.len(), Side::of(is_write).word("reads", "writes"));
        if page as usize >= pages {
            let message =
                format!("{verb} page {page} of a tensor that has {}", counted(pages, "page"));
            return Err(Diagnostic::error("page-past-tensor", None, message)
                .with_hint("pages count from 0; move fewer tiles, or make the tensor larger"));
        }
        check_l1(verb, address, accessor.page_bytes)?;
        if !self.try_to_issue(id, Errand { is_write, tensor, page, address }) {
            return Ok(Step::Sleep(Doing::WaitingForNoc { is_write }));
        }
        let (verb, side) =
            (if is_write { "writes" } else { "reads over" }, Side::of(is_write).other());
        self.check_settled(id, verb, (address, accessor.page_bytes), side, program);
        if !is_write {
            self.check_landing(id, (address, accessor.page_bytes), program);
        }
        Ok(DONE)
    }

    /// Warns of a read into a buffer's pages that are not the CPU's to fill.
    fn check_landing(&mut self, id: CpuId, (address, bytes): (u32, u32), program: &Program) {
        let is_within = |it: &Layout| (it.address..it.end()).contains(&address);
        let Some(buffer) = program.layouts.iter().position(is_within) else { return };
        let (layout, rings) = (&program.layouts[buffer], &self.cores[id.core()].rings);
        let (ring, index, last) = (rings[buffer], layout.index, address + bytes - 1);
        let is_known = |buffer: usize| rings[buffer].is_pointed_at[id.cpu() as usize];
        // With no pointer into this buffer, the address has been counted on from the one before.
        let overrun = match buffer.checked_sub(1) {
            Some(before) if is_known(before) && !is_known(buffer) => Some(&program.layouts[before]),
            _ => (last >= layout.end()).then_some(layout),
        };
        let slot = |address| (address - layout.address) / layout.page_bytes;
        let filler = ring.owners[Side::Filling as usize].filter(|&it| it != id.cpu());
        if let Some(&Layout { index, pages, page_bytes, .. }) = overrun {
            self.warn(id, "read-past-buffer", program, || {
                let [pages, size] = [(pages, "page"), (page_bytes, "byte")].map(|(count, noun)| counted(count as usize, noun));
                let message = format!("reads a tile to a place that runs past the end of buffer {index}, which has {pages} of {size}");
                (message, "read fewer tiles at a time, or make the buffer larger".into())
            });
        } else if let Some(filler) = filler {
            self.warn(id, "read-over-pages", program, || {
                let message = format!(
                    "reads a tile into buffer {index}, which its {} fills",
                    cpu_name(filler)
                );
                (message, "declare another buffer for this use".into())
            });
        } else if (slot(address)..=slot(last)).any(|slot| ring.holds(slot, layout)) {
            self.warn(id, "read-over-pages", program, || {
                let message = format!(
                    "reads a tile over a page of buffer {index} that is pushed and not yet popped"
                );
                (
                    message,
                    "call `cb_reserve_back` first, and then take the address from `get_write_ptr`"
                        .into(),
                )
            });
        }
    }

    fn await_pages(
        &mut self,
        id: CpuId,
        side: Side,
        wanted: (u32, u32),
        program: &Program,
    ) -> Result<Step, Diagnostic> {
        let (buffer, layout) = self.use_buffer(id, side, wanted, program)?;
        let (ring, pages) = (&mut self.cores[id.core()].rings[buffer], wanted.1);
        if ring.available(side, layout) < pages {
            let is_full = side == Side::Filling;
            return Ok(Step::Sleep(Doing::WaitingForPages { buffer: layout.index, is_full }));
        }
        if side == Side::Filling {
            ring.reserved = ring.reserved.max(pages);
            self.trace_ring(id, buffer);
        } else {
            ring.awaited = ring.awaited.max(pages);
        }
        Ok(DONE)
    }

    fn pass_pages(
        &mut self,
        id: CpuId,
        side: Side,
        wanted: (u32, u32),
        program: &Program,
    ) -> Result<Step, Diagnostic> {
        let (buffer, layout) = self.use_buffer(id, side, wanted, program)?;
        let (ring, (index, pages)) = (self.cores[id.core()].rings[buffer], wanted);
        let (verb, available) = (side.word("pushes", "pops"), ring.available(side, layout));
        let (slot, count) = (ring.slot(side, layout), || counted(pages as usize, "page"));
        if available < pages {
            let (code, has) = (
                side.word("push-without-room", "pop-without-data"),
                side.word("has room for", "holds"),
            );
            let message = format!("{verb} {}, but buffer {index} {has} {available}", count());
            let call = side.word("cb_reserve_back", "cb_wait_front");
            return Err(Diagnostic::error(code, None, message)
                .with_hint(format!("call `{call}` for as many pages first")));
        }
        if side == Side::Filling && ring.reserved < pages {
            self.warn(id, "push-without-reserve", program, || {
                let message = format!("pushes {} to buffer {index}, but has reserved {}", count(), ring.reserved);
                let hint = "call `cb_reserve_back` for as many pages first, since there may not always be room";
                (message, hint.into())
            });
        }
        if slot + pages > layout.pages {
            self.warn(id, "pages-wrap", program, || {
                let message = format!("{verb} {} that run over the end of buffer {index}, where a pointer does not wrap", count());
                (message, format!("give the buffer a multiple of {}", count()))
            });
        }
        let bytes = (layout.address_of(slot), pages.min(layout.pages - slot) * layout.page_bytes);
        self.check_settled(id, verb, bytes, side, program);
        self.advance_ring(id, buffer, side, pages, layout);
        Ok(DONE)
    }

    fn use_buffer<'a>(
        &mut self,
        id: CpuId,
        side: Side,
        (index, pages): (u32, u32),
        program: &'a Program,
    ) -> Result<(usize, &'a Layout), Diagnostic> {
        let (buffer, layout) = declared(index, program)?;
        if pages > layout.pages {
            let [wanted, has] = [pages, layout.pages].map(|it| counted(it as usize, "page"));
            let message = format!("asks for {wanted} of buffer {index}, which has only {has}");
            return Err(Diagnostic::error("more-than-buffer", None, message).with_hint(format!(
                "ask for fewer at a time, or give the buffer at least {wanted}"
            )));
        }
        self.claim(id, buffer, side, layout).map_err(|(message, hint)| {
            Diagnostic::error("buffer-shared", None, format!("cannot go on: {message}"))
                .with_hint(hint)
        })?;
        Ok((buffer, layout))
    }

    /// Each side of a buffer belongs to the first CPU that uses it. Another is told why not, and
    /// what to change.
    pub(super) fn claim(
        &mut self,
        id: CpuId,
        buffer: usize,
        side: Side,
        layout: &Layout,
    ) -> Result<(), (String, String)> {
        let owner = &mut self.cores[id.core()].rings[buffer].owners[side as usize];
        match *owner {
            Some(owner) if owner == id.cpu() => {}
            Some(owner) => {
                let [done, does] = [side.word("filled", "emptied"), side.word("fills", "empties")];
                let (index, owner) = (layout.index, cpu_name(owner));
                return Err((
                    format!("buffer {index} is already {done} by its {owner}"),
                    format!(
                        "one CPU {does} a buffer for as long as the program is loaded; declare another buffer for this use"
                    ),
                ));
            }
            None => {
                *owner = Some(id.cpu());
                self.trace_ring(id, buffer);
            }
        }
        Ok(())
    }

    pub(super) fn advance_ring(
        &mut self,
        id: CpuId,
        buffer: usize,
        side: Side,
        pages: u32,
        layout: &Layout,
    ) {
        let ring = &mut self.cores[id.core()].rings[buffer];
        ring.advance(side, pages, layout);
        if let Some(other) = ring.owners[side.other() as usize] {
            self.wake(CpuId::new(id.core(), other));
        }
        self.trace_ring(id, buffer);
    }

    pub(super) fn trace_ring(&mut self, id: CpuId, buffer: usize) {
        self.trace.fill(self.now(), id.core(), buffer, self.cores[id.core()].rings[buffer]);
    }

    /// Warns if a read is still filling any of the bytes, or a write still emptying them.
    fn check_settled(
        &mut self,
        id: CpuId,
        verb: &str,
        (address, bytes): (u32, u32),
        side: Side,
        program: &Program,
    ) {
        let mut exposures = self.cores[id.core()].exposures.iter();
        if exposures.any(|it| it.side == side && it.from < address + bytes && address < it.to) {
            self.warn(id, "missing-barrier", program, || {
                let (state, barrier) = match side {
                    Side::Filling => ("whose read has not landed yet", "noc_async_read_barrier"),
                    Side::Emptying => {
                        ("whose write has not left L1 yet", "noc_async_write_barrier")
                    }
                };
                let hint = format!("call `{barrier}()` first, on the mover that issued it");
                (format!("{verb} a page {state}"), hint)
            });
        }
    }
}

pub fn declared(index: u32, program: &Program) -> Result<(usize, &Layout), Diagnostic> {
    let buffer = program.buffer(index).ok_or_else(|| {
        let known: Vec<_> = program.layouts.iter().map(|it| it.index.to_string()).collect();
        let hint = match known[..] {
            [] => "declare it among the program's buffers".to_owned(),
            _ => format!("declare it among the program's buffers, which are {}", known.join(", ")),
        };
        let message = format!("uses buffer {index}, which the program does not declare");
        Diagnostic::error("undeclared-buffer", None, message).with_hint(hint)
    })?;
    Ok((buffer, &program.layouts[buffer]))
}

pub fn check_mover(id: CpuId) -> Result<(), Diagnostic> {
    id.cpu().noc().map(drop).ok_or_else(|| {
        Diagnostic::error("no-noc", None, "has no NoC to move tiles on")
            .with_hint("move them in a mover's kernel")
    })
}

#[inline]
fn check_l1(verb: &str, address: u32, bytes: u32) -> Result<(), Diagnostic> {
    let (free, alignment) = (limits::FREE_L1, bytes.min(4));
    let (code, why) = if address < free.start || address > free.end - bytes {
        let [first, last] = [free.start, free.end - 1].map(|it| with_commas(it.into()));
        ("outside-l1", format!("but a kernel's L1 is from {first} to {last}"))
    } else if !address.is_multiple_of(alignment) {
        ("misaligned", format!("which is not a multiple of {alignment}"))
    } else {
        return Ok(());
    };
    let (bytes, address) = (counted(bytes as usize, "byte"), with_commas(address.into()));
    Err(Diagnostic::error(code, None, format!("{verb} {bytes} at L1 address {address}, {why}"))
        .with_hint("take the address from `get_write_ptr` or `get_read_ptr`, and stay within the buffer's pages"))
}
