//! The diagnostics of one program, in the order found.

use std::collections::BTreeSet;

use fabricscope_source::{Diagnostic, Span};

use crate::limits::MAX_ERRORS;

/// Says that an error is already in the log.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Fallible<T> = Result<T, Reported>;

#[derive(Default)]
pub struct Log {
    diagnostics: Vec<Diagnostic>,
    /// A function is checked for each kind of call, and would repeat itself.
    seen: BTreeSet<(&'static str, Option<Span>)>,
    errors: usize,
    /// The errors with their repeats.
    failures: usize,
    is_closed: bool,
}

impl Log {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.failures += usize::from(diagnostic.is_error());
        if self.is_closed || !self.seen.insert((diagnostic.code, diagnostic.span)) {
            return;
        }
        self.errors += usize::from(diagnostic.is_error());
        self.is_closed = self.errors == MAX_ERRORS;
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: &str, hint: &str) -> Reported {
        self.push(Diagnostic::error(code, span, message).with_hint(hint));
        Reported
    }

    /// Reports an error after which there is no point in going on.
    pub fn fatal(&mut self, code: &'static str, span: Span, message: &str, hint: &str) -> Reported {
        self.error(code, span, message, hint);
        self.is_closed = true;
        Reported
    }

    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}
