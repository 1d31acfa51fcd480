//! Each form of expression.

use fabricscope_source::{Diagnostic, Span, did_you_mean};

use super::Lowerer;
use super::names::Entity;
use super::objects::{Object, Storage};
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::Operand;
use crate::integer::{Integer, Operator};
use crate::syntax::{Expression, Form, Name, TypeName, Unary};
use crate::vocabulary::outside;

impl<'a> Lowerer<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expression) -> Result<Object> {
        let at = expression.span;
        self.nested(at, |this| match &expression.kind {
            &Form::Literal(ty, value) => Ok(Object::integer(ty, Operand::Constant(value))),
            Form::Name(name) => this.name(name),
            Form::Unary(unary, operand) => this.unary(*unary, operand, at),
            Form::Binary(operator, sides) => this.binary(*operator, sides, at),
            Form::Logical { settled_by, sides } => this.logical(*settled_by, sides, at),
            Form::Assign(operator, sides) => this.assign(*operator, sides, at),
            Form::Step { operator, is_postfix, target } => {
                this.step(*operator, *is_postfix, target, at)
            }
            Form::Comma(sides) => this.discard(&sides[0]).and_then(|()| this.expression(&sides[1])),
            Form::Conditional(parts) => this.conditional(parts, at),
            Form::Index(sides) => this.index(sides, at),
            Form::Member(whole, name) => this.member(whole, name),
            Form::Call(callee, ty, arguments) => this.call(callee, ty.as_deref(), arguments, at),
            Form::Cast { to, is_static, value } => this.cast(to, *is_static, value, at),
            Form::Construct(ty, list) => this.construct(ty, list, at),
            Form::List { .. } => {
                Err(mismatch(at, "nothing here says which type these braces make"))
            }
            Form::SizeOfType(ty) => this.concrete(ty).map(|ty| size(&ty)),
            Form::SizeOf(operand) => this.type_of(operand).map(|ty| size(&ty)),
            Form::Lambda(function) => Ok(Object::value(this.callable(function), [])),
        })
    }

    /// Lowers an expression for its effects alone.
    pub(super) fn discard(&mut self, expression: &'a Expression) -> Result<()> {
        let mark = self.code.mark();
        match &expression.kind {
            Form::Step { operator, target, .. } => {
                self.step(*operator, false, target, expression.span)?
            }
            _ => self.expression(expression)?,
        };
        self.code.release(mark);
        Ok(())
    }

    /// Checks an expression that will never run.
    pub(super) fn type_of(&mut self, expression: &'a Expression) -> Result<Type> {
        let (mark, calls) = (self.code.mark(), self.ordinary_calls.len());
        let ty = self.expression(expression)?.ty;
        self.code.rewind(mark);
        self.ordinary_calls.truncate(calls);
        Ok(ty)
    }

    /// Lowers an operand, and keeps its value if what is lowered next may change it.
    pub(super) fn operand(
        &mut self,
        expression: &'a Expression,
        may_change: bool,
    ) -> Result<Object> {
        let object = self.expression(expression)?;
        if !may_change {
            return Ok(object);
        }
        let words = self.read(&object, expression.span)?;
        Ok(self.pinned(Object::value(object.ty, words), expression.span))
    }

    /// A word that is not zero if the expression is true.
    pub(super) fn condition(&mut self, expression: &'a Expression) -> Result<Operand> {
        let object = self.expression(expression)?;
        let ty = if let Type::Integer(_) = object.ty { &object.ty } else { &Type::BOOL };
        Ok(self.read_as(&object, ty, expression.span)?[0])
    }

    fn name(&mut self, name: &Name) -> Result<Object> {
        match self.find(name)? {
            Some(Entity::Object(object)) => Ok(object),
            Some(_) => Err(mismatch(name.span, format!("`{}` is not a value", name.path))),
            None => super::library::constant(&name.path).ok_or_else(|| self.unknown(name)),
        }
    }

    fn unary(&mut self, unary: Unary, operand: &'a Expression, at: Span) -> Result<Object> {
        let object = self.expression(operand)?;
        let int = |value: i64| Object::integer(Integer::INT, Operand::Constant(value as u64));
        match (unary, &object.storage, &object.ty) {
            (Unary::Dereference, ..) => self.pointee(&object, at),
            (Unary::Address, &Storage::L1 { address }, &Type::Integer(to)) => {
                Ok(Object::value(Type::Pointer { to, is_const: object.is_const }, [address]))
            }
            (Unary::Address, ..) => Err(super::local_pointer(at)),
            (Unary::Plus, ..) => self.arithmetic(Operator::Add, &object, &int(0), at),
            (Unary::Minus, ..) => self.arithmetic(Operator::Subtract, &int(0), &object, at),
            (Unary::Not, ..) => self.arithmetic(Operator::Equal, &object, &int(0), at),
            (Unary::Complement, ..) => self.arithmetic(Operator::Xor, &object, &int(-1), at),
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &'a [Expression; 2],
        at: Span,
    ) -> Result<Object> {
        let left = self.operand(left, right.has_effects)?;
        let right = self.expression(right)?;
        self.arithmetic(operator, &left, &right, at)
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Object,
        right: &Object,
        at: Span,
    ) -> Result<Object> {
        if matches!(left.ty, Type::Pointer { .. }) || matches!(right.ty, Type::Pointer { .. }) {
            return self.pointer_arithmetic(operator, left, right, at);
        }
        let ((left_type, left), (right_type, right)) =
            (self.number(left, at)?, self.number(right, at)?);
        let ty =
            if operator.shifts() { left_type.promoted() } else { left_type.common(right_type) };
        let left = self.code.convert(left, left_type, ty, at);
        let right =
            if operator.shifts() { right } else { self.code.convert(right, right_type, ty, at) };
        let result = self.code.binary(operator, ty, [left, right], at);
        Ok(Object::integer(if operator.compares() { Integer::BOOL } else { ty }, result))
    }

    fn pointer_arithmetic(
        &mut self,
        operator: Operator,
        left: &Object,
        right: &Object,
        at: Span,
    ) -> Result<Object> {
        use Operator::{Add, Divide, Multiply, Subtract};
        match (operator, &left.ty, &right.ty) {
            (_, Type::Integer(_), _) if operator == Add => {
                self.pointer_arithmetic(Add, right, left, at)
            }
            (Add | Subtract, Type::Pointer { to, .. }, Type::Integer(_)) => {
                let (address, count) =
                    (self.read(left, at)?[0], self.read_as(right, &Type::U32, at)?[0]);
                let bytes = self.code.with(count, Multiply, to.bytes().into(), at);
                let moved = self.code.binary(operator, Integer::U32, [address, bytes], at);
                Ok(Object::value(left.ty.clone(), [moved]))
            }
            (_, &Type::Pointer { to, .. }, _) | (_, _, &Type::Pointer { to, .. })
                if operator.compares() || operator == Subtract =>
            {
                let ty = Type::Pointer { to, is_const: true };
                let sides = [self.read_as(left, &ty, at)?[0], self.read_as(right, &ty, at)?[0]];
                if operator.compares() {
                    return Ok(Object::integer(
                        Integer::BOOL,
                        self.code.binary(operator, Integer::U32, sides, at),
                    ));
                }
                let bytes = self.code.binary(Subtract, Integer::INT, sides, at);
                let sides = [bytes, Operand::Constant(to.bytes().into())];
                Ok(Object::integer(Integer::INT, self.code.binary(Divide, Integer::INT, sides, at)))
            }
            (_, left, right) => {
                Err(mismatch(at, format!("this cannot be done with {left} and {right}")))
            }
        }
    }

    fn logical(
        &mut self,
        settled_by: bool,
        [left, right]: &'a [Expression; 2],
        at: Span,
    ) -> Result<Object> {
        let first = self.initialise(&Type::BOOL, left)?[0];
        if let Operand::Constant(known) = first {
            let result = if (known != 0) == settled_by {
                self.type_of(right).map(|_| first)?
            } else {
                self.initialise(&Type::BOOL, right)?[0]
            };
            return Ok(Object::integer(Integer::BOOL, result));
        }
        let result = self.code.allocate(1);
        self.code.copy(result, first, at);
        let settled = self.code.branch(Operand::Slot(result), settled_by, left.span);
        let second = self.initialise(&Type::BOOL, right)?[0];
        self.code.copy(result, second, right.span);
        self.code.land(settled);
        Ok(Object::integer(Integer::BOOL, Operand::Slot(result)))
    }

    fn conditional(
        &mut self,
        [condition, then, otherwise]: &'a [Expression; 3],
        at: Span,
    ) -> Result<Object> {
        let test = self.condition(condition)?;
        if let Operand::Constant(known) = test {
            let (taken, other) = if known != 0 { (then, otherwise) } else { (otherwise, then) };
            let (other, object) = (self.type_of(other)?, self.expression(taken)?);
            let ty = meeting(&object.ty, &other, at)?;
            let words = self.read_as(&object, &ty, at)?;
            return Ok(Object::value(ty, words));
        }
        let skip = self.code.branch(test, false, condition.span);
        let first = self.expression(then)?;
        let words = self.read(&first, then.span)?;
        let base = self.code.allocate(first.ty.words());
        self.code.copy_all(base, &words, then.span);
        let end = self.code.jump(then.span);
        self.code.land(skip);
        let second = self.expression(otherwise)?;
        let ty = meeting(&first.ty, &second.ty, at)?;
        let words = self.read(&second, otherwise.span)?;
        self.code.copy_all(base, &words, otherwise.span);
        self.code.land([end]);
        let mut words: Vec<_> = (base..base + ty.words()).map(Operand::Slot).collect();
        // Either side lies extended to 64 bits, so one conversion serves for both.
        if let (&Type::Integer(ty), &Type::Integer(first), &Type::Integer(second)) =
            (&ty, &first.ty, &second.ty)
        {
            words[0] = self.code.convert(
                words[0],
                if ty.holds_all_of(first) { second } else { first },
                ty,
                at,
            );
        }
        Ok(Object::value(ty, words))
    }

    fn assign(
        &mut self,
        operator: Option<Operator>,
        [left, right]: &'a [Expression; 2],
        at: Span,
    ) -> Result<Object> {
        if let Form::Conditional(_) = left.kind {
            return Err(outside(left.span, "assigning to a `?:`").with_hint("write an `if`"));
        }
        if let (None, Form::List { .. }) = (operator, &right.kind) {
            let target = self.expression(left)?;
            let words = self.initialise(&target.ty, right)?;
            return self.write(&target, &words, left.span).map(|()| target);
        }
        let mut value = self.operand(right, left.has_effects)?;
        let target = self.expression(left)?;
        if let Some(operator) = operator {
            value = self.arithmetic(operator, &target, &value, at)?;
        }
        let words = self.read_as(&value, &target.ty, right.span)?;
        self.write(&target, &words, left.span).map(|()| target)
    }

    fn step(
        &mut self,
        operator: Operator,
        is_postfix: bool,
        target: &'a Expression,
        at: Span,
    ) -> Result<Object> {
        let target = self.expression(target)?;
        let mut before = Object::value(target.ty.clone(), self.read(&target, at)?);
        if is_postfix {
            before = self.pinned(before, at);
        }
        let one = Object::integer(Integer::INT, Operand::Constant(1));
        let after = self.arithmetic(operator, &before, &one, at)?;
        let words = self.read_as(&after, &target.ty, at)?;
        self.write(&target, &words, at)?;
        Ok(if is_postfix { before } else { target })
    }

    fn index(&mut self, [whole, index]: &'a [Expression; 2], at: Span) -> Result<Object> {
        let (whole, index) = (self.expression(whole)?, self.expression(index)?);
        self.element(&whole, &index, at)
    }

    fn member(&mut self, whole: &'a Expression, name: &Name) -> Result<Object> {
        let object = self.expression(whole)?;
        let members = match object.ty {
            Type::Command => "a0 a1 a2 a3 a4 a5 a6 a7 a8 a9",
            Type::Pair => "a b",
            Type::Pattern => "word",
            Type::Accessor => "bank_base_address page_size",
            _ => "",
        };
        let Some(index) = members.split(' ').position(|it| it == name.path) else {
            return Err(no_member(&object.ty, "member", members, name));
        };
        Ok(self.part(&object, Type::U32, Operand::Constant(index as u64), name.span))
    }

    pub(super) fn cast(
        &mut self,
        to: &'a TypeName,
        is_static: bool,
        value: &'a Expression,
        at: Span,
    ) -> Result<Object> {
        if to.is_reference {
            return Err(outside(to.span, "a cast to a reference"));
        }
        let (ty, mut object) = (self.concrete(to)?, self.expression(value)?);
        let mut read_as = ty.clone();
        if ty == Type::Void {
            return Ok(Object::void());
        }
        if !is_static && ty != Type::BOOL {
            if let Type::Pointer { .. } = object.ty {
                object.ty = Type::U32;
            }
            if let (Type::Pointer { .. }, Type::Integer(_)) = (&ty, &object.ty) {
                read_as = Type::U32;
            }
        }
        Ok(Object::value(ty, self.read_as(&object, &read_as, at)?))
    }
}

