//! How runs end.

use fabricscope_model::Cycle;
use fabricscope_model::VerdictKind::{CycleCap, Deadlock, Fault, Finished, Livelock, Starved};

use crate::project::{Project, Run};

fn pair(left: &str, right: &str) -> Run {
    Project::pair(left, right).run(&[])
}

fn places(run: &Run) -> Vec<(u16, u32)> {
    run.verdict.waits.iter().map(|wait| (wait.x, wait.line)).collect()
}

const ECHO: &str = "forever { sp x = a[]; b[] <- x; }";

#[test]
fn two_receives_that_each_come_first_are_a_deadlock() {
    let run = pair("sp x; main {\nx <- b[];\na[] <- x; }", "sp x; main { x <- a[]; b[] <- x; }")
        .ends(Deadlock);
    assert_eq!(places(&run), [(0, 3), (1, 2)]);
    assert!(run.verdict.cycle < Cycle(60), "the run stops as soon as nothing moves");
}

#[test]
fn a_server_at_its_first_receive_is_at_rest() {
    pair("sp x; main { a[] <- 1.0; x <- b[]; }", ECHO).finishes();
}

#[test]
fn a_server_halfway_through_a_job_is_not() {
    let run = pair("main { a[] <- 1.0; }", "forever { sp x = a[];\nsp y = a[]; }").ends(Starved);
    assert_eq!(places(&run), [(1, 3)]);
}

#[test]
fn a_ring_of_servers_that_nobody_started_is_a_deadlock() {
    assert_eq!(places(&pair("forever { sp x = b[]; a[] <- x; }", ECHO).ends(Deadlock)).len(), 2);
}

#[test]
fn starvation_leads_past_those_who_only_wait_to_the_cause() {
    let run = Project::row(&[
        (&["a [R>C]"], "sp x; main { x <- a[]; }"),
        (&["a [C>L]", "b [R>C]"], "main { a[] <- (sp) b[]; }"),
        (&["b [C>L]"], "xp never; main { if (never > 0) b[] <- 1.0; }"),
    ]);
    let run = run.run(&[]).ends(Starved);
    assert_eq!(places(&run), [(0, 2), (1, 2)]);
    assert!(run.verdict.message.contains("PE (2, 0), which will send nothing more on b"));
}

#[test]
fn a_broken_route_is_named_where_it_breaks() {
    let run = Project::row(&[
        (&["a [C>R]"], "main { a[] <- 1.0; }"),
        (&["a [R>L]"], ""),
        (&["a [L>C]"], "sp x; main { x <- a[]; }"),
    ]);
    assert!(
        run.run(&[])
            .ends(Starved)
            .verdict
            .message
            .contains("PE (1, 0) does not take color a from its left")
    );
}

#[test]
fn a_pe_that_fills_its_own_loop_waits_for_itself() {
    let kernel = "sp socket a, b; sp x; main { ∀i in [0, 99) a[] <- x; ∀i in [0, 99) x <- a[]; }";
    assert_eq!(places(&Project::single(kernel).run(&[]).ends(Deadlock)), [(0, 1)]);
}

#[test]
fn wavelets_left_over_give_a_warning() {
    let run = pair("main { a[] <- 1.0; a[] <- 2.0; }", "sp x; main { x <- a[]; }").ends(Finished);
    assert!(run.warnings()[0].starts_with("orphan-wavelets"));
}

#[test]
fn an_endless_program_stops_at_the_cap() {
    let run = Project::single("u32 n; main { while (1) n <+- 1; }")
        .set("CYCLES=500")
        .run(&[])
        .ends(CycleCap);
    assert_eq!(run.verdict.cycle, Cycle(500));
}

#[test]
fn an_overrun_happens_and_is_reported() {
    let kernel = "xp short[2], next[2], n = 3; main {\n∀i in [0, n) short[i] <- 7; }";
    let run = Project::single(kernel).run(&["pe.next"]).ends(Finished);
    assert_eq!(run.values("pe.next"), [7.0, 0.0]);
    assert_eq!(run.warnings(), ["out-of-bounds kernel.w:2"]);
    assert!(run.diagnostics[0].message.contains("outside `short`, in `next`"));
}

#[test]
fn an_address_outside_memory_is_a_fault() {
    let run = Project::single("xp k[2], at = -1; main {\nk[at] <- 1; }").run(&[]).ends(Fault);
    assert!(run.warnings().contains(&"bad-address kernel.w:2".to_owned()));
}

#[test]
fn an_overrun_that_never_comes_to_pass_is_not_reported() {
    let run = pair("main { a[] <- 1.0; }", "sp x[1]; xp n = 2; main { ∀i in [0, n) x[i] <- a[]; }");
    assert_eq!(run.ends(Starved).warnings(), [""; 0]);
}

