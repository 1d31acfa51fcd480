//! Initialisers, as in C: inner braces may be left out, and what is not listed is 0.

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::fold::{constant, load, whole};
use super::place::Located;
use super::scope::Access;
use super::types::{Element, Field, Type};
use super::{Checker, Cost};
use crate::checked::{
    Expr, ExprKind, Index, Loop, Place, Stmt, StmtKind, Storage, Target, VariableId,
};
use crate::log::Fallible;
use crate::syntax::{self, Initialiser, Item, Name};

/// Initial words are charged to the program's size at this rate, which bounds their memory.
const WORDS_PER_PART: u64 = 8;
const REGISTERS: u64 = 0x7000;

/// What an initialiser puts at one offset of its variable.
pub struct Part {
    offset: u64,
    source: Source,
}

enum Source {
    Value(Expr),
    Record { from: Place, words: u64 },
}

impl Part {
    pub fn value(&self) -> Option<&Expr> {
        match &self.source {
            Source::Value(value) => Some(value),
            Source::Record { .. } => None,
        }
    }

    fn constant(&self) -> Option<(Scalar, u64)> {
        match *self.value()? {
            Expr { kind: ExprKind::Constant(bits), ty, .. } => Some((ty, bits)),
            _ => None,
        }
    }

    fn words(&self) -> u64 {
        match &self.source {
            Source::Value(value) => value.ty.words().into(),
            Source::Record { words, .. } => *words,
        }
    }
}

