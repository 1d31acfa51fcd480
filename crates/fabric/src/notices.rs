use fabricscope_source::{Diagnostic, Span};

/// What a run has to say about the program. Each is said once, however many PEs give cause.
#[derive(Clone, Default)]
pub struct Notices {
    pub warnings: Vec<Diagnostic>,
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
        if !self.warnings.iter().any(|known| known.span == span && known.code == code) {
            let (message, hint) = describe();
            self.warnings.push(Diagnostic::warning(code, span, message).with_hint(hint));
        }
    }
}
