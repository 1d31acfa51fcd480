//! What kernels compute, through the checker and the evaluator.

use std::collections::BTreeMap;

use fabricscope_number::Scalar::{Ep, Hp, Sp, U1, U16, U32, U64, Xp};
use fabricscope_source::{FileId, Sources};
use fabricscope_tungsten::checked::{Program, SocketId, StmtKind, Storage};
use fabricscope_tungsten::{Evaluator, Sent, Status, check};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FIRST: SocketId = SocketId(0);
const SECOND: SocketId = SocketId(1);

fn program(text: &str) -> Program {
    let checked = check(&Sources::from_iter([("test.w", text)]), FileId(0), &BTreeMap::new());
    checked.program.unwrap_or_else(|| panic!("{:#?}", checked.diagnostics))
}

/// The values of the global `out`, separated by spaces.
fn out(program: &Program, evaluator: &Evaluator) -> String {
    let variable = program.variables.iter().find(|variable| variable.name == "out").unwrap();
    let (Storage::Data(address), Some(ty)) = (variable.storage, variable.scalar) else { panic!() };
    let words = &evaluator.memory()[address as usize..][..variable.words as usize];
    let values = words.chunks(ty.words() as usize).map(|value| ty.format(ty.load(value)));
    values.collect::<Vec<_>>().join(" ")
}

fn run(text: &str) -> String {
    let program = program(text);
    let mut evaluator = Evaluator::new(&program);
    assert_eq!(evaluator.run(1_000_000), Status::Finished);
    out(&program, &evaluator)
}

#[test]
fn operators_have_the_precedence_of_c() {
    let text =
        "xp two = 2; xp out[] = {1 + two * 3 << 1, two & 3 == 2, 7 - two - 1, -7 / two, -7 % two,
        two ^ 3 | 4, !two + ~two, two > 1 ? 5 : two ? 6 : 7, min(two, -1), 0 || two && 3};";
    assert_eq!(run(text), "14 0 4 -3 -1 5 -3 5 -1 1");
}

#[test]
fn literals_take_the_type_of_their_context() {
    assert_eq!(
        run("xp n = 20; u32 out[] = {1 << n, n * 100000, 100000 / 4, ~0};"),
        "1048576 2000000 25000 4294967295"
    );
    assert_eq!(
        run("xp n = 3; sp out[] = {1 / 2, 1 / 2., n / 2, n * .5, 1 << n};"),
        "0.0 0.5 1.0 1.5 8.0"
    );
    assert_eq!(
        run("xp n = -1; xp out[] = {0xFFE0, n & ~0x8000, 2.5 * 3, (xp)65537};"),
        "-32 32767 7 1"
    );
    assert_eq!(run("hp out = 2048. + 1. + 1.;"), "2048.0");
}

#[test]
fn values_convert_to_the_wider_type() {
    let text = "xp a = -1; u16 b = 1; u32 c = 1; hp h = 2048; ep e = 1; u1 t = 5;
        sp out[] = {a < b, a + c, h + e, h + 1, t + t, (sp) -a * 2, (xp)-2.75};";
    assert_eq!(run(text), "0.0 0.0 2049.0 2048.0 2.0 2.0 -2.0");
}

#[test]
fn a_range_is_evaluated_at_each_loop_and_once_for_it() {
    let text = "xp out[3], n = 2; let i in [0, n);
        ∀i { n += 1; out[0] += 1; }
        ∀i out[1] += 1;
        ∀i ∀i out[2] += i;
        ∀i in [5, 5) out[0] = -1;
        ∀i in [5, -5) out[0] = -1;";
    assert_eq!(run(text), "2 4 24");
}

#[test]
fn loops_reach_past_the_largest_xp() {
    assert_eq!(run("u32 out[2]; ∀i in [0, 40000) out[0]++; ∀i in [-3, 2) out[1]++;"), "40000 5");
}

#[test]
fn only_the_chosen_side_is_evaluated() {
    let text = "xp out[2], zero; function tick() { out[0] += 1; return 1; }
        out[1] = (zero && tick()) + (!zero || tick()) + (zero ? tick() : 4) + (zero || tick());";
    assert_eq!(run(text), "1 6");
}

#[test]
fn an_update_evaluates_its_value_and_then_its_index_once() {
    let text = "xp out[4] = {9, 9, 9, 9}, calls; function next() { calls++; return calls; }
        out[next()] -= next(); out[next() - 4] <+- next(); out[3] <<= 2;";
    assert_eq!(run(text), "12 9 8 36");
}

