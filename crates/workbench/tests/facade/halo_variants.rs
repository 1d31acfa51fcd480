//! The halo exchange lesson's variants: each pitfall and exercise ends as the lesson means it to.

use fabricscope_model::VerdictKind::{Deadlock, Finished, Rejected, Starved};

use crate::tutorial::{original, variant};

const LESSON: &str = "11-grid-of-blocks";

#[test]
fn a_serial_exchange_passes_at_16_and_hangs_at_32() {
    variant(LESSON, "serial").set("B=16").run(&[]).finishes();
    variant(LESSON, "serial").set("B=32").run(&[]).ends(Deadlock);
}

#[test]
fn a_wrong_edge_and_a_wrong_convention_both_fail_the_comparison() {
    for name in ["wrong-edge", "upside-down"] {
        let run = variant(LESSON, name).run(&[]).ends(Finished);
        assert!(matches!(run.failures()[..], [only] if only.starts_with("grid.u differs")));
    }
}

#[test]
fn a_moat_without_parallel_starves_the_grid() {
    assert!(variant(LESSON, "serial-moat").run(&[]).ends(Starved).warns("unreachable"));
}

#[test]
fn a_ninth_arm_makes_the_exchange_serial() {
    let run = variant(LESSON, "ninth-arm").run(&[]).ends(Finished);
    assert!(run.passes() && run.warns("too-many-arms"));
    variant(LESSON, "ninth-arm").set("B=32").run(&[]).ends(Deadlock);
}

#[test]
fn edge_rules_break_where_rectangles_meet() {
    let run = variant(LESSON, "rules-on-union").run(&[]);
    assert!(run.verdict.kind != Finished && run.warns("edge-rule-on-union"));
}

#[test]
fn an_unnamed_repeat_of_one_has_no_dimension() {
    let project = variant(LESSON, "unnamed-dimensions");
    assert!(project.run(&[]).ends(Rejected).warns("not-an-array"));
    project.set("H=2").run(&[]).finishes();
}

#[test]
fn half_precision_leaves_every_pe_in_its_first_exchange() {
    let run = variant(LESSON, "half-precision").run(&["grid.stamp"]);
    assert!(matches!(run.verdict.kind, Deadlock | Starved));
    assert!(run.values("grid.stamp").chunks(3).all(|stamps| stamps[1] == 0.0));
}

#[test]
fn one_statement_is_right_and_several_times_slower() {
    let [slow, fast] = [variant(LESSON, "one-statement"), original(LESSON)]
        .map(|project| project.on_row("b16").run(&[]).ends(Finished));
    assert!(slow.passes() && slow.interval("update").0 > 5 * fast.interval("update").0);
}

#[test]
fn blocks_of_32_cost_what_the_smaller_ones_predict() {
    let run = variant(LESSON, "b32").run(&[]).finishes();
    assert!(run.interval("exchange").1.abs_diff(70 + 4 * 32) <= 16);
    assert!(run.interval("update").1.abs_diff(32 * 32 * 7 / 4) <= 32);
}

#[test]
fn a_hot_top_edge_fills_the_top_ghosts_but_not_their_corners() {
    let run = variant(LESSON, "hot-top").run(&["grid.u"]).finishes();
    assert!(run.values("grid.u").ends_with(&[0.0, 1.0, 1.0, 1.0, 1.0, 0.0]));
}
