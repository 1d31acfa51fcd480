//! From files and options to an image.

use std::collections::BTreeMap;

use fabricscope_isa::{Image, Symbol};
use fabricscope_lesson::{ROWS_FILE, Row, parse_rows};
use fabricscope_model::{Cycle, Options};
use fabricscope_paint::Variable;
use fabricscope_source::{
    Diagnostic, LocatedDiagnostic, Sources, composed, did_you_mean, inserted, parse_float,
};

use crate::Files;

/// The row's variable that sets the cycle cap.
const CYCLES_VARIABLE: &str = "CYCLES";
const DEFAULT_CYCLE_CAP: Cycle = Cycle(1_000_000);

/// A project that has been built for one row.
pub struct Project {
    pub variables: BTreeMap<String, Variable>,
    pub cycle_cap: Cycle,
    pub image: Image,
}

impl Project {
    /// There is no project only if an error was reported.
    pub fn build(
        sources: &Sources,
        options: &Options,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let settings = variables(sources, options)
            .and_then(|variables| Ok((cycle_cap(options, &variables)?, variables)));
        let (cycle_cap, variables) = settings.map_err(|error| diagnostics.push(error)).ok()?;
        let image = fabricscope_link::build(sources, &variables, diagnostics)?;
        Some(Self { variables, cycle_cap, image })
    }
}

/// The rows of a project's `test.rc`, if it has one.
pub fn rows(files: &Files) -> Result<Vec<Row>, Box<LocatedDiagnostic>> {
    let sources = Sources::from_iter(files);
    rows_of(&sources).map_err(|error| Box::new(error.locate(&sources)))
}

/// Text about a project, unless it does not build, and the diagnostics.
pub type Description = (Option<String>, Vec<LocatedDiagnostic>);

/// The listing of every kernel.
pub fn listing(files: &Files, options: &Options) -> Description {
    describe(files, options, crate::plan::listing_text)
}

/// Where each symbol's words lie.
pub fn symbol_map(files: &Files, options: &Options) -> Description {
    describe(files, options, |image, _| {
        image.symbols.iter().flat_map(Symbol::map_lines).map(|line| line + "\n").collect()
    })
}

fn describe(files: &Files, options: &Options, text: fn(&Image, &Sources) -> String) -> Description {
    let sources = Sources::from_iter(files);
    let mut diagnostics = Vec::new();
    let project = Project::build(&sources, options, &mut diagnostics);
    (project.map(|project| text(&project.image, &sources)), locate(&diagnostics, &sources))
}

/// Gives one diagnostic for each mistake.
pub fn locate(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<LocatedDiagnostic> {
    let mut mistakes: Vec<Diagnostic> = Vec::new();
    for diagnostic in diagnostics.iter().cloned() {
        match mistakes.iter_mut().find(|it| it.is_same_mistake(&diagnostic)) {
            Some(known) => known.absorb(diagnostic),
            None => mistakes.push(diagnostic),
        }
    }
    mistakes.iter().map(|diagnostic| diagnostic.locate(sources)).collect()
}

fn rows_of(sources: &Sources) -> Result<Vec<Row>, Diagnostic> {
    match sources.find(ROWS_FILE) {
        Some(_) => parse_rows(sources, sources.open(ROWS_FILE, None)?),
        None => Ok(Vec::new()),
    }
}

pub fn variables(
    sources: &Sources,
    options: &Options,
) -> Result<BTreeMap<String, Variable>, Diagnostic> {
    let rows = rows_of(sources)?;
    let row = match &options.row {
        Some(name) => Some(
            rows.iter().find(|row| row.name == *name).ok_or_else(|| unknown_row(name, &rows))?,
        ),
        None => rows.first(),
    };
    let own = row.into_iter().flat_map(|row| &row.variables).map(|(name, text)| (name, text));
    Ok(inserted(own.chain(&options.set).map(|(name, text)| (composed(name), variable(text)))))
}

fn unknown_row(name: &str, rows: &[Row]) -> Diagnostic {
    let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
    let hint = did_you_mean(name, names.iter().copied()).unwrap_or_else(|| match names[..] {
        [] => "the project has no rows".to_owned(),
        _ => format!("its rows are {}", names.join(", ")),
    });
    Diagnostic::error("unknown-row", None, format!("`{ROWS_FILE}` has no row `{name}`"))
        .with_hint(hint)
}

fn variable(text: &str) -> Variable {
    let hexadecimal = || i64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    if let Some(integer) = text.parse().ok().or_else(hexadecimal) {
        return Variable::Integer(integer);
    }
    match parse_float(text) {
        Some(float) if float.is_finite() => Variable::Float(float),
        _ => Variable::Text(text.to_owned()),
    }
}

fn cycle_cap(
    options: &Options,
    variables: &BTreeMap<String, Variable>,
) -> Result<Cycle, Diagnostic> {
    let cycles = match (options.cycles, variables.get(CYCLES_VARIABLE)) {
        (Some(cycles), _) => Some(cycles),
        (None, Some(&Variable::Integer(cycles))) => u32::try_from(cycles).ok(),
        (None, Some(_)) => None,
        (None, None) => return Ok(DEFAULT_CYCLE_CAP),
    };
    cycles.map(Cycle).filter(|&cap| cap <= Cycle::LIMIT).ok_or_else(|| {
        let message = format!("the cycle cap must be a whole number from 0 to {}", Cycle::LIMIT);
        Diagnostic::error("bad-cycle-cap", None, message)
            .with_hint(format!("change `--cycles`, or the row's `{CYCLES_VARIABLE}`"))
    })
}
