//! FIFOs, filters, streams and queues that a program sets up itself, and what is said when they stall.

use fabricscope_model::Detail;
use fabricscope_model::VerdictKind::{Deadlock, Fault, Finished, Starved};

use crate::project::Project;
use crate::time_travel::window;

#[test]
fn a_full_fifo_that_nothing_reads_is_named() {
    let kernel = "sp ring[2]; sp fifo f = {.mem=ring};\nmain { ∀i in [0, 3) f[] <- 1; }";
    let run = Project::single(kernel).run(&[]).ends(Starved);
    let wait = &run.verdict.waits[0];
    assert!(wait.line == 2 && wait.reason.contains("FIFO f"), "{wait:?}");
}

#[test]
fn a_circle_of_waits_leads_through_a_fifo() {
    let kernel = "sp socket a, b; sp ring[2], x; sp fifo f = {.mem=ring};
        main { parallel {
            { x <- f[]; a[] <- x; }
            { x <- a[]; f[] <- x; }
        } }";
    let run = Project::single(kernel).run(&[]).ends(Deadlock);
    let mut lines: Vec<_> = run.verdict.waits.iter().map(|wait| wait.line).collect();
    lines.sort_unstable();
    assert_eq!(lines, [3, 4]);
}

#[test]
fn each_listener_filters_its_own_share_of_a_multicast() {
    let listener = |state| {
        format!(
            "filter f[counter] = {{.limit=3, .maxpass=1, .state={state}, .socket=a}};
            sp got[4]; main {{ ∀i in [0, 4) got[i] <- a[]; }}"
        )
    };
    let project = Project::row(&[
        (&["a [C>R]"], "main { ∀i in [0, 8) a[] <- (sp) i; }"),
        (&["a [L>CR]"], &listener(0)),
        (&["a [L>C]"], &listener(2)),
    ]);
    let run = project.run(&["p1.got", "p2.got"]).finishes();
    assert_eq!(run.values("p1.got"), [0.0, 1.0, 4.0, 5.0]);
    assert_eq!(run.values("p2.got"), [2.0, 3.0, 6.0, 7.0]);

    // Each drop is told even to a window that opens just after it.
    let mut session = project.session(u64::MAX);
    let readings = (0..=run.verdict.cycle.0)
        .flat_map(|cycle| window(&mut session, cycle, cycle + 1, Detail::CloseUp).readings);
    assert_eq!(readings.filter(|it| it.meter.has_dropped).count(), 8);
}

#[test]
fn a_stream_that_was_never_bound_is_a_fault_at_its_use() {
    let kernel = "stream s; sp x;\nmain { x <- s[]; }";
    assert_eq!(
        Project::single(kernel).run(&[]).ends(Fault).warnings(),
        ["unbound-stream kernel.w:2"]
    );
}

#[test]
fn an_unbound_socket_takes_the_color_that_its_queue_is_given() {
    let listener = "socket any[[dir=in, id=1]]; u16 color address(0x7bc0 + 2); sp got[2];
        main { color <- 0; got[0] <- any[]; color <- 2; got[1] <- any[]; }";
    let project = Project::row(&[
        (&["a [C>R]", "b [C>R]"], "main { b[] <- 2.0; a[] <- 1.0; }"),
        (&["a [L>C]", "b [L>C]"], listener),
    ]);
    assert_eq!(project.run(&["p1.got"]).finishes().values("p1.got"), [1.0, 2.0]);
}

#[test]
fn output_sockets_take_queues_in_the_order_declared() {
    let sender = "socket second[[dir=out]]; u16 color address(0x7b80 + 1);
        main { a[] <- 1.0; color <- 2 << 4; second[] <- 2.0; }";
    let project = Project::row(&[
        (&["a [C>R]", "b [C>R]"], sender),
        (&["a [L>C]", "b [L>C]"], "sp got[2]; main { got[0] <- a[]; got[1] <- b[]; }"),
    ]);
    assert_eq!(project.run(&["p1.got"]).ends(Finished).values("p1.got"), [1.0, 2.0]);
}

#[test]
fn two_sockets_share_a_color_and_one_flips_it() {
    let project = Project::new(&[
        (
            "bench.paint",
            "let c = color()
            let left = tile() : paint(c [C>R]) : code('speak [tx:c])
            let middle = tile() : paint(c [C>C ; L>C]) : code('both [tx:c rx:c]) : name('middle)
            hstack(left middle)",
        ),
        ("speak.w", "sp socket tx; main { tx[] <- 2; }"),
        (
            "both.w",
            "sp socket tx, rx[[iq=0]]; sp got[2];
            main { tx[] <- 1; tx.flip; got[0] <- rx[]; got[1] <- rx[]; }",
        ),
    ]);
    assert_eq!(project.run(&["middle.got"]).finishes().values("middle.got"), [1.0, 2.0]);
}
