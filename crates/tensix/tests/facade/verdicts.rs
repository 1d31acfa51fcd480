//! Runs that cannot end.

use fabricscope_model::{Verdict, VerdictKind};

use crate::movement::{READER, WRITER};
use crate::project::Project;

fn places(verdict: &Verdict) -> Vec<String> {
    verdict.waits.iter().map(|it| format!("{}:{}", it.file, it.line)).collect()
}

#[test]
fn kernels_that_take_two_buffers_in_different_orders_deadlock() {
    let reader = "for (int i = 0; i < 3; ++i) { cb_reserve_back(2, 1); cb_push_back(2, 1); }\ncb_push_back(3, 1);";
    let compute = "cb_wait_front(3, 1);\ncb_pop_front(2, 1);";
    let verdict = Project::of(reader, "", compute).set("CORES=3").run().verdict;
    assert_eq!((verdict.kind, verdict.equal_circles), (VerdictKind::Deadlock, 2));
    assert_eq!(places(&verdict), ["kernels/reader.cpp:10", "kernels/compute.cpp:10"]);
    assert_eq!(
        verdict.waits[1].reason,
        "Core 7's compute kernel waits for 1 page in buffer 3, which holds 0 of 2. \
         Only its mover A could push them, at kernels/reader.cpp:11."
    );
    assert!(
        verdict.fix.unwrap().starts_with(
            "Fill the buffers in the order in which they are emptied, or give buffer 2"
        )
    );

    // Only a pop whose own wait is behind it can go sooner.
    let fix = |compute: String| Project::of(reader, "", &compute).run().verdict.fix.unwrap();
    let holding = fix(format!("cb_wait_front(2, 1); {compute}"));
    assert!(holding.contains("move the pop of buffer 2 at kernels/compute.cpp:11"), "{holding}");
    let in_turn = "cb_wait_front(2, 1); cb_pop_front(2, 1);";
    let longer = reader.replace("i < 3", "i < 4");
    let verdict = Project::of(&longer, "", &format!("{in_turn} cb_wait_front(3, 1);\n{in_turn}"))
        .run()
        .verdict;
    assert!(verdict.fix.unwrap().starts_with("Fill the buffers in the order"));
}

#[test]
fn streams_that_are_moved_one_after_the_other_are_to_be_joined() {
    let [read, write] = ["kMoveRead, source", "kMoveWrite, destination"].map(|it| {
        format!("worker.move(km::Stream(km::{it}, 0, 16, 2, 1, {{0, 1}}, km::Pattern::of(1)));")
    });
    for between in [" ", "\n"] {
        let verdict = Project::of(&format!("{read}{between}{write}"), "", "").run().verdict;
        assert!(verdict.fix.unwrap().starts_with("Pass both streams to one `move`"));
    }
}

#[test]
fn a_cpu_that_omits_its_own_pop_is_told_so() {
    let reader = "for (int i = 0; i < 5; ++i) { cb_reserve_back(0, 1); cb_push_back(0, 1); cb_wait_front(0, 1); }";
    let verdict = Project::of(reader, "", "").run().verdict;
    assert!(verdict.message.contains("It empties that buffer itself, but will pop no more"));
    assert_eq!(verdict.fix.unwrap(), "Have mover A pop as many pages of buffer 0 as are pushed.");
}

#[test]
fn a_cpu_may_wait_for_itself() {
    let verdict = Project::of("", "", "cb_wait_front(2, 1);\ncb_push_back(2, 1);").run().verdict;
    assert_eq!((verdict.kind, verdict.waits.len()), (VerdictKind::Deadlock, 1));
}

#[test]
fn a_writer_that_wants_more_than_is_read_starves() {
    let verdict = Project::of(&READER.replace("16", "15"), WRITER, "").run().verdict;
    assert_eq!(
        (verdict.kind, places(&verdict)),
        (VerdictKind::Starved, vec!["kernels/writer.cpp:11".into()])
    );
    assert!(verdict.message.contains("mover A will push no more"), "{}", verdict.message);
}

#[test]
fn compute_that_takes_blocks_from_the_wrong_half_is_stuck() {
    let project = Project::example("streams").set("PATTERN=AB CORES=1");
    let verdict = project
        .edit("kernels/compute.cpp", "km::block_half(pair, pattern, block)", "kHalfA")
        .run()
        .verdict;
    assert_eq!(verdict.kind, VerdictKind::Starved);
    assert!(verdict.fix.unwrap().contains("km::block_half"));
}

#[test]
fn a_kernel_that_never_returns_is_stopped_at_its_loop() {
    let spinning = "while (command.a9 == 0) {}";
    let polling = "while (*reinterpret_cast<uint32_t*>(get_read_ptr(2)) == 0) {}";
    for (compute, variables, cycles) in [
        (spinning, "CYCLES=5000", 5000..=5000),
        (spinning, "FIRST=0 CORES=120", 30_000..=40_000),
        (polling, "", 30_000_000..=30_000_000),
    ] {
        let verdict = Project::of("", "cb_wait_front(2, 1);", compute).set(variables).run().verdict;
        assert!(verdict.kind == VerdictKind::CycleCap && cycles.contains(&verdict.cycle.0));
        assert_eq!(places(&verdict), ["kernels/compute.cpp:10"]);
    }
    let long = "for (uint32_t count = 0; count < 100000; ++count) {}";
    assert!(Project::of(long, "", "").run().passes());
}
