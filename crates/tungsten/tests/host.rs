//! Host programs, from their text to their findings.

use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, FileId, Sources};
use fabricscope_tungsten::host::{
    Design, HostProgram, HostRun, HostSymbol, Interval, Part, Side, SymbolUse, check_host,
};
use fabricscope_tungsten::limits::MAX_PRINTED_LINES;
use fabricscope_tungsten::{Param, Status};

const CELLS: SymbolUse = SymbolUse { symbol: 0, is_initial: false };
const CELLS_BEFORE: SymbolUse = SymbolUse { symbol: 0, is_initial: true };
const TIMES: SymbolUse = SymbolUse { symbol: 1, is_initial: false };

fn host(text: &str) -> HostProgram {
    let symbol = |name: &str, scalar, dims| HostSymbol { name: name.to_owned(), scalar, dims };
    let symbols =
        [symbol("row.cells", Scalar::U32, vec![2, 3]), symbol("times", Scalar::U16, vec![2, 2])];
    let params = [("N".to_owned(), Param::Integer(300))].into();
    check_host(&Sources::from_iter([("reference.w", text)]), FileId(0), &params, &symbols).unwrap()
}

/// Has the one color `loop`, and answers with the digits of what it is asked.
struct Echo;

impl Design for Echo {
    fn colors(&self) -> Vec<&str> {
        vec!["loop"]
    }

    fn ports(&self, side: Side, color: &str, (x, y): (i64, i64), position: i64) -> Option<u8> {
        let digits = if side == Side::Input { 10 * x + y } else { position };
        (color == "loop").then_some(digits as u8)
    }

    fn instructions(&self, mnemonic: &str, (x, y): (i64, i64)) -> u64 {
        100 * mnemonic.len() as u64 + (10 * x + y) as u64
    }
}

fn finish(run: &mut HostRun) -> Status {
    std::iter::repeat_with(|| run.run(5, &Echo))
        .find(|status| *status != Status::OutOfFuel)
        .unwrap()
}

fn printed(text: &str) -> Vec<String> {
    let mut run = host(text).fill().unwrap();
    assert_eq!(finish(&mut run), Status::Finished);
    run.into_findings().printed
}

fn fault(text: &str) -> Diagnostic {
    match finish(&mut host(text).fill().unwrap()) {
        Status::Fault(fault) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_part_holds_only_the_symbols_that_it_names() {
    let program = host(
        "function fill() { ∀x in [0, 2) row.cells[x][2] <- 0x10000 + x; }
        function check() { print(times[0][0], initial.row.cells[0][0]); }",
    );
    assert_eq!(program.uses(Part::Check), [TIMES, CELLS_BEFORE]);
    let mut fill = program.fill().unwrap();
    assert_eq!((finish(&mut fill), fill.uses()), (Status::Finished, vec![CELLS]));
    assert_eq!(fill.words(CELLS), [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1]);
    assert!(host("function fill() {}").check().is_none());
}

#[test]
fn expectations_gather_into_one_comparison_for_each_symbol() {
    let text = "function check() { let n in [0, 3);
        ∀n expect(row.cells[0][n], initial.row.cells[0][n] + 1);
        ∀n expect(row.cells[1][n], 0); }";
    let mut run = host(text).check().unwrap();
    run.set_verdict("finished");
    run.words_mut(CELLS_BEFORE)[0] = 4;
    run.words_mut(CELLS).copy_from_slice(&[5, 0, 1, 0, 1, 0, 0, 0, 9, 0, 0, 1]);
    assert_eq!(finish(&mut run), Status::Finished);
    let [comparison] = &run.into_findings().comparisons[..] else { panic!() };
    let first = comparison.first.unwrap();
    assert_eq!((comparison.symbol, comparison.compared, comparison.wrong), (0, 6, 2));
    assert_eq!((first.element, first.got, first.wanted), (4, 9, 0));
    assert_eq!(&text[first.span.range()], "expect(row.cells[1][n], 0)");
}

#[test]
fn requirements_and_the_verdict_are_reported() {
    let text = r#"function check() { expect_verdict("starved");
        ∀i in [0, 5) require(i < 3, "small");
        require(verdict_is("deadlock"), "stuck");
        if (verdict_is("finished")) require(0, "not reached"); }"#;
    let mut run = host(text).check().unwrap();
    run.set_verdict("deadlock");
    assert_eq!(finish(&mut run), Status::Finished);
    let findings = run.into_findings();
    let counts = findings.requirements.iter().map(|it| (it.message.as_str(), it.tested, it.failed));
    assert_eq!(counts.collect::<Vec<_>>(), [("small", 5, 2), ("stuck", 1, 0)]);
    assert_eq!(findings.verdict.unwrap().name, "starved");
}

#[test]
fn intervals_wrap_as_the_counter_does() {
    let text = r#"function check() { ∀x in [0, 2) interval("lap", times[x][0], times[x][1]); }"#;
    let mut run = host(text).check().unwrap();
    run.set_verdict("finished");
    run.words_mut(TIMES).copy_from_slice(&[10, 25, 0xfffe, 3]);
    assert_eq!(finish(&mut run), Status::Finished);
    let [laps] = &run.into_findings().intervals[..] else { panic!() };
    assert_eq!((laps.name.as_str(), laps.symbol), ("lap", 1));
    assert_eq!(
        laps.samples,
        [Interval { element: 0, length: 15 }, Interval { element: 2, length: 5 }]
    );
}

#[test]
fn integers_are_wide_and_params_do_not_wrap() {
    let text = r#"xp param N; u16 big[N * N];
        function fill() { ∀i in [N * N - 1, N * N) {
            big[i] <- 7; print("at", i, big[i], i / 2.); } }"#;
    assert_eq!(printed(text), ["at 89999 7 44999.5"]);
}

#[test]
fn random_numbers_are_those_of_splitmix64() {
    // Its first output from the seed 0.
    let first = (0xe220_a839_7b1d_cdaf_u64 % 1_000_000).to_string();
    let text = "function fill() { print(random(1000000)); seed(1); random(2);
        seed(0); print(random(1000000)); }";
    assert_eq!(printed(text), [first.clone(), first]);
    assert_eq!(fault("function fill() { random(0); }").code, "empty-range");
}

#[test]
fn every_index_is_checked_against_its_own_dimension() {
    for index in ["3", "0 - 1", "random(1) + 3"] {
        let text = format!("function fill() {{ row.cells[0][{index}] <- 1; }}");
        let fault = fault(&text);
        assert_eq!((fault.code, &text[fault.span.unwrap().range()]), ("out-of-bounds", index));
        assert!(fault.message.contains("`row.cells`"));
    }
}

#[test]
fn printing_is_bounded() {
    let mut run = host("function fill() { ∀i in [0, 1500) print(i); }").fill().unwrap();
    assert_eq!(finish(&mut run), Status::Finished);
    let findings = run.into_findings();
    assert_eq!((findings.printed.len(), findings.unprinted), (MAX_PRINTED_LINES, 500));
}

#[test]
fn questions_about_routes_and_listings_go_to_the_design() {
    let text = r#"function fill() {
        print(route_input("loop", 1, 2, 3), route_outputs("loop", 1, 2, 3), instructions("jv", 4, 5));
    }"#;
    assert_eq!(printed(text), ["12 3 245"]);
    let misspelt = fault(r#"function fill() { print(route_input("lop", 0, 0, 0)); }"#);
    assert_eq!(misspelt.code, "unknown-color");
    assert!(misspelt.hint.unwrap().contains("`loop`"));
}
