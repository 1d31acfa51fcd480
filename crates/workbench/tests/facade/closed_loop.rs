//! The lesson on a route through every PE, with its pitfalls and its exercise.

use fabricscope_model::VerdictKind::{Finished, Livelock, Rejected};

use crate::project::Project;
use crate::tutorial::{original, variant};

const LESSON: &str = "space-filling-route";
const GOT: &str = "origin.got";

pub fn closed_loop() -> Project {
    original(LESSON)
}

#[test]
fn a_lap_takes_two_cycles_a_pe_and_fifteen() {
    for (width, height) in [(2, 2), (2, 3), (6, 2), (4, 4), (5, 4), (8, 6), (16, 16)] {
        let run = closed_loop().set(&format!("NX={width} NY={height}")).run(&[]).finishes();
        let ((least, most), wanted) = (run.interval("lap"), 2 * width * height + 15);
        assert!(least + 1 >= wanted && most <= wanted + 1, "{least} to {most} for {wanted}");
    }
}

#[test]
fn each_value_and_its_advance_cross_every_link_once() {
    assert_eq!(closed_loop().run(&[]).finishes().hops, 2 * 4 * 16);
}

#[test]
fn without_ring_only_the_first_value_returns() {
    let run = variant(LESSON, "no-ring").run(&[GOT]);
    assert_ne!(run.verdict.kind, Finished);
    assert_eq!(run.values(GOT), [0.0, -1.0, -1.0, -1.0]);
}

#[test]
fn odd_by_odd_passes_five_pes_and_returns_nothing() {
    let run = variant(LESSON, "odd-by-odd").run(&[GOT]);
    assert_eq!(run.printed, ["the route passes 5 of 9 PEs"]);
    assert!(run.failures().contains(&"it is not true that the route returns to the origin's core"));
    assert_eq!(run.values(GOT), [-1.0; 4]);
}

#[test]
fn a_short_loop_fails_with_the_right_values() {
    let run = variant(LESSON, "short-loop").run(&[GOT]).ends(Finished);
    assert_eq!(run.values(GOT), [0.0, 1.0, 2.0, 3.0]);
    assert_eq!(run.printed, ["the route passes 8 of 16 PEs"]);
    assert_eq!(run.failures(), ["it is not true that the route passes every PE"]);
}

#[test]
fn after_a_flip_the_value_circles_for_ever() {
    let run = variant(LESSON, "flip").run(&[GOT]).ends(Livelock);
    assert!(run.verdict.message.contains("every 32 cycles"), "a lap of 16 hops");
    assert_eq!(run.values(GOT), [-1.0; 4]);
    assert!(run.warns("flip-outputs-differ"));
}

#[test]
fn setif_builds_the_branch_that_it_does_not_choose() {
    assert!(variant(LESSON, "unchosen-branch").run(&[]).ends(Rejected).warns("negative-count"));
}

#[test]
fn a_second_position_on_the_loop_advances_too() {
    let project = closed_loop().edit("bench.paint", "pe([U>L])", "pe([U>L ; L>U])");
    assert_eq!(project.run(&[GOT]).values(GOT), [0.0, -1.0, -1.0, -1.0]);
}

#[test]
fn two_values_share_a_lap_if_their_number_is_even() {
    let (second, first) = variant(LESSON, "two-per-lap").run(&[]).finishes().interval("lap");
    assert!(second < 15 && first > 2 * 16, "{second} and {first}");
    for row in ["w2h3", "w6h2", "w5h4", "w2h2", "w8h6"] {
        let run = variant(LESSON, "two-per-lap").on_row(row).run(&[GOT]).ends(Finished);
        assert_eq!((run.values(GOT), run.passes()), (vec![0.0, 1.0, -1.0], false));
    }
}
