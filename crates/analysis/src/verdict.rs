//! Why a run has ended, from the graph of which thread waits for which.

use fabricscope_model::{Livelock, Machine, Verdict, VerdictKind, Wait, Waiter};
use fabricscope_source::Sources;

use crate::graph::Graph;

/// Judges a machine that has stopped, or has reached its cycle cap.
pub fn judge(machine: &impl Machine, sources: &Sources) -> Verdict {
    let (kind, message, waits) = if let Some(fault) = machine.fault() {
        (VerdictKind::Fault, format!("{}.", fault.message), Vec::new())
    } else if let Some(Livelock { period, waiter }) = machine.livelock() {
        let message = format!(
            "Wavelets keep moving, but the machine repeats itself every {period} cycles while {} waits.",
            waiter.pe
        );
        (VerdictKind::Livelock, message, vec![wait(machine, waiter, None, sources)])
    } else if machine.has_stopped() {
        judge_stop(machine, sources)
    } else {
        let message = "The program was still running when it reached the cycle cap. If it only needs longer, raise `CYCLES`.";
        (VerdictKind::CycleCap, message.to_owned(), Vec::new())
    };
    Verdict { kind, cycle: machine.cycle(), message, waits }
}

fn judge_stop(machine: &impl Machine, sources: &Sources) -> (VerdictKind, String, Vec<Wait>) {
    let finished =
        (VerdictKind::Finished, "Every thread has ended or is idle.".to_owned(), Vec::new());
    let waiters = machine.waiters();
    // Idle threads in a ring are at rest once any work has been done, and stuck if none has.
    let idle_counts = !machine.any_thread_ended();
    if !idle_counts && waiters.iter().all(|waiter| waiter.idle) {
        return finished;
    }
    let order = |waiter: &Waiter| (waiter.pe.y, waiter.pe.x, waiter.id);
    let number = |awaited: &Waiter| waiters.binary_search_by_key(&order(awaited), order).ok();
    let edges = waiters.iter().map(|&it| machine.awaited(it).iter().filter_map(number).collect());
    let graph = Graph { edges: edges.collect() };
    let explain = |path: &[usize], last_awaits: Option<usize>| -> Vec<Wait> {
        let awaited = path[1..].iter().copied().map(Some).chain([last_awaits]);
        let each = path.iter().zip(awaited);
        each.map(|(&it, next)| wait(machine, waiters[it], next.map(|next| waiters[next]), sources))
            .collect()
    };

    let on_cycle = graph.nodes_on_cycles();
    let blocked = || (0..waiters.len()).filter(|&node| !waiters[node].idle);
    // A ring of idle threads gives nothing more, just as a thread that has ended does not.
    let path = graph
        .shortest_path(blocked().take(1), |node| graph.edges[node].is_empty() || on_cycle[node]);
    let idle_knot = match &path {
        Some(path) => path.last().copied().filter(|&last| on_cycle[last]),
        None => on_cycle.iter().position(|&on_cycle| on_cycle),
    };
    if let Some(first) =
        blocked().find(|&node| on_cycle[node]).or(idle_knot.filter(|_| idle_counts))
        && let Some(cycle) = graph.shortest_path([first], |node| graph.edges[node].contains(&first))
    {
        let waits = explain(&cycle, Some(first));
        return (VerdictKind::Deadlock, deadlock_message(&waits), waits);
    }
    let Some(path) = path else { return finished };
    let waits = explain(&path, path.last().and_then(|&last| graph.edges[last].first().copied()));
    let cause = waits.last().map(|wait| wait.reason.clone()).unwrap_or_default();
    (VerdictKind::Starved, cause, waits)
}

fn wait(
    machine: &impl Machine,
    waiter: Waiter,
    awaited: Option<Waiter>,
    sources: &Sources,
) -> Wait {
    let (span, reason) = machine.explain(waiter, awaited, sources);
    let (file, line) = (sources.name(span.file).to_owned(), sources.line(span));
    Wait { x: waiter.pe.x, y: waiter.pe.y, file, line, reason }
}

fn deadlock_message(waits: &[Wait]) -> String {
    let links = waits.iter().zip(waits.iter().cycle().skip(1));
    match links.filter(|(a, b)| (a.x, a.y) != (b.x, b.y)).count() {
        0 => "A PE waits for something that only it could do next.".to_owned(),
        2 => "Two PEs each wait for the other, so neither can go on.".to_owned(),
        pes => format!("{pes} PEs wait for one another in a circle, so none can go on."),
    }
}
