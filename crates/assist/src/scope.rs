//! Declared names in either language, and where each can be seen.

use std::ops::{Range, RangeInclusive};

use crate::tokens::Tokens;
use crate::{Completion, Hover, Kind};

/// Where the scope of a name ends until its block is closed, and so that of a global.
const ENDLESS: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Variable,
    Const,
    Param,
    Socket,
    /// What Tungsten's `let` names.
    Range,
    Index,
    Iterator,
    Function,
    Type,
    /// Of the struct or union with this number.
    Field(usize),
}

pub struct Declared<'a> {
    pub name: &'a str,
    pub role: Role,
    pub signature: String,
    pub comment: String,
    /// Where the name is written, unless that is in another file.
    pub at: Option<usize>,
    pub scope: RangeInclusive<usize>,
    /// The number of the struct or union that it is, or is an array of.
    pub record: Option<usize>,
}

impl<'a> Declared<'a> {
    /// The name at token `index`, which can be seen from the offset `from`.
    pub fn new<K: Copy + PartialEq>(
        tokens: &Tokens<'a, K>,
        index: usize,
        role: Role,
        signature: String,
        from: usize,
    ) -> Self {
        let (name, at) = (tokens.spelling(index), Some(tokens.start(index)));
        let comment = tokens.comment(index);
        Self { name, role, signature, comment, at, scope: from..=ENDLESS, record: None }
    }

    pub fn is_global(&self) -> bool {
        *self.scope.end() == ENDLESS
    }

    pub fn hover(&self, range: Range<usize>) -> Hover {
        Hover { range, signature: self.signature.clone(), text: self.comment.clone() }
    }

    pub fn completion(&self) -> Completion {
        let kind = match self.role {
            Role::Const | Role::Param => Kind::Constant,
            Role::Function => Kind::Function,
            Role::Type => Kind::Type,
            _ => Kind::Variable,
        };
        let (detail, text) = (self.signature.clone(), self.comment.clone());
        Completion { label: self.name.to_owned(), kind, detail, text }
    }
}

/// Ends the scopes that are still open.
pub fn close(names: &mut [Declared], end: usize) {
    for declared in names.iter_mut().filter(|declared| declared.is_global()) {
        declared.scope = *declared.scope.start()..=end;
    }
}

/// Makes another file's names part of this one: its globals can be seen from the offset `from`.
pub fn adopt(names: &mut [Declared], from: usize) {
    for declared in names {
        let from = if declared.is_global() { from } else { ENDLESS };
        (declared.at, declared.scope) = (None, from..=*declared.scope.end());
    }
}

/// What can be seen from an offset, innermost and latest first.
pub fn visible<'n, 'a>(
    names: &'n [Declared<'a>],
    offset: usize,
) -> impl Iterator<Item = &'n Declared<'a>> {
    names.iter().rev().filter(move |declared| declared.scope.contains(&offset))
}
