//! Sketches are drawn, written, read back and run.

use fabricscope_lesson::Program;
use fabricscope_model::{Options, Outcome, Pe, Port, VerdictKind};
use fabricscope_sandbox::{ActionEdit, Count, Deed, Edit, Pen, RuleEdit, Sketch, Trail};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn route(pen: Pen, corners: &[(u16, u16)]) -> Edit {
    let mut trail = Trail::new(Pe::new(corners[0].0, corners[0].1));
    corners.iter().for_each(|&(x, y)| _ = trail.reach(Pe::new(x, y)));
    Edit::Draw(trail, pen)
}

fn drawn(edits: impl IntoIterator<Item = Edit>) -> Sketch {
    edits.into_iter().try_fold(Sketch::empty(4, 3), Sketch::edited).unwrap()
}

fn ring() -> Vec<Edit> {
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
    corners.windows(2).map(|ends| route(Pen::NewColor, ends)).collect()
}

fn program(sketch: &Sketch) -> Program {
    sketch.write(None, &Program::default())
}

fn report(sketch: &Sketch, row: &str, get: &[&str]) -> fabricscope_model::Report {
    let files = program(sketch).files.into_iter().map(|it| (it.name, it.text)).collect();
    let options = Options { row: Some(row.into()), cycles: Some(3000), ..Options::default() };
    fabricscope_workbench::run(
        &files,
        &options,
        &get.iter().map(|&it| it.into()).collect::<Vec<_>>(),
    )
}

fn run(sketch: &Sketch) -> Outcome {
    report(sketch, "long", &[]).outcome
}

/// The values that arrays hold after a clean run with four in each message.
fn received(sketch: &Sketch, arrays: &[&str]) -> Vec<String> {
    let report = report(sketch, "short", arrays);
    assert_eq!(report.outcome.verdict.kind, VerdictKind::Finished, "{:#?}", report.outcome);
    let codes = report.outcome.diagnostics.iter().map(|it| &it.code);
    assert_eq!(codes.filter(|it| *it != "relies-on-buffering").count(), 0, "{:#?}", report.outcome);
    let digits = |name: &&str| format!("{:?}", report.symbols[*name].values);
    arrays.iter().map(digits).collect()
}

#[test]
fn four_drags_round_a_square_are_a_deadlock_that_either_cure_ends() {
    let stuck = run(&drawn(ring())).verdict;
    assert_eq!((stuck.kind, stuck.waits.len()), (VerdictKind::Deadlock, 4));
    assert_eq!(report(&drawn(ring()), "short", &[]).outcome.verdict.kind, VerdictKind::Finished);
    for cure in [ActionEdit::Earlier, ActionEdit::ToggleJoined] {
        let cured = drawn(ring().into_iter().chain([Edit::Action(Pe::new(1, 1), 1, cure)]));
        assert_eq!(run(&cured).verdict.kind, VerdictKind::Finished);
    }
}

#[test]
fn a_branch_gives_each_receiver_a_copy() {
    let first = route(Pen::NewColor, &[(0, 0), (3, 0)]);
    let sketch = drawn([first, route(Pen::Branch('a'), &[(1, 0), (1, 2)])]);
    let values = received(&sketch, &["pe_0_0.a_out", "pe_3_0.a_in", "pe_1_2.a_in"]);
    assert!(values[0].contains('4') && values.iter().all(|it| *it == values[0]), "{values:?}");
}

#[test]
fn a_new_position_lets_two_senders_take_turns_in_either_order() {
    for [first, second] in [[0, 1], [1, 0]] {
        let sketch = drawn([
            route(Pen::NewColor, &[(first, 0), (3, 0)]),
            route(Pen::Turn('a'), &[(second, 0), (3, 0)]),
        ]);
        let sent = [first, second].map(|x| format!("pe_{x}_0.a_out"));
        let values = received(&sketch, &[&sent[0], &sent[1], "pe_3_0.a_in", "pe_3_0.a_in_2"]);
        assert_eq!(values[..2], values[2..]);
        assert_ne!(values[0], values[1]);
    }
}

#[test]
fn a_new_position_sends_the_second_message_elsewhere() {
    let first = route(Pen::NewColor, &[(0, 0), (2, 0)]);
    let sketch = drawn([first, route(Pen::Turn('a'), &[(0, 0), (1, 0), (1, 1)])]);
    let values =
        received(&sketch, &["pe_0_0.a_out", "pe_0_0.a_out_2", "pe_2_0.a_in", "pe_1_1.a_in"]);
    assert_eq!(values[..2], values[2..]);
}

#[test]
fn computing_holds_a_receiver_up_for_about_its_count() {
    let end = |count| {
        let (pe, deed) = (Pe::new(1, 0), Deed::Compute(Count(Some(count))));
        let busy = [Edit::Append(pe, deed), Edit::Action(pe, 1, ActionEdit::Earlier)];
        run(&drawn([route(Pen::NewColor, &[(0, 0), (1, 0)])].into_iter().chain(busy)))
            .verdict
            .cycle
            .0
    };
    assert_eq!(end(300) - end(100), 200);
}

