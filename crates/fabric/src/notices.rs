use fabricscope_source::{Diagnostic, Span};

/// What a run has to say about the program. Each is said once, however many PEs give cause.
#[derive(Clone, Default)]
pub struct Notices {
    pub warnings: Vec<Diagnostic>,
    pub fault: Option<Diagnostic>,
}

/// Makes a warning from its message.
pub type Warning<'a> = &'a dyn Fn(String) -> Diagnostic;

impl Notices {
    /// Adds a warning, which is worded only if it is new.
    #[cold]
    pub fn warn(&mut self, code: &'static str, span: Span, word: &dyn Fn(Warning) -> Diagnostic) {
        if !self.warnings.iter().any(|known| known.span == Some(span) && known.code == code) {
            self.warnings.push(word(&|message| Diagnostic::warning(code, span, message)));
        }
    }
}
