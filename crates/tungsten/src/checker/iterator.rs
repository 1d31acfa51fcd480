//! Memory iterators: a nest of ranges over an element becomes a first place, counts and strides.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Span;

use super::place::Located;
use super::scope::{Access, Range, Symbol};
use super::{Checker, affine, fold};
use crate::checked::{
    Expr, ExprKind, IteratorDimension, IteratorId, Loop, MemoryIterator, Place, Stmt, StmtKind,
    Storage, Target, VariableId,
};
use crate::limits::{ADDRESS_SPACE, MAX_ITERATOR_RANGES};
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Assignment, LoopHead, Name};

/// One range of an iterator.
struct Level {
    index: VariableId,
    start: Expr,
    count: u32,
    span: Span,
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn iterator_declaration(
        &mut self,
        name: &Name,
        heads: &[LoopHead],
        element: &syntax::Expr,
    ) -> Fallible<StmtKind> {
        let is_global = self.is_at_top_level();
        self.open_scope();
        let walk = self.walk(name, heads, element);
        self.close_scope();
        let iterator = IteratorId(self.program.iterators.len());
        let symbol = walk.as_ref().map(|(first, ..)| Symbol::Iterator(iterator, first.access));
        self.declare(name, symbol.map_err(|_| Reported));
        let (first, scalar, dims) = walk?;
        let Name { text: name, span } = name.clone();
        self.program.iterators.push(MemoryIterator { name, span, scalar, dims, is_global });
        self.walked.insert(iterator, first.place.variable);
        let point = StmtKind::Point { iterator, first: first.place };
        if !self.foresight.sized.contains(&span) {
            return Ok(point);
        }
        let length = self.length_of(iterator)?.place.variable;
        let steps = [fold::set(length, fold::constant(Scalar::Xp, 1, span)), point];
        Ok(StmtKind::Block(steps.into_iter().map(|kind| Stmt { kind, span }).collect()))
    }

    fn walk(
        &mut self,
        name: &Name,
        heads: &[LoopHead],
        element: &syntax::Expr,
    ) -> Fallible<(Located, Scalar, Vec<IteratorDimension>)> {
        self.refuse_on_host("iterators", name.span)?;
        if !(1..=MAX_ITERATOR_RANGES).contains(&heads.len()) {
            let message = format!("an iterator has 1 to {MAX_ITERATOR_RANGES} ranges");
            return Err(self.bad_iterator(name.span, &message, "write `iterator z = ∀i a[i];`"));
        }
        let mut levels = Vec::new();
        for head in heads {
            levels.push(self.level(head, levels.is_empty())?);
        }
        let mut first = self.locate(element)?;
        let scalar = self.single_value(&first.ty, element.span)?;
        let storage = self.program.variables[first.place.variable.0].storage;
        if scalar.words() > 2 || storage == Storage::Value {
            let message = "an iterator walks over values of 16 or 32 bits in memory";
            return Err(self.bad_iterator(element.span, message, "name an array's element"));
        }
        let dims = levels.iter().map(|level| self.walk_dimension(level, &first.place));
        let dims = dims.collect::<Fallible<_>>()?;
        for level in &levels {
            first.place = affine::place_at(first.place, level.index, &level.start);
        }
        Ok((first, scalar, dims))
    }

    fn level(&mut self, head: &LoopHead, is_outermost: bool) -> Fallible<Level> {
        let Range { start, end } = self.range_of(head)?;
        let span = head.index.span;
        if fold::has_effects(&start) || end.as_ref().is_some_and(fold::has_effects) {
            let message = "an iterator's range cannot call, receive or move a cursor";
            return Err(self.bad_iterator(span, message, "put the value in a variable first"));
        }
        let known = |bound: &Expr| fold::bits(bound).map(|bits| bound.ty.integer(bits));
        let count = end.as_ref().and_then(known).zip(known(&start));
        let count = count.and_then(|(end, start)| u32::try_from(end.checked_sub(start)?).ok());
        if !is_outermost && count.is_none_or(|count| count == 0) {
            let message = "an inner range of an iterator must be constant, finite and not empty";
            return Err(self.bad_iterator(span, message, "only the first range may be otherwise"));
        }
        let index = self.local(&head.index, start.ty, Access::LoopIndex);
        Ok(Level { index, start, count: count.unwrap_or(0), span })
    }

    fn walk_dimension(&mut self, level: &Level, element: &Place) -> Fallible<IteratorDimension> {
        match affine::stride(element, level.index) {
            Some(stride) if stride.unsigned_abs() < ADDRESS_SPACE => {
                Ok(IteratorDimension { count: level.count, stride })
            }
            _ => {
                let message = "the element does not move through memory evenly with this index";
                let hint = "use only sums and constant multiples of it, as in `a[2 * i + first]`";
                Err(self.bad_iterator(level.span, message, hint))
            }
        }
    }

