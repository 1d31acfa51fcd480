//! What an expression stands for, and how that is read and written.

use std::rc::Rc;
use std::sync::Arc;

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::{Instruction, Operand, Service, Slot};
use crate::integer::{Integer, Operator};

#[derive(Clone, Debug)]
pub struct Object {
    pub ty: Type,
    pub storage: Storage,
    pub is_const: bool,
}

#[derive(Clone, Debug)]
pub enum Storage {
    /// A value that has no place of its own.
    Words(Rc<[Operand]>),
    /// A variable, or a part of one.
    Slots {
        base: Slot,
        offset: Operand,
    },
    /// A constant, or a part of one.
    Table {
        table: Arc<[u64]>,
        offset: Operand,
    },
    L1 {
        address: Operand,
    },
}

impl Object {
    pub fn value(ty: Type, words: impl Into<Rc<[Operand]>>) -> Self {
        Self { ty, storage: Storage::Words(words.into()), is_const: false }
    }

    pub fn void() -> Self {
        Self::value(Type::Void, [])
    }

    pub fn integer(ty: Integer, word: Operand) -> Self {
        Self::value(Type::Integer(ty), [word])
    }

    pub fn constant(ty: Type, words: impl Into<Arc<[u64]>>) -> Self {
        let storage = Storage::Table { table: words.into(), offset: Operand::Constant(0) };
        Self { ty, storage, is_const: true }
    }

    pub fn variable(ty: Type, base: Slot) -> Self {
        Self { ty, storage: Storage::Slots { base, offset: Operand::Constant(0) }, is_const: false }
    }

    pub fn known_integer(&self) -> Option<u64> {
        match (&self.ty, &self.storage) {
            (Type::Integer(_), Storage::Table { table, offset: Operand::Constant(offset) }) => {
                Some(table[*offset as usize])
            }
            _ => None,
        }
    }

    pub fn has_place(&self) -> bool {
        !matches!(self.storage, Storage::Words(_))
    }
}

