use serde::{Deserialize, Serialize};

use crate::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Something to tell the author of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name in kebab case, on which scripts may depend.
    pub code: &'static str,
    pub message: String,
    /// Absent only when no source text is at fault, such as for a wrong option.
    pub span: Option<Span>,
    /// What to do about it.
    pub hint: Option<String>,
    /// Boxed, since few have any and every parser's result holds a diagnostic.
    surroundings: Option<Box<Surroundings>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Surroundings {
    related: Vec<(Span, String)>,
    spots: Vec<Spot>,
}

/// A PE, or one side of its router.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub x: u16,
    pub y: u16,
    /// `L`, `R`, `U`, `D` or `C`, as in a rule.
    pub side: Option<char>,
    pub color: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Related {
    pub file: String,
    pub line: u32,
    pub span: (u32, u32),
    pub message: String,
}

/// A diagnostic that stands without its [`Sources`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocatedDiagnostic {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// Start and end in the file's UTF-8 bytes, after any byte-order mark.
    pub span: Option<(u32, u32)>,
    pub hint: Option<String>,
    pub related: Vec<Related>,
    /// Some or all of the places on the grid where it shows.
    pub spots: Vec<Spot>,
}

impl Diagnostic {
    pub fn error(code: &'static str, at: impl Into<Option<Span>>, text: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: text.into(),
            span: at.into(),
            hint: None,
            surroundings: None,
        }
    }

    pub fn warning(
        code: &'static str,
        at: impl Into<Option<Span>>,
        text: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, at, text) }
    }

    pub fn note(code: &'static str, at: impl Into<Option<Span>>, text: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, at, text) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Points to other text, and says what part that has in it.
    pub fn with_related(mut self, span: Span, part: impl Into<String>) -> Self {
        self.surroundings.get_or_insert_default().related.push((span, part.into()));
        self
    }

    /// Adds a place on the grid where it shows.
    pub fn at(mut self, spot: Spot) -> Self {
        self.surroundings.get_or_insert_default().spots.push(spot);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn locate(&self, sources: &Sources) -> LocatedDiagnostic {
        let location = self.span.map(|span| sources.locate(span));
        let surroundings = self.surroundings.clone().unwrap_or_default();
        let related = |(span, message): &(Span, String)| Related {
            file: sources.name(span.file).to_owned(),
            line: sources.line(*span),
            span: (span.start, span.end),
            message: message.clone(),
        };
        LocatedDiagnostic {
            severity: self.severity,
            code: self.code.to_owned(),
            message: self.message.clone(),
            line: location.as_ref().map(|at| at.line),
            column: location.as_ref().map(|at| at.column),
            file: location.map(|at| at.file),
            span: self.span.map(|span| (span.start, span.end)),
            hint: self.hint.clone(),
            related: surroundings.related.iter().map(related).collect(),
            spots: surroundings.spots,
        }
    }
}

/// A hint that names the candidate nearest to a misspelt name, if one is near enough.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // Comparing is quadratic, and nobody mistypes a name this long by one letter.
    const LONGEST_COMPARED: usize = 64;
    let length = name.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let name = name.to_ascii_lowercase();
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count() <= LONGEST_COMPARED)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= (length + 1) / 3)
        .min()
        .map(|(_, nearest)| format!("did you mean `{nearest}`?"))
}
