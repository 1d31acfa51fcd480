//! Why something waits before the run is over, and what a finished run owes to its buffers.

use fabricscope_model::VerdictKind::{CycleCap, Deadlock, Livelock};
use fabricscope_model::{Buffer, Color, Cycle, Pe, Port, Role, Subject, Thread};

use crate::halo::{halo, serial};
use crate::project::{Project, ask};
use crate::tutorial::variant;

/// The first PE sends through the second to the third, which is slow to begin reading.
pub fn late_reader() -> Project {
    Project::row(&[
        (&["a [C>R]"], "sp x[60]; main {\n∀i in [0, 60) a[] <- x[i]; }"),
        (&["a [L>R]"], ""),
        (
            &["a [L>C]"],
            "sp x[60]; u32 n; main {\nwhile (n < 50) n <+- 1;\n∀i in [0, 60) x[i] <- a[]; }",
        ),
    ])
}

fn why(project: &Project, subject: Subject, cycle: u32) -> Vec<String> {
    let waits = ask!(project.session(u64::MAX), Why(subject, Cycle(cycle)));
    waits.iter().map(|it| format!("{}:{}: {}", it.file, it.line, it.reason)).collect()
}

#[test]
fn back_pressure_leads_from_a_sender_to_what_the_receiver_does_instead() {
    let sender = Subject::Thread(Pe::new(0, 0), Thread::Main);
    insta::assert_snapshot!(why(&late_reader(), sender, 150).join("\n"));
    assert_eq!(why(&late_reader(), sender, 45), [""; 0]);
}

#[test]
fn a_wavelet_waits_for_those_ahead_and_they_for_the_receiver() {
    let lane = Buffer::Lane { color: Color(0), from: Port::Left };
    let wavelet = |behind| Subject::Wavelet(Pe::new(1, 0), lane, behind);
    insta::assert_snapshot!(why(&late_reader(), wavelet(2), 150).join("\n"));
    assert_eq!(why(&late_reader(), wavelet(9), 150), [""; 0]);
}

#[test]
fn a_wait_inside_a_deadlock_leads_once_round_it() {
    let thread = Subject::Thread(Pe::new(1, 1), Thread::Main);
    insta::assert_snapshot!(why(&serial().set("B=32 T=1"), thread, u32::MAX).join("\n"));
}

/// Two PEs that both receive first, a third that waits for one of them, and a fourth.
fn knot_beside(kernel: &str) -> Project {
    Project::row(&[
        (&["a [C>R]", "b [R>C]"], "sp x; main { x <- b[]; a[] <- x; }"),
        (&["a [L>C]", "b [C>LR]"], "sp x; main { x <- a[]; b[] <- x; }"),
        (&["b [L>C]"], "sp x; main { x <- b[]; }"),
        (&[], kernel),
    ])
}

#[test]
fn a_deadlock_sets_apart_those_who_only_wait_on_it_and_has_a_fix() {
    let run = knot_beside("main { }").run(&[]).ends(Deadlock);
    let [bystander] = &run.verdict.bystanders[..] else { panic!("{:?}", run.verdict) };
    assert_eq!((bystander.x, bystander.role), (2, Role::Behind));
    assert!(run.verdict.fix.as_ref().unwrap().contains("send"), "{:?}", run.verdict.fix);
    assert_eq!(run.stuck_group, None);
}

#[test]
fn a_stuck_group_is_found_while_another_pe_still_runs() {
    let project = knot_beside("u32 n; main { while (1) n <+- 1; }").set("CYCLES=5000");
    let run = project.run(&[]).ends(CycleCap);
    let group = run.telling_verdict();
    assert_eq!((group.kind, group.cycle), (Deadlock, Cycle(256)));
    assert_eq!(Vec::from_iter(group.waits.iter().map(|it| it.x)), [0, 1]);
    assert_eq!(run.warnings(), ["stuck-group p0.w:2"]);
}

#[test]
fn those_who_wait_for_a_slow_pe_are_no_stuck_group() {
    let run = late_reader().edit("p2.w", "n < 50", "n < 900").run(&[]).finishes();
    assert!(run.verdict.cycle > Cycle(2048));
}

#[test]
fn a_livelock_has_a_wavelet_that_can_be_followed_round() {
    let mut session = variant("space-filling-route", "flip").session(999);
    let verdict = session.outcome().unwrap().verdict.clone();
    assert_eq!(verdict.kind, Livelock, "{:#?}", session.outcome());
    let journey = ask!(session, Follow(verdict.circling.unwrap())).unwrap();
    assert!(journey.legs.iter().filter(|leg| leg.hop.pe == Pe::new(1, 1)).count() > 1);
    assert!(journey.legs.iter().all(|leg| leg.taken_by.is_none()));
}

#[test]
fn only_an_exchange_that_sends_before_it_receives_relies_on_buffering() {
    for size in ["B=4", "B=16"] {
        let relies = |project: Project| project.set(size).run(&[]).finishes().relies_on_buffering();
        assert!(relies(serial()) && !relies(halo()), "{size}");
    }
}

#[test]
fn a_reader_that_is_only_late_does_not_rely_on_buffering() {
    assert!(!late_reader().run(&[]).finishes().relies_on_buffering());
}
