use fabricscope_assist::{complete, hover};

use crate::{ask, labels, shown};

const KERNEL: (&str, &str) =
    ("block.w", "// One block.\n\nxp param B; // its edge\nsocket a; sp u;");

fn layout(text: &str) -> String {
    shown(&[("bench.paint", text), KERNEL, ("parts.paint", "define pe(r) { tile() }")])
}

fn offered(text: &str) -> Vec<String> {
    labels(&[("bench.paint", text), KERNEL, ("reference.w", "")])
}

#[test]
fn a_name_shows_its_definition() {
    for (text, wanted) in [
        (
            "(* Two\n   colors. *)\nlet a = color()  let b = color()\n‸a",
            "let a = color() | Two colors.",
        ),
        ("let n = 1\nlet n = ‸n + 1", "let n = 1"),
        ("let n = 1\nlet n = n + 1\n‸n", "let n = n + 1"),
        ("let r = tile() : place(1 1)\n‸r : hflip()", "let r = tile() : place(1 1)"),
        ("define f(B) { ‸B }", "B | A parameter of `f`."),
        ("define f(B) { B } ‸B", "B = 4 | A variable of the row, with its value in this run."),
        ("(* Mine. *)\ndefine tile(a b) { a }\n‸tile(1 2)", "define tile(a b) | Mine."),
        ("let hflip = 1 ‸hflip", "let hflip = 1"),
        ("include \"parts.paint\" ‸pe(1)", "define pe(r)"),
        ("code(tile() '‸block)", "block.w | One block."),
        ("code(tile() 'block [‸B:B])", "xp param B | its edge"),
        ("define f() { ‸f() }", ""),
    ] {
        assert_eq!(layout(text), wanted, "{text}");
    }
}

#[test]
fn a_rule_is_spelt_out() {
    let words = |rule| ask(&[("bench.paint", rule)], hover).unwrap().text;
    assert_eq!(
        words("‸[L|L>CRU|R]"),
        "The router takes wavelets from the left and sends them right, up and to the core. On a \
        rectangle's left edge it has no input. On a rectangle's right edge it sends nothing right."
    );
    assert_eq!(
        words("[C> ; ‸UXD* ; ring]"),
        "A switch of 2 positions, which starts in position 1. Position 0 takes wavelets from the \
        core and discards them. Position 1 takes the partner color's wavelets from above and sends \
        them down on this color. An advance in the last position returns to the first."
    );
    assert_eq!(layout("‸[L>Q]"), "");
}

#[test]
fn completion_offers_what_is_in_scope() {
    assert_eq!(offered("let a = 1 define f(p) { let q = rect(0 ‸")[..3], ["p", "a", "B"]);
    assert_eq!(offered("let a = 1 define f(p) { p } ‸ let z = 2")[..3], ["f", "a", "B"]);
    for text in ["(* ‸ *)", "(* a‸", "include \"a‸", "[L>‸R]", "name(r '‸"] {
        assert_eq!(offered(text), [""; 0], "{text}");
    }
}

#[test]
fn code_is_offered_kernels_and_their_bindings() {
    for text in ["code('‸", "code(tile() 'bl‸ [])", "r : code('‸)"] {
        assert_eq!(offered(text), ["block"], "{text}");
    }
    assert_eq!(ask(&[("bench.paint", "code('bl‸"), KERNEL], complete).unwrap().0, 6);
    assert_eq!(offered("code(r 'block [B:B ‸"), ["B", "a"]);
    assert_eq!(offered("let c = 1 code(r 'block [a:‸")[0], "c");
}