impl Lowerer<'_> {
    pub(super) fn read(&mut self, object: &Object, at: Span) -> Result<Vec<Operand>> {
        let count = object.ty.words();
        self.grow(count, at)?;
        let code = &mut self.code;
        let word = |index: u32| match object.storage {
            Storage::Words(ref words) => words[index as usize],
            Storage::Slots { base, offset: Operand::Constant(offset) } => {
                Operand::Slot(base + offset as u32 + index)
            }
            Storage::Slots { base, offset } => {
                code.temporary(at, |to| Instruction::Get { to, base: base + index, offset })
            }
            Storage::Table { ref table, offset } => {
                match code.with(offset, Operator::Add, index, at) {
                    Operand::Constant(offset) => Operand::Constant(table[offset as usize]),
                    offset => code.temporary(at, |to| Instruction::Look {
                        to,
                        table: table.clone(),
                        offset,
                    }),
                }
            }
            Storage::L1 { address } => {
                let bytes = object.ty.bytes() as u8;
                let loaded = code.ask(Service::Load(bytes), &[address], at);
                match object.ty {
                    Type::Integer(ty) => code.convert(loaded, Integer::unsigned(8 * bytes), ty, at),
                    _ => loaded,
                }
            }
        };
        Ok((0..count).map(word).collect())
    }

    pub(super) fn write(&mut self, object: &Object, words: &[Operand], at: Span) -> Result<()> {
        let refusal = |message| Err(Diagnostic::error("not-assignable", at, message));
        match object.storage {
            _ if object.is_const => return refusal("this is `const`, so it cannot be changed"),
            _ if matches!(object.ty, Type::Array(..)) => {
                return refusal("an array is changed an element at a time");
            }
            Storage::Words(_) | Storage::Table { .. } => {
                return refusal("this is not a variable, so it cannot be changed");
            }
            Storage::Slots { base, offset: Operand::Constant(offset) } => {
                self.code.copy_all(base + offset as u32, words, at);
            }
            Storage::Slots { base, offset } => {
                let words: Vec<_> = match words {
                    [only] => vec![*only],
                    _ => words.iter().map(|&it| self.code.hold(it, at)).collect(),
                };
                for (base, from) in (base..).zip(words) {
                    self.code.emit(Instruction::Set { base, offset, from }, at);
                }
            }
            Storage::L1 { address } => {
                self.code.tell(Service::Store(object.ty.bytes() as u8), &[address, words[0]], at);
            }
        }
        Ok(())
    }

    /// A new variable that holds the words.
    pub(super) fn variable(&mut self, ty: Type, words: &[Operand], at: Span) -> Object {
        let base = self.code.allocate(ty.words());
        self.code.copy_all(base, words, at);
        Object::variable(ty, base)
    }

    /// The same object, whatever becomes of the variables by which it was found.
    pub(super) fn pinned(&mut self, mut object: Object, at: Span) -> Object {
        match &mut object.storage {
            Storage::Words(words) => {
                *words = words.iter().map(|&it| self.code.hold(it, at)).collect()
            }
            Storage::Slots { offset: word, .. }
            | Storage::Table { offset: word, .. }
            | Storage::L1 { address: word } => *word = self.code.hold(*word, at),
        }
        self.code.share();
        object
    }

    /// The member or the element that starts `start` words into an object.
    pub(super) fn part(&mut self, whole: &Object, ty: Type, start: Operand, at: Span) -> Object {
        let mut part = Object { ty, ..whole.clone() };
        match (&mut part.storage, start) {
            (Storage::Words(words), Operand::Constant(start)) => {
                *words = words[start as usize..][..part.ty.words() as usize].into();
            }
            (Storage::Words(words), _) => {
                let stored =
                    Object { is_const: true, ..self.variable(whole.ty.clone(), words, at) };
                return self.part(&stored, part.ty, start, at);
            }
            (Storage::Slots { offset, .. } | Storage::Table { offset, .. }, _) => {
                *offset = self.code.binary(Operator::Add, Integer::U32, [start, *offset], at);
            }
            (Storage::L1 { .. }, _) => {}
        }
        part
    }

    pub(super) fn pointee(&mut self, pointer: &Object, at: Span) -> Result<Object> {
        let Type::Pointer { to, is_const } = pointer.ty else {
            return Err(mismatch(at, format!("expected a pointer, but this is {}", pointer.ty)));
        };
        let storage = Storage::L1 { address: self.read(pointer, at)?[0] };
        Ok(Object { ty: Type::Integer(to), storage, is_const })
    }

    pub(super) fn element(&mut self, whole: &Object, index: &Object, at: Span) -> Result<Object> {
        let (element, length) = match &whole.ty {
            Type::Array(element, length) => (Type::clone(element), *length),
            Type::Pointer { .. } => {
                let pointer = self.arithmetic(Operator::Add, whole, index, at)?;
                return self.pointee(&pointer, at);
            }
            other => return Err(mismatch(at, format!("{other} cannot be indexed"))),
        };
        let mut index = self.number(index, at)?.1;
        if !matches!(index, Operand::Constant(known) if known < length.into()) {
            self.code.emit(Instruction::Bound { index, length }, at);
            if let Operand::Constant(_) = index {
                index = Operand::Constant(0);
            }
        }
        let start = self.code.with(index, Operator::Multiply, element.words(), at);
        Ok(self.part(whole, element, start, at))
    }

    pub(super) fn number(&mut self, object: &Object, at: Span) -> Result<(Integer, Operand)> {
        match &object.ty {
            &Type::Integer(ty) => Ok((ty, self.read(object, at)?[0])),
            other => Err(mismatch(at, format!("expected an integer, but this is {other}"))),
        }
    }

    /// Reads an object as a type to which C++ converts it without a cast.
    pub(super) fn read_as(&mut self, object: &Object, ty: &Type, at: Span) -> Result<Vec<Operand>> {
        let words = self.read(object, at)?;
        let hint = match (&object.ty, ty) {
            (&Type::Integer(was), &Type::Integer(ty)) => {
                return Ok(vec![self.code.convert(words[0], was, ty, at)]);
            }
            (Type::Pointer { .. }, &Type::BOOL) => {
                return Ok(vec![self.code.convert(words[0], Integer::U32, Integer::BOOL, at)]);
            }
            (Type::Pointer { to: was, .. }, Type::Pointer { to, is_const: true }) if was == to => {
                return Ok(words);
            }
            (Type::Integer(_), Type::Pointer { .. }) if words[0] == Operand::Constant(0) => {
                return Ok(words);
            }
            (was, ty) if was == ty => return Ok(words),
            (Type::Array(..), Type::Pointer { .. }) => return Err(super::local_pointer(at)),
            (Type::Integer(_) | Type::Pointer { .. }, Type::Pointer { .. })
            | (Type::Pointer { .. }, Type::Integer(_)) => {
                Some("convert it with `reinterpret_cast`")
            }
            (Type::Integer(_), Type::Pattern) => Some("make one with `km::Pattern::of(word)`"),
            (Type::Integer(_) | Type::AccessorArguments(_), Type::Accessor) => {
                Some("make one with `TensorAccessor(arguments, address)`")
            }
            _ => None,
        };
        let error = mismatch(at, format!("expected {ty}, but this is {}", object.ty));
        Err(hint.into_iter().fold(error, Diagnostic::with_hint))
    }
}
