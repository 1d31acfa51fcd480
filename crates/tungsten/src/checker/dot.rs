//! `∀i total <- ∑ a[i] * b[i];`, as a sum into a hidden variable that is stored afterwards.

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::{Checker, fold};
use crate::checked::{Expr, Stmt, StmtKind, VariableId};
use crate::log::Fallible;
use crate::syntax::{self, Assignment, ExprKind, Prefix, StmtKind as Written};

/// The `dot` attributes in force, and how far a `∑` has been checked.
#[derive(Clone, Copy, Default)]
pub struct Dot {
    pub goes_on: bool,
    pub is_unstored: bool,
    pub stage: Option<Stage>,
}

/// The assignment is checked twice: inside its loops for its terms, and after them for its target.
#[derive(Clone, Copy)]
pub enum Stage {
    Terms,
    Total(VariableId, Scalar),
}

/// The assignment of a `∑` over exactly the loops of `statement`: those whose indices the target
/// does not use. A cursor or a socket takes one sum for each run of the innermost loop.
pub fn summed(statement: &syntax::Stmt) -> Option<&Assignment> {
    match &statement.kind {
        Written::Assign(it) => {
            matches!(it.value.kind, ExprKind::Prefix(Prefix::Sum, _)).then_some(it)
        }
        Written::For(head, body) => {
            summed(body.unbraced()).filter(|Assignment { target, .. }| {
                let is_innermost = matches!(body.unbraced().kind, Written::Assign(_));
                !target.mentions(&head.index.text)
                    && (is_innermost || !matches!(target.kind, ExprKind::Next(_)))
            })
        }
        _ => None,
    }
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn dot_product(
        &mut self,
        loops: &syntax::Stmt,
        assignment: &Assignment,
    ) -> Fallible<StmtKind> {
        let span = loops.span;
        self.frame.dot.stage = Some(Stage::Terms);
        let terms = self.action(loops);
        let Some(Stage::Total(sum, ty)) = self.frame.dot.stage else {
            self.frame.dot.stage = None;
            return terms;
        };
        let store = self.assignment(assignment, span);
        self.frame.dot.stage = None;

        let last = match self.last_sums.get(&ty) {
            Some(&last) => last,
            None => self.hide("∑".to_owned(), ty, span)?,
        };
        self.last_sums.insert(ty, last);
        let Dot { goes_on, is_unstored, .. } = self.frame.dot;
        let start = if goes_on { fold::load(last, ty, span) } else { fold::constant(ty, 0, span) };
        let steps = [fold::set(sum, start), terms?, fold::set(last, fold::load(sum, ty, span))];
        let steps = steps.into_iter().chain((!is_unstored).then_some(store?));
        Ok(StmtKind::Block(steps.map(|kind| Stmt { kind, span }).collect()))
    }

    /// Floats are added as `sp`, whatever the terms are.
    #[inline(never)]
    pub(super) fn add_term(&mut self, term: &syntax::Expr) -> Fallible<StmtKind> {
        let value = self.value(term)?;
        let ty = value.natural().filter(|ty| !ty.is_float());
        let ty = ty.map_or(Scalar::Sp, |ty| ty.max(self.default_integer()));
        let sum = self.hide("∑".to_owned(), ty, term.span)?;
        self.frame.dot.stage = Some(Stage::Total(sum, ty));
        Ok(StmtKind::Accumulate { place: fold::whole(sum), value: self.coerce(value, ty)? })
    }

    pub(super) fn total(&mut self, span: Span) -> Fallible<Expr> {
        if let Some(Stage::Total(sum, ty)) = self.frame.dot.stage {
            return Ok(fold::load(sum, ty, span));
        }
        let message = "`∑` must be all that is assigned";
        Err(self.log.error("misplaced", span, message, "write `∀i total <- ∑ a[i] * b[i];`"))
    }
}
