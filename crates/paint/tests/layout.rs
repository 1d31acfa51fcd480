//! What layouts come to: where their PEs lie, and which routes and colors they get.

use std::collections::BTreeMap;

use fabricscope_model::{Color, Lattice, Pe, Pop, Route};
use fabricscope_paint::{Bound, Layout, evaluate};
use fabricscope_source::{Diagnostic, FileId, Sources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn attempt(text: &str) -> (Option<Layout>, Vec<Diagnostic>) {
    evaluate(&Sources::from_iter([("test.paint", text)]), FileId(0), &BTreeMap::new())
}

fn layout(text: &str) -> Layout {
    let (layout, diagnostics) = attempt(text);
    layout.unwrap_or_else(|| panic!("{diagnostics:?}"))
}

fn notation(route: &Route) -> String {
    let positions = route.positions.iter().map(|position| {
        let input = position.input.iter().map(|port| port.letter());
        let outputs = position.outputs.iter().map(|port| port.letter());
        input.chain([if position.swap { 'X' } else { '>' }]).chain(outputs).collect::<String>()
    });
    positions.collect::<Vec<_>>().join(";")
}

/// The route of each PE for the color `c`, by rows from the top.
fn picture(region: &str) -> Vec<String> {
    let layout = layout(&format!("let c = color() {region}"));
    let mut routes = BTreeMap::new();
    for rule in &layout.rules {
        for pe in rule.lattice.pes() {
            assert_eq!(routes.insert(pe, notation(&rule.route)), None, "{pe} is painted twice");
        }
    }
    let at = |x, y| routes.get(&Pe::new(x, y)).map_or(".", String::as_str);
    let row = |y| (0..layout.width).map(|x| at(x, y)).collect::<Vec<_>>().join(" ");
    (0..layout.height).rev().map(row).collect()
}

fn dimensions(lattice: &Lattice) -> Vec<(&str, u32)> {
    lattice.axes.iter().filter_map(|axis| Some((axis.name.as_deref()?, axis.count))).collect()
}

fn colors(text: &str) -> Vec<(String, u8)> {
    layout(text).colors.into_iter().map(|color| (color.name, color.color.0)).collect()
}

#[test]
fn white_space_separates_arguments() {
    let text = "let n = 7 -2  define second(a b) { b }
        tile() : code('k [a:n-1 b:n - 1 c:second(n -1) d:second(n (n+1)) e:(n-2)//2 f:-n%3
            g:n/2. h:1+2*3==7 i:min(n 2.5 9) j:!n||n>=5&&'x!='y k:7.5//2])";
    let values: Vec<_> = layout(text).kernels[0].bindings.iter().map(|it| it.value).collect();
    let (i, f) = (Bound::Integer, Bound::Float);
    assert_eq!(values, [i(4), i(4), i(-1), i(6), i(1), i(-2), f(2.5), i(1), f(2.5), i(1), i(3)]);
}

#[test]
fn regions_are_values_and_functions_see_earlier_names() {
    let text = "let bare = tile()  let n = 2
        define wired(r) { r : paint(c [L>R])  r : hstackrep(n) }
        let n = 3
        hstack(wired(bare) bare)";
    assert_eq!(picture(text), ["L>R L>R ."]);
}

#[test]
fn a_bar_drops_one_direction_on_its_own_edge() {
    assert_eq!(picture("rect(0 0 3 1) : paint(c [L|L>CR|R])"), [">RC L>RC L>C"]);
    assert_eq!(picture("tile() : paint(c [L|L>CR|R])"), [">C"]);
    assert_eq!(picture("rect(0 0 2 2) : paint(c [D>UR|UR])"), ["D>R D>", "D>RU D>U"]);
    assert_eq!(picture("rect(0 0 2 1) : rotate(R90) : paint(c [D>U|U])"), ["D>", "D>U"]);
}

#[test]
fn rules_turn_with_their_region_about_its_low_corner() {
    let bend = "hstack(paint(tile() c [C>R ; U>C]) paint(tile() c [L>U])) : place(1 0)";
    assert_eq!(picture(&format!("{bend} : hflip()")), [". R>U C>L;U>C"]);
    assert_eq!(picture(&format!("{bend} : vflip()")), [". C>R;D>C L>D"]);
    assert_eq!(picture(&format!("{bend} : rotate(R90)")), [". D>L", ". C>U;L>C"]);
    assert_eq!(picture(&format!("{bend} : rotate(R180)")), [". R>D C>L;D>C"]);
}

#[test]
fn a_stack_shifts_only_along_its_axis_and_skips_what_is_empty() {
    let text = "let p = paint(tile() c [C>C])
        hstack(p hstackrep(p 0) rect(9 9 0 4) rect(0 0 1 1) place(p 5 1) vstackrep(p 2 1))";
    assert_eq!(picture(text), [". . . C>C", ". . C>C .", "C>C . . C>C"]);
}

#[test]
fn a_rule_has_a_start_and_modifiers() {
    let layout = layout("tile() : paint(color() [C> ; >C* (* why *) ; ring tip pop=adv])");
    let route = &layout.rules[0].route;
    assert_eq!(notation(route), "C>;>C");
    assert_eq!((route.start, route.ring, route.closed, route.pop), (1, true, true, Pop::OnAdvance));
}

#[test]
fn only_unnamed_dimensions_of_extent_one_are_left_out() {
    let lattice = |region: &str| layout(&format!("{region} : code('k)")).kernels.remove(0).lattice;
    assert_eq!(dimensions(&lattice("rect(0 0 3 1)")), [("x", 3)]);
    assert_eq!(dimensions(&lattice("rect(0 0 1 2 'col 'row)")), [("row", 2), ("col", 1)]);
    assert_eq!(dimensions(&lattice("tile() : hstackrep(1 0 'x) : vstackrep(1)")), [("x", 1)]);
    let nested = lattice("rect(1 0 2 1) : hstackrep(2 1) : vstackrep(2 0 'band)");
    assert_eq!(dimensions(&nested), [("band", 2), ("x", 2), ("x_1", 2)]);
    let pes: Vec<_> = nested.pes().map(|pe| (pe.x, pe.y)).collect();
    assert_eq!(pes, [(1, 0), (2, 0), (4, 0), (5, 0), (1, 1), (2, 1), (4, 1), (5, 1)]);
}

#[test]
fn names_nest_and_may_come_before_the_code() {
    let text = "hstack(code(name(tile() 'in) 'a) name(code(tile() \"b\") 'out)
        code(tile() 'c-2)) : name('io)";
    let kernels = layout(text).kernels;
    let found: Vec<_> =
        kernels.iter().map(|it| (&*it.kernel, it.region.as_deref().unwrap())).collect();
    assert_eq!(found, [("a", "io.in"), ("b", "io.out"), ("c-2", "io")]);
}

#[test]
fn colors_are_numbered_from_the_top_around_fixed_ones() {
    let text = "let solo = color()  let p = color()  let q = color()  let idle = color()
        let pinned = color(21)  let mate = color()  let alias = solo  let turns = color()
        tile() : colorpair(q p) : colorpair(pinned mate)
            : paint(turns [C>R;L>R]) : code('k [s:alias])";
    let wanted = [("solo", 16), ("p", 23), ("q", 22), ("pinned", 21), ("mate", 20), ("turns", 17)];
    assert_eq!(colors(text), wanted.map(|(name, number)| (name.to_owned(), number)));
    let layout = layout(text);
    assert_eq!((layout.colors[0].partner, layout.colors[1].partner), (None, Some(Color(22))));
    assert_eq!(layout.kernels[0].bindings[0].value, Bound::Color(Color(16)));
}

#[test]
fn all_24_colors_can_be_used_when_16_must_switch() {
    let plain = " : paint(color() [C>R])".repeat(8);
    let switching = " : paint(color() [C>R;L>R])".repeat(16);
    let mut numbers: Vec<_> =
        colors(&format!("tile(){plain}{switching}")).iter().map(|it| it.1).collect();
    assert_eq!(numbers[..8], [23, 22, 19, 18, 15, 14, 11, 10]);
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(0..24));
}

#[test]
fn the_largest_layout_is_a_few_pieces() {
    let layout = layout("rect(0 0 2 2) : paint(color() [L>R]) : hstackrep(512) : vstackrep(640)");
    assert_eq!((layout.width, layout.height, layout.rules.len()), (1024, 1280, 1));
    assert_eq!(layout.rules[0].lattice.count(), 1024 * 1280);
}

/// The codes of a layout's errors, found on half of the stack that a browser gives.
fn codes(text: String) -> Vec<&'static str> {
    let work = move || attempt(&text).1.iter().map(|diagnostic| diagnostic.code).collect();
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap()
}

#[test]
fn nesting_is_bounded() {
    for [open, close] in [["(", ")"], ["", "+0"], ["- ", ""], ["max(0 ", ")"], ["", ":max(0)"]] {
        let nested = |levels| format!("tile({}0{} 0)", open.repeat(levels), close.repeat(levels));
        assert_eq!(codes(nested(190)), [""; 0], "{open}{close}");
        assert_eq!(codes(nested(100_000)), ["too-deep"], "{open}{close}");
    }
}

#[test]
fn runaway_layouts_are_refused() {
    let calls = |count: usize, body: &str| {
        let define =
            |n: usize| format!("define f{}() {{ {} }}", n + 1, body.replace('#', &n.to_string()));
        format!(
            "define f0() {{ tile() }} {} f{count}()",
            (0..count).map(define).collect::<String>()
        )
    };
    assert_eq!(codes(calls(1000, "f#()")), ["too-deep"]);
    assert_eq!(codes(calls(60, "f#() f#()")), ["too-many-steps"]);
    let steps =
        |start: &str, step: &str, count| format!("let r = {start} {} r", step.repeat(count));
    assert_eq!(codes(steps("tile()", "r : union(r) ", 60)), ["too-many-pieces"]);
    assert_eq!(codes(steps("tile()", "r : hstackrep(1 0 'x) ", 60)), ["too-many-pieces"]);
    assert_eq!(
        codes(steps("code(rect(0 0 999 999) 'k)", "r : union(r) ", 10)),
        ["too-many-pieces"]
    );
    assert_eq!(codes(steps("tile()", "r : name('again) ", 60)), ["name-too-long"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_repeat_is_a_stack_of_copies_however_it_is_turned(
        (width, height, copies) in (1..4, 1..4, 1..4usize),
        axis in prop::sample::select(&["h", "v"][..]),
        turn in prop::sample::select(&["hflip()", "vflip()", "rotate(R90)", "rotate(R270)"][..]),
    ) {
        let unit = format!("let u = rect(1 2 {width} {height}) : paint(c [L|L>RU|RU]) : {turn}");
        let repeated = picture(&format!("{unit} {axis}stackrep(u {copies}) : {turn}"));
        let stacked = picture(&format!("{unit} {axis}stack({}) : {turn}", "u ".repeat(copies)));
        prop_assert_eq!(repeated, stacked);
    }
}
