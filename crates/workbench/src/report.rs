//! A whole run in one call.

use fabricscope_model::{Options, Report};

use crate::{Files, Session};

/// Builds a project, runs it to its verdict, checks it, and reads the symbols named in `get`.
pub fn run(files: &Files, options: &Options, get: &[String]) -> Report {
    let mut session = match Session::build_for_outcome(files, options, get) {
        Ok(session) => session,
        Err(rejection) => return Report::of(*rejection),
    };
    let report = Report::of(session.finish().clone());
    let symbols = get.iter().filter_map(|name| Some((name.clone(), session.read(name)?))).collect();
    Report { symbols, ..report }
}
