//! Functions and lambdas. A body is written out wherever it is called.

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::builder::{Forward, Mark};
use super::initialisers::check_count;
use super::names::{Entity, View};
use super::objects::Object;
use super::statements::Exits;
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::{Instruction, Operand, Slot};
use crate::syntax::{Expression, Form, Function, TypeName, Variable};
use crate::vocabulary::outside;

#[derive(Clone, Copy)]
pub struct Callable<'a> {
    pub function: &'a Function,
    /// What its text can see.
    view: View,
    was_called: bool,
}

/// What is known of the function whose body is being lowered.
#[derive(Default)]
pub struct Frame {
    /// Nothing, until an `auto` function's first `return`.
    result_type: Option<Type>,
    /// The result lies over the function's variables, which are dead by then.
    result: Slot,
    returns: Vec<Forward>,
    pub exits: Vec<Exits>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn callable(&mut self, function: &'a Function) -> Type {
        self.callables.push(Callable { function, view: self.view(), was_called: false });
        Type::Callable(self.callables.len() - 1)
    }

    pub(super) fn declare_function(&mut self, function: &'a Function) -> Result<()> {
        let name = &function.name;
        let Some(Entity::Object(Object { ty: Type::Callable(id), .. })) =
            self.declared_here(&name.path)
        else {
            let ty = Type::Callable(self.callables.len());
            self.declare(name, Entity::Object(Object::constant(ty, [])))?;
            self.callable(function);
            return Ok(());
        };
        let first = self.callables[id].function;
        let is_defined_twice = first.body.is_some() && function.body.is_some();
        if is_defined_twice || first.parameters.len() != function.parameters.len() {
            return Err(outside(name.span, format!("a second function called `{}`", name.path))
                .with_related(first.name.span, "the first is here"));
        }
        if function.body.is_some() {
            self.callables[id] = Callable { function, view: self.view(), was_called: false };
        }
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        callee: &'a Expression,
        ty: Option<&'a TypeName>,
        arguments: &'a [Expression],
        at: Span,
    ) -> Result<Object> {
        match &callee.kind {
            Form::Member(whole, method) => return self.method(whole, method, arguments, at),
            Form::Name(name) if self.find(name)?.is_none() => {
                return self.built_in(name, ty, arguments, at);
            }
            _ => {}
        }
        let id = self.callee(callee)?;
        let (types, parameters) = (
            self.parameter_types(id, arguments.len(), at)?,
            &self.callables[id].function.parameters,
        );
        let mut bound = Vec::new();
        for ((parameter, ty), argument) in parameters.iter().zip(types).zip(arguments) {
            bound.push(self.pass(parameter, ty, argument)?);
        }
        self.inline(id, bound, at)
    }

    pub(super) fn callee(&mut self, callee: &'a Expression) -> Result<usize> {
        match self.expression(callee)?.ty {
            Type::Callable(id) => Ok(id),
            other => {
                Err(mismatch(callee.span, format!("expected a function, but this is {other}")))
            }
        }
    }

    /// Each parameter's type, or nothing for `auto`. For an array, the type of its elements.
    pub(super) fn parameter_types(
        &mut self,
        id: usize,
        given: usize,
        at: Span,
    ) -> Result<Vec<Option<Type>>> {
        let Callable { function, view, .. } = self.callables[id];
        let name = if function.name.path.is_empty() { "lambda" } else { &function.name.path };
        check_count(name, function.parameters.iter().map(|it| it.name.path.as_str()), given, at)?;
        let scope = self.scope_under(view);
        self.within(scope, |this| {
            function.parameters.iter().map(|it| this.resolve(&it.ty)).collect()
        })
    }

    fn pass(
        &mut self,
        parameter: &'a Variable,
        ty: Option<Type>,
        argument: &'a Expression,
    ) -> Result<Object> {
        let at = argument.span;
        let object = self.source(parameter, ty.as_ref(), argument)?;
        if parameter.lengths.is_empty() {
            return self.bind(parameter, ty, object, None, at);
        }
        let mut element = Some(&object.ty);
        for _ in &parameter.lengths {
            element = match element {
                Some(Type::Array(inner, _)) => Some(inner),
                _ => None,
            };
        }
        let is_const = parameter.ty.is_const;
        if element.is_none() || element != ty.as_ref() || (object.is_const && !is_const) {
            let constness = if object.is_const { ", and `const`" } else { "" };
            return Err(mismatch(
                at,
                format!("the array parameter cannot take this: it is {}{constness}", object.ty),
            ));
        }
        Ok(Object { is_const, ..self.pinned(object, at) })
    }

