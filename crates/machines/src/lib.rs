//! Runs a project on whichever machine it is written for. The page's workers have one machine
//! each, and do without this.

mod audit;
mod picture;

use fabricscope_model::tensix::is_project;
use fabricscope_model::{Cycle, Moment, Options, Outcome, Plan, Progress, Report};
use fabricscope_source::{Diagnostic, Sources};
use fabricscope_tensix as tensix;
use fabricscope_workbench::{self as wafer, Description, Files};

pub use audit::audit;
pub use fabricscope_tensix::HOST_FILE;
pub use picture::picture;

/// Builds a project, runs it to its verdict, checks it, and reads the symbols named in `get`.
pub fn run(files: &Files, options: &Options, get: &[String]) -> Report {
    run_watched(files, options, get, &mut |_, _| {})
}

/// The same, and tells `watch` now and then how far it has come, and what the cycle cap is.
pub fn run_watched(
    files: &Files,
    options: &Options,
    get: &[String],
    watch: &mut dyn FnMut(Progress, Cycle),
) -> Report {
    if !is_project(files.keys()) {
        return wafer::run_watched(files, options, get, watch);
    }
    Report::of(match (get, tensix::Session::build_for_outcome(files, options)) {
        (_, Err(rejection)) => *rejection,
        ([], Ok(mut session)) => session.finish_watched(watch).clone(),
        ([name, ..], Ok(_)) => {
            let message = format!("a program for the Tensix chip has no symbol `{name}`");
            let error = Diagnostic::error("unknown-symbol", None, message)
                .with_hint("a script can read its tensors");
            tensix::rejection(error.locate(&Sources::default()))
        }
    })
}

/// The listing of every kernel.
pub fn listing(files: &Files, options: &Options) -> Description {
    if !is_project(files.keys()) {
        return wafer::listing(files, options);
    }
    match tensix::Session::build_for_outcome(files, options) {
        Ok(session) => {
            let (listings, names) = (session.listings(), session.plan().files);
            let texts: Vec<_> = listings.iter().map(|it| it.display(&names).to_string()).collect();
            (Some(texts.join("\n")), session.diagnostics())
        }
        Err(rejection) => (None, rejection.diagnostics),
    }
}

/// A run that has ended, and can be looked at in any cycle.
struct Run {
    plan: Plan,
    outcome: Outcome,
    find: Box<Finder>,
}

type Finder = dyn FnMut(&Moment) -> Option<Cycle>;

impl Run {
    fn new(files: &Files, options: &Options) -> Result<Self, Box<Outcome>> {
        Ok(if is_project(files.keys()) {
            let mut session = tensix::Session::build(files, options)?;
            let (plan, outcome) = (session.plan(), session.finish().clone());
            Self { plan, outcome, find: Box::new(move |moment| session.find(moment)) }
        } else {
            let mut session = wafer::Session::build(files, options)?;
            let (plan, outcome) = (session.plan(), session.finish().clone());
            Self { plan, outcome, find: Box::new(move |moment| session.find(moment)) }
        })
    }
}
