//! Attributes and pragmas before a statement: microthreads, vector steps and dot products.

use fabricscope_source::{Span, did_you_mean};

use super::Checker;
use crate::checked::{Steps, Stmt, StmtKind};
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Attribute, Name, StmtKind as Written};

const MICROTHREADS: &str = "uthread.enable";
const PREF_LEN: &str = "vectorize.pref_len";
const MAX_LEN: &str = "vectorize.max_len";
const LANE: &str = "vectorize.iter";

const DOT_STATE: &str = "dot.state";
const DOT_LOAD: &str = "dot.load";
pub const STATEMENT_ATTRIBUTES: [&str; 6] =
    [MICROTHREADS, PREF_LEN, MAX_LEN, LANE, DOT_STATE, DOT_LOAD];
pub const SOCKET_ATTRIBUTES: [&str; 3] = ["dir", "id", "iq"];

/// What the lists before one statement say.
#[derive(Default)]
struct Settings {
    microthreads: Option<bool>,
    /// The first `vectorize` attribute.
    vectorize: Option<Span>,
    pref_len: Option<u16>,
    max_len: Option<u16>,
    lane: Option<Name>,
}

impl Checker<'_> {
    /// Lists that follow each other count as one, since a pragma holds only one attribute.
    pub(super) fn attributed(&mut self, written: &syntax::Stmt) -> Fallible<StmtKind> {
        let outer = self.frame.dot;
        let checked = self.under_attributes(written);
        self.frame.dot = outer;
        checked
    }

    fn under_attributes(&mut self, mut body: &syntax::Stmt) -> Fallible<StmtKind> {
        let mut settings = Settings::default();
        while let Written::Attributed(attributes, inner) = &body.kind {
            attributes.iter().try_for_each(|attribute| self.attribute(attribute, &mut settings))?;
            body = inner;
        }
        if matches!(
            body.kind,
            Written::Declaration(_) | Written::Let(..) | Written::Iterator { .. }
        ) {
            let message = "an attribute or pragma cannot stand before a declaration";
            let hint = "put it before a statement";
            return Err(self.log.error("misplaced", body.span, message, hint));
        }
        // A `∑` is one instruction already.
        let body = match settings.vectorize.filter(|_| super::dot::summed(body).is_none()) {
            Some(span) => {
                Box::new(Stmt { kind: self.stepped_loop(&settings, span, body)?, span: body.span })
            }
            None => self.body(body),
        };
        Ok(match settings.microthreads {
            Some(enabled) => StmtKind::Microthreads { enabled, body },
            None => body.kind,
        })
    }

    #[inline(never)]
    fn attribute(&mut self, attribute: &Attribute, settings: &mut Settings) -> Fallible<()> {
        let Name { text, span } = &attribute.name;
        if [PREF_LEN, MAX_LEN, LANE].contains(&text.as_str()) {
            settings.vectorize.get_or_insert(*span);
        }
        match (text.as_str(), attribute.arguments.as_slice()) {
            (MICROTHREADS, [word]) => settings.microthreads = Some(self.choice(word, "on", "off")?),
            (PREF_LEN, [length]) => settings.pref_len = Some(self.step_length(length)?),
            (MAX_LEN, [length]) => settings.max_len = Some(self.step_length(length)?),
            (LANE, [name]) if name.as_name().is_some() => settings.lane = name.as_name(),
            (PREF_LEN | MAX_LEN | LANE, _) => {
                let message = format!("`{text}` has the wrong arguments");
                let example = if text == LANE { "j" } else { "16" };
                return Err(self.bad_attribute(
                    *span,
                    &message,
                    &format!("write `{text}({example})`"),
                ));
            }
            (DOT_STATE, [word]) => self.frame.dot.goes_on = self.choice(word, "on", "off")?,
            (DOT_LOAD, [word]) => self.frame.dot.is_unstored = self.choice(word, "off", "on")?,
            _ => self.ignore_attribute(attribute, &STATEMENT_ATTRIBUTES),
        }
        Ok(())
    }

    fn step_length(&mut self, written: &syntax::Expr) -> Fallible<u16> {
        let length = self.constant_integer(written)?;
        u16::try_from(length).ok().filter(|&length| length > 0).ok_or_else(|| {
            let message = format!("a step cannot have {length} elements");
            self.bad_attribute(written.span, &message, "the hardware's steps have 1 to 63")
        })
    }

    /// `span` is that of the attributes.
    #[inline(never)]
    fn stepped_loop(
        &mut self,
        settings: &Settings,
        span: Span,
        written: &syntax::Stmt,
    ) -> Fallible<StmtKind> {
        let Written::For(head, body) = &written.kind else {
            let message = "`vectorize` attributes apply only to a `∀` loop";
            return Err(self.log.error("misplaced", span, message, "put them directly before one"));
        };
        let Some(pref_len) = settings.pref_len else {
            let message = "a vector-step loop needs a preferred step length";
            let hint = format!("add `{PREF_LEN}({})`", settings.max_len.unwrap_or(16));
            return Err(self.log.error("missing-pref-len", span, message, &hint));
        };
        let loops_before = self.loops;
        let (mut checked, lane) = self.for_loop(head, settings.lane.as_ref(), body)?;
        if self.loops > loops_before + 1 {
            let message = "a vector-step loop cannot have a `∀` loop inside it, even in a call";
            let hint = "put the attributes directly before the innermost loop";
            return Err(self.log.error("nested-vector-step", span, message, hint));
        }
        if checked.end.is_none() {
            let message = "an endless loop cannot be cut into steps";
            return Err(self.bad_attribute(span, message, "put a finite loop inside `forever`"));
        }
        let max_len = settings.max_len.unwrap_or(pref_len);
        let allows_sockets = settings.microthreads == Some(false);
        checked.steps = Some(Steps { pref_len, max_len, lane, allows_sockets });
        Ok(StmtKind::For(checked))
    }

    fn bad_attribute(&mut self, span: Span, message: &str, hint: &str) -> Reported {
        self.log.error("bad-attribute", span, message, hint)
    }

    /// Whether an attribute's argument is the first of the two words that it may be.
    pub(super) fn choice(
        &mut self,
        argument: &syntax::Expr,
        yes: &str,
        no: &str,
    ) -> Fallible<bool> {
        match argument.as_name() {
            Some(word) if word.text == yes || word.text == no => Ok(word.text == yes),
            _ => {
                let (message, hint) = ("this is no setting", format!("write `{yes}` or `{no}`"));
                Err(self.log.error("bad-attribute", argument.span, message, &hint))
            }
        }
    }

    pub(super) fn ignore_attribute(&mut self, attribute: &Attribute, known: &[&str]) {
        let Name { text, span } = &attribute.name;
        let hint = match did_you_mean(text, known.iter().copied()) {
            _ if known.contains(&text.as_str()) => "give it one argument".to_owned(),
            hint => hint.unwrap_or_else(|| "remove it".to_owned()),
        };
        self.warn("unknown-attribute", *span, &format!("`{text}` has no effect here"), &hint);
    }
}