#[test]
fn initialisers_may_leave_out_braces_and_values() {
    assert_eq!(run("xp out[2][3] = {{1}, {2, 3}};"), "1 0 0 2 3 0");
    assert_eq!(run("xp out[2][2] = {1, 2, 3,};"), "1 2 3 0");
    assert_eq!(run("xp n = 4; xp const pair[] = {n, 1}; xp out = pair[0] + pair[1];"), "5");
    let text = "xp out[3]; ∀i in [0, 3) { xp n; xp fresh[2] = {1}; xp kept[1];
        n++; fresh[1]++; kept[0]++; out[0] = n; out[1] = fresh[1]; out[2] = kept[0]; }";
    assert_eq!(run(text), "1 1 3");
}

#[test]
fn records_are_rows_of_words() {
    let text = "struct cell { xp tag; union { sp real; struct { u16 low, high; }; }; }
            cells[2] = {{7, {2.0}}};
        u16 out[4]; u16 raw[6] address(&cells);
        cells[1] = cells[0]; cells[1].tag++;
        struct cell copy = cells[1];
        out[0] = copy.tag; out[1] = copy.high; out[2] = raw[3];
        out[3] = bitcast(u32, copy.real) >> 20;";
    assert_eq!(run(text), "8 16384 8 1024");
}

#[test]
fn arrays_and_records_pass_by_reference() {
    let text = "xp out[4], small[2][2] = {1, 2, 3, 4}, large[2][3] = {1, 2, 3, 4, 5, 6};
        struct box { xp n; } one;
        function corner(xp m[][]) { return m[1][0]; }
        function last(xp row[], xp n) { n--; return row[n]; }
        function bump(struct box all[]) { all[0].n += 5; }
        xp k = 1; bump(one);
        out[0] = corner(small); out[1] = corner(large);
        out[2] = last(large[k], 3); out[3] = one.n;";
    assert_eq!(run(text), "3 4 6 5");
}

#[test]
fn a_const_parameter_is_read_at_each_call() {
    let text =
        "function pick(const xp all[], xp const at, xp const) { return all[at] + all[0] + const; }
        xp v[2] = {1, 2}, out[2];
        out[0] = pick(v, 1, 10); v[0] = 5; out[1] = pick(v, 0, 20);";
    assert_eq!(run(text), "13 30");
}

#[test]
fn a_result_holds_what_any_return_gives() {
    let text = "function clip(sp x) { if (x < 0) return 0; if (x < 1) return x; }
        sp out[] = {clip(-1), clip(0.5), clip(3)};";
    assert_eq!(run(text), "0.0 0.5 0.0");
}

#[test]
fn an_overrun_lands_in_the_next_variable_and_then_faults() {
    assert_eq!(run("xp near[2], out; near[2] = 8;"), "8");
    let mut evaluator = Evaluator::new(&program("xp a[1], i = -1; a[i] = 1;"));
    assert!(matches!(evaluator.run(100), Status::Fault(fault) if fault.code == "bad-address"));
    let mut evaluator = Evaluator::new(&program("sp sea[30000][30000];"));
    assert!(matches!(evaluator.run(100), Status::Fault(fault) if fault.code == "memory-exceeded"));
}

#[test]
fn a_receive_takes_words_and_a_handler_takes_wavelets() {
    let program = program(
        "socket rx; u32 out[4];
        out[0] = (u16)rx[]; out[1] = rx[];
        dispatch(rx) { wavelet(u32 rest) { out[2] = rest; } }
        dispatch(rx) { wavelet(u16 low) { out[3] = low; } }",
    );
    let mut evaluator = Evaluator::new(&program);
    evaluator.feed(FIRST, &[1, 2]);
    assert_eq!(evaluator.run(100), Status::Blocked);
    evaluator.feed(FIRST, &[0, 3]);
    evaluator.feed(FIRST, &[4, 5]);
    assert_eq!(evaluator.run(100), Status::Finished);
    assert_eq!((out(&program, &evaluator).as_str(), evaluator.unread_words(FIRST)), ("1 2 3 4", 0));
}

#[test]
fn a_send_has_the_width_of_its_value_or_its_socket() {
    let mut evaluator = Evaluator::new(&program(
        "socket tx; sp socket typed; wv const W = {1, 2};
        tx[] <- -1; wv:tx[] <- -1:xp; tx[] <- control(W); tx.flip; typed[] <- 1;",
    ));
    assert_eq!(evaluator.run(100), Status::Finished);
    let [short, long] = [1, 2].map(|words| Sent::Data { bits: 0xffff, words });
    assert_eq!(evaluator.sent(FIRST), [short, long, Sent::Control(0x2_0001), Sent::Flip]);
    assert_eq!(evaluator.sent_words(SECOND), [0, 0x3f80]);
}

