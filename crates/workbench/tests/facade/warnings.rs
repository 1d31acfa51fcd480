//! One mistake is one warning, which tells when it first happened.

use fabricscope_model::{Cycle, VerdictKind};

use crate::project::Project;

#[test]
fn an_overrun_carries_the_cycle_of_its_first_stray_write() {
    let kernel = "xp short[2], next[2], n = 4; main { ∀i in [0, n) short[i] <- 7; }";
    let mut session = Project::single(kernel).session(u64::MAX);
    let cycle = session.outcome().unwrap().diagnostics[0].cycle.unwrap();
    let mut next = |cycle| session.values("pe.next", Cycle(cycle)).unwrap().bits[0];
    assert_eq!([next(cycle), next(cycle + 1)], [0, 7]);
}

#[test]
fn the_overruns_of_one_array_are_one_warning_that_points_to_each() {
    let kernel = "xp v[2], w[2], spare[9]; main {
        ∀i in [0, 4) v[i] <- 7;
        ∀i in [0, 4) spare[i] <- v[i];
        ∀i in [0, 4) w[i] <- 1; }";
    let run = Project::single(kernel).run(&[]).ends(VerdictKind::Finished);
    assert_eq!(run.warnings(), ["out-of-bounds kernel.w:2", "out-of-bounds kernel.w:4"]);
    let first = &run.diagnostics[0];
    assert!(first.message.contains("it overwrites w") && first.cycle.is_some(), "{first:?}");
    assert_eq!(Vec::from_iter(first.related.iter().map(|it| it.line)), [1, 3]);
}

#[test]
fn a_lint_that_comes_true_is_not_told_twice() {
    let run =
        Project::pair("main { a[] <- 1:xp; a[] <- 2:xp; }", "sp x; main { x <- a[]; }").run(&[]);
    assert_eq!(run.warnings(), ["width-mismatch p1.w:2"]);
    let run = Project::single("xp v[2], w[2]; main { v[2] <- 1; }").run(&[]);
    assert_eq!(run.warnings(), ["out-of-bounds kernel.w:1"]);
}
