//! Verdicts on random programs agree with a model that only counts wavelets.

mod oracle;
mod program;
mod steppers;

use std::collections::BTreeMap;
use std::sync::Arc;

use fabricscope_analysis::{judge, stuck_group};
use fabricscope_fabric::{Costs, Fabric};
use fabricscope_model::{Cycle, Evidence, Machine, Pe, ThreadState, Verdict, VerdictKind};
use fabricscope_source::Sources;
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::oracle::{Blocked, Depths, Oracle};
use crate::program::{Program, rng};

const PROGRAMS: u64 = 600;

struct Case {
    program: Program,
    depths: Depths,
    sources: Sources,
    fabric: Fabric,
    plain: Fabric,
    /// For a failure's message.
    name: String,
}

fn case(seed: u64) -> Case {
    case_of(Program::random, seed)
}

fn case_of(random: fn(&mut TestRng) -> Program, seed: u64) -> Case {
    let rng = &mut rng(seed);
    let program = random(rng);
    let [output, lane, input] = [1, 1, 2].map(|least| rng.random_range(least..7));
    let (sources, mut diagnostics) = (program.sources(), Vec::new());
    let texts: Vec<_> = program.files().into_iter().map(|(_, text)| text).collect();
    let name = format!("seed {seed}, depths {output} {lane} {input}:\n{}", texts.join("\n"));
    let image = fabricscope_link::build(&sources, &BTreeMap::new(), &mut diagnostics);
    let mut image = image.unwrap_or_else(|| panic!("{diagnostics:#?}\n{name}"));
    for tile in &mut image.tiles {
        tile.outputs.iter_mut().for_each(|queue| queue.depth = output);
        tile.inputs.iter_mut().for_each(|queue| queue.depth = input);
    }
    let costs = Costs { hop: rng.random_range(1..5), lane_depth: lane, ..Costs::default() };
    let image = Arc::new(image);
    let [fabric, plain] = [Fabric::new, Fabric::plain].map(|new| new(image.clone(), costs.clone()));
    Case { program, depths: Depths { output, lane, input }, sources, fabric, plain, name }
}

/// Each wait is one that lasts for ever, and waits for the next.
fn assert_real(verdict: &Verdict, oracle: &Oracle, name: &str) {
    let blocked = oracle.blocked();
    let mut chain: Vec<Blocked> = (verdict.waits.iter())
        .map(|wait| {
            let real = blocked.iter().find(|(pe, it)| (*pe, it.line) == (wait.pe(), wait.line));
            *real.unwrap_or_else(|| panic!("{wait:?} is not among {blocked:?} in {name}"))
        })
        .collect();
    if verdict.kind == VerdictKind::Deadlock {
        chain.push(chain[0]);
    }
    for pair in chain.windows(2) {
        assert!(oracle.awaited(pair[0]).contains(&pair[1]), "{pair:?} of {verdict:#?} in {name}");
    }
}

#[test]
fn every_reported_circle_is_real_and_no_wait_is_left_out() {
    let mut kinds = Vec::new();
    for Case { program, depths, sources, mut fabric, name, .. } in (0..PROGRAMS).map(case) {
        fabric.run(Cycle::LIMIT, u64::MAX);
        let (verdict, oracle) = (
            judge(&fabric, Evidence { sources: &sources, warnings: &[] }),
            Oracle::at_rest(&program, depths),
        );
        assert_real(&verdict, &oracle, &name);

        let waits = verdict.waits.iter().map(|it| (it.pe(), it.line));
        let mut told: Vec<_> =
            waits.chain(verdict.bystanders.iter().map(|it| (it.pe(), it.line))).collect();
        let mut real: Vec<_> = oracle.blocked().iter().map(|(pe, it)| (*pe, it.line)).collect();
        told.sort();
        real.sort();
        assert_eq!(told, real, "{name}");
        assert_eq!(verdict.kind == VerdictKind::Finished, real.is_empty(), "{name}");
        // A fork may be held up in several branches, and a verdict follows one of them.
        if !program.has_forks() {
            assert_eq!(verdict.kind == VerdictKind::Deadlock, oracle.has_circle(), "{name}");
        }
        kinds.push(verdict.kind);
    }
    for kind in [VerdictKind::Finished, VerdictKind::Deadlock, VerdictKind::Starved] {
        let count = kinds.iter().filter(|&&it| it == kind).count() as u64;
        assert!(count > PROGRAMS / 15, "too tame: only {count} are {kind:?}");
    }
}

fn threads(fabric: &Fabric, pe: Pe) -> Vec<ThreadState> {
    let mut threads = Vec::new();
    fabric.threads(pe, &mut |thread| threads.push(thread));
    threads
}

#[test]
fn a_run_that_has_stopped_never_moves_again() {
    for Case { program, mut fabric, name, .. } in (0..PROGRAMS / 3).map(case) {
        fabric.run(Cycle::LIMIT, u64::MAX);
        let state = |fabric: &Fabric| {
            let mut wavelets = Vec::new();
            for pe in program.area.pes() {
                fabric.wavelets(pe, &mut |hop, _| wavelets.push((pe, hop.buffer)));
            }
            let threads: Vec<_> = program.area.pes().map(|pe| threads(fabric, pe)).collect();
            (fabric.hops(), wavelets, threads)
        };
        let at_rest = state(&fabric);
        for _ in 0..40 {
            fabric.wake_all();
            assert!(fabric.run(fabric.cycle() + 1, u64::MAX) > 0);
        }
        assert_eq!(state(&fabric), at_rest, "{name}");
    }
}

#[test]
fn a_group_that_is_called_stuck_while_others_run_stays_stuck() {
    let mut groups = 0;
    for Case { program, depths, sources, mut fabric, name, .. } in (0..PROGRAMS / 2).map(case) {
        let (oracle, mut stuck) = (Oracle::at_rest(&program, depths), Vec::new());
        while !fabric.has_stopped() {
            for wait in stuck_group(&fabric, Evidence { sources: &sources, warnings: &[] })
                .into_iter()
                .flat_map(|(verdict, _)| {
                    assert_real(&verdict, &oracle, &name);
                    verdict.waits
                })
            {
                let is_it =
                    |it: &ThreadState| it.at.is_some_and(|at| sources.line(at.0) == wait.line);
                let thread = threads(&fabric, wait.pe()).into_iter().find(is_it).unwrap();
                stuck.push((wait.pe(), thread.at));
            }
            fabric.run(fabric.cycle() + 7, u64::MAX);
        }
        for (pe, at) in &stuck {
            assert!(threads(&fabric, *pe).iter().any(|it| it.at == *at), "{pe} moves in {name}");
        }
        groups += u64::from(!stuck.is_empty());
    }
    assert!(groups > PROGRAMS / 15, "too tame: only {groups} groups");
}
