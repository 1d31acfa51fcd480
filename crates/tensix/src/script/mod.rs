//! What the host is to do in a project's run: a recording, or else what `host.toml` says.

mod check;
mod expression;
mod manifest;

use std::collections::BTreeMap;

use fabricscope_lesson::{ROWS_FILE, parse_rows};
use fabricscope_model::tensix::RECORDING;
use fabricscope_model::{Cycle, Options, VerdictKind};
use fabricscope_source::{Diagnostic, Sources, Span, did_you_mean};

pub use self::check::Comparison;
use crate::Files;
use crate::host::{HostCommand, recording};

pub const HOST_FILE: &str = "host.toml";
/// The row's variable that sets the cycle cap.
const CYCLES_VARIABLE: &str = "CYCLES";

type Variables = BTreeMap<String, String>;

pub struct Script {
    /// Each with the place that a refusal of it is to point at. The last stops the program.
    pub commands: Vec<(HostCommand, Option<Span>)>,
    /// For each submission, the name of its interval.
    pub names: Vec<String>,
    pub comparisons: Vec<Comparison>,
    /// The verdict that the run should have, if anything is checked.
    pub expected: Option<VerdictKind>,
    /// Whether the host goes on after a command that gives up, as a script may have done.
    pub is_persistent: bool,
    pub cycle_cap: Cycle,
}

impl Script {
    /// `sources` are the `files`.
    pub fn read(files: &Files, sources: &Sources, options: &Options) -> Result<Self, Diagnostic> {
        let variables = variables(sources, options)?;
        let mut script = Self {
            commands: Vec::new(),
            names: Vec::new(),
            comparisons: Vec::new(),
            expected: None,
            is_persistent: false,
            cycle_cap: cycle_cap(options, &variables)?,
        };
        if let Some(name) = options.load.keys().find(|name| *name != RECORDING) {
            let message = format!("a program for the Tensix chip has no symbol `{name}` to load");
            return Err(Diagnostic::error("unknown-symbol", None, message));
        }
        if let Some(bytes) = options.load.get(RECORDING) {
            script.is_persistent = true;
            for command in recording::read(bytes)? {
                if let HostCommand::Submit(submission) = &command {
                    script.name_interval(&submission.handler);
                }
                script.commands.push((command, None));
            }
        } else if sources.find(HOST_FILE).is_some() {
            manifest::read(files, sources, variables, &mut script)?;
        }
        script.commands.push((HostCommand::Stop, None));
        Ok(script)
    }

    /// A name that is taken gets a number.
    fn name_interval(&mut self, name: &str) {
        let is_repeat = |known: &&String| {
            let rest = known.strip_prefix(name);
            rest.is_some_and(|it| {
                it.is_empty() || it.strip_prefix(' ').is_some_and(|it| it.parse::<u32>().is_ok())
            })
        };
        self.names.push(match self.names.iter().filter(is_repeat).count() {
            0 => name.to_owned(),
            earlier => format!("{name} {}", earlier + 1),
        });
    }
}

fn variables(sources: &Sources, options: &Options) -> Result<Variables, Diagnostic> {
    let rows = match sources.find(ROWS_FILE) {
        Some(_) => parse_rows(sources, sources.open(ROWS_FILE, None)?)?,
        None => Vec::new(),
    };
    let row = match &options.row {
        Some(name) => Some(rows.iter().find(|row| row.name == *name).ok_or_else(|| {
            let error = Diagnostic::error(
                "unknown-row",
                None,
                format!("`{ROWS_FILE}` has no row `{name}`"),
            );
            error.with_hint(suggest(name, rows.iter().map(|row| row.name.as_str())))
        })?),
        None => rows.first(),
    };
    let own = row.into_iter().flat_map(|row| row.variables.clone());
    Ok(own.chain(options.set.clone()).collect())
}

fn cycle_cap(options: &Options, variables: &Variables) -> Result<Cycle, Diagnostic> {
    let of_row =
        || variables.get(CYCLES_VARIABLE).map_or(Some(Cycle::LIMIT.0), |it| it.parse().ok());
    options.cycles.or_else(of_row).map(Cycle).filter(|&cap| cap <= Cycle::LIMIT).ok_or_else(|| {
        let message = format!("the cycle cap must be a whole number from 0 to {}", Cycle::LIMIT);
        Diagnostic::error("bad-cycle-cap", None, message)
            .with_hint(format!("change `--cycles`, or the row's `{CYCLES_VARIABLE}`"))
    })
}

/// A hint for a name that is not among the `known`.
fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    did_you_mean(name, known.clone()).unwrap_or_else(|| match &known.collect::<Vec<_>>()[..] {
        [] => "there are none".to_owned(),
        known => format!("there are `{}`", known.join("`, `")),
    })
}
