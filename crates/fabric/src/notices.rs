use fabricscope_source::{Diagnostic, Span};

use crate::Tick;

/// What a run has to say about the program. Each is said once, however many PEs give cause.
#[derive(Clone, Default)]
pub struct Notices {
    pub warnings: Vec<Diagnostic>,
    pub fault: Option<Diagnostic>,
}

/// Makes a warning from its message.
pub type Warning<'a> = &'a dyn Fn(String) -> Diagnostic;

impl Tick<'_> {
    /// Adds a warning, which is worded only if it is new.
    #[cold]
    pub fn warn(&mut self, code: &'static str, span: Span, word: &dyn Fn(Warning) -> Diagnostic) {
        let warnings = &mut self.notices.warnings;
        if !warnings.iter().any(|known| known.span == Some(span) && known.code == code) {
            let warning = word(&|message| Diagnostic::warning(code, span, message));
            warnings.push(warning.in_cycle(self.now.0));
        }
    }
}
