//! Each misuse is told at its place.

use fabricscope_model::VerdictKind;

use crate::project::{Project, found};

fn stream(first: u32, block: u32, halves: &str, pattern: u32) -> String {
    format!(
        "km::Stream(km::kMoveRead, source, {first}, 4, {block}, 1, {{{halves}}}, km::Pattern::of({pattern}))"
    )
}

#[test]
fn each_way_of_giving_up_is_explained_at_the_move() {
    let fills_a_half = "cb_reserve_back(0, 1);";
    for (stream, compute, code, fix) in [
        (stream(0, 2, "0, 1", 0), "", "invalid-pattern", "1 to 24 letters"),
        (stream(0, 3, "0, 1", 1), "", "half-not-whole-blocks", "such as 6"),
        (stream(0, 0, "0, 1", 1), "", "half-not-whole-blocks", "from 1 to 4"),
        (stream(13, 2, "0, 1", 1), "", "past-tensor", "17 tiles"),
        (stream(0, 2, "0, 1", 1), fills_a_half, "half-changes-hands", "another buffer"),
        // The compute kernel is left waiting, which is not the cause.
        (stream(13, 2, "0, 1", 1), "cb_wait_front(0, 2);", "past-tensor", "17 tiles"),
    ] {
        let outcome = Project::of(&format!("return worker.move({stream});"), "", compute).run();
        assert_eq!(found(&outcome), [(code, "kernels/reader.cpp", 10)]);
        let verdict = outcome.verdict;
        assert!(
            verdict.kind == VerdictKind::Fault
                && verdict.message.starts_with("Core 7's mover A gives up")
        );
        assert!(verdict.fix.as_ref().unwrap().contains(fix), "{verdict:?}");
    }
}

#[test]
fn a_move_that_gives_up_unheeded_is_a_warning() {
    let outcome = Project::of(&format!("worker.move({});", stream(0, 3, "0, 1", 1)), "", "").run();
    assert_eq!(outcome.verdict.kind, VerdictKind::Finished);
    assert_eq!(found(&outcome), [("half-not-whole-blocks", "kernels/reader.cpp", 10)]);
}

#[test]
fn misuse_is_a_fault_at_its_line() {
    for (statement, code) in [
        ("cb_wait_front(9, 1);", "undeclared-buffer"),
        ("cb_reserve_back(2, 3);", "more-than-buffer"),
        ("cb_pop_front(2, 1);", "pop-without-data"),
        ("cb_reserve_back(2, 2); cb_push_back(2, 2); cb_push_back(2, 1);", "push-without-room"),
        ("for (int i = 0; i < 99; ++i) {} cb_reserve_back(3, 1);", "buffer-shared"),
        ("noc_async_read_tile(16, source, get_write_ptr(2));", "page-past-tensor"),
        ("noc_async_read_tile(0, source, 0);", "outside-l1"),
        ("noc_async_write_tile(0, source, 0xfffffffc);", "outside-l1"),
        ("*reinterpret_cast<uint32_t*>(get_write_ptr(2) + 2) = 1;", "misaligned"),
        ("noc_async_read_tile(0, TensorAccessor(TensorAccessorArgs<0>(), 5), 0);", "no-tensor"),
        (
            "noc_async_read_tile(0, TensorAccessor(TensorAccessorArgs<0>(), command.a0, 64), 0);",
            "wrong-accessor",
        ),
        ("cb_push_back(2, 1 / command.a9);", "division-by-zero"),
    ] {
        let outcome = Project::of(statement, "", "cb_reserve_back(3, 1);").run();
        assert_eq!(found(&outcome), [(code, "kernels/reader.cpp", 10)]);
        assert_eq!(outcome.verdict.kind, VerdictKind::Fault);
    }
}

