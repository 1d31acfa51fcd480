//! Makes a value of a known type from an expression, or from a list in braces or parentheses.

use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::objects::Object;
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::Operand;
use crate::syntax::{Expression, Form, TypeName};
use crate::vocabulary::outside;

/// A built-in's parameter: what it is called in a message, and its type.
pub type Parameter = (&'static str, Type);

const STREAM: [Parameter; 8] = [
    ("direction", Type::U32),
    ("tensor", Type::Accessor),
    ("first_tile", Type::U32),
    ("tiles", Type::U32),
    ("block_tiles", Type::U32),
    ("repetitions", Type::U32),
    ("halves", Type::Pair),
    ("pattern", Type::Pattern),
];

impl<'a> Lowerer<'a> {
    pub(super) fn initialise(&mut self, ty: &Type, from: &'a Expression) -> Result<Vec<Operand>> {
        if let Form::List { items, is_braced } = &from.kind {
            return self.nested(from.span, |this| this.list(ty, items, *is_braced, from.span));
        }
        let object = self.expression(from)?;
        if let (Type::Array(..), Type::Array(..)) = (ty, &object.ty) {
            return Err(mismatch(from.span, "an array is copied an element at a time"));
        }
        self.read_as(&object, ty, from.span)
    }

    /// `T(...)` or `T{...}`.
    pub(super) fn construct(
        &mut self,
        written: &'a TypeName,
        list: &'a Expression,
        at: Span,
    ) -> Result<Object> {
        let ty = self.concrete(written)?;
        match (&list.kind, &ty) {
            (
                Form::List { items, is_braced: false },
                Type::Integer(_) | Type::Pointer { .. } | Type::Void,
            ) if items.len() == 1 => self.cast(written, false, &items[0], at),
            _ => self.initialise(&ty, list).map(|words| Object::value(ty, words)),
        }
    }

    /// What a variable holds that is given nothing.
    pub(super) fn zeros(&mut self, ty: &Type, at: Span) -> Result<Vec<Operand>> {
        self.grow(ty.words(), at)?;
        Ok(vec![Operand::Constant(0); ty.words() as usize])
    }

    fn list(
        &mut self,
        ty: &Type,
        items: &'a [Expression],
        is_braced: bool,
        at: Span,
    ) -> Result<Vec<Operand>> {
        match (ty, items) {
            (Type::Array(element, length), _) => {
                let is_bare = |it: &&Expression| !matches!(it.kind, Form::List { .. });
                if let (Type::Array(..), Some(bare)) = (&**element, items.iter().find(is_bare)) {
                    return Err(outside(bare.span, "a row without braces of its own"));
                }
                if let Some(extra) = items.get(*length as usize) {
                    return Err(mismatch(extra.span, format!("this is one too many for {ty}")));
                }
                let mut words = self.in_order(std::iter::repeat(&**element), items)?;
                words.extend(self.zeros(ty, at)?.drain(words.len()..));
                Ok(words)
            }
            (Type::Stream, [] | [_, _, ..]) => self.arguments("km::Stream", &STREAM, items, at),
            (Type::Accessor, [] | [_, _, ..]) => self.accessor(items, at),
            (Type::Pair, [_, _, ..]) => {
                self.arguments("km::BufferPair", &[("a", Type::U32), ("b", Type::U32)], items, at)
            }
            (_, []) => self.zeros(ty, at),
            (&Type::Integer(integer), [only])
                if is_braced && !matches!(only.kind, Form::List { .. }) =>
            {
                let object = self.expression(only)?;
                match self.number(&object, only.span)? {
                    (was, Operand::Constant(value)) if !integer.can_hold(was.number(value)) => {
                        Err(mismatch(only.span, format!("{ty} cannot hold {}", was.number(value))))
                    }
                    (was, word) => Ok(vec![self.code.convert(word, was, integer, at)]),
                }
            }
            (_, [only]) => self.initialise(ty, only),
            (_, [_, extra, ..]) => {
                Err(mismatch(extra.span, format!("this is one too many for {ty}")))
            }
        }
    }

    /// The words of the items, each with the value that it has before the next is worked out.
    pub(super) fn in_order<'t>(
        &mut self,
        types: impl Iterator<Item = &'t Type>,
        items: &'a [Expression],
    ) -> Result<Vec<Operand>> {
        let last_effect = items.iter().rposition(|it| it.has_effects).unwrap_or(0);
        let mut words = Vec::new();
        for (index, (ty, item)) in types.zip(items).enumerate() {
            for word in self.initialise(ty, item)? {
                words.push(if index < last_effect {
                    self.code.hold(word, item.span)
                } else {
                    word
                });
            }
        }
        Ok(words)
    }

    pub(super) fn arguments(
        &mut self,
        callee: &str,
        parameters: &[Parameter],
        arguments: &'a [Expression],
        at: Span,
    ) -> Result<Vec<Operand>> {
        check_count(callee, parameters.iter().map(|it| it.0), arguments.len(), at)?;
        self.in_order(parameters.iter().map(|it| &it.1), arguments)
    }

    fn accessor(&mut self, items: &'a [Expression], at: Span) -> Result<Vec<Operand>> {
        let names = ["arguments", "address", "page_bytes"];
        check_count("TensorAccessor", names.into_iter().take(items.len().max(2)), items.len(), at)?;
        let offset = match self.expression(&items[0])?.ty {
            Type::AccessorArguments(offset) => offset,
            other => {
                let message = format!("expected `TensorAccessorArgs<N>()`, but this is {other}");
                return Err(mismatch(items[0].span, message));
            }
        };
        let mut words = self.in_order(std::iter::repeat(&Type::U32), &items[1..])?;
        let page_bytes = self.compile_argument(i128::from(offset) + 1, at)?;
        words.resize(2, Operand::Constant(page_bytes.into()));
        Ok(words)
    }
}

pub fn check_count<'n>(
    callee: &str,
    names: impl Iterator<Item = &'n str>,
    given: usize,
    at: Span,
) -> Result<()> {
    let names: Vec<_> = names.collect();
    if names.len() == given {
        return Ok(());
    }
    let plural = if names.len() == 1 { "" } else { "s" };
    let message =
        format!("`{callee}` takes {} argument{plural}, but is given {given}", names.len());
    Err(Diagnostic::error("wrong-arguments", at, message)
        .with_hint(format!("it is `{callee}({})`", names.join(", "))))
}
