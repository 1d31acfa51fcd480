//! What a use needs to know of statements that come after it, and the variables that serve them.
//!
//! A program that has such statements is checked twice, and the second time knows them all.

use std::collections::BTreeSet;

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::Checker;
use super::stream::Endpoint;
use crate::checked::{Storage, VariableId};
use crate::log::Fallible;
use crate::syntax::Name;

/// Variables and iterators go by the place of their declaration, which is the same both times.
#[derive(Default, PartialEq)]
pub struct Foresight {
    /// The arrays whose `.base` is assigned.
    pub pointers: BTreeSet<Span>,
    /// The iterators whose `.len` is used.
    pub sized: BTreeSet<Span>,
    /// All that is ever stored for a stream.
    pub endpoints: Vec<Endpoint>,
}

impl Checker<'_> {
    /// A variable in memory that leaves the addresses of the declared ones as they are.
    pub(super) fn hide(&mut self, text: String, ty: Scalar, span: Span) -> Fallible<VariableId> {
        let is_host = self.host.is_some();
        let storage = if is_host { self.allocate(&ty.into(), span)? } else { Storage::Data(0) };
        let id = self.new_variable(&Name { text, span }, &ty.into(), storage);
        self.program.variables[id.0].is_global = false;
        self.hidden.extend((!is_host).then_some(id));
        Ok(id)
    }

    pub(super) fn place_hidden(&mut self) {
        for id in std::mem::take(&mut self.hidden) {
            let variable = &mut self.program.variables[id.0];
            variable.storage = Storage::Data(self.program.data_words);
            self.program.data_words += variable.words;
        }
    }
}
