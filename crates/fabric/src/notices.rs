use std::collections::BTreeMap;

use fabricscope_source::{Diagnostic, Span};

/// What a run has to say about the program. Each is said once, however many PEs give cause.
#[derive(Clone, Default)]
pub struct Notices {
    warnings: BTreeMap<(&'static str, Option<Span>), Diagnostic>,
    pub fault: Option<Diagnostic>,
}

impl Notices {
    /// Adds a warning, for which `describe` gives the message and the hint.
    #[cold]
    pub fn warn(
        &mut self,
        code: &'static str,
        span: Option<Span>,
        describe: &dyn Fn() -> (String, &'static str),
    ) {
        self.warnings.entry((code, span)).or_insert_with(|| {
            let (message, hint) = describe();
            Diagnostic::warning(code, span, message).with_hint(hint)
        });
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.values()
    }
}