#[test]
fn what_cannot_be_drawn_says_why() {
    let refusal = |edit| drawn(ring()).edited(edit).unwrap_err();
    assert!(refusal(route(Pen::Branch('a'), &[(3, 2), (2, 2)])).contains("begins on a PE"));
    assert!(refusal(route(Pen::Branch('a'), &[(1, 0), (0, 0)])).contains("Two inputs"));
    assert!(refusal(Edit::Action(Pe::new(0, 0), 0, ActionEdit::Count("0".into()))).contains("500"));
    let eight = std::iter::repeat_n(route(Pen::NewColor, &[(0, 0), (1, 0)]), 8);
    assert!(eight.into_iter().try_fold(Sketch::empty(2, 1), Sketch::edited).is_err());
}

#[test]
fn edits_by_hand_are_taken_up_if_nothing_would_be_lost() {
    let edited = |name: &str, change: fn(&str) -> String| {
        let mut program = program(&drawn(ring()));
        program.write(name, change(program.text(name).unwrap()));
        Sketch::read(&program)
    };
    let turned = edited("bench.paint", |text| text.replace("a [L>C]", "a [L>C ; L>R]")).unwrap();
    assert_eq!(turned.rules[&('a', Pe::new(1, 0))].positions.len(), 2);
    assert_eq!(edited("pe_1_1.w", |text| format!("// Mine\n{text}")), Err("pe_1_1.w".into()));
    assert_eq!(edited("bench.paint", |text| text.replace("a:a", "a:b")), Err("bench.paint".into()));
}

#[test]
fn writing_drops_old_kernels_and_spares_the_authors_own_files() {
    let (before, after) = (drawn(ring()), drawn([]));
    let mut own = program(&before);
    own.write("reference.w", "function check() {}".into());
    own.write("test.rc", "mine N=7".into());
    let written = after.write(Some(&before), &own);
    assert_eq!(written.names(), ["bench.paint", "reference.w", "test.rc"]);
    assert_eq!(written.files[1..], own.files[own.files.len() - 2..]);
}

#[test]
fn the_sources_read_as_a_person_would_write_them() {
    let pe = Pe::new(0, 0);
    let sketch = drawn([
        route(Pen::NewColor, &[(0, 0), (2, 0)]),
        route(Pen::Turn('a'), &[(0, 0), (1, 0), (1, 1)]),
        Edit::Rule('a', Pe::new(1, 0), RuleEdit::ToggleRing),
        route(Pen::NewColor, &[(1, 1), (0, 0)]),
        Edit::Action(pe, 3, ActionEdit::ToggleJoined),
        Edit::Append(pe, Deed::Compute(Count(Some(20)))),
    ]);
    let files = program(&sketch).files.into_iter().map(|it| format!("== {}\n{}", it.name, it.text));
    insta::assert_snapshot!(files.collect::<String>());
}

#[test]
#[allow(clippy::disallowed_methods, reason = "the template is a folder")]
fn the_template_is_an_empty_sketch() {
    for file in program(&Sketch::default()).files {
        let path = format!("../../tutorial/templates/0-sandbox/{}", file.name);
        assert_eq!(std::fs::read_to_string(path).unwrap(), file.text);
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let place = || (0..4u16, 0..3u16);
    let pe = || place().prop_map(|(x, y)| Pe::new(x, y));
    let color = || prop::sample::select(&['a', 'b', 'c'][..]);
    let port = || prop::sample::select(Port::ALL.to_vec());
    let count = || prop::option::of(1..50u16).prop_map(Count);
    let pen = prop_oneof![
        Just(Pen::NewColor),
        color().prop_map(Pen::Branch),
        color().prop_map(Pen::Turn)
    ];
    let deed = prop_oneof![
        (color(), count()).prop_map(|(color, count)| Deed::Send(color, count)),
        (color(), count()).prop_map(|(color, count)| Deed::Receive(color, count)),
        color().prop_map(Deed::Advance),
        count().prop_map(Deed::Compute),
    ];
    let actions =
        [ActionEdit::Earlier, ActionEdit::Later, ActionEdit::ToggleJoined, ActionEdit::Remove];
    let rule = prop_oneof![
        Just(RuleEdit::AddPosition),
        Just(RuleEdit::ToggleRing),
        (0..2usize).prop_map(RuleEdit::RemovePosition),
        (0..2usize, port()).prop_map(|(index, port)| RuleEdit::Input(index, port)),
        (0..2usize, port()).prop_map(|(index, port)| RuleEdit::ToggleOutput(index, port)),
    ];
    prop_oneof![
        6 => (pen, prop::collection::vec(place(), 2..4)).prop_map(|(pen, corners)| route(pen, &corners)),
        4 => (pe(), deed).prop_map(|(pe, deed)| Edit::Append(pe, deed)),
        8 => (pe(), 0..3usize, prop::sample::select(actions.to_vec()))
            .prop_map(|(pe, index, edit)| Edit::Action(pe, index, edit)),
        6 => (color(), pe(), rule).prop_map(|(color, pe, edit)| Edit::Rule(color, pe, edit)),
        1 => color().prop_map(Edit::Erase),
        1 => (2..6u16, 2..5u16).prop_map(|(width, height)| Edit::Resize(width, height)),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_drawn_builds_and_reads_back(edits in prop::collection::vec(any_edit(), 0..40)) {
        let apply = |sketch: Sketch, edit| sketch.clone().edited(edit).unwrap_or(sketch);
        let sketch = edits.into_iter().fold(Sketch::empty(4, 3), apply);
        prop_assert_eq!(Sketch::read(&program(&sketch)), Ok(sketch.clone()));
        let verdict = run(&sketch).verdict;
        prop_assert_ne!(verdict.kind, VerdictKind::Rejected, "{}", verdict.message);
    }
}
