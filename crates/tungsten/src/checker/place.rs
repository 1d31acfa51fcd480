//! Places: a variable, with its indices and fields turned into word offsets.

use fabricscope_number::Scalar;
use fabricscope_source::{Span, did_you_mean};

use super::scope::{Access, Symbol};
use super::types::{Element, HUGE_WORDS, Type};
use super::value::Value;
use super::{Checker, fold};
use crate::checked::{Expr, ExprKind, Index, Place, SocketId};
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Name};

pub struct Located {
    pub place: Place,
    pub ty: Type,
    pub access: Access,
}

impl Checker<'_> {
    pub(super) fn read(&mut self, written: &syntax::Expr) -> Fallible<Value> {
        let span = written.span;
        let Located { place, ty, access } = self.locate(written)?;
        let ty = self.single_value(&ty, span)?;
        let variable = &self.program.variables[place.variable.0];
        let known = usize::try_from(place.offset).ok().and_then(|at| variable.initial.get(at..));
        let is_fixed = access == Access::Const && place.indices.is_empty();
        let is_known = is_fixed && variable.initial.len() as u64 == variable.words;
        Ok(match known.filter(|words| is_known && words.len() >= ty.words() as usize) {
            Some(words) => fold::constant(ty, ty.load(words), span).into(),
            None => Expr { kind: ExprKind::Load(place), ty, span }.into(),
        })
    }

    pub(super) fn locate(&mut self, written: &syntax::Expr) -> Fallible<Located> {
        if let Some(symbol) = self.layout_symbol(written) {
            return symbol;
        }
        let (syntax::ExprKind::Index(base, _) | syntax::ExprKind::Field(base, _)) = &written.kind
        else {
            return self.whole_variable(written);
        };
        if let syntax::ExprKind::Field(_, name) = &written.kind
            && name.text == "len"
            && let Some((iterator, _)) = self.as_iterator(base)
        {
            return self.length_of(iterator);
        }
        self.descend(written.span)?;
        let located = self.locate(base).and_then(|base| match &written.kind {
            syntax::ExprKind::Index(_, index) => self.entry(base, index, written.span),
            syntax::ExprKind::Field(_, name) => self.field(base, name),
            _ => Ok(base),
        });
        self.depth -= 1;
        located
    }

    #[inline(never)]
    fn whole_variable(&mut self, written: &syntax::Expr) -> Fallible<Located> {
        let syntax::ExprKind::Name(name) = &written.kind else {
            let (message, hint) =
                ("this has no place in memory", "name a variable or a part of one");
            return Err(self.log.error("not-a-variable", written.span, message, hint));
        };
        let (what, hint) = match self.symbol(name, written.span)? {
            Symbol::Variable { id, ty, access } => {
                return Ok(Located { place: self.start_of(id, written.span), ty, access });
            }
            Symbol::Stream(id, _) => {
                let (ty, access) = (Scalar::U64.into(), Access::Writable);
                return Ok(Located { place: fold::whole(id), ty, access });
            }
            Symbol::Filter => ("a filter", "it acts on its socket by itself".to_owned()),
            Symbol::Socket(..) => ("a socket", format!("send or receive with `{name}[]`")),
            Symbol::Iterator(..) => {
                ("an iterator", format!("use `{name}[]`, read `{name}.base`, or `reset {name};`"))
            }
            Symbol::Range(..) => ("a range", format!("put `∀{name}` before the statement")),
            _ => ("a constant", "copy it into a variable".to_owned()),
        };
        let message = format!("`{name}` is {what}, and not a variable");
        Err(self.log.error("not-a-variable", written.span, &message, &hint))
    }

    fn entry(&mut self, array: Located, index: &syntax::Expr, span: Span) -> Fallible<Located> {
        let Located { mut place, ty, access } = array;
        let Some((extent, entry)) = ty.split() else {
            let message = format!("`{}` cannot be indexed", self.describe(&ty));
            return Err(self.log.error("not-an-array", span, &message, "remove this index"));
        };
        let stride = self.words(&entry);
        let value = self.whole_number(index)?;
        let value = self.settle(value)?;
        match fold::bits(&value).map(|bits| value.ty.integer(bits)) {
            Some(at) if (0..extent as i64).contains(&at) || self.host.is_none() => {
                self.step(&mut place, at, extent, stride, index.span)?;
            }
            _ if self.host.is_some() => {
                let value = self.bounded(value, extent, place.variable);
                place.indices.push(Index { value, stride });
            }
            _ => place.indices.push(Index { value, stride }),
        }
        Ok(Located { place, ty: entry, access })
    }

    /// Moves a place by a constant index. The hardware checks no bounds, so nor does this refuse.
    #[inline(never)]
    fn step(
        &mut self,
        place: &mut Place,
        at: i64,
        extent: u64,
        stride: u64,
        span: Span,
    ) -> Fallible<()> {
        let offset = place.offset.saturating_add(at.saturating_mul(stride as i64));
        let is_inside = (0..extent as i64).contains(&at);
        place.offset = offset.clamp(-(HUGE_WORDS as i64), HUGE_WORDS as i64);
        if is_inside || self.program.variables[place.variable.0].is_pointer {
            return Ok(());
        }
        let name = &self.program.variables[place.variable.0].name;
        let message = format!("index {at} is outside `{name}`, whose dimension has {extent}");
        let hint = format!("use 0 to {}; past them lies other data", extent - 1);
        if place.offset != offset {
            return Err(self.log.error("out-of-bounds", span, &message, &hint));
        }
        self.warn("out-of-bounds", span, &message, &hint);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn field(&mut self, owner: Located, name: &Name) -> Fallible<Located> {
        let Located { mut place, ty, access } = owner;
        let fields = match ty.element {
            Element::Record(index) if ty.axes.is_empty() => Some(&self.records[index].fields),
            _ => None,
        };
        if let Some(field) = fields.and_then(|fields| fields.get(&name.text)) {
            place.offset += field.offset as i64;
            return Ok(Located { place, ty: field.ty.clone(), access });
        }
        let hint = match fields {
            Some(fields) => did_you_mean(&name.text, fields.keys().map(String::as_str))
                .unwrap_or_else(|| "add it to the definition".to_owned()),
            None => "only a single struct or union has fields".to_owned(),
        };
        let message = format!("`{}` has no field `{}`", self.describe(&ty), name.text);
        Err(self.log.error("unknown-field", name.span, &message, &hint))
    }

    pub(super) fn writable(&mut self, written: &syntax::Expr) -> Fallible<Located> {
        let located = self.locate(written)?;
        let (what, hint) = match located.access {
            Access::Writable => return Ok(located),
            Access::Const => ("`const`", "remove `const` from its declaration"),
            Access::LoopIndex => ("a loop's index", "copy it into a variable, or use `while`"),
            Access::Result => {
                ("the simulation's memory", "only `fill` writes the layout's symbols")
            }
        };
        let name = &self.program.variables[located.place.variable.0].name;
        let message = format!("`{name}` is {what}, and cannot be assigned");
        Err(self.log.error("read-only", written.span, &message, hint))
    }

    /// The struct or union that is copied to one of type `ty`.
    pub(super) fn record_source(&mut self, ty: &Type, written: &syntax::Expr) -> Fallible<Place> {
        let source = self.locate(written)?;
        if source.ty == *ty {
            return Ok(source.place);
        }
        Err(self.mismatch(&self.describe(ty), &source.ty, written.span))
    }

    pub(super) fn mismatch(&mut self, wanted: &str, found: &Type, span: Span) -> Reported {
        let message = format!("expected `{wanted}`, found `{}`", self.describe(found));
        self.log.error("type-mismatch", span, &message, "arrays, structs and unions never convert")
    }

    /// The `s` of `s[]`.
    pub(super) fn socket_of(
        &mut self,
        written: &syntax::Expr,
    ) -> Fallible<(SocketId, Option<Scalar>)> {
        match written.as_name() {
            Some(name) => self.socket(&name),
            None => {
                let (message, hint) =
                    ("an index is missing after this", "only a socket or an iterator takes `[]`");
                Err(self.log.error("not-a-socket", written.span, message, hint))
            }
        }
    }
}
