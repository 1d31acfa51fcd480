//! Runs a project for each of several values, and prints a table of the outcomes.

use std::collections::BTreeSet;
use std::io::{self, Write};

use fabricscope_model::{Varied, VerdictKind};

use crate::arguments::Sweep;
use crate::{Status, folder, run, threads};

pub fn sweep(arguments: &Sweep) -> io::Result<Status> {
    let (files, options) = folder::open_for_run(&arguments.setup)?;
    let (axis, values) = &arguments.over;
    let (mut runs, mut status) = (Vec::new(), Status::Success);
    let outcome_of = |&value: &u32| {
        let mut options = options.clone();
        axis.set(&mut options, value);
        fabricscope_machines::run(&files, &options, &[]).outcome
    };
    threads::in_order(values, arguments.threads.jobs, outcome_of, |&value, outcome| {
        if outcome.verdict.kind == VerdictKind::Rejected {
            // Later values are mostly rejected for the first one's reason, so they get one line.
            if status == Status::Success {
                status = run::reject(&outcome.diagnostics, &files)?;
            }
            if status != Status::WrongUsage {
                writeln!(io::stderr(), "{}={value}: {}", axis.name(), outcome.verdict.message)?;
            }
        }
        runs.push((value, outcome));
        Ok(())
    })?;
    if status == Status::WrongUsage {
        return Ok(status);
    }
    fabricscope_export::write_sweep_csv(&mut io::stdout().lock(), axis, &runs)?;
    // A misspelt name is a variable that the layout does not use, which is no error.
    let endings: BTreeSet<_> = runs.iter().map(|(_, outcome)| &outcome.state_hash).collect();
    let changes_nothing = status == Status::Success && runs.len() > 1 && endings.len() == 1;
    if let (Varied::Variable(name), true) = (axis, changes_nothing) {
        writeln!(io::stderr(), "note: all runs ended alike; does the project use `{name}`?")?;
    }
    Ok(status)
}
