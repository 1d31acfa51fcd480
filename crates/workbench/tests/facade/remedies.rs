//! What a verdict tells the reader to change.

use crate::project::Project;
use crate::tutorial::variant;

const RECEIVE: &str = "sp x; main { x <- a[]; }";

#[track_caller]
fn assert_fix(project: Project, parts: &[&str]) {
    let run = project.run(&[]);
    let fix = run.verdict.fix.as_deref().unwrap_or_default();
    assert!(parts.iter().all(|part| fix.contains(part)), "{fix} {:#?}", run.diagnostics);
}

#[test]
fn a_send_that_never_runs_is_the_cause_of_its_receivers_wait() {
    let sender = "main { forever { sp x = b[]; }\na[] <- 1.0; }";
    assert_fix(Project::pair(sender, RECEIVE), &["The cause is at p0.w:3", ". Make both arms"]);
}

#[test]
fn another_width_is_not_taken_for_another_count() {
    let sender = "xp v[4]; main { ∀i in [0, 4) a[] <- v[i]; }";
    let receiver = "sp v[4]; main {\n∀i in [0, 4) v[i] <- a[]; }";
    assert_fix(Project::pair(sender, receiver), &["at p1.w:3", "the type that it was sent as"]);
}

#[test]
fn a_warning_about_something_else_is_not_the_cause() {
    let sender = "xp n; main { a[] <- 1.0; forever { sp x = b[]; } n <- 1; }";
    let receiver = "sp v[2]; main { ∀i in [0, 2) v[i] <- a[]; }";
    let project = Project::pair(sender, receiver);
    assert!(project.run(&[]).warns("unreachable"));
    assert_fix(project, &["Make the counts agree"]);
}

#[test]
fn each_pitfall_that_has_a_lint_gets_that_lints_hint() {
    let (halo, route) = ("11-grid-of-blocks", "space-filling-route");
    for (project, part) in [
        (variant(halo, "serial-moat"), "Make both arms"),
        (variant(halo, "rules-on-union"), "the bar `|` acts"),
        (variant(halo, "half-precision"), "Deal with both values"),
        (variant(halo, "ninth-arm").set("B=32"), "into one arm"),
        (variant(route, "no-ring"), "Add `ring`"),
        (variant(route, "flip"), "Send an advance"),
        (variant(route, "odd-by-odd"), "a rule whose input is `R`"),
        (variant("variable-length-exchange", "unfixed-color"), "Remove `tip`"),
    ] {
        assert_fix(project, &["The cause is at", part]);
    }
}

/// The left PE sends and then receives four, and the right one receives four and sends them back.
fn rounds(sent: u32) -> Project {
    let kernel = |body: String| format!("sp v[4]; main {{ ∀t in [0, 3) {{ {body} }} }}");
    Project::pair(
        &kernel(format!("∀i in [0, {sent}) a[] <- v[i]; ∀i in [0, 4) v[i] <- b[];")),
        &kernel("∀i in [0, 4) v[i] <- a[]; ∀i in [0, 4) b[] <- v[i];".to_owned()),
    )
}

#[test]
fn counts_that_disagree_are_given() {
    assert_fix(rounds(3), &["PE (1, 0) has received 3 of 4", "on a before it waits"]);
    for (ty, sent, part) in [("sp", 3, "3 of 4"), ("sp", 99, "4 of 99"), ("xp", 99, "4 of 99")] {
        let kernel =
            |count, transfer| format!("{ty} v[99]; main {{ ∀i in [0, {count}) {transfer}; }}");
        let project = Project::pair(&kernel(sent, "a[] <- v[i]"), &kernel(4, "v[i] <- a[]"));
        assert_fix(project, &["PE (1, 0) has received", part]);
    }
}

#[test]
fn a_receiver_behind_a_fork_is_not_told_to_send_fewer() {
    let kernel = |count, transfer| format!("sp v[99]; main {{ ∀i in [0, {count}) {transfer}; }}");
    let project = Project::row(&[
        (&["a [R>C]"], &kernel(99, "v[i] <- a[]")),
        (&["a [R>LC]"], &kernel(4, "v[i] <- a[]")),
        (&["a [C>L]"], &kernel(99, "a[] <- v[i]")),
    ]);
    assert_fix(project, &["Let PE (1, 0) receive more on a, or its sender send fewer."]);
}

#[test]
fn only_those_who_have_received_nothing_are_told_that_nobody_sends_first() {
    let answerer = "sp x; main { x <- a[]; x <- a[]; b[] <- x; }";
    let asker = |first| format!("sp x; main {{ {first} x <- b[]; a[] <- x; }}");
    assert_fix(Project::pair(&asker(""), answerer), &["All wait to receive before they send"]);
    assert_fix(Project::pair(&asker("a[] <- x;"), answerer), &["as many values are sent"]);
}
