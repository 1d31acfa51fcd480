//! The words before a declared name, and the types in casts.

use std::rc::Rc;

use fabricscope_source::{Diagnostic, Span};

use super::Parser;
use crate::Result;
use crate::integer::Integer;
use crate::lexer::Kind;
use crate::preprocessor::Token;
use crate::syntax::{Base, TypeName};
use crate::vocabulary::{IDLE_QUALIFIERS, TYPE_KEYWORDS, has, is_library_type, outside};

/// What the names of one declaration share.
pub struct Specifiers {
    pub ty: TypeName,
    pub is_constexpr: bool,
    pub is_static: bool,
}

impl Parser<'_> {
    /// The path that comes next, and how many tokens it has.
    fn path_ahead(&self) -> (String, usize) {
        let mut length = 1;
        while self.ahead(length).text == "::" {
            length += 2;
        }
        ((0..length).map(|it| self.ahead(it).text).collect(), length)
    }

    fn sees_qualifier(&self) -> bool {
        let word = self.peek().text;
        has(IDLE_QUALIFIERS, word) || has("const constexpr static", word)
    }

    pub(super) fn sees_type(&self) -> bool {
        if self.peek().kind != Kind::Name {
            return false;
        }
        let (path, length) = self.path_ahead();
        self.sees_qualifier()
            || has(TYPE_KEYWORDS, &path)
            || is_library_type(&path)
            || self.types.contains(self.ahead(length - 1).text)
    }

    /// A type that is not being constructed, or any two names in a row: a misspelt type.
    pub(super) fn sees_declaration(&self) -> bool {
        let after = self.ahead(self.path_ahead().1);
        if self.sees_type() {
            !matches!(after.text, "(" | "{") && !self.sees_constructed_template()
        } else {
            self.sees_identifier() && after.kind == Kind::Name
        }
    }

    /// Such as `TensorAccessorArgs<0>()`.
    fn sees_constructed_template(&self) -> bool {
        let ends = |it: &Token| matches!(it.text, ">" | ";" | "{");
        self.ahead(1).text == "<"
            && (self.tokens[self.at..].iter().position(ends))
                .is_some_and(|close| matches!(self.ahead(close + 1).text, "(" | "{"))
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let start = self.peek().span;
        let (mut qualifiers, mut keywords, mut named) = (Vec::new(), Vec::new(), None);
        loop {
            if self.sees_qualifier() {
                qualifiers.push(self.next().text);
            } else if named.is_none() && has(TYPE_KEYWORDS, self.peek().text) {
                keywords.push(self.next().text);
            } else if named.is_none() && keywords.is_empty() && self.sees_identifier() {
                named = Some(self.named_type()?);
            } else {
                break;
            }
        }
        let span = self.since(start);
        let base = match named {
            Some(named) => named,
            None if keywords.is_empty() => return Err(self.expected("a type")),
            None => keyword_type(&keywords, span)?,
        };
        let is_const = qualifiers.contains(&"const");
        Ok(Specifiers {
            ty: TypeName { base, is_const, pointee_is_const: None, is_reference: false, span },
            is_constexpr: qualifiers.contains(&"constexpr"),
            is_static: qualifiers.contains(&"static"),
        })
    }

    fn named_type(&mut self) -> Result<Base> {
        let name = self.path()?;
        if !self.eat("<") {
            return Ok(Base::Named(name, None));
        }
        if name.path != "TensorAccessorArgs" {
            return Err(outside(name.span, format!("the template `{}`", name.path)));
        }
        let argument = self.nested(Self::template_argument)?;
        self.expect(">")?;
        Ok(Base::Named(name, Some(Rc::new(argument))))
    }

    /// Adds the `*` or `&` that may follow the specifiers.
    pub(super) fn indirection(&mut self, mut ty: TypeName) -> Result<TypeName> {
        if self.eat("*") {
            ty.pointee_is_const = Some(std::mem::take(&mut ty.is_const));
            while self.sees_qualifier() {
                ty.is_const |= self.next().text == "const";
            }
        }
        if self.sees("*") {
            return Err(outside(self.peek().span, "a pointer to a pointer"));
        }
        ty.is_reference = self.eat("&") || self.eat("&&");
        Ok(ty)
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        let ty = self.specifiers()?.ty;
        self.indirection(ty)
    }
}

/// On RISC-V a `long` has 32 bits, and a plain `char` has no sign.
fn keyword_type(keywords: &[&str], at: Span) -> Result<Base> {
    let is_sign = |word: &&str| word.ends_with("signed");
    let (signs, mut sizes): (Vec<&str>, Vec<&str>) = keywords.iter().copied().partition(is_sign);
    sizes.sort_unstable();
    let bits = match (signs.as_slice(), sizes.as_slice()) {
        ([], ["void"]) => return Ok(Base::Void),
        ([], ["auto"]) => return Ok(Base::Auto),
        ([], ["bool"]) => return Ok(Base::Integer(Integer::BOOL)),
        ([], ["char"]) => return Ok(Base::Integer(Integer::unsigned(8))),
        ([_], ["char"]) => 8,
        ([] | [_], ["short"] | ["int", "short"]) => 16,
        ([] | [_], [] | ["int"] | ["long"] | ["int", "long"]) => 32,
        ([] | [_], ["long", "long"] | ["int", "long", "long"]) => 64,
        _ => return Err(Diagnostic::error("syntax", at, "these words make no type")),
    };
    Ok(Base::Integer(Integer { bits, is_signed: signs != ["unsigned"] }))
}
