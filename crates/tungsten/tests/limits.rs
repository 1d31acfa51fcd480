//! Programs at and past the limits, on half of the stack that a browser gives.

use std::collections::BTreeMap;

use fabricscope_source::{FileId, Sources};
use fabricscope_tungsten::limits::{MAX_DEPTH, MAX_ERRORS};
use fabricscope_tungsten::{Evaluator, Status, check};

const STACK_BYTES: usize = 512 << 10;

/// The codes of a program's diagnostics. One with none is also run.
fn codes(text: String) -> Vec<&'static str> {
    let work = move || {
        let checked = check(&Sources::from_iter([("deep.w", text)]), FileId(0), &BTreeMap::new());
        if let Some(program) = &checked.program {
            assert_eq!(Evaluator::new(program).run(1_000_000), Status::Finished);
        }
        checked.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap()
}

/// Each way to nest: what comes before, around and inside, and after.
const NESTINGS: &[[&str; 5]] = &[
    ["x = ", "(", "x", ")", ";"],
    ["x = ", "", "x", " + 0.0", ";"],
    ["x = ", "", "0.5", " + 0.0", ";"],
    ["x = ", "- ", "x", "", ";"],
    ["x = ", "(hp)(xp)", "x", "", ";"],
    ["x = ", "x ? 1 : ", "0", "", ";"],
    ["x = ", "", "x", " && x", ";"],
    ["x = ", "a[", "0", "]", ";"],
    ["x = ", "f(", "0", ")", ";"],
    ["x = ", "min(x, ", "0", ")", ";"],
    ["", "{", "", "}", ""],
    ["", "parallel {", "", "}", ""],
    ["", "if (x) {} else ", "{}", "", ""],
    ["", "∀i in [0, 1) ", "{}", "", ""],
    ["", "[[uthread.enable(on)]]", "{}", "", ""],
    ["", "struct {", "xp n;", "} s;", ""],
    ["xp y = ", "{", "1", "}", ";"],
];

fn nested([before, open, inside, close, after]: [&str; 5], levels: usize) -> String {
    let (open, close) = (open.repeat(levels), close.repeat(levels));
    format!("xp x, a[1]; function f(xp n) {{ return n; }} {before}{open}{inside}{close}{after}")
}

#[test]
fn any_nesting_either_runs_or_is_refused() {
    for &nesting in NESTINGS {
        assert_eq!(codes(nested(nesting, 50)), [""; 0], "{nesting:?}");
        for levels in [MAX_DEPTH / 2 - 4, MAX_DEPTH - 8, MAX_DEPTH - 2] {
            let found = codes(nested(nesting, levels as usize));
            assert!(found.is_empty() || found == ["too-deep"], "{nesting:?}: {found:?}");
        }
        assert_eq!(codes(nested(nesting, 40_000)), ["too-deep"], "{nesting:?}");
    }
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = format!("{})", " + x".repeat(100));
    assert_eq!(codes(nested(["x = ", "(", "x", &chain, ";"], 50)), ["too-deep"]);
}

fn calls(count: usize, body: &str) -> String {
    let function =
        |n: usize| format!("function f{}() {{ {} }}", n + 1, body.replace('#', &n.to_string()));
    let functions: String = (0..count).map(function).collect();
    format!("xp x; function f0() {{ return x; }} {functions} x = f{count}();")
}

#[test]
fn depth_and_size_count_through_calls() {
    assert_eq!(codes(calls(60, "return f#();")), [""; 0]);
    assert_eq!(codes(calls(5000, "return f#();")), ["too-deep"]);
    assert_eq!(codes(calls(5000, "f#(); return 0;")), ["too-deep"]);
    assert_eq!(codes(calls(40, "return f#() + f#();")), ["too-large"]);
}

#[test]
fn initial_values_far_apart_are_refused_without_the_memory_between() {
    assert_eq!(codes("sp a[2][4000000000] = {{1}, {2}};".to_owned()), ["too-large"]);
}

#[test]
fn errors_stop_at_a_limit() {
    assert_eq!(codes("x = 1;".repeat(1000)).len(), MAX_ERRORS);
    assert_eq!(codes("x = ;".repeat(1000)).len(), MAX_ERRORS);
}