    /// Writes out a function's body, with its parameters already made.
    pub(super) fn inline(
        &mut self,
        id: usize,
        parameters: Vec<Object>,
        at: Span,
    ) -> Result<Object> {
        self.callables[id].was_called = true;
        let Callable { function, view, .. } = self.callables[id];
        let Some((body, end)) = &function.body else {
            let message = format!("`{}` is declared, but has no body", function.name.path);
            return Err(Diagnostic::error("unknown-name", at, message));
        };
        // With other lambdas for its arguments, a function may well be entered again.
        let call = (id, parameters.iter().map(|it| it.ty.clone()).collect());
        if self.open_calls.contains(&call) {
            return Err(outside(at, "recursion").with_hint("write a loop"));
        }
        self.open_calls.push(call);
        if !function.is_constexpr {
            self.ordinary_calls.push(at);
        }
        let (scope, mark) = (self.scope_under(view), self.code.mark());
        self.scopes[scope].is_in_function = true;
        self.scopes[scope].captures_nothing = !function.captures;
        let outer =
            std::mem::replace(&mut self.frame, Frame { result: mark.slot, ..Frame::default() });
        self.within(scope, |this| {
            this.frame.result_type = this.resolve(&function.returns)?;
            for (parameter, object) in function.parameters.iter().zip(parameters) {
                this.declare(&parameter.name, Entity::Object(object))?;
            }
            this.statements(body)
        })?;
        self.open_calls.pop();
        let frame = std::mem::replace(&mut self.frame, outer);
        Ok(self.finish(frame, mark, *end))
    }

    fn finish(&mut self, mut frame: Frame, mark: Mark, end: Span) -> Object {
        let ty = frame.result_type.unwrap_or(Type::Void);
        let ends_in_return = frame.returns.pop_if(|last| self.code.take_back(*last)).is_some();
        if ty != Type::Void && !ends_in_return {
            self.code.emit(Instruction::NoReturn, end);
        }
        self.code.land(frame.returns);
        self.code.release(mark);
        let result = self.code.allocate(ty.words());
        let words: Vec<_> = (result..result + ty.words()).map(Operand::Slot).collect();
        Object::value(ty, words)
    }

    pub(super) fn give_back(&mut self, value: Option<&'a Expression>, at: Span) -> Result<()> {
        let mark = self.code.mark();
        let known = self.frame.result_type.clone();
        let is_deduced = self
            .open_calls
            .last()
            .is_some_and(|it| self.callables[it.0].function.returns.is_auto());
        let object = match (value, &known) {
            (None, _) => Object::void(),
            (Some(value), Some(ty)) if !is_deduced => {
                Object::value(ty.clone(), self.initialise(ty, value)?)
            }
            (Some(value), _) => self.expression(value)?,
        };
        if let Some(ty) = known.filter(|ty| *ty != object.ty) {
            let error =
                mismatch(at, format!("this returns {}, but the function returns {ty}", object.ty));
            let hint = is_deduced
                .then_some("every `return` must give one type, unless `-> type` names it");
            return Err(hint.into_iter().fold(error, Diagnostic::with_hint));
        }
        if matches!(object.ty, Type::Callable(_) | Type::Array(..)) {
            return Err(outside(at, format!("returning {}", object.ty)));
        }
        let words = self.read(&object, at)?;
        self.code.copy_all(self.frame.result, &words, at);
        self.frame.result_type = Some(object.ty);
        self.frame.returns.push(self.code.jump(at));
        self.code.release(mark);
        Ok(())
    }

    /// Looks for errors in the functions that nothing calls, where their parameters' types are known.
    pub(super) fn check_uncalled(&mut self) -> Result<()> {
        let mut id = 0;
        while let Some(&Callable { function, was_called, .. }) = self.callables.get(id) {
            let is_plain = |it: &Variable| it.lengths.is_empty() && !it.ty.is_auto();
            if !was_called && function.body.is_some() && function.parameters.iter().all(is_plain) {
                let (mark, at) = (self.code.mark(), function.name.span);
                let types = self.parameter_types(id, function.parameters.len(), at)?;
                let blank = |(ty, parameter): (Type, &Variable)| {
                    let base = self.code.allocate(ty.words());
                    Object { is_const: parameter.ty.is_const, ..Object::variable(ty, base) }
                };
                let parameters =
                    types.into_iter().flatten().zip(&function.parameters).map(blank).collect();
                self.inline(id, parameters, at)?;
                self.code.rewind(mark);
            }
            id += 1;
        }
        Ok(())
    }
}
