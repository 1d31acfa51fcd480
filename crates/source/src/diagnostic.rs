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
    /// The array or the socket that it is about.
    topic: Option<String>,
    cycle: Option<u32>,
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

impl Spot {
    /// The most places on the grid that one diagnostic names.
    pub const MOST: usize = 256;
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
    /// For what a run brings to light, the cycle in which it first happened.
    pub cycle: Option<u32>,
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

    /// Names the array or the socket, so that warnings about the same one can be told as one.
    pub fn about(mut self, topic: &str) -> Self {
        self.surroundings.get_or_insert_default().topic = Some(topic.to_owned());
        self
    }

    pub fn in_cycle(mut self, cycle: u32) -> Self {
        self.surroundings.get_or_insert_default().cycle = Some(cycle);
        self
    }

    pub fn spots(&self) -> &[Spot] {
        self.surroundings.as_ref().map_or(&[], |it| &it.spots)
    }

    fn cycle(&self) -> Option<u32> {
        self.surroundings.as_ref()?.cycle
    }

    /// Whether both are about one thing in one file, or one is a lint and the other its coming true.
    pub fn is_same_mistake(&self, other: &Self) -> bool {
        let Some((own, others)) = self.span.zip(other.span) else { return false };
        let topics = [self, other].map(|it| it.surroundings.as_ref()?.topic.as_ref());
        self.code == other.code
            && match topics {
                [Some(a), Some(b)] => a == b && own.file == others.file,
                _ => own.overlaps(others) && self.cycle().is_some() != other.cycle().is_some(),
            }
    }

    /// Takes in a later warning of the same mistake. What has happened says more than a lint, so
    /// the first such leads. The lint keeps its hint, which knows the program's text.
    pub fn absorb(&mut self, mut other: Self) {
        if self.cycle().is_none() && other.cycle().is_some() {
            other.hint = self.hint.take();
            std::mem::swap(self, &mut other);
        }
        let (own, theirs) =
            (self.surroundings.get_or_insert_default(), other.surroundings.unwrap_or_default());
        for (span, part) in
            other.span.map(|it| (it, other.message)).into_iter().chain(theirs.related)
        {
            if !own.related.iter().map(|it| it.0).chain(self.span).any(|it| it.overlaps(span)) {
                own.related.push((span, part));
            }
        }
        for spot in theirs.spots {
            if !own.spots.iter().any(|it| (it.x, it.y) == (spot.x, spot.y)) {
                own.spots.push(spot);
            }
        }
        own.spots.truncate(Spot::MOST);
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
            cycle: surroundings.cycle,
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
