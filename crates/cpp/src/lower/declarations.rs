//! Gives names to variables, constants and types.

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::constants::Start;
use super::names::Entity;
use super::objects::{Object, Storage};
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::Operand;
use crate::integer::Integer;
use crate::syntax::{Enumeration, Expression, Form, Name, Statement, Variable};
use crate::vocabulary::outside;

impl<'a> Lowerer<'a> {
    pub(super) fn declare_variable(&mut self, variable: &'a Variable) -> Result<()> {
        let Variable { name, is_constexpr, .. } = variable;
        let (at, is_const) = (name.span, variable.ty.is_const || *is_constexpr);
        let is_local_static = variable.is_static && self.scopes[self.scope].is_in_function;
        if is_local_static && !is_const {
            return Err(outside(at, "a `static` variable in a function")
                .with_hint("declare it outside the function"));
        }
        let ty = self.declared_type(variable)?;
        let start = self.start();
        let object = match (&variable.initialiser, &ty) {
            (Some(from), _) => self.source(variable, ty.as_ref(), from)?,
            (None, Some(ty))
                if !variable.ty.is_reference
                    && (!is_const || ty.words() == 0)
                    && !matches!(ty, Type::Stream | Type::Accessor) =>
            {
                Object::value(ty.clone(), self.zeros(ty, at)?)
            }
            (None, _) => {
                return Err(mismatch(at, format!("`{}` needs an initial value", name.path)));
            }
        };
        let from = variable.initialiser.as_ref().map_or(at, |it| it.span);
        let object = if *is_constexpr || is_local_static {
            let ty = ty.unwrap_or_else(|| object.ty.clone());
            let words = self.read_as(&object, &ty, from)?;
            let words = self.evaluate(start, &words, from)?;
            self.named_constant(name, ty, words)?
        } else {
            self.bind(variable, ty, object, Some(start), from)?
        };
        self.declare(name, Entity::Object(object))
    }

    /// Gives nothing for `auto`.
    pub(super) fn declared_type(&mut self, variable: &'a Variable) -> Result<Option<Type>> {
        let at = variable.name.span;
        let Some(mut ty) = self.resolve(&variable.ty)? else {
            return match variable.lengths.is_empty() {
                true => Ok(None),
                false => Err(mismatch(at, "an array's elements cannot be `auto`")),
            };
        };
        for (dimension, length) in variable.lengths.iter().enumerate().rev() {
            let length = match (length, variable.initialiser.as_ref().map(|it| &it.kind)) {
                (Some(length), _) => self.constant_integer(length)?,
                (None, Some(Form::List { items, .. })) if dimension == 0 => items.len() as i128,
                (None, _) => return Err(mismatch(at, "this array needs a length")),
            };
            ty = Type::array(ty, length, at)?;
        }
        Ok(Some(ty))
    }

    /// What a variable or a parameter is made from.
    pub(super) fn source(
        &mut self,
        variable: &Variable,
        ty: Option<&Type>,
        from: &'a Expression,
    ) -> Result<Object> {
        match (ty, &from.kind) {
            (None, Form::List { items, .. }) if items.len() == 1 => self.expression(&items[0]),
            (Some(ty), Form::List { .. }) => {
                Ok(Object::value(ty.clone(), self.initialise(ty, from)?))
            }
            (Some(ty @ Type::Array(..)), _) if !variable.ty.is_reference => {
                Ok(Object::value(ty.clone(), self.initialise(ty, from)?))
            }
            _ => self.expression(from),
        }
    }

