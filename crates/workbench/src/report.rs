//! A whole run in one call.

use fabricscope_model::{Cycle, Options, Progress, Report};

use crate::{Files, Session};

/// Builds a project, runs it to its verdict, checks it, and reads the symbols named in `get`.
pub fn run(files: &Files, options: &Options, get: &[String]) -> Report {
    run_watched(files, options, get, &mut |_, _| {})
}

/// The same, with a `watch` as for [`Session::finish_watched`].
pub fn run_watched(
    files: &Files,
    options: &Options,
    get: &[String],
    watch: &mut dyn FnMut(Progress, Cycle),
) -> Report {
    let mut session = match Session::build_for_outcome(files, options, get) {
        Ok(session) => session,
        Err(rejection) => return Report::of(*rejection),
    };
    let report = Report::of(session.finish_watched(watch).clone());
    let symbols = get.iter().filter_map(|name| Some((name.clone(), session.read(name)?))).collect();
    Report { symbols, ..report }
}
