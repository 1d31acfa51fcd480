//! How a run has ended, and what was measured in it.

use fabricscope_model::tensix::{CommandFigures, core_place};
use fabricscope_model::{
    Check, Cycle, Interval, Outcome, Sample, Verdict, VerdictKind, counted, with_commas,
};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources};

use super::draft::Draft;
use super::player::Player;
use crate::HOST_FILE;
use crate::host::HostCommand;

pub fn conclude(draft: &Draft, player: &Player) -> Outcome {
    let (chip, script, mishap) = (&player.host.chip, &draft.script, player.mishap());
    let verdict = match (mishap, &player.host.halt) {
        (_, Some(halt)) => halt.verdict.clone(),
        // The other cores have gone on to the command's end.
        (Some(refusal), None) => {
            Verdict { cycle: Cycle(chip.now() + 1), ..refusal.verdict.clone() }
        }
        (None, None) => finished(draft, chip.now()),
    };
    let mut diagnostics = draft.remarks.clone();
    diagnostics.extend(mishap.and_then(|it| it.diagnostic.clone()));
    diagnostics.extend(chip.diagnostics.iter().cloned());
    if (1..verdict.cycle.0).contains(&chip.trace.cycles.end) {
        diagnostics.push(long_run(chip.trace.cycles.end));
    }

    let mut checks = Vec::new();
    if let Some(expected) = script.expected {
        if expected == VerdictKind::Finished {
            checks.extend(script.comparisons.iter().map(|it| it.judge(&chip.dram)));
        }
        checks.push(ending(verdict.kind, expected));
    }
    let ended = || chip.orders.iter().zip(&script.names).filter(|(order, _)| order.is_reported);
    let intervals = ended().map(|(order, name)| {
        let sample = Sample {
            pe: core_place(order.command.first),
            cycles: order.figures.to.0 - order.figures.from.0,
        };
        Interval { name: name.clone(), samples: vec![sample] }
    });
    Outcome {
        stuck_group: None,
        last_write: chip.last_write,
        hops: chip.network.hops,
        state_hash: format!(
            "{:016x}",
            chip.digest ^ chip.network.hops.rotate_left(32) ^ u64::from(chip.now())
        ),
        diagnostics,
        checks,
        intervals: intervals.collect(),
        printed: ended().map(|(order, name)| summary(name, &order.figures)).collect(),
        commands: ended().map(|(order, _)| order.figures.clone()).collect(),
        verdict,
    }
}

/// The outcome of a project that cannot run.
pub fn rejection(error: LocatedDiagnostic) -> Outcome {
    let message = format!("The program cannot run: {}.", error.message);
    Outcome {
        verdict: Verdict::new(VerdictKind::Rejected, Cycle(0), message),
        stuck_group: None,
        last_write: Cycle(0),
        hops: 0,
        state_hash: String::new(),
        diagnostics: vec![error],
        checks: Vec::new(),
        intervals: Vec::new(),
        printed: Vec::new(),
        commands: Vec::new(),
    }
}

fn finished(draft: &Draft, now: u32) -> Verdict {
    let message = match (draft.script.names.len(), &draft.listings[..]) {
        (0, []) if matches!(draft.script.commands[..], [(HostCommand::Stop, _)]) => {
            format!("Nothing has run yet. Run the script, or add a `{HOST_FILE}`.")
        }
        (0, []) => "The chip is idle, since the host has loaded no program.".to_owned(),
        (0, _) => "The host has loaded the program, but has submitted no command.".to_owned(),
        (1, _) => "The host's command has ended.".to_owned(),
        (2, _) => "Both of the host's commands have ended.".to_owned(),
        (count, _) => format!("All {} of the host have ended.", counted(count, "command")),
    };
    Verdict::new(VerdictKind::Finished, Cycle(now + 1), message)
}

fn ending(verdict: VerdictKind, expected: VerdictKind) -> Check {
    let passed = verdict == expected;
    let remark = if passed {
        "as expected".to_owned()
    } else {
        format!("and should be {}", expected.name())
    };
    Check { passed, message: format!("the verdict is {}, {remark}", verdict.name()) }
}

fn summary(name: &str, figures: &CommandFigures) -> String {
    let rate = match figures.read_bytes + figures.written_bytes {
        _ if figures.gave_up => ", and it gave up".to_owned(),
        0 => String::new(),
        _ => format!(", {:.1} GB/s", figures.gigabytes_a_second()),
    };
    format!(
        "{name} on {}: {:.1} microseconds{rate}",
        counted(figures.cores as usize, "core"),
        figures.microseconds()
    )
}

fn long_run(traced: u32) -> LocatedDiagnostic {
    let message = format!(
        "the run is too long to keep whole: a timeline, a search or a profile covers about {} cycles at a time",
        with_commas(traced.into())
    );
    Diagnostic::note("long-run", None, message).locate(&Sources::default())
}
