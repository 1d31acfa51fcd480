//! `∀i total <- ∑ a[i] * b[i];`, as a sum into a hidden variable that is stored afterwards.

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::{Checker, fold};
use crate::checked::{Expr, Stmt, StmtKind, VariableId};
use crate::log::Fallible;
use crate::syntax::{self, Assignment, ExprKind, Prefix, StmtKind as Written};

/// The `dot` attributes in force.
#[derive(Clone, Copy, Default)]
pub struct Dot {
    pub goes_on: bool,
    pub is_unstored: bool,
}

/// The assignment is checked twice: inside its loops for its terms, and after them for its target.
#[derive(Clone, Copy)]
pub enum Stage {
    Terms,
    Total(VariableId, Scalar, Dot),
}

/// The assignment of a `∑` over exactly the loops of `statement`.
pub fn summed(statement: &syntax::Stmt) -> Option<&Assignment> {
    let (head, body) = match &statement.kind {
        Written::Assign(it) => {
            return matches!(it.value.kind, ExprKind::Prefix(Prefix::Sum, _)).then_some(it);
        }
        Written::For(head, body) => (head, body),
        _ => return None,
    };
    let inner = match &body.bare().kind {
        Written::If { then, otherwise: None, .. } => then.bare(),
        _ => body.bare(),
    };
    let (sum, index) = (summed(inner)?, &head.index.text);
    let is_innermost = matches!(inner.kind, Written::Assign(_));
    // Such a loop is there to repeat the whole sum, as when it is timed or sent many times.
    let only_repeats = matches!(sum.target.kind, ExprKind::Next(_))
        || !matches!(body.kind, Written::For(..)) && !sum.value.mentions(index);
    (!sum.target.mentions(index) && (is_innermost || !only_repeats)).then_some(sum)
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn dot_product(
        &mut self,
        loops: &syntax::Stmt,
        assignment: &Assignment,
    ) -> Fallible<StmtKind> {
        let span = loops.span;
        self.frame.sum = Some(Stage::Terms);
        let terms = self.action(loops);
        let Some(Stage::Total(sum, ty, Dot { goes_on, is_unstored })) = self.frame.sum else {
            self.frame.sum = None;
            return terms;
        };
        let store = self.assignment(assignment, span);
        self.frame.sum = None;
        if matches!(terms, Ok(StmtKind::Accumulate { .. })) && !goes_on && !is_unstored {
            let hint = "make it all that its loop does, or add up with `<+-`";
            self.warn("lone-term", span, "this `∑` is over no loop, so it has one term", hint);
        }

        let last = match self.last_sums.get(&ty) {
            Some(&last) => last,
            None => self.hide("∑".to_owned(), ty, span)?,
        };
        self.last_sums.insert(ty, last);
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
        self.frame.sum = Some(Stage::Total(sum, ty, self.frame.dot));
        Ok(StmtKind::Accumulate { place: fold::whole(sum), value: self.coerce(value, ty)? })
    }

    pub(super) fn total(&mut self, span: Span) -> Fallible<Expr> {
        if let Some(Stage::Total(sum, ty, _)) = self.frame.sum {
            return Ok(fold::load(sum, ty, span));
        }
        let message = "`∑` must be all that is assigned";
        Err(self.log.error("misplaced", span, message, "write `∀i total <- ∑ a[i] * b[i];`"))
    }
}
