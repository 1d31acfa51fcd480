//! The lesson on vector steps: step lengths, the forms that have a hardware loop, and pitfalls.

use fabricscope_model::VerdictKind::{Finished, Rejected};
use fabricscope_model::{Event, Moment};

use crate::project::{Project, Run};
use crate::tutorial::{original, variant};

const LESSON: &str = "vector-step";
const NO_HARDWARE_LOOP: &str = "it is not true that the listing has the hardware loops it should";

fn hardware_loops(project: &Project) -> usize {
    project.mnemonics().iter().filter(|mnemonic| *mnemonic == "jv").count()
}

/// The first loop is an ordinary one, with a warning and the right results.
#[track_caller]
fn falls_back(project: &Project) -> Run {
    let run = project.run(&[]).ends(Finished);
    assert_eq!((hardware_loops(project), run.failures()), (0, vec![NO_HARDWARE_LOOP]));
    let warnings = run.warnings();
    assert!(warnings.len() == 2 && warnings.iter().all(|it| it.starts_with("not-vectorized")));
    run
}

/// Checks the steps by their number, and by what they leave in the scratch array.
#[track_caller]
fn assert_steps(project: &Project, lengths: &[usize]) {
    let run = project.run(&["pe.a", "pe.b", "pe.d"]);
    let (a, b, d) = (run.values("pe.a"), run.values("pe.b"), run.values("pe.d"));
    let (mut scratch, mut differences) = (vec![0.0; d.len()], a.iter().zip(b).map(|(a, b)| a - b));
    for &length in lengths {
        scratch[..length].fill_with(|| differences.next().unwrap());
    }
    assert_eq!((d, differences.next()), (scratch, None));
    let mut session = project.session(u64::MAX);
    let step = |occurrence| Moment { event: Event::Step, pe: None, occurrence };
    assert_eq!((1..).map_while(|nth| session.find(&step(nth))).count(), lengths.len());
}

#[test]
fn each_row_has_its_steps_in_hardware() {
    let rows: [(_, &[_]); 7] = [
        ("tutorial", &[16; 4]),
        ("p32", &[32; 2]),
        ("tail", &[12, 23]),
        ("short", &[12, 12, 11]),
        ("none", &[12, 23]),
        ("all", &[12, 23]),
        ("long", &[32, 32, 32, 32, 32, 32, 8]),
    ];
    for (row, lengths) in rows {
        assert_steps(&original(LESSON).on_row(row), lengths);
    }
    assert_steps(&variant(LESSON, "shorter-tail"), &[12, 12, 11]);
}

#[test]
fn the_cursor_counts_what_is_kept() {
    for (row, kept) in [("tutorial", 36.0), ("none", 0.0), ("all", 35.0)] {
        assert_eq!(original(LESSON).on_row(row).run(&["pe.count"]).values("pe.count"), [kept; 3]);
    }
}

#[test]
fn steps_are_fastest_and_the_fallback_slowest() {
    let run = original(LESSON).run(&[]);
    let [steps, indices, plain] = ["steps", "indices", "plain"].map(|name| run.interval(name).0);
    assert!(5 * steps < plain && plain < indices, "{steps} {indices} {plain}");
    assert!(original(LESSON).on_row("p32").run(&[]).interval("steps").0 < steps);
}

#[test]
fn the_index_through_a_cursor_has_no_hardware_loop_but_an_array_of_them_has() {
    assert!(original(LESSON).run(&[]).warns("not-vectorized"));
    assert_eq!(hardware_loops(&original(LESSON)), 1);
    let mended = variant(LESSON, "index-array");
    assert_eq!(hardware_loops(&mended), 2);
    let run = mended.run(&[]).finishes();
    assert!(run.interval("indices").0 < 2 * run.interval("steps").0);
}

