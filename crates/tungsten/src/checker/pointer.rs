//! `.base` and `&`. An array whose `.base` is assigned has a hidden shift, added to each access.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Span;

use super::place::Located;
use super::scope::Symbol;
use super::types::Element;
use super::{Checker, fold};
use crate::checked::{Expr, ExprKind, Index, Place, StmtKind, Storage, VariableId};
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Assignment};

impl Checker<'_> {
    /// Follows the declaration of a variable.
    pub(super) fn prepare_pointer(&mut self, id: VariableId) -> Fallible<()> {
        let variable = &mut self.program.variables[id.0];
        if self.foresight.pointers.contains(&variable.span) {
            variable.is_pointer = true;
            let (name, span) = (format!("{}.shift", variable.name), variable.span);
            let shift = self.hide(name, Scalar::Xp, span)?;
            self.shifts.insert(id, shift);
        }
        Ok(())
    }

    /// Where a variable's name leads at present.
    pub(super) fn start_of(&self, id: VariableId, span: Span) -> Place {
        let shift = |&shift| Index { value: fold::load(shift, Scalar::Xp, span), stride: 1 };
        Place { indices: self.shifts.get(&id).map(shift).into_iter().collect(), ..fold::whole(id) }
    }

    /// The `a` of `a.base`, unless `base` is a field or a symbol like any other.
    pub(super) fn base_of<'s>(&self, written: &'s syntax::Expr) -> Option<&'s syntax::Expr> {
        let syntax::ExprKind::Field(owner, field) = &written.kind else { return None };
        if field.text != "base" || self.host.is_some() {
            return None;
        }
        let mut records = self.records.iter();
        let is_field = match owner.as_name().and_then(|name| self.find(&name.text)) {
            Some(Symbol::Variable { ty, .. }) => match ty.element {
                Element::Record(index) if ty.axes.is_empty() => {
                    self.records[index].fields.contains_key("base")
                }
                _ => false,
            },
            Some(_) => false,
            None => records.any(|record| record.fields.contains_key("base")),
        };
        (!is_field).then_some(owner)
    }

    #[inline(never)]
    pub(super) fn address_of(&mut self, written: &syntax::Expr, span: Span) -> Fallible<Expr> {
        self.refuse_on_host("pointers", span)?;
        let place = self.pointed_at(written)?;
        Ok(match self.program.variables[place.variable.0].storage {
            Storage::Data(start) | Storage::Fixed(start) if place.indices.is_empty() => {
                let address = Scalar::Xp.encode_integer(start as i64 + place.offset);
                fold::constant(Scalar::Xp, address, span)
            }
            _ => Expr { kind: ExprKind::Address(place), ty: Scalar::Xp, span },
        })
    }

    fn pointed_at(&mut self, written: &syntax::Expr) -> Fallible<Place> {
        let Located { place, .. } = self.locate(written)?;
        let variable = &self.program.variables[place.variable.0];
        if variable.scalar.is_some() && variable.dims.is_empty() {
            let message =
                format!("`{}` is a single value, which no pointer leads to", variable.name);
            return Err(self.bad_pointer(written.span, &message, "make it an array of one"));
        }
        Ok(place)
    }

    #[inline(never)]
    pub(super) fn assign_base(
        &mut self,
        owner: &syntax::Expr,
        Assignment { target, operator, value, .. }: &Assignment,
    ) -> Fallible<StmtKind> {
        let span = target.span;
        let address = match *operator {
            None => self.expression_as(value, Scalar::Xp)?,
            Some(op) => {
                let sum = self.binary(op, target, value, span)?;
                self.coerce(sum, Scalar::Xp)?
            }
        };
        if let Some((iterator, _)) = self.as_iterator(owner) {
            return Ok(self.aim(iterator, address));
        }
        let id = self.pointed_at(owner)?.variable;
        let variable = &self.program.variables[id.0];
        let (Storage::Data(start) | Storage::Fixed(start), Some(_)) =
            (variable.storage, owner.as_name())
        else {
            let message = "only an array that is declared by this name can be moved";
            return Err(self.bad_pointer(span, message, "move a global array, and pass that"));
        };
        self.foresight.pointers.insert(variable.span);
        let start = fold::constant(Scalar::Xp, Scalar::Xp.encode_integer(start as i64), span);
        Ok(match self.shifts.get(&id) {
            Some(&shift) => {
                fold::set(shift, fold::binary(BinaryOp::Subtract, address, start, span))
            }
            None => StmtKind::Block(Vec::new()),
        })
    }

    fn bad_pointer(&mut self, span: Span, message: &str, hint: &str) -> Reported {
        self.log.error("bad-pointer", span, message, hint)
    }
}