#[test]
fn arms_take_turns_and_have_their_own_scalars() {
    let program = program(
        "xp socket tx, rx; xp out[3];
        function tagged(xp tag) { return (xp)rx[] + tag; }
        parallel { out[0] = tagged(10); parallel { out[1] = tagged(20); ∀i in [1, 3) tx[] <- i; } }
        out[2] = out[0] + out[1];",
    );
    let mut evaluator = Evaluator::new(&program);
    evaluator.loop_back(FIRST, SECOND);
    assert_eq!(evaluator.run(1000), Status::Finished);
    assert_eq!(out(&program, &evaluator), "11 22 33");
}

#[test]
fn endless_loops_at_the_top_level_run_beside_the_rest() {
    let program = program("xp out[2]; forever out[0] = 1; main { while (!out[0]) {} out[1] = 2; }");
    assert!(matches!(&program.main[0].kind, StmtKind::Parallel(arms) if arms.len() == 2));
    let mut evaluator = Evaluator::new(&program);
    assert_eq!(evaluator.run(100_000), Status::OutOfFuel);
    assert_eq!(out(&program, &evaluator), "1 2");
}

#[test]
fn slicing_the_fuel_changes_no_race() {
    let program = program(
        "u32 out; parallel {
        ∀i in [0, 5000) out = out * 3 + 1; ∀i in [0, 5000) out = out * 5 + 2; }",
    );
    let sliced = |fuel| {
        let mut evaluator = Evaluator::new(&program);
        while evaluator.run(fuel) == Status::OutOfFuel {}
        out(&program, &evaluator)
    };
    assert_eq!([sliced(1), sliced(777)], [sliced(u64::MAX), sliced(u64::MAX)]);
}

/// An expression over the constants `a` and `b`.
fn expression() -> impl Strategy<Value = String> {
    let operators = &["+", "-", "*", "/", "%", "<", ">=", "==", "&&", "||"][..];
    let leaf = prop::sample::select(&["a", "b", "3", "0.5"][..]).prop_map(str::to_owned);
    leaf.prop_recursive(4, 16, 3, move |inner| {
        prop_oneof![
            4 => (inner.clone(), prop::sample::select(operators), inner.clone())
                .prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => inner.clone().prop_map(|a| format!("(- {a})")),
            1 => [inner.clone(), inner.clone(), inner]
                .prop_map(|[a, b, c]| format!("({a} ? {b} : {c})")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn folding_gives_what_running_gives(
        text in expression(),
        types in prop::array::uniform2(prop::sample::select(
            &[U1, Xp, U16, U32, U64, Hp, Ep, Sp][..],
        )),
        [a, b]: [i16; 2],
    ) {
        let [s, t] = types;
        let with = |role| run(&format!("{s} {role} a = {a}; {t} {role} b = {b}; sp out = {text};"));
        prop_assert_eq!(with("const"), with(""));
    }
}

#[test]
fn a_cursor_walks_its_ranges_like_an_odometer() {
    let text = "xp a[2][3] = {1, 2, 3, 4, 5, 6}; xp out[8];
        iterator z = ∀lap in [0, ∞) ∀col in [1, 3) ∀row in [0, 2) a[1 - row][col];
        ∀i in [0, 6) out[i] <- z[]; reset z; out[6] <- z[]; out[7] <- z.base;";
    assert_eq!(run(text), "5 2 6 3 5 2 5 1");
}

#[test]
fn a_global_cursor_carries_on_across_calls() {
    let text = "sp out[2][2]; let i in [0, 2);
        iterator walk = ∀lap in [0, ∞) ∀row in [0, 2) ∀i out[row][i];
        function add(sp x) { ∀i walk[] <+- x; } main { add(1); add(2); add(4); }";
    assert_eq!(run(text), "5.0 5.0 2.0 2.0");
}

#[test]
fn a_local_cursor_starts_afresh_and_runs_past_its_outer_range() {
    let text = "xp out[7];
        function mark(xp to[], xp first) {
            iterator z = ∀k in [first, first + 1) to[2 * k]; z[] += 1; z[] += 10;
        }
        mark(out, 0); mark(out, 2);";
    assert_eq!(run(text), "1 0 10 0 1 0 10");
}

#[test]
fn the_last_step_takes_what_is_left_up_to_max_len() {
    let lanes = |lengths: &str| {
        run(&format!("xp out[7]; [[{lengths}, vectorize.iter(j)]] ∀i in [2, 9) out[i - 2] <- j;"))
    };
    assert_eq!(lanes("vectorize.pref_len(3)"), "0 1 2 0 1 2 0");
    assert_eq!(lanes("vectorize.pref_len(3), vectorize.max_len(4)"), "0 1 2 0 1 2 3");
    assert_eq!(lanes("vectorize.pref_len(3), vectorize.max_len(7)"), "0 1 2 3 4 5 6");
    assert_eq!(lanes("vectorize.pref_len(4), vectorize.max_len(2)"), "0 1 2 3 0 1 2");
}