fn size(ty: &Type) -> Object {
    Object::integer(Integer::U32, Operand::Constant(ty.bytes().into()))
}

/// The type of a `?:`.
fn meeting(first: &Type, second: &Type, at: Span) -> Result<Type> {
    match (first, second) {
        _ if first == second => Ok(first.clone()),
        (Type::Integer(first), Type::Integer(second)) => Ok(Type::Integer(first.common(*second))),
        (&Type::Pointer { to, .. }, Type::Pointer { to: other, .. }) if to == *other => {
            Ok(Type::Pointer { to, is_const: true })
        }
        _ => Err(mismatch(at, format!("one side is {first}, and the other {second}"))),
    }
}

pub fn no_member(ty: &Type, kind: &str, known: &str, name: &Name) -> Diagnostic {
    let path = name.path.as_str();
    let hint = match (ty, path) {
        (Type::Command, "handler" | "first" | "count") => {
            Some(format!("write `km::{path}(command)`"))
        }
        (Type::Command, _) => Some("a command's arguments are `a0` to `a9`".to_owned()),
        _ if known.is_empty() => None,
        _ => did_you_mean(path, known.split(' '))
            .or(Some(format!("it has `{}`", known.replace(' ', "`, `")))),
    };
    let message = format!("{ty} has no {kind} `{path}` in the subset of C++ that is simulated");
    hint.into_iter()
        .fold(Diagnostic::error("unknown-name", name.span, message), Diagnostic::with_hint)
}
