//! Writes one run into files, each in the format that its name ends in.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fabricscope_export::{trace_request, write_npy, write_symbol_csv, write_trace};
use fabricscope_model::{Answer, Area, Cycle, Outcome, Plan, Question, VerdictKind};
use fabricscope_workbench::{Files, Session};

use crate::arguments::Export;
use crate::{Status, folder, picture, render, run};

/// PEs times cycles. A busy trace of this size takes some hundreds of megabytes.
const TRACE_LIMIT: u64 = 4_000_000;

#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
    Trace,
    Npy,
    Csv,
}

impl Output {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let extension = Path::new(text).extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            Some("json") => Format::Trace,
            Some("npy") => Format::Npy,
            Some("csv") => Format::Csv,
            _ => return Err("the name must end in .svg, .png, .json, .npy or .csv"),
        };
        Ok(Self { path: text.into(), format })
    }

    fn is_of_symbol(&self) -> bool {
        matches!(self.format, Format::Npy | Format::Csv)
    }
}

/// A run that has ended, and the part of it that is wanted.
pub struct Subject {
    pub session: Session,
    pub files: Files,
    pub plan: Plan,
    pub outcome: Outcome,
    pub area: Area,
    pub cycle: Cycle,
}

pub fn export(arguments: &Export) -> io::Result<Status> {
    if arguments.symbol.is_none() && arguments.outputs.iter().any(Output::is_of_symbol) {
        return Err(io::Error::other("a .npy or .csv file needs --symbol; `map` lists them"));
    }
    let (files, options) = folder::open_for_run(&arguments.setup)?;
    folder::require_wafer(&files)?;
    let looks_back = arguments.at.is_some() || !arguments.outputs.iter().all(Output::is_of_symbol);
    let built = Session::open(&files, &options, arguments.symbol.as_slice(), looks_back);
    let mut session = match built {
        Ok(session) => session,
        Err(rejection) => return run::reject(&rejection.diagnostics, &files),
    };
    let plan = session.plan();
    let area = chosen_area(arguments, plan.area)?;
    let outcome = session.finish().clone();
    if outcome.verdict.kind == VerdictKind::Rejected {
        return run::reject(&outcome.diagnostics, &files);
    }
    render::diagnostics(&outcome.diagnostics, &files)?;
    let cycle = chosen_cycle(arguments, outcome.verdict.cycle)?;
    let mut subject = Subject { session, files, plan, outcome, area, cycle };
    for Output { path, format } in &arguments.outputs {
        // Made first, so that a refusal leaves an older file as it was.
        let mut bytes = Vec::new();
        subject.write(&mut bytes, *format, arguments)?;
        fs::write(path, bytes).map_err(|error| {
            io::Error::other(format!("cannot write {}: {error}", path.display()))
        })?;
    }
    Ok(Status::Success)
}

fn chosen_area(arguments: &Export, fabric: Area) -> io::Result<Area> {
    let (area, Area { width, height, .. }) = (arguments.area.unwrap_or(fabric), fabric);
    if area.intersection(fabric) != area {
        let complaint = format!("--area reaches beyond the fabric of {width} × {height} PEs");
        return Err(io::Error::other(complaint));
    }
    Ok(area)
}

fn chosen_cycle(arguments: &Export, end: Cycle) -> io::Result<Cycle> {
    let cycle = arguments.at.map_or(end, Cycle);
    if cycle > end {
        Err(io::Error::other(format!("--at is past the run's end, at cycle {end}")))
    } else if Cycle(arguments.from) > cycle {
        Err(io::Error::other(format!("--from is past the trace's end, at cycle {cycle}")))
    } else {
        Ok(cycle)
    }
}

impl Subject {
    fn write(&mut self, out: &mut dyn Write, format: Format, arguments: &Export) -> io::Result<()> {
        let mut values = || {
            let values =
                arguments.symbol.as_ref().and_then(|it| self.session.values(it, self.cycle));
            values.expect("the symbol was found when the run was built")
        };
        match format {
            Format::Npy => write_npy(out, &values()),
            Format::Csv => write_symbol_csv(out, &values()),
            Format::Svg => out.write_all(picture::svg(self, arguments)?.as_bytes()),
            Format::Png => out.write_all(&picture::png(&picture::svg(self, arguments)?)?),
            Format::Trace => self.write_trace(out, Cycle(arguments.from)),
        }
    }

    fn write_trace(&mut self, out: &mut dyn Write, from: Cycle) -> io::Result<()> {
        let request =
            trace_request(self.area, from..self.cycle + 1, TRACE_LIMIT).map_err(|why| {
                io::Error::other(format!("{why}; narrow it with --area, --from and --at"))
            })?;
        let Answer::Timeline(timeline) = self.session.answer(Question::Timeline(request)) else {
            unreachable!("a timeline was asked for");
        };
        write_trace(out, &self.plan, &timeline, Some(&self.outcome.verdict))
    }
}