    /// Makes a variable or a parameter. With a `start`, a `const` one becomes a constant if it can.
    pub(super) fn bind(
        &mut self,
        variable: &Variable,
        ty: Option<Type>,
        object: Object,
        start: Option<Start>,
        from: Span,
    ) -> Result<Object> {
        let (written, at) = (&variable.ty, variable.name.span);
        let is_deduced = ty.is_none();
        // A parameter is made at the line of its argument.
        let made_at = if start.is_some() { at } else { from };
        let ty = ty.unwrap_or_else(|| object.ty.clone());
        if ty == Type::Void {
            return Err(mismatch(at, "a variable cannot be `void`"));
        }
        if written.is_reference {
            let is_const = written.is_const || (is_deduced && object.is_const);
            if object.has_place() && object.ty == ty && (is_const || !object.is_const) {
                return Ok(Object { is_const, ..self.pinned(object, from) });
            }
            if !is_const && !is_deduced {
                let message = format!("the reference needs a variable of {ty} that may be changed");
                return Err(mismatch(from, message).with_related(at, "the reference"));
            }
        } else if is_deduced && matches!(ty, Type::Array(..)) {
            return Err(super::local_pointer(from).with_hint("take the array as `auto&`"));
        }
        let words = self.read_as(&object, &ty, from)?;
        if !written.is_const {
            return Ok(self.variable(ty, &words, made_at));
        }
        if let Some(Ok(words)) = start.map(|start| self.evaluate(start, &words, from)) {
            return Ok(Object::constant(ty, words));
        }
        if let Type::Array(..) = ty {
            return Ok(Object { is_const: true, ..self.variable(ty, &words, made_at) });
        }
        // What this declaration worked out is its own already, and what is constant needs no slot.
        let own = start.map_or(u32::MAX, |it| it.mark.slot);
        let keep = |word| match word {
            Operand::Slot(slot) if slot < own => self.code.hold(word, made_at),
            _ => word,
        };
        Ok(Object {
            ty,
            storage: Storage::Words(words.into_iter().map(keep).collect()),
            is_const: true,
        })
    }

    pub(super) fn enumeration(&mut self, enumeration: &'a Enumeration) -> Result<()> {
        let fixed = match &enumeration.ty {
            None => None,
            Some(written) => match self.concrete(written)? {
                Type::Integer(integer) => Some(integer),
                other => {
                    return Err(mismatch(
                        written.span,
                        format!("expected an integer type, not {other}"),
                    ));
                }
            },
        };
        let (scope, mut next, mut widest) = (self.inner_scope(), 0, fixed.unwrap_or(Integer::INT));
        for (name, value) in &enumeration.members {
            if let Some(value) = value {
                next = self.within(scope, |this| this.constant_integer(value))?;
            }
            let choices =
                fixed.map_or([Integer::INT, Integer::U32, Integer::signed(64)], |it| [it; 3]);
            let Some(ty) = choices.into_iter().find(|it| it.can_hold(next)) else {
                return Err(mismatch(name.span, format!("the enumeration cannot hold {next}")));
            };
            widest = fixed.unwrap_or(widest.common(ty));
            let member = Entity::Object(Object::constant(Type::Integer(ty), [next as u64]));
            self.within(scope, |this| this.declare(name, member.clone()))?;
            if !enumeration.is_scoped {
                self.declare(name, member)?;
            }
            next += 1;
        }
        let entity = Entity::Type(Type::Integer(widest), Some(scope));
        enumeration.name.as_ref().map_or(Ok(()), |name| self.declare(name, entity))
    }

    pub(super) fn namespace(
        &mut self,
        name: Option<&'a Name>,
        items: &'a [Statement],
    ) -> Result<()> {
        let scope = match name.map(|name| (name, self.declared_here(&name.path))) {
            None => self.scope,
            Some((_, Some(Entity::Namespace(scope)))) => scope,
            Some((name, _)) => {
                let scope = self.inner_scope();
                self.declare(name, Entity::Namespace(scope))?;
                scope
            }
        };
        self.within(scope, |this| this.statements(items))
    }

    pub(super) fn static_assert(
        &mut self,
        condition: &'a Expression,
        message: Option<&str>,
    ) -> Result<()> {
        if self.constant_integer(condition)? != 0 {
            return Ok(());
        }
        let reason = message.map(|it| format!(": {it}")).unwrap_or_default();
        Err(Diagnostic::error(
            "static-assert",
            condition.span,
            format!("the assertion fails{reason}"),
        ))
    }
}
