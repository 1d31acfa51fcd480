//! What Carbide makes of a kernel, and what it refuses.

use fabricscope_model::VerdictKind::{Finished, Rejected};

use crate::project::Project;

fn mnemonics(body: &str) -> Vec<String> {
    Project::single(&format!("sp x[8][8], y[8][8]; xp k[8], n; main {{ {body} }}")).mnemonics()
}

#[test]
fn a_nest_around_one_operation_is_one_instruction() {
    for (body, instruction) in [
        ("∀i in [0, 8) ∀j in [0, 8) x[i][j] <- y[j][i];", "fmov32"),
        ("∀i in [1, 8) x[7 - i][0] <- x[i][1] - y[0][0 + i];", "fsubs"),
        ("∀i in [0, 8) x[0][i] <+- y[0][i] * 3.0;", "fmacs"),
        ("∀i in [0, 8) x[0][i] <- 8.0 * y[0][i];", "fscales"),
        ("∀i in [0, 8) x[0][i] <- 3.0 * y[0][i];", "fmuls"),
        ("∀i in [0, 4) k[2 * i] <- (xp) x[i][i];", "sp2xp"),
    ] {
        let mnemonics = mnemonics(body);
        assert_eq!(mnemonics[mnemonics.len() - 2..], [instruction, "end"], "{body}");
    }
}

#[test]
fn a_length_known_only_at_run_time_needs_no_loop() {
    assert_eq!(mnemonics("∀i in [0, n) k[i] <- 1;"), ["max16", "imov16", "imov16", "end"]);
}

#[test]
fn anything_else_is_an_element_loop() {
    for body in [
        "∀i in [0, 8) x[0][i] <- x[1][i] + y[0][i] + y[1][i];",
        "∀i in [0, 8) k[i] <- i;",
        "∀i in [0, 8) x[0][k[i]] <- 0.0;",
        "∀i in [0, 8) if (k[i] > 0) k[i] <- 0;",
    ] {
        assert!(mnemonics(body).contains(&"jc".to_owned()), "{body}");
    }
}

#[test]
fn a_vector_instruction_keeps_the_order_of_its_loop() {
    let kernel = "xp k[6] = {1}; main { ∀i in [1, 6) k[i] <- k[i - 1] + k[i - 1]; }";
    let run = Project::single(kernel).run(&["pe.k"]).finishes();
    assert_eq!(run.values("pe.k"), [1.0, 2.0, 4.0, 8.0, 16.0, 32.0]);
}

#[test]
fn arms_may_be_blocks_that_keep_their_locals_across_transfers() {
    let kernel = "sp socket a, b; sp got[40]; xp count;
        main {
            xp n = 40;
            parallel {
                { b[] <- (sp) n; ∀i in [0, n) a[] <- (sp) (i * i); }
                { xp m = (xp) b[]; ∀i in [0, m) got[i] <- a[]; count <- m; }
            }
            count <+- 1;
        }";
    let run = Project::single(kernel).run(&["pe.got", "pe.count"]).finishes();
    assert_eq!(run.values("pe.got"), (0..40).map(|i| f64::from(i * i)).collect::<Vec<_>>());
    assert_eq!(run.values("pe.count"), [41.0]);
}

#[test]
fn more_live_values_than_registers_wait_in_memory() {
    let declared: String = (0..40).map(|i| format!("sp v{i} = seed + {i}.0;\n")).collect();
    let summed: String = (0..40).map(|i| format!("total <+- v{i};\n")).collect();
    let project = Project::single(&format!("sp seed = 0.5, total; main {{ {declared} {summed} }}"));
    assert!(project.listing().contains("__frame_slots"));
    assert_eq!(project.run(&["pe.total"]).finishes().values("pe.total"), [800.0]);
}

#[test]
fn a_ninth_transfer_arm_makes_all_run_in_order() {
    let block = |arms: usize| {
        let sends = "a[] <- 1.0;".repeat(arms - 1);
        let kernel = format!(
            "sp socket a, b; sp got[8];\nmain {{ parallel {{ {sends} ∀i in [1, {arms}) got[i-1] <- a[]; }} }}"
        );
        Project::single(&kernel)
    };
    assert!(block(8).listing().contains(".utid=7"));
    assert!(!block(9).listing().contains(".utid"));
    assert_eq!(block(9).run(&[]).ends(Finished).warnings(), ["too-many-arms kernel.w:2"]);
}

fn receiving_from(sockets: usize) -> Project {
    let declared: String = (0..sockets).map(|i| format!("sp socket s{i};\n")).collect();
    let received: String = (0..sockets).map(|i| format!("x <- s{i}[];")).collect();
    Project::single(&format!("{declared} sp x; main {{ {received} }}"))
}

#[test]
fn up_to_four_input_queues_are_doubled() {
    let queues = |sockets| {
        let plan = receiving_from(sockets).session(u64::MAX).plan();
        plan.tiles[0].inputs.iter().map(|queue| (queue.id, queue.depth)).collect::<Vec<_>>()
    };
    assert_eq!(queues(4), [(0, 16), (2, 8), (4, 8), (6, 8)]);
    assert_eq!(queues(5), [(0, 8), (1, 8), (2, 4), (3, 4), (4, 4)]);
}

#[test]
fn what_does_not_fit_is_refused_at_its_place() {
    let doubling: String =
        (1..15).map(|i| format!("function f{i}() {{ f{0}(); f{0}(); }} ", i - 1)).collect();
    for (project, error) in [
        (receiving_from(9), "too-many-queues kernel.w:9"),
        (Project::single("xp a;\nsp b[20000];"), "memory-exceeded kernel.w:2"),
        (
            Project::single(&format!(
                "xp x; function f0() {{ x <+- 1; }} {doubling} main {{ f14(); }}"
            )),
            "memory-exceeded kernel.w:1",
        ),
        (
            Project::single(
                "socket s[[id=1]];\nsocket t[[id=1]]; sp x; main { x <- s[]; x <- t[]; }",
            ),
            "queue-taken kernel.w:2",
        ),
    ] {
        assert_eq!(project.run(&[]).ends(Rejected).warnings(), [error]);
    }
}
