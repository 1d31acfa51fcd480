//! `fabricscope test`.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use fabricscope_model::protocol::Job;
use fabricscope_model::{Options, Outcome, VerdictKind};
use fabricscope_workbench::Row;

use crate::arguments::Test;
use crate::{Status, folder, progress, render, threads};

/// What a project without rows is tested as.
const ONLY_ROW: &str = "default";

/// A project's name and files, and the rows that are chosen of it.
type Tested = (String, Job, Vec<Option<Row>>);

pub fn test(arguments: &Test) -> io::Result<Status> {
    let mut projects = Vec::new();
    for root in &arguments.folders {
        for project in folder::find_projects(root)? {
            projects.push(read(&project, &arguments.row)?);
        }
    }
    let cases: Vec<_> = (projects.iter())
        .flat_map(|(name, job, rows)| rows.iter().map(move |row| (name, job, row.as_ref())))
        .collect();
    if cases.is_empty() {
        return Err(io::Error::other(format!("no row matches `{}`", arguments.row)));
    }
    let (jobs, mut failed) = (arguments.threads.jobs, 0);
    // Several lines of progress would write over each other.
    let is_alone = cases.len() == 1 || jobs.is_some_and(|it| it.get() == 1);
    let run = |&(_, job, row): &(_, &Job, _)| run_row(job, row, is_alone);
    threads::in_order(&cases, jobs, run, |&(name, job, row), (outcome, time)| {
        announce(name, row, time, outcome.passes())?;
        failed += usize::from(!outcome.passes());
        if outcome.passes() { Ok(()) } else { show_failure(&outcome, job) }
    })?;
    writeln!(io::stderr(), "{} passed, {failed} failed", cases.len() - failed)?;
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}

fn read(folder: &Path, pattern: &glob::Pattern) -> io::Result<Tested> {
    let job = folder::read_project(folder)?;
    // A `test.rc` that cannot be read rejects the one run that is made without a row.
    let rows = fabricscope_workbench::rows(&job.files).unwrap_or_default();
    let chosen = match rows.is_empty() {
        true => Vec::from_iter(pattern.matches(ONLY_ROW).then_some(None)),
        false => rows.into_iter().filter(|row| is_chosen(row, pattern)).map(Some).collect(),
    };
    Ok((folder::name(folder)?, job, chosen))
}

fn run_row(
    Job { files, options }: &Job,
    row: Option<&Row>,
    is_watched: bool,
) -> (Outcome, Duration) {
    let started = Instant::now();
    let options = Options { row: row.map(|row| row.name.clone()), ..options.clone() };
    let report = match is_watched {
        true => fabricscope_machines::run_watched(files, &options, &[], &mut progress::watcher()),
        false => fabricscope_machines::run(files, &options, &[]),
    };
    (report.outcome, started.elapsed())
}

fn show_failure(outcome: &Outcome, job: &Job) -> io::Result<()> {
    render::diagnostics(&outcome.diagnostics, &job.files)?;
    if outcome.verdict.kind != VerdictKind::Finished {
        render::verdict(&mut io::stderr(), &outcome.verdict)?;
    }
    render::checks(&mut io::stderr(), outcome.checks.iter().filter(|check| !check.passed))
}

pub fn is_chosen(row: &Row, pattern: &glob::Pattern) -> bool {
    row.label().any(|word| pattern.matches(word))
}

/// Prints a row's `PASS` or `FAIL` line.
pub fn announce(project: &str, row: Option<&Row>, time: Duration, passed: bool) -> io::Result<()> {
    let seconds = time.as_secs_f64();
    let time = format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0);
    let result = if passed { "PASS" } else { "FAIL" };
    let name = row.map_or(ONLY_ROW, |row| &row.name);
    let variables = row.into_iter().flat_map(|row| &row.variables);
    let variables: String = variables.map(|(name, value)| format!("{name}={value} ")).collect();
    writeln!(io::stdout(), "{project} : {time} {result} {name} [ {variables}]")
}
