//! Blocks, loops and conditions.

use std::rc::Rc;

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::scope::{Access, Range, Symbol};
use super::value::common;
use super::{Checker, dot, fold};
use crate::checked::{Loop, Stmt, StmtKind, Storage, VariableId};
use crate::log::Fallible;
use crate::syntax::{self, LoopHead, Name, StmtKind as Written};

impl Checker<'_> {
    /// A statement with an error is left out, so that those after it are still checked.
    pub(super) fn block(&mut self, statements: &[syntax::Stmt]) -> Vec<Stmt> {
        let mut checked = Vec::new();
        self.open_scope();
        for statement in statements {
            self.statement(statement, &mut checked).ok();
        }
        self.close_scope();
        checked
    }

    pub(super) fn body(&mut self, statement: &syntax::Stmt) -> Box<Stmt> {
        let checked = self.block(std::slice::from_ref(statement));
        Box::new(match <[Stmt; 1]>::try_from(checked) {
            Ok([only]) => only,
            Err(checked) => Stmt { kind: StmtKind::Block(checked), span: statement.span },
        })
    }

    pub(super) fn statement(
        &mut self,
        written: &syntax::Stmt,
        out: &mut Vec<Stmt>,
    ) -> Fallible<()> {
        let span = written.span;
        self.descend(span)?;
        match &written.kind {
            Written::Declaration(declaration) => self.declaration(declaration, out),
            Written::Let(name, range) => self.let_range(name, range),
            _ => out.extend(self.action(written).ok().map(|kind| Stmt { kind, span })),
        }
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn action(&mut self, written: &syntax::Stmt) -> Fallible<StmtKind> {
        let span = written.span;
        if let Some(assignment) = dot::summed(written).filter(|_| self.frame.sum.is_none()) {
            return self.dot_product(written, assignment);
        }
        match &written.kind {
            Written::Block(statements) => Ok(StmtKind::Block(self.block(statements))),
            Written::Parallel(arms) => Ok(self.parallel(arms, span)),
            Written::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise.as_deref())
            }
            Written::While { condition, body } => self.while_loop(condition, body),
            Written::For(head, body) => Ok(StmtKind::For(self.for_loop(head, None, body)?.0)),
            Written::Forever(body) => Ok(StmtKind::Forever(self.body(body))),
            Written::Dispatch { socket, handlers } => self.dispatch(socket, handlers),
            Written::Attributed(..) => self.attributed(written),
            Written::Return(value) => self.return_statement(value.as_deref(), span),
            Written::Flip(name) => self.flip(name),
            Written::Assign(assignment) => self.sized_assignment(assignment, span),
            Written::Expr(expression) => self.call_statement(expression),
            Written::Reset(name) => self.rewind(name),
            Written::Iterator { name, loops, element } => {
                self.iterator_declaration(name, loops, element)
            }
            _ => {
                let message = "this cannot stand inside a block or after an attribute";
                Err(self.log.error("misplaced", span, message, "move it to the top level"))
            }
        }
    }

    #[inline(never)]
    fn flip(&mut self, name: &Name) -> Fallible<StmtKind> {
        let (socket, _) = self.socket(name)?;
        self.check_routed(socket, name.span).map(|()| StmtKind::Flip(socket))
    }

    /// Declarations among the arms take effect before any arm starts.
    #[inline(never)]
    fn parallel(&mut self, written: &[syntax::Stmt], span: Span) -> StmtKind {
        let (mut before, mut arms) = (Vec::new(), Vec::new());
        let outer = std::mem::replace(&mut self.frame.is_in_arm, true);
        self.open_scope();
        for arm in written {
            let is_declaration =
                matches!(arm.kind, Written::Declaration(_) | Written::Iterator { .. });
            self.statement(arm, if is_declaration { &mut before } else { &mut arms }).ok();
        }
        self.close_scope();
        self.frame.is_in_arm = outer;
        if before.is_empty() {
            return StmtKind::Parallel(arms);
        }
        before.push(Stmt { kind: StmtKind::Parallel(arms), span });
        StmtKind::Block(before)
    }

    #[inline(never)]
    fn if_statement(
        &mut self,
        condition: &syntax::Expr,
        then: &syntax::Stmt,
        otherwise: Option<&syntax::Stmt>,
    ) -> Fallible<StmtKind> {
        let broken = fold::constant(Scalar::U1, 1, condition.span);
        let condition = self.condition(condition).unwrap_or(broken);
        let then = self.branch(&condition, true, |checker| checker.body(then));
        let otherwise =
            self.branch(&condition, false, |checker| otherwise.map(|s| checker.body(s)));
        Ok(match fold::bits(&condition) {
            Some(0) => StmtKind::Block(otherwise.map_or(Vec::new(), |otherwise| vec![*otherwise])),
            Some(_) => StmtKind::Block(vec![*then]),
            None => StmtKind::If { condition, then, otherwise },
        })
    }

    #[inline(never)]
    fn while_loop(&mut self, condition: &syntax::Expr, body: &syntax::Stmt) -> Fallible<StmtKind> {
        let (condition, body) = (self.condition(condition), self.body(body));
        let condition = condition?;
        Ok(match fold::bits(&condition) {
            Some(1..) => StmtKind::Forever(body),
            _ => StmtKind::While { condition, body },
        })
    }

    #[inline(never)]
    fn let_range(&mut self, name: &Name, range: &syntax::Range) {
        let (range, cost) = self.measured(|checker| checker.range(range));
        self.declare(name, range.map(|range| Symbol::Range(Rc::new(range), cost)));
    }

    #[inline(never)]
    fn range(&mut self, written: &syntax::Range) -> Fallible<Range> {
        let start = self.whole_number(&written.start)?;
        let end = written.end.as_ref().map(|end| self.whole_number(end)).transpose()?;
        let types = [start.natural(), end.as_ref().and_then(|end| end.natural())];
        let ty = types.into_iter().flatten().fold(self.default_integer(), common);
        let start = self.coerce(start, ty)?;
        Ok(Range { start, end: end.map(|end| self.coerce(end, ty)).transpose()? })
    }

    #[inline(never)]
    pub(super) fn range_of(&mut self, head: &LoopHead) -> Fallible<Range> {
        match &head.range {
            Some(range) => self.range(range),
            None => self.named_range(&head.index),
        }
    }

    /// A loop without steps, and the variable of `lane`, which its body may use.
    pub(super) fn for_loop(
        &mut self,
        head: &LoopHead,
        lane: Option<&Name>,
        body: &syntax::Stmt,
    ) -> Fallible<(Box<Loop>, Option<VariableId>)> {
        let loops = self.loops;
        let range = self.range_of(head);
        // A loop in a call among the bounds is not inside this one.
        self.loops = loops + 1;
        let ty = range.as_ref().map_or(self.default_integer(), |range| range.start.ty);
        self.open_scope();
        let index = self.local(&head.index, ty, Access::LoopIndex);
        let lane = lane.map(|lane| self.local(lane, ty, Access::LoopIndex));
        let is_counted = range.as_ref().is_ok_and(|range| range.end.is_some());
        self.frame.counted = is_counted.then_some(body.bare().span);
        let body = *self.body(body);
        self.close_scope();
        let Range { start, end } = range?;
        Ok((Box::new(Loop { index, start, end, body, steps: None }), lane))
    }

    #[inline(never)]
    pub(super) fn local(&mut self, name: &Name, ty: Scalar, access: Access) -> VariableId {
        let id = self.new_variable(name, &ty.into(), Storage::Value);
        self.declare(name, Ok(Symbol::Variable { id, ty: ty.into(), access }));
        id
    }
}