impl Checker<'_> {
    pub(super) fn parts(&mut self, ty: &Type, given: &Initialiser) -> Fallible<Vec<Part>> {
        let mut parts = Vec::new();
        self.whole(&Field { ty: ty.clone(), offset: 0 }, given, &mut parts)?;
        Ok(parts)
    }

    fn whole(&mut self, field: &Field, given: &Initialiser, parts: &mut Vec<Part>) -> Fallible<()> {
        let mut items = match given {
            Initialiser::List(items, _) => items.as_slice(),
            Initialiser::Value(value) => {
                parts.push(Part { offset: field.offset, source: self.source(&field.ty, value)? });
                return Ok(());
            }
        };
        self.members(field, &mut items, parts)?;
        while let Some((Item { field: Some(name), value }, rest)) = items.split_first() {
            let (ty, access) = (field.ty.clone(), Access::Writable);
            let member = self.field(Located { place: whole(VariableId(0)), ty, access }, name)?;
            let offset = field.offset + member.place.offset as u64;
            self.whole(&Field { ty: member.ty, offset }, value, parts)?;
            items = rest;
        }
        let Some(extra) = items.first() else { return Ok(()) };
        let message = format!("`{}` has no room for this value", self.describe(&field.ty));
        Err(self.log.error("too-many-values", extra.value.span(), &message, "shorten the list"))
    }

    fn source(&mut self, ty: &Type, value: &syntax::Expr) -> Fallible<Source> {
        if let Some(scalar) = ty.as_value() {
            self.expression_as(value, scalar).map(Source::Value)
        } else if ty.axes.is_empty() {
            Ok(Source::Record { from: self.record_source(ty, value)?, words: self.words(ty) })
        } else {
            let message = "an array is initialised from a list";
            Err(self.log.error("type-mismatch", value.span, message, "write `{a, b, …}`"))
        }
    }

    /// Gives items to the members of `owner` until either runs out.
    fn members(
        &mut self,
        owner: &Field,
        items: &mut &[Item],
        parts: &mut Vec<Part>,
    ) -> Fallible<()> {
        let mut position = 0;
        while let (Some(item), Some(member)) = (items.first(), self.nth_member(owner, position)) {
            if item.field.is_some() {
                break;
            }
            self.descend(item.value.span())?;
            let is_whole =
                matches!(item.value, Initialiser::List(..)) || member.ty.as_scalar().is_some();
            let done = if is_whole {
                *items = &items[1..];
                self.whole(&member, &item.value, parts)
            } else {
                self.members(&member, items, parts)
            };
            self.depth -= 1;
            done?;
            position += 1;
        }
        Ok(())
    }

    fn nth_member(&self, owner: &Field, position: usize) -> Option<Field> {
        let (ty, offset) = match (owner.ty.split(), owner.ty.element) {
            (Some((extent, entry)), _) => {
                let offset = self.words(&entry).saturating_mul(position as u64);
                ((position as u64) < extent).then_some((entry, offset))?
            }
            (None, Element::Record(index)) => {
                self.records[index].members.get(position).map(|m| (m.ty.clone(), m.offset))?
            }
            (None, Element::Scalar(_)) => (position == 0).then(|| (owner.ty.clone(), 0))?,
        };
        Some(Field {
            ty,
            offset: owner.offset.saturating_add(offset).min(super::types::HUGE_WORDS),
        })
    }

    /// A global of constants is in memory from the start. The rest is assigned at its declaration.
    pub(super) fn initialise(
        &mut self,
        id: VariableId,
        parts: Option<Vec<Part>>,
        out: &mut Vec<Stmt>,
    ) -> Fallible<()> {
        let variable = &self.program.variables[id.0];
        let (span, is_global) = (variable.span, variable.is_global);
        let needs_zeros = match &parts {
            None => variable.storage == Storage::Value,
            Some(parts) => {
                !is_global && parts.iter().map(Part::words).sum::<u64>() < variable.words
            }
        };
        if needs_zeros {
            out.push(Stmt { kind: self.clear(id, span), span });
        }
        // A register has to be written, since nothing is loaded into it.
        let is_register =
            matches!(self.program.variables[id.0].storage, Storage::Fixed(REGISTERS..));
        let is_preset = is_global
            && !is_register
            && parts.iter().flatten().all(|part| part.constant().is_some());
        for part in parts.into_iter().flatten() {
            let to = Place { variable: id, offset: part.offset as i64, indices: Vec::new() };
            let kind = match (part.constant(), part.source) {
                (Some((ty, bits)), _) if is_preset => {
                    self.preset(id, part.offset, ty, bits)?;
                    continue;
                }
                (_, Source::Value(value)) => StmtKind::Assign { target: Target::Place(to), value },
                (_, Source::Record { from, words }) => StmtKind::Copy { to, from, words },
            };
            out.push(Stmt { kind, span });
        }
        Ok(())
    }

    fn preset(&mut self, id: VariableId, offset: u64, ty: Scalar, bits: u64) -> Fallible<()> {
        let variable = &self.program.variables[id.0];
        let end = offset + u64::from(ty.words());
        let added = end.saturating_sub(variable.initial.len() as u64);
        self.spend(Cost { size: added / WORDS_PER_PART, height: 0, loops: 0 }, variable.span)?;
        let initial = &mut self.program.variables[id.0].initial;
        initial.resize(initial.len() + added as usize, 0);
        ty.store(bits, &mut initial[offset as usize..]);
        Ok(())
    }

    /// Assigns 0 to all of a variable.
    fn clear(&mut self, id: VariableId, span: Span) -> StmtKind {
        let variable = &self.program.variables[id.0];
        let element = variable.scalar.unwrap_or(Scalar::U16);
        let stride = u64::from(element.words());
        let count = variable.words / stride;
        let assign = |indices| StmtKind::Assign {
            target: Target::Place(Place { variable: id, offset: 0, indices }),
            value: constant(element, 0, span),
        };
        if count == 1 {
            return assign(Vec::new());
        }
        let ty = self.default_integer();
        let name = Name { text: "element".to_owned(), span };
        let index = self.new_variable(&name, &ty.into(), Storage::Value);
        self.loops += 1;
        StmtKind::For(Box::new(Loop {
            steps: None,
            index,
            start: constant(ty, 0, span),
            end: Some(constant(ty, ty.encode_integer(count as i64), span)),
            body: Stmt { kind: assign(vec![Index { value: load(index, ty, span), stride }]), span },
        }))
    }
}