#[test]
fn a_mistake_in_the_host_is_rejected_at_its_line() {
    for (old, new, code, line) in [
        ("\"go\"", "\"og\"", "unknown-handler", 19),
        ("\"CORES\"]", "114]", "bad-group", 19),
        ("\"CORES\"]", "0]", "bad-group", 19),
        ("\"CORES\"", "\"CORS\"", "host-value", 20),
        ("\"CORES\"", "\"-1\"", "host-value", 20),
        ("pages = 4", "pages = 177", "buffers-too-large", 13),
        ("index = 3", "index = 1", "bad-buffer", 13),
        ("index = 3", "index = 32", "bad-buffer", 13),
        ("reader =", "raeder =", "bad-compile-args", 13),
        ("tiles = 16", "tiles = 4000000000", "bad-tensor", 5),
        ("fill =", "full =", "host-syntax", 6),
        ("args = [\"s", "args = [1, 2, 3, 4, 5, 6, 7, 8, 9, \"s", "too-many-arguments", 19),
    ] {
        let outcome = Project::of("", "", "").edit("host.toml", old, new).run();
        assert_eq!(found(&outcome), [(code, "host.toml", line)]);
        assert_eq!(outcome.verdict.kind, VerdictKind::Rejected);
    }
}

#[test]
fn without_a_host_the_chip_is_idle() {
    let mut project = Project::of("", "", "");
    project.files.remove("host.toml");
    assert!(project.run().verdict.message.starts_with("Nothing has run yet. Run the script"));
}

#[test]
fn misuse_that_may_go_unnoticed_is_a_warning_at_its_line() {
    let read =
        |place: &str| format!("noc_async_read_tile(0, source, {place}); noc_async_read_barrier();");
    let pushed = "auto first = get_write_ptr(2); cb_reserve_back(2, 1); cb_push_back(2, 1);";
    for (statement, code) in [
        (read("get_write_ptr(2) + 4100"), Some("read-past-buffer")),
        (read("get_write_ptr(1) + 4 * 4096"), Some("read-past-buffer")),
        (read("get_write_ptr(2) + 4096"), None),
        (
            format!("for (int i = 0; i < 99; ++i) {{}} {}", read("get_write_ptr(3)")),
            Some("read-over-pages"),
        ),
        (format!("{pushed} {}", read("first")), Some("read-over-pages")),
        (format!("{pushed} {}", read("first + 4096")), None),
        ("cb_reserve_back(2, 1); cb_push_back(2, 2);".into(), Some("push-without-reserve")),
    ] {
        let outcome = Project::of(&statement, "", "cb_reserve_back(3, 1);").run();
        let expected = Vec::from_iter(code.map(|code| (code, "kernels/reader.cpp", 10)));
        assert_eq!(found(&outcome), expected, "{statement}");
        assert_eq!(outcome.verdict.kind, VerdictKind::Finished);
    }
}

#[test]
fn a_kernel_that_never_calls_run_is_a_warning() {
    for body in ["", "for (int i = 0; i < 9999; ++i) {}"] {
        let mut project = Project::of("", "", "").set("CORES=3");
        project
            .files
            .insert("kernels/compute.cpp".into(), format!("\nvoid kernel_main() {{ {body} }}"));
        assert_eq!(found(&project.run()), [("never-runs", "kernels/compute.cpp", 2)]);
        project.files.remove("kernels/compute.cpp");
        assert_eq!(found(&project.run()), []);
    }
}

#[test]
fn a_constant_must_be_declared_but_need_not_be_used() {
    let run = |name: &str| {
        Project::of("", "", "")
            .edit("kernels/handlers.h", ";", "; \nconstexpr uint32_t kBlockTiles = 4;")
            .edit("host.toml", "[program]", &format!("[program]\nconstants = {{ {name} = 4 }}"))
            .run()
    };
    assert_eq!(found(&run("kBlockTiles")), []);
    let outcome = run("kBlockTile");
    assert_eq!(found(&outcome), [("unknown-constant", "host.toml", 13)]);
    assert!(outcome.diagnostics[0].hint.as_ref().unwrap().contains("`kBlockTiles`"));
}

#[test]
fn two_handlers_cannot_share_a_number() {
    let second = "; // Not kHandlerG\nconstexpr uint32_t kHandlerG = 1;";
    let outcome = Project::of("", "", "").edit("kernels/handlers.h", ";", second).run();
    assert_eq!(found(&outcome), [("duplicate-handler", "kernels/handlers.h", 2)]);
}
