//! A core's address space: its own words, the rest of main memory, and the registers.

use fabricscope_isa::{Address, MEMORY_WORDS, Pc};
use fabricscope_model::{Cycle, Write};
use fabricscope_number::Scalar;
use fabricscope_source::Diagnostic;

use super::Turn;
use super::registers::REGISTER_SPACE;

impl Turn<'_, '_> {
    #[inline]
    pub(super) fn load(&mut self, address: Address, ty: Scalar, pc: Pc) -> u64 {
        let (start, words) = (usize::from(address.0), ty.words() as usize);
        if let Some(own) = self.memory.get(start..start + words) {
            return ty.load(own);
        }
        *self.register_reads += 1;
        let mut buffer = [0; 4];
        for (word, step) in buffer[..words].iter_mut().zip(0..) {
            let address = address.plus(step);
            self.require_mapped(address, pc);
            *word = self.word(address);
        }
        ty.load(&buffer)
    }

    #[inline]
    pub(super) fn store(&mut self, address: Address, ty: Scalar, value: u64, pc: Pc) {
        self.store_unobserved(address, ty, value, pc);
        if self.is_watched_for_writes() {
            self.observe_write(address, pc);
        }
    }

    #[inline]
    fn store_unobserved(&mut self, address: Address, ty: Scalar, value: u64, pc: Pc) {
        let (start, words) = (usize::from(address.0), ty.words() as usize);
        self.note_write(address, self.tick.now);
        if let Some(own) = self.memory.get_mut(start..start + words) {
            return ty.store(value, own);
        }
        let mut buffer = [0; 4];
        ty.store(value, &mut buffer);
        for (&word, step) in buffer[..words].iter().zip(0..) {
            let address = address.plus(step);
            self.require_mapped(address, pc);
            self.set_word(address, word);
        }
    }

    /// Absent unless all of them are the kernel's.
    pub fn own_words(&mut self, start: Address, count: usize) -> Option<&mut [u16]> {
        self.memory.get_mut(usize::from(start.0)..usize::from(start.0) + count)
    }

    /// The word at any address, as the program would read it.
    pub fn word(&self, address: Address) -> u16 {
        let own = self.memory.get(usize::from(address.0)).copied();
        own.or_else(|| self.read_register(address))
            .or_else(|| self.stray_words.get(&(self.id, address)).copied())
            .unwrap_or(0)
    }

    pub fn set_word(&mut self, address: Address, word: u16) {
        if let Some(own) = self.memory.get_mut(usize::from(address.0)) {
            *own = word;
        } else if !self.write_register(address, word) {
            self.stray_words.insert((self.id, address), word);
        }
    }

    #[inline]
    pub(super) fn note_write(&mut self, address: Address, cycle: Cycle) {
        if u32::from(address.0) < self.kernel.budget.data_words {
            *self.last_write = cycle.max(*self.last_write);
        }
    }

    #[inline]
    pub(super) fn is_watched_for_writes(&self) -> bool {
        self.tick.observer.as_ref().is_some_and(|observer| observer.watches_writes())
    }

    /// Tells of the variable that was really written, which in an overrun is not the one meant.
    #[cold]
    pub(super) fn observe_write(&mut self, address: Address, pc: Pc) {
        let Some(object) = self.kernel.object_at(address) else { return };
        let (element, scalar) = (object.element_at(address), object.scalar);
        let start = object.address.plus((element * scalar.words()).into());
        let write = Write {
            pe: self.network.pe(self.id),
            span: self.kernel.instruction(pc).span,
            variable: &object.name,
            shape: &object.shape,
            element,
            scalar,
            bits: scalar.load(&[0, 1, 2, 3].map(|at| self.word(start.plus(at)))),
        };
        if let Some(observer) = &mut self.tick.observer {
            observer.wrote(write);
        }
    }

    fn require_mapped(&mut self, address: Address, pc: Pc) {
        let is_mapped = u32::from(address.0) < MEMORY_WORDS || REGISTER_SPACE.contains(&address.0);
        if !is_mapped {
            let what = format!("reaches for address {address}, where it has no memory");
            self.fault("bad-address", pc, &what, "check the indices on this line");
        }
    }

    pub(super) fn trap(&mut self, pc: Pc) {
        let what = "uses a stream that is bound to nothing of this width and direction";
        let hint =
            "first assign a socket or an iterator to it, and cast the value to that one's type";
        self.fault("unbound-stream", pc, what, hint);
    }

    #[cold]
    fn fault(&mut self, code: &'static str, pc: Pc, what: &str, hint: &str) {
        let (pe, span) = (self.network.pe(self.id), self.kernel.instruction(pc).span);
        let fault = Diagnostic::error(code, span, format!("{pe} {what}")).with_hint(hint);
        self.tick.notices.fault.get_or_insert(fault.at(pe.spot()).in_cycle(self.tick.now.0));
    }
}
