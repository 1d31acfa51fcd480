//! What is to be said of a run that still goes on at its cycle cap.

use fabricscope_model::{Evidence, Machine, Verdict, VerdictKind};
use fabricscope_source::Sources;

use crate::sampler::Spell;
use crate::wait_graph::WaitGraph;

/// The PEs at work that are named with their lines.
const NAMED: usize = 3;

pub fn judge_cap(machine: &impl Machine, evidence: Evidence) -> Verdict {
    let (graph, cap) = (WaitGraph::new(machine, evidence, true), machine.cycle());
    let mut verdict = Verdict::new(VerdictKind::CycleCap, cap, String::new());
    // A deadlock is told as a stuck group.
    let is_knot =
        |node: usize| graph.on_cycle[node] && graph.is_stuck[node] && !graph.waiters[node].idle;
    let stuck = graph.blocked().next();
    // Shorter waits are part of any run.
    let waits_long = || graph.waiters.iter().position(|it| !it.idle && it.since.0 < cap.0 / 2);
    if let Some(path) = stuck.or_else(waits_long).and_then(|node| graph.way_to_cause(node))
        && !path.iter().copied().any(is_knot)
    {
        verdict = graph.verdict(VerdictKind::CycleCap, &path);
        verdict.fix.take_if(|_| stuck.is_none());
    }
    let outlook = match stuck {
        Some(node) => {
            format!(
                "More cycles will not help {}, which waits for what cannot come.",
                graph.waiters[node].pe
            )
        }
        None => "If it only needs longer, raise `CYCLES`.".to_owned(),
    };
    let at_work = at_work(machine, evidence.sources);
    verdict.message = format!("The program was still running at the cycle cap{at_work}. {outlook}");
    verdict
}

fn at_work(machine: &impl Machine, sources: &Sources) -> String {
    let (mut list, mut count) = (String::new(), 0);
    for pe in machine.area().pes() {
        let leader = Spell::now(machine, pe).leader().filter(|it| it.doing.is_work());
        let Some(span) = leader.and_then(|it| it.at) else { continue };
        count += 1;
        if count <= NAMED {
            let mark = if count == 1 { ':' } else { ',' };
            list += &format!("{mark} {pe} at {}", sources.place(span));
        }
    }
    if count > NAMED {
        list += &format!(" and {} more", count - NAMED);
    }
    list
}
