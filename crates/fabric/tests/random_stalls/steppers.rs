//! The simulator's shortcuts change nothing, and nor does running a part of the fabric alone.

use std::sync::Arc;

use fabricscope_fabric::Fabric;
use fabricscope_model::{Area, Cycle, Machine, Pe, Shade};

use crate::program::Program;
use crate::{Case, PROGRAMS, case, case_of, threads};

#[test]
fn a_plain_stepper_that_visits_every_pe_agrees_in_every_cycle() {
    let narrow = (0..PROGRAMS / 6).map(|seed| case_of(Program::narrow, seed));
    for Case { mut fabric, mut plain, name, .. } in (0..PROGRAMS / 3).map(case).chain(narrow) {
        while !fabric.has_stopped() {
            let next = plain.cycle() + 1;
            plain.wake_all();
            plain.run(next, u64::MAX);
            fabric.run(next, u64::MAX);
            assert_eq!(fabric.state_hash(), plain.state_hash(), "cycle {next} of {name}");
        }
        assert_eq!(fabric.hops(), plain.hops(), "{name}");
    }
}

#[test]
fn a_glance_shows_the_greatest_shade_of_a_cores_threads() {
    for Case { mut fabric, program, name, .. } in (0..PROGRAMS / 3).map(case) {
        while !fabric.has_stopped() {
            let next = fabric.cycle() + 1;
            fabric.run(next, u64::MAX);
            for pe in program.area.pes() {
                let mut greatest = Shade::Quiet;
                fabric.threads(pe, &mut |it| greatest = greatest.max(Shade::of(it.doing)));
                assert_eq!(fabric.glance(pe).core(), greatest, "{pe} at {next} in {name}");
            }
        }
    }
}

fn all_about(fabric: &Fabric, pe: Pe) -> impl PartialEq + std::fmt::Debug {
    let mut wavelets = Vec::new();
    fabric.wavelets(pe, &mut |hop, sender| wavelets.push((hop, sender)));
    (wavelets, threads(fabric, pe))
}

#[test]
fn a_state_that_is_packed_in_every_cycle_goes_on_as_one_that_never_is() {
    for Case { mut fabric, program, name, .. } in (0..PROGRAMS / 3).map(case) {
        let (start, mut repacked) = (fabric.clone(), fabric.clone());
        while !fabric.has_stopped() {
            let next = fabric.cycle() + 1;
            fabric.run(next, u64::MAX);
            repacked.run(next, u64::MAX);
            repacked = Fabric::unpack(&repacked.pack(&start).0, &start);
            for pe in program.area.pes() {
                let (found, wanted) = (all_about(&repacked, pe), all_about(&fabric, pe));
                assert_eq!(found, wanted, "{pe} at {next} in {name}");
            }
        }
        assert!(repacked.has_stopped(), "{name}");
        assert_eq!(repacked.state_hash(), fabric.state_hash(), "{name}");
    }
}

#[test]
fn a_part_that_is_given_its_crossings_does_as_it_did_in_the_whole() {
    let mut replayed = 0;
    for Case { mut fabric, program, name, .. } in (0..PROGRAMS / 3).map(case) {
        let (mut whole, middle) = (fabric.clone(), program.area.middle());
        fabric.log_crossings(2);
        fabric.run(Cycle::LIMIT, u64::MAX);
        let square = Area { x: middle.x / 2 * 2, y: middle.y / 2 * 2, width: 2, height: 2 };
        let area = square.intersection(program.area);
        let crossings: Arc<[_]> =
            fabric.take_crossings().into_iter().filter(|it| it.pierces(area)).collect();
        replayed += crossings.len() as u64;
        let mut part = fabric.part(area);
        part.supply(crossings);
        for cycle in (1..fabric.cycle().0).map(Cycle) {
            whole.run(cycle, u64::MAX);
            part.run(cycle, u64::MAX);
            for pe in area.pes() {
                assert_eq!(
                    all_about(&part, pe),
                    all_about(&whole, pe),
                    "{pe} at {cycle} in {name}"
                );
            }
        }
    }
    assert!(replayed > PROGRAMS, "too tame: only {replayed} crossings");
}
