//! `fabricscope run`, `fabricscope listing` and `fabricscope regions`.

use std::io::{self, Write};
use std::path::Path;

use fabricscope_model::VerdictKind;

use crate::arguments::{Build, Run};
use crate::{Status, folder, render};

pub fn run(arguments: Run) -> io::Result<Status> {
    let files = folder::read_project(&arguments.build.folder)?;
    let mut options = arguments.build.options();
    options.cycles = arguments.cycles;
    for (symbol, path) in arguments.load {
        options.load.insert(symbol, folder::read_data(Path::new(&path))?);
    }
    let report = fabricscope_workbench::run(&files, &options, &arguments.get);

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
        VerdictKind::Finished if report.outcome.passes() => Status::Success,
        VerdictKind::Finished | VerdictKind::Rejected => Status::Failure,
        _ => Status::Unfinished,
    })
}

pub fn listing(arguments: Build) -> io::Result<Status> {
    let files = folder::read_project(&arguments.folder)?;
    let (listing, diagnostics) = fabricscope_workbench::listing(&files, &arguments.options());
    render::diagnostics(&diagnostics, &files)?;
    let Some(listing) = listing else { return Ok(Status::Failure) };
    io::stdout().write_all(listing.as_bytes())?;
    Ok(Status::Success)
}

pub fn regions(arguments: Build) -> io::Result<Status> {
    let files = folder::read_project(&arguments.folder)?;
    let (dump, diagnostics) = fabricscope_workbench::regions(&files, &arguments.options());
    render::diagnostics(&diagnostics, &files)?;
    let Some(dump) = dump else { return Ok(Status::Failure) };
    writeln!(io::stdout(), "{}", serde_json::to_string(&dump)?)?;
    Ok(Status::Success)
}