#[test]
fn a_step_has_at_most_63_elements() {
    for (lengths, loops) in [((63, 63), 1), ((64, 64), 0), ((16, 64), 0)] {
        let project = Project::single(&format!(
            "xp a[200], d[64];
             [[vectorize.pref_len({}), vectorize.max_len({}), vectorize.iter(j)]]
             ∀i in [0, 200) {{ d[j] <- a[i] + 1; a[i] <- d[j] + d[j]; }}",
            lengths.0, lengths.1
        ));
        let run = project.run(&["pe.a"]).ends(Finished);
        assert_eq!(run.values("pe.a"), [2.0; 200]);
        assert_eq!((hardware_loops(&project), run.warns("not-vectorized")), (loops, loops == 0));
    }
}

#[test]
fn a_step_with_a_condition_has_at_most_32() {
    falls_back(&original(LESSON).set("MAXL=33"));
    let run = falls_back(&variant(LESSON, "long-steps"));
    assert!(run.interval("steps") > run.interval("plain"));
}

#[test]
fn max_len_below_pref_len_falls_back() {
    falls_back(&original(LESSON).set("MAXL=8"));
}

#[test]
fn a_condition_that_is_not_on_scratch_arrays_falls_back() {
    falls_back(&variant(LESSON, "unstored-expression"));
    falls_back(&variant(LESSON, "scalar-condition"));
}

#[test]
fn a_socket_falls_back_and_needs_microthreads_off() {
    let project = variant(LESSON, "socket");
    falls_back(&project);
    let run = project.edit("vstep.w", ", uthread.enable(off)", "").run(&[]).ends(Rejected);
    assert!(run.warns("socket-in-vector-step"));
}

#[test]
fn some_forms_are_refused() {
    let nested = original(LESSON).edit("vstep.w", "d[j] <- a", "∀twice in [0, 2) d[j] <- a");
    for (project, code) in [
        (nested, "nested-vector-step"),
        (variant(LESSON, "max-len-alone"), "missing-pref-len"),
        (variant(LESSON, "counter"), "per-lane-scalar"),
    ] {
        assert!(project.run(&[]).ends(Rejected).warns(code), "{code}");
    }
}

#[test]
fn the_inner_loop_of_a_nest_may_have_steps() {
    let project = Project::single(
        "xp a[3][20], d[8];
         ∀r in [0, 3) {
             [[vectorize.pref_len(8), vectorize.iter(j)]]
             ∀i in [0, 20) { d[j] <- a[r][i] + r; a[r][i] <- d[j] + d[j]; }
         }",
    );
    assert_eq!(hardware_loops(&project), 1);
    let rows = project.run(&["pe.a"]).finishes().values("pe.a");
    assert_eq!(rows, [[0.0; 20], [2.0; 20], [4.0; 20]].concat());
}

#[test]
fn a_short_scratch_array_harms_only_its_neighbour() {
    let run = variant(LESSON, "short-scratch").run(&[]).ends(Finished);
    let [failure] = run.failures()[..] else { panic!("{:?}", run.checks) };
    assert!(failure.starts_with("pe.bystander differs in 11 of 23"), "{failure}");
    assert!(run.warns("out-of-bounds"));
}

#[test]
fn an_array_indexed_by_the_lane_starts_again_in_each_step() {
    let run = variant(LESSON, "lane-as-index").run(&["pe.a", "pe.b", "pe.val"]).ends(Finished);
    let (a, b) = (run.values("pe.a"), run.values("pe.b"));
    let kept: Vec<_> = (0..64).map(|i| a[i % 16] - b[i]).filter(|&it| it > 75.0).collect();
    assert_eq!(run.values("pe.val")[..kept.len()], kept);
    assert!(!run.passes());
}

#[test]
fn a_global_cursor_goes_round_and_a_short_call_shifts_the_later_rows() {
    let firsts = |project: Project| {
        project.run(&["pe.m"]).values("pe.m").into_iter().step_by(8).collect::<Vec<_>>()
    };
    assert_eq!(firsts(original(LESSON)), [6.0, 2.0, 3.0, 4.0]);
    let short = original(LESSON).edit("vstep.w", "    ∀call", "∀k in [0, 7) walk[] <+- 0; ∀call");
    assert_eq!(firsts(short), [8.0, 2.0 + 10.0, 4.0, 6.0]);
}
