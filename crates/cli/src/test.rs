//! `fabricscope test`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use fabricscope_model::protocol::Job;
use fabricscope_model::{Options, VerdictKind};
use fabricscope_workbench::Row;

use crate::arguments::Test;
use crate::{Status, folder, progress, render};

/// What a project without rows is tested as.
const ONLY_ROW: &str = "default";

pub fn test(arguments: &Test) -> io::Result<Status> {
    let mut results = Vec::new();
    for root in &arguments.folders {
        for project in folder::find_projects(root)? {
            results.extend(test_project(&project, &arguments.row)?);
        }
    }
    if results.is_empty() {
        return Err(io::Error::other(format!("no row matches `{}`", arguments.row)));
    }
    let failed = results.iter().filter(|&&passed| !passed).count();
    writeln!(io::stderr(), "{} passed, {failed} failed", results.len() - failed)?;
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}

/// Returns whether each row passed.
fn test_project(folder: &Path, pattern: &glob::Pattern) -> io::Result<Vec<bool>> {
    let job = folder::read_project(folder)?;
    let name = folder::name(folder)?;
    // A `test.rc` that cannot be read rejects the one run that is made without a row.
    let rows = fabricscope_workbench::rows(&job.files).unwrap_or_default();
    if rows.is_empty() {
        return pattern
            .matches(ONLY_ROW)
            .then(|| test_row(&name, &job, None))
            .into_iter()
            .collect();
    }
    let chosen = rows.iter().filter(|row| is_chosen(row, pattern));
    chosen.map(|row| test_row(&name, &job, Some(row))).collect()
}

fn test_row(project: &str, Job { files, options }: &Job, row: Option<&Row>) -> io::Result<bool> {
    let started = Instant::now();
    let options = Options { row: row.map(|row| row.name.clone()), ..options.clone() };
    let outcome =
        fabricscope_workbench::run_watched(files, &options, &[], &mut progress::watcher()).outcome;
    announce(project, row, started, outcome.passes())?;

    if !outcome.passes() {
        render::diagnostics(&outcome.diagnostics, files)?;
        if outcome.verdict.kind != VerdictKind::Finished {
            render::verdict(&mut io::stderr(), &outcome.verdict)?;
        }
        render::checks(&mut io::stderr(), outcome.checks.iter().filter(|check| !check.passed))?;
    }
    Ok(outcome.passes())
}

pub fn is_chosen(row: &Row, pattern: &glob::Pattern) -> bool {
    row.label().any(|word| pattern.matches(word))
}

/// Prints a row's `PASS` or `FAIL` line.
pub fn announce(
    project: &str,
    row: Option<&Row>,
    started: Instant,
    passed: bool,
) -> io::Result<()> {
    let seconds = started.elapsed().as_secs_f64();
    let time = format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0);
    let result = if passed { "PASS" } else { "FAIL" };
    let name = row.map_or(ONLY_ROW, |row| &row.name);
    let variables = row.into_iter().flat_map(|row| &row.variables);
    let variables: String = variables.map(|(name, value)| format!("{name}={value} ")).collect();
    writeln!(io::stdout(), "{project} : {time} {result} {name} [ {variables}]")
}