    fn bad_iterator(&mut self, span: Span, message: &str, hint: &str) -> Reported {
        self.log.error("bad-iterator", span, message, hint)
    }

    /// The iterator that an expression names, if it does.
    pub(super) fn as_iterator(&self, written: &syntax::Expr) -> Option<(IteratorId, Access)> {
        match self.find(&written.as_name()?.text)? {
            &Symbol::Iterator(id, access) => Some((id, access)),
            _ => None,
        }
    }

    /// `z[]` and `z.base`.
    #[inline(never)]
    pub(super) fn iterator_value(&mut self, written: &syntax::Expr) -> Option<Expr> {
        let (kind, ty) = match &written.kind {
            syntax::ExprKind::Next(name) => {
                let (id, _) = self.as_iterator(name)?;
                self.note_use(id);
                (ExprKind::Next(id), self.program.iterators[id.0].scalar)
            }
            syntax::ExprKind::Field(name, field) if field.text == "base" => {
                (ExprKind::Cursor(self.as_iterator(name)?.0), Scalar::Xp)
            }
            _ => return None,
        };
        Some(Expr { kind, ty, span: written.span })
    }

    pub(super) fn write_next(
        &mut self,
        (iterator, access): (IteratorId, Access),
        assignment: &Assignment,
    ) -> Fallible<StmtKind> {
        let span = assignment.target.span;
        if access != Access::Writable {
            let (message, hint) = ("this iterator walks over a `const`", "remove the `const`");
            return Err(self.log.error("read-only", span, message, hint));
        }
        self.note_use(iterator);
        let ty = self.program.iterators[iterator.0].scalar;
        let value = self.expression_as(&assignment.value, ty)?;
        match assignment.operator {
            None => Ok(StmtKind::Assign { target: Target::Next(iterator), value }),
            Some(BinaryOp::Add) => Ok(StmtKind::AccumulateNext { iterator, value }),
            Some(_) => {
                let message = "a cursor can only be written or added to";
                Err(self.bad_iterator(span, message, "use `<-` or `<+-`"))
            }
        }
    }

    /// `z.len`
    #[inline(never)]
    pub(super) fn length_of(&mut self, iterator: IteratorId) -> Fallible<Located> {
        let MemoryIterator { ref name, span, .. } = self.program.iterators[iterator.0];
        self.foresight.sized.insert(span);
        let length = match self.lengths.get(&iterator) {
            Some(&length) => length,
            None => self.hide(format!("{name}.len"), Scalar::Xp, span)?,
        };
        self.lengths.insert(iterator, length);
        Ok(Located { place: fold::whole(length), ty: Scalar::Xp.into(), access: Access::Writable })
    }

    fn note_use(&mut self, iterator: IteratorId) {
        self.frame.length = self.frame.length.or(self.lengths.get(&iterator).copied());
    }

    /// An assignment that no loop gives a length takes that of an iterator in it.
    #[inline(never)]
    pub(super) fn sized_assignment(&mut self, it: &Assignment, span: Span) -> Fallible<StmtKind> {
        self.frame.length = None;
        let kind = self.assignment(it, span)?;
        let Some(length) = self.frame.length.filter(|_| self.frame.counted != Some(span)) else {
            return Ok(kind);
        };
        self.loops += 1;
        Ok(StmtKind::For(Box::new(Loop {
            index: self.temporary(Scalar::Xp, span),
            start: fold::constant(Scalar::Xp, 0, span),
            end: Some(fold::load(length, Scalar::Xp, span)),
            body: Stmt { kind, span },
            steps: None,
        })))
    }

    /// `z.base <- address`, from where the walk starts afresh.
    pub(super) fn aim(&mut self, iterator: IteratorId, address: Expr) -> StmtKind {
        self.program.variables[self.walked[&iterator].0].is_pointer = true;
        let state = fold::convert(fold::bitcast(address, Scalar::U16), Scalar::U64);
        StmtKind::Restore { iterator, state }
    }

    #[inline(never)]
    pub(super) fn rewind(&mut self, name: &Name) -> Fallible<StmtKind> {
        if let Symbol::Iterator(id, _) = self.symbol(&name.text, name.span)? {
            let state = Expr { kind: ExprKind::State(id), ty: Scalar::U64, span: name.span };
            let state = fold::with(BinaryOp::And, state, u16::MAX.into());
            return Ok(StmtKind::Restore { iterator: id, state });
        }
        let message = format!("`{}` is not an iterator", name.text);
        Err(self.bad_iterator(name.span, &message, "only an iterator has a cursor to reset"))
    }
}
