//! Control flow.

use std::collections::BTreeSet;

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::builder::Forward;
use super::names::Entity;
use super::objects::Object;
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::Operand;
use crate::integer::{Integer, Operator};
use crate::syntax::{Action, Expression, Form, If, Loop, Statement, Variable};

/// The jumps out of a loop or a `switch`.
#[derive(Default)]
pub struct Exits {
    breaks: Vec<Forward>,
    /// A `switch` has none.
    continues: Option<Vec<Forward>>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Statement]) -> Result<()> {
        statements.iter().try_for_each(|it| self.statement(it))
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        let at = statement.span;
        self.nested(at, |this| match &statement.kind {
            Action::Expression(expression) => this.discard(expression),
            Action::Variables(all) => all.iter().try_for_each(|it| this.declare_variable(it)),
            Action::Function(function) => this.declare_function(function),
            Action::Enumeration(enumeration) => this.enumeration(enumeration),
            Action::Alias(name, ty) => {
                this.concrete(ty).and_then(|ty| this.declare(name, Entity::Type(ty, None)))
            }
            Action::Namespace(name, items) => this.namespace(name.as_ref(), items),
            Action::StaticAssert(condition, message) => {
                this.static_assert(condition, message.as_deref())
            }
            Action::Block(statements) => this.scoped(|this| this.statements(statements)),
            Action::If(choice) => this.scoped(|this| this.choose(choice)),
            Action::Loop(repeat) => this.scoped(|this| this.repeat(repeat, at)),
            Action::ForEach(parts) => {
                this.scoped(|this| this.for_each(&parts.0, &parts.1, &parts.2))
            }
            Action::Switch(value, body) => this.scoped(|this| this.switch(value, body)),
            Action::Case(_) => Err(misplaced(at, "a label must stand directly in a `switch`")),
            Action::Break => this.leave(false, at),
            Action::Continue => this.leave(true, at),
            Action::Return(value) => this.give_back(value.as_ref(), at),
        })
    }

    fn body(&mut self, statement: &'a Statement) -> Result<()> {
        match &statement.kind {
            Action::Block(statements) => self.scoped(|this| this.statements(statements)),
            _ => self.scoped(|this| this.statement(statement)),
        }
    }

    fn jump_if(&mut self, condition: &'a Expression, when: bool) -> Result<Option<Forward>> {
        let mark = self.code.mark();
        let test = self.condition(condition)?;
        let jump = self.code.branch(test, when, condition.span);
        self.code.release(mark);
        Ok(jump)
    }

    fn choose(&mut self, choice: &'a If) -> Result<()> {
        self.statements(choice.first.as_slice())?;
        if choice.is_constexpr {
            let holds = self.constant_integer(&choice.condition)? != 0;
            let taken = if holds { Some(&choice.then) } else { choice.otherwise.as_ref() };
            return taken.map_or(Ok(()), |it| self.body(it));
        }
        let skip = self.jump_if(&choice.condition, false)?;
        self.body(&choice.then)?;
        let Some(otherwise) = &choice.otherwise else {
            self.code.land(skip);
            return Ok(());
        };
        let end = self.code.jump(Span { start: choice.then.span.end, ..choice.then.span });
        self.code.land(skip);
        self.body(otherwise)?;
        self.code.land([end]);
        Ok(())
    }

    /// Lowers a loop's body, and gives its `break`s.
    fn loop_body(&mut self, body: &'a Statement) -> Result<Vec<Forward>> {
        self.frame.exits.push(Exits { breaks: Vec::new(), continues: Some(Vec::new()) });
        self.body(body)?;
        let exits = self.frame.exits.pop().unwrap_or_default();
        self.code.land(exits.continues.into_iter().flatten());
        Ok(exits.breaks)
    }

    fn repeat(&mut self, repeat: &'a Loop, at: Span) -> Result<()> {
        self.statements(repeat.first.as_slice())?;
        let top = self.code.label();
        let done = match &repeat.condition {
            Some(condition) if repeat.tests_first => self.jump_if(condition, false)?,
            _ => None,
        };
        let breaks = self.loop_body(&repeat.body)?;
        repeat.step.iter().try_for_each(|step| self.discard(step))?;
        let again = match &repeat.condition {
            Some(condition) if !repeat.tests_first => self.jump_if(condition, true)?,
            condition => Some(self.code.jump(condition.as_ref().map_or(at, |it| it.span))),
        };
        again.into_iter().for_each(|jump| self.code.aim(jump, top));
        self.code.land(breaks.into_iter().chain(done));
        Ok(())
    }

    fn for_each(
        &mut self,
        element: &'a Variable,
        range: &'a Expression,
        body: &'a Statement,
    ) -> Result<()> {
        let (at, ty) = (range.span, self.declared_type(element)?);
        let array = self.range(ty.clone(), range)?;
        let Type::Array(_, length) = array.ty else {
            return Err(mismatch(at, format!("expected an array, but this is {}", array.ty)));
        };
        let counter = self.code.allocate(1);
        self.code.copy(counter, Operand::Constant(0), at);
        let top = self.code.label();
        let current = self.element(&array, &Object::variable(Type::U32, counter), at)?;
        let current = self.bind(element, ty, current, None, at)?;
        self.declare(&element.name, Entity::Object(current))?;
        let breaks = self.loop_body(body)?;
        let next = self.code.with(Operand::Slot(counter), Operator::Add, 1, at);
        self.code.copy(counter, next, at);
        let has_more = self.code.with(Operand::Slot(counter), Operator::Less, length, at);
        let again = self.code.branch(has_more, true, at);
        again.into_iter().for_each(|jump| self.code.aim(jump, top));
        self.code.land(breaks);
        Ok(())
    }

    /// What a range-based `for` runs over: an array, or a list in braces.
    fn range(&mut self, element: Option<Type>, range: &'a Expression) -> Result<Object> {
        let Form::List { items, .. } = &range.kind else {
            return self.expression(range).map(|array| self.pinned(array, range.span));
        };
        let element = match (element, items.first()) {
            (None, Some(first)) => self.type_of(first)?,
            (element, _) => element.unwrap_or(Type::U32),
        };
        let ty = Type::array(element, items.len() as i128, range.span)?;
        let words = self.initialise(&ty, range)?;
        Ok(Object { is_const: true, ..self.variable(ty, &words, range.span) })
    }

    fn switch(&mut self, value: &'a Expression, body: &'a [Statement]) -> Result<()> {
        let object = self.expression(value)?;
        let (ty, word) = self.number(&object, value.span)?;
        let mut entries = self.cases(ty.promoted(), word, body, value.span)?.into_iter();
        let mut otherwise = Some(self.code.jump(value.span));
        self.frame.exits.push(Exits::default());
        for statement in body {
            match statement.kind {
                Action::Case(Some(_)) => self.code.land(entries.next().flatten()),
                Action::Case(None) => {
                    let twice =
                        || misplaced(statement.span, "the `switch` has a `default` already");
                    self.code.land([otherwise.take().ok_or_else(twice)?]);
                }
                _ => self.statement(statement)?,
            }
        }
        let exits = self.frame.exits.pop().unwrap_or_default();
        self.code.land(exits.breaks.into_iter().chain(otherwise));
        Ok(())
    }

    /// Compares a value with each `case`, and gives the jumps to them.
    fn cases(
        &mut self,
        ty: Integer,
        word: Operand,
        body: &'a [Statement],
        at: Span,
    ) -> Result<Vec<Option<Forward>>> {
        let (mut seen, mut entries) = (BTreeSet::new(), Vec::new());
        for statement in body {
            let Action::Case(Some(label)) = &statement.kind else { continue };
            let case = ty.wrap(self.constant_integer(label)? as u64);
            if !seen.insert(case) {
                let message = format!("the `switch` has a case for {} already", ty.number(case));
                return Err(Diagnostic::error("redefined", label.span, message));
            }
            let mark = self.code.mark();
            let matches =
                self.code.binary(Operator::Equal, ty, [word, Operand::Constant(case)], at);
            entries.push(self.code.branch(matches, true, at));
            self.code.release(mark);
        }
        Ok(entries)
    }

    fn leave(&mut self, continues: bool, at: Span) -> Result<()> {
        let jump = self.code.jump(at);
        let mut inside_out = self.frame.exits.iter_mut().rev();
        let jumps = match continues {
            true => inside_out.find_map(|it| it.continues.as_mut()),
            false => inside_out.next().map(|it| &mut it.breaks),
        };
        jumps.map(|it| it.push(jump)).ok_or_else(|| misplaced(at, "this is not inside a loop"))
    }
}

fn misplaced(at: Span, message: &str) -> Diagnostic {
    Diagnostic::error("syntax", at, message)
}
