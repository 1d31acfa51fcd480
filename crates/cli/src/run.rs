//! The commands that take one project and one row.

use std::io::{self, Write};

use fabricscope_model::{Options, VerdictKind};
use fabricscope_source::LocatedDiagnostic;
use fabricscope_workbench::{Description, Files};

use crate::arguments::{Build, Run};
use crate::{Status, folder, progress, render};

pub fn run(arguments: Run) -> io::Result<Status> {
    let (files, options) = folder::open_for_run(&arguments.setup)?;
    let report = fabricscope_machines::run_watched(
        &files,
        &options,
        &arguments.get,
        &mut progress::watcher(),
    );

    let mut out = io::BufWriter::new(io::stdout().lock());
    if arguments.json {
        serde_json::to_writer(&mut out, &report)?;
        writeln!(out)?;
    } else {
        render::diagnostics(&report.outcome.diagnostics, &files)?;
        render::report(&mut out, &report)?;
    }
    out.flush()?;
    Ok(match report.outcome.verdict.kind {
        VerdictKind::Rejected => rejection(&report.outcome.diagnostics),
        VerdictKind::Finished if report.outcome.passes() => Status::Success,
        VerdictKind::Finished => Status::Failure,
        _ => Status::Unfinished,
    })
}

/// A name or a number that only the arguments give is wrong usage, and no fault of the program.
fn rejection(diagnostics: &[LocatedDiagnostic]) -> Status {
    let usage = ["unknown-row", "unknown-symbol"];
    let is_usage = |it: &LocatedDiagnostic| it.file.is_none() && usage.contains(&&*it.code);
    if diagnostics.iter().any(is_usage) { Status::WrongUsage } else { Status::Failure }
}

/// Prints why a program was rejected.
pub fn reject(diagnostics: &[LocatedDiagnostic], files: &Files) -> io::Result<Status> {
    render::diagnostics(diagnostics, files)?;
    Ok(rejection(diagnostics))
}

pub fn listing(arguments: Build) -> io::Result<Status> {
    let (files, options) = folder::open(&arguments)?;
    print(fabricscope_machines::listing(&files, &options), &files)
}

/// Prints a map or a region dump.
pub fn describe(arguments: Build, text: fn(&Files, &Options) -> Description) -> io::Result<Status> {
    let (files, options) = folder::open(&arguments)?;
    folder::require_wafer(&files)?;
    print(text(&files, &options), &files)
}

fn print((text, diagnostics): Description, files: &Files) -> io::Result<Status> {
    render::diagnostics(&diagnostics, files)?;
    let Some(text) = text else { return Ok(rejection(&diagnostics)) };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Success)
}

pub fn regions(files: &Files, options: &Options) -> Description {
    let (dump, diagnostics) = fabricscope_workbench::regions(files, options);
    let json = dump.map(|dump| serde_json::to_string(&dump).expect("a dump's keys are strings"));
    (json.map(|json| json + "\n"), diagnostics)
}
