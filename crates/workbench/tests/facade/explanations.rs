//! The sentences that tell why a thread waits, and since when.

use fabricscope_model::{
    Breakpoint, Cycle, Doing, Event, Pe, Search, Subject, Thread, TimelineRequest,
};

use crate::project::{Project, ask};

#[test]
fn a_microthread_waits_for_the_core_while_the_main_thread_starts_the_other_arms() {
    let kernel = "sp socket a, b; sp v[2], w[2], x[2], y[2]; main { parallel {
        ∀i in [0, 2) a[] <- v[i];
        ∀i in [0, 2) b[] <- w[i];
        ∀i in [0, 2) x[i] <- a[];
        ∀i in [0, 2) y[i] <- b[]; } }";
    let (mut session, pe) = (Project::single(kernel).session(u64::MAX), Pe::new(0, 0));
    let request = TimelineRequest { from: Cycle(0), to: Cycle(999), pes: vec![pe], buckets: 999 };
    let timeline = ask!(session, Timeline(request));
    let (_, track) = timeline.pes[0].threads.iter().find(|it| it.0 == Thread::Micro(0)).unwrap();
    let (wait, send) = (&track[0], &track[1]);
    assert!(wait.doing == Doing::WaitingForCore && wait.to.0 - wait.from.0 > 12, "{track:?}");
    assert!(matches!(send.doing, Doing::Sending { .. }), "{track:?}");

    let mut why = |cycle| ask!(session, Why(Subject::Thread(pe, Thread::Micro(0)), cycle));
    for cycle in wait.from.0..wait.to.0 {
        let links = why(Cycle(cycle));
        let [own, root] = &links[..] else { panic!("{links:?} in {cycle}") };
        assert!(own.line == 2 && own.reason.starts_with("µt0 of PE (0, 0) waits for the core"));
        assert!(root.reason.contains("busy with main, which starts or joins arms"), "{root:?}");
    }
    assert_eq!(why(send.from), []);
}

#[test]
fn a_wait_names_its_color_and_the_file_of_a_line_elsewhere() {
    let sender = "sp v[99]; main { ∀i in [0, 99) a[] <- v[i];\n∀i in [0, 99) v[i] <- b[]; }";
    let project = Project::pair(sender, "main { forever b[] <- (sp) a[]; }");
    let project =
        project.edit("bench.paint", "'p0 [a:a", "'p0 [out:a").edit("p0.w", "a, b", "out, b");
    let run = project.edit("p0.w", "a[]", "out[]").run(&[]);
    assert_eq!(
        Vec::from_iter(run.verdict.waits.iter().map(|it| &it.reason)),
        [
            "PE (0, 0) cannot send on socket out (color a). The way to PE (1, 0) is full, and that PE reads a at p1.w:2, but is itself held up there.",
            "PE (1, 0) cannot send on b. The way to PE (0, 0) is full, and that PE reads b only at p0.w:3.",
        ]
    );
}

#[test]
fn a_halt_is_found_at_the_line_that_waits_whatever_its_pe_does_later() {
    let kernel =
        "sp x; u32 n; main { parallel {\nx <- b[];\n{ a[] <- 1.0; while (n < 9) n <+- 1; } } }";
    let mut session = Project::pair(kernel, "xp n; main { if (n > 0) b[] <- 1.0; }").session(999);
    let verdict = session.outcome().unwrap().verdict.clone();
    let wait = &verdict.waits[0];
    let event = Event::Wait { file: wait.file.clone(), line: wait.line };
    let breakpoints = vec![Breakpoint { event, pe: Some(wait.pe()) }];
    let search = Search { breakpoints, from: verdict.cycle, within: u32::MAX, backwards: true };
    let finding = ask!(session, Search(search)).unwrap();
    assert_eq!(finding.sentence, "PE (0, 0) must wait for a wavelet on b at p0.w:3.");
    assert!(finding.cycle + 20 < verdict.cycle);
}