#[test]
fn an_input_that_faces_the_edge_is_named() {
    let pes: [(&[&str], _); 2] =
        [(&["a [C>R]"], "main { }"), (&["a [R>C]"], "sp x; main { x <- a[]; }")];
    let run = Project::row(&pes).run(&[]).ends(Starved);
    assert!(run.verdict.message.contains("from its right side, where the fabric ends"));
}

/// Two servers that pass one wavelet to and fro, beside a third PE.
fn rally_beside(kernel: &str) -> Run {
    let project = Project::row(&[
        (&["a [C>R]", "b [R>C]"], "main { a[] <- 1.0; forever { sp x = b[]; a[] <- x; } }"),
        (&["a [L>C]", "b [C>L]"], ECHO),
        (&["a [C>C]"], kernel),
    ]);
    project.set("CYCLES=9000").run(&[])
}

#[test]
fn endless_traffic_is_a_livelock_only_if_a_thread_is_left_waiting() {
    assert_eq!(places(&rally_beside("sp x; main { x <- a[]; }").ends(Livelock)), [(2, 2)]);
    rally_beside("main { }").ends(CycleCap);
}

#[test]
fn a_loop_that_should_end_and_only_ever_gets_its_own_echo_is_a_livelock() {
    let asker = "main { a[] <- 1.0;\nwhile ((sp) b[] > 0.0) a[] <- 1.0; }";
    let run = pair(asker, ECHO).ends(Livelock);
    assert_eq!(places(&run), [(0, 3)]);
    assert!(run.verdict.message.ends_with("PE (0, 0) never leaves its loop."));
    assert!(run.verdict.fix.as_ref().unwrap().contains("like the last"));

    let endless = "main { forever { a[] <- 1.0; a[] <- 1.0; sp x = b[]; sp y = b[]; } }";
    Project::pair(endless, ECHO).set("CYCLES=9000").run(&[]).ends(CycleCap);
}

#[test]
fn the_cap_names_who_runs_and_who_is_starved_for_good() {
    let project = Project::row(&[
        (&["a [C>R]"], "main { a[] <- 1.0; }"),
        (&["a [L>C]"], "sp x[2]; main {\n∀i in [0, 2) x[i] <- a[]; }"),
        (&[], "u32 n; main { while (1) n <+- 1; }"),
    ]);
    let run = project.set("CYCLES=900").run(&[]).ends(CycleCap);
    assert_eq!(
        run.verdict.message,
        "The program was still running at the cycle cap: PE (2, 0) at p2.w:2. More cycles will not help PE (1, 0), which waits for what cannot come."
    );
    assert_eq!(places(&run), [(1, 3)]);
    assert!(run.verdict.fix.as_ref().unwrap().contains("1 of 2"));
}

#[test]
fn the_cap_names_a_spinning_line_and_who_has_long_waited_for_it() {
    let spinner = "xp flag; main {\nwhile (flag == 0) { }\na[] <- 1.0; }";
    let project = Project::pair(spinner, "sp x; main { x <- a[]; }").set("CYCLES=900");
    let run = project.run(&[]).ends(CycleCap);
    assert!(run.verdict.message.contains(": PE (0, 0) at p0.w:3. If it only needs longer"));
    assert!(run.verdict.waits[0].reason.ends_with("which sends on a only at p0.w:4."));
    assert_eq!((places(&run), &run.verdict.fix), (vec![(1, 2)], &None));
}

#[test]
fn waiting_for_the_clock_is_no_livelock() {
    let kernel = "u16 now address(0x7b30), control address(0x7b34); sp x;
        main { control <- 4; parallel { x <- a[]; { while (now < 5000) { } a[] <- 1.0; } } }";
    rally_beside(kernel).ends(CycleCap);
}

#[test]
fn a_forgotten_advance_is_blamed_on_the_switch_that_keeps_the_next_sender_out() {
    let speaker = "main { a[] <- 1.0; }";
    let run = Project::row(&[
        (&["a [R>C]"], "sp x; main { x <- a[]; x <- a[]; }"),
        (&["a [C>L ; R>L]"], speaker),
        (&["a [C>L]"], speaker),
    ]);
    let verdict = run.run(&[]).ends(Starved).verdict.clone();
    assert!(verdict.message.contains("PE (1, 0) does not take color a from its right side, since"));
    assert!(verdict.fix.unwrap().contains("Move the switch of PE (1, 0)"));
}

#[test]
fn a_flip_that_comes_before_the_send_is_blamed_on_its_switch() {
    let run = Project::row(&[
        (&["a [R>C]"], "sp x; main { x <- a[]; }"),
        (&["a [C>L ; R>L]"], "main { flip a[]; a[] <- 1.0; }"),
    ]);
    let message = run.run(&[]).ends(Starved).verdict.message.clone();
    assert!(message.contains("PE (1, 0) does not take color a from its core, since"), "{message}");
}
