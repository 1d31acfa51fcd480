//! Why a run has ended, from the graph of which thread waits for which.

use fabricscope_model::{Evidence, Livelock, Machine, Verdict, VerdictKind, with_commas};
use fabricscope_source::Diagnostic;

use crate::cap::judge_cap;
use crate::wait_graph::WaitGraph;

/// Judges a machine that has stopped, or has reached its cycle cap.
pub fn judge(machine: &impl Machine, evidence: Evidence) -> Verdict {
    let plain = |kind, message: &str| Verdict::new(kind, machine.cycle(), message.to_owned());
    if let Some(fault) = machine.fault() {
        plain(VerdictKind::Fault, &format!("{}.", fault.message))
    } else if let Some(livelock) = machine.livelock() {
        judge_livelock(machine, livelock, evidence)
    } else if machine.has_stopped() {
        judge_stop(machine, evidence)
            .unwrap_or_else(|| plain(VerdictKind::Finished, "Every thread has ended or is idle."))
    } else {
        judge_cap(machine, evidence)
    }
}

/// A deadlock in a machine whose other PEs still run, and the warning that tells of it.
pub fn stuck_group(machine: &impl Machine, evidence: Evidence) -> Option<(Verdict, Diagnostic)> {
    let graph = WaitGraph::new(machine, evidence, true);
    let circle = graph.circle_through(graph.blocked().find(|&node| graph.on_cycle[node])?)?;
    let verdict = deadlock(&graph, &circle);
    let statements: Vec<_> =
        circle.iter().map(|&node| machine.statement(graph.waiters[node])).collect();
    let message = format!(
        "there is a deadlock by cycle {}, while other PEs still run. {}",
        verdict.cycle,
        verdict.message.trim_end_matches('.')
    );
    let mut warning = Diagnostic::warning("stuck-group", statements[0], message);
    warning.hint.clone_from(&verdict.fix);
    for (wait, span) in verdict.waits.iter().zip(statements).take(MAX_RELATED) {
        warning = warning.with_related(span, &wait.reason).at(wait.pe().spot());
    }
    Some((verdict, warning))
}

/// The waits that a warning repeats.
const MAX_RELATED: usize = 8;

/// There is no verdict if the program has finished.
fn judge_stop(machine: &impl Machine, evidence: Evidence) -> Option<Verdict> {
    // Idle threads in a ring are at rest once any work has been done, and stuck if none has.
    let idle_counts = !machine.any_thread_ended();
    if !idle_counts && machine.waiters().iter().all(|waiter| waiter.idle) {
        return None;
    }
    let graph = WaitGraph::new(machine, evidence, false);
    // A ring of idle threads gives nothing more, just as a thread that has ended does not.
    let path = graph.blocked().next().and_then(|first| graph.way_to_cause(first));
    let idle_knot = match &path {
        Some(path) => path.last().copied().filter(|&last| graph.on_cycle[last]),
        None => graph.on_cycle.iter().position(|&on_cycle| on_cycle),
    };
    let knot = graph.blocked().find(|&node| graph.on_cycle[node]);
    match knot.or(idle_knot.filter(|_| idle_counts)).and_then(|node| graph.circle_through(node)) {
        Some(circle) => Some(deadlock(&graph, &circle)),
        None => Some(graph.verdict(VerdictKind::Starved, &path?)),
    }
}

fn deadlock(graph: &WaitGraph<impl Machine>, circle: &[usize]) -> Verdict {
    let verdict = graph.verdict(VerdictKind::Deadlock, circle);
    let links = verdict.waits.iter().zip(verdict.waits.iter().cycle().skip(1));
    let message = match links.filter(|(a, b)| a.pe() != b.pe()).count() {
        0 => "A PE waits for something that only it could do next.".to_owned(),
        2 => "Two PEs each wait for the other, so neither can go on.".to_owned(),
        pes => format!("{pes} PEs wait for one another in a circle, so none can go on."),
    };
    let equal_circles = graph.count_equal(circle);
    let others = match equal_circles {
        0 => String::new(),
        1 => " One more circle is just like this one.".to_owned(),
        count => format!(" {} more circles are just like this one.", with_commas(count.into())),
    };
    Verdict { message: message + &others, equal_circles, ..verdict }
}

fn judge_livelock(
    machine: &impl Machine,
    Livelock { period, waiter }: Livelock,
    evidence: Evidence,
) -> Verdict {
    let graph = WaitGraph::new(machine, evidence, true);
    let node = graph.waiters.iter().position(|&it| it == waiter);
    let node = node.expect("a livelock has a waiter");
    let (circling, motion) = machine.restless_wavelet(evidence.sources).unzip();
    let is_left_out = waiter.since < machine.cycle() - period;
    let message = format!(
        "{}. The machine repeats itself every {period} cycles, while {} {}.",
        motion.as_deref().unwrap_or("Wavelets keep moving"),
        waiter.pe,
        if is_left_out { "waits" } else { "never leaves its loop" }
    );
    let path = graph.way_to_cause(node).filter(|_| is_left_out).unwrap_or(vec![node]);
    let mut verdict = Verdict { message, circling, ..graph.verdict(VerdictKind::Livelock, &path) };
    if !is_left_out {
        let fix = "Each round of this loop is like the last. Let something change that ends it: the values that it receives, or a count of its own.";
        verdict.fix = Some(fix.to_owned());
    }
    verdict
}
