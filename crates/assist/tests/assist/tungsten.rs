use fabricscope_assist::{complete, hover};

use crate::{ask, labels, shown};

fn kernel(text: &str) -> String {
    shown(&[("k.w", text)])
}

fn signature(text: &str) -> String {
    ask(&[("k.w", text)], hover).map_or_else(String::new, |hover| hover.signature)
}

/// What is offered before the first built-in.
fn names(text: &str) -> Vec<String> {
    labels(&[("k.w", text)]).into_iter().take_while(|label| label != "min").collect()
}

#[test]
fn a_name_shows_its_declaration_and_comment() {
    for (text, wanted) in [
        (
            "// The block,\n// framed.\nsp v, u[n=B+2][m=B+2];\n‸u",
            "sp u[n=B+2][m=B+2] | The block, framed.",
        ),
        ("// All.\nsp socket a; // sends right\n‸a[] <- 1;", "sp socket a | sends right"),
        ("sp a; // of a\nsp ‸b;", "sp b"),
        ("// Apart.\n\nsp ‸b = 1;", "sp b"),
        ("xp const T[] = {1, 2}, ‸U = 3; /* both */", "xp const U = 3 | both"),
        ("‸f(1);\n// Halves.\nfunction f(sp x) -> sp { }", "function f(sp x) -> sp | Halves."),
        ("// Halves.\nfunction f(sp x, xp m[][]) { ‸m }", "xp m[][]"),
        ("dispatch(rx) { wavelet(u32 w) { x <- ‸w; } }", "u32 w"),
        ("typedef sp row[8]; ‸row r;", "typedef sp row[8]"),
    ] {
        assert_eq!(kernel(text), wanted, "{text}");
    }
}

#[test]
fn the_innermost_name_wins() {
    for (text, wanted) in [
        ("sp x; main { xp x; ‸x <- 1; }", "xp x"),
        ("sp x; main { { xp x; } ‸x <- 1; }", "sp x"),
        ("sp x; main { xp x = ‸x; }", "sp x"),
        ("sp i; ∀i in [0, 4) if (a) b <- 1; else b <- ‸i;", "∀i in [0, 4)"),
        ("sp i; ∀i in [0, 4) a <- 1; b <- ‸i;", "sp i"),
        ("let i in [0, 2); let i in [1, N); ∀i a[‸i] <- 0;", "∀i in [1, N)"),
        ("j ∈ [0, 3) a[‸j] <- 0;", "∀j ∈ [0, 3)"),
        ("[[vectorize.iter(j)]] ∀i a[‸j] <- 0;", "[[vectorize.iter(j)]]"),
        ("function f() { ‸late <- 1; } sp late;", "sp late"),
        ("function f(sp x) { } main { ‸x <- 1; }", ""),
        ("sp n; sp u[‸n=4];", "[n=…]"),
    ] {
        assert_eq!(signature(text), wanted, "{text}");
    }
}

#[test]
fn a_module_sees_the_globals_of_its_importer() {
    let importer = ("k.w", "sp x; // theirs\nsp y;\nimport m;\nmain { sp z; }");
    let module = |text| shown(&[("m.w", text), importer]);
    assert_eq!(module("function f() { ‸x <- 1; }"), "sp x | theirs");
    assert_eq!(module("xp y;\nfunction f() { ‸y <- 1; }"), "xp y");
    assert!(ask(&[("m.w", "function f() { ‸z <- 1; }"), importer], hover).is_none());
}

#[test]
fn the_settings_of_filters_and_fifos_are_explained_and_offered() {
    assert_eq!(signature("filter f[counter] = {.limit=3, .‸socket=rx};"), ".socket=rx");
    assert_eq!(signature("sp fifo f = {.‸mem=ring};"), ".mem=array");
    let offered = labels(&[("k.w", "filter f[counter] = {.limit=3, .‸")]);
    assert_eq!(offered, ["socket", "limit", "maxpass", "state", "tick"]);
    for (text, only) in
        [("c‸", "counter"), ("counter] = {.tick=‸", "wavelet"), ("counter] = {.socket=‸", "rx")]
    {
        assert_eq!(labels(&[("k.w", &format!("sp socket rx; filter f[{text}"))]), [only]);
    }
}

#[test]
fn keywords_are_contextual() {
    assert_eq!(signature("iterator wv = ∀i a[i]; ‸wv[] <- 1;"), "iterator wv = ∀i a[i]");
    assert_eq!(signature("xp wv; ‸wv w;"), "wv");
    assert_eq!(signature("xp in[4]; ∀i ‸in [0, 4) in[i] <- 0;"), "i in [first, end)");
    assert_eq!(signature("xp in[4]; ∀i in [0, 4) ‸in[i] <- 0;"), "xp in[4]");
}

#[test]
fn a_field_belongs_to_its_struct() {
    let types = "struct a { sp x; }; struct b { xp x; union { wv w; }; }; struct b all[2];";
    assert_eq!(signature(&format!("{types} all[0].‸x")), "xp x");
    assert_eq!(signature(&format!("{types} all[0].w.‸low")), "u16 low");
    assert_eq!(labels(&[("k.w", &format!("{types} all[1].‸"))]), ["x", "w"]);
}

#[test]
fn imports_bring_their_globals() {
    let module = ("m.w", "import k;\n// Opens it.\nfunction open(xp color) { }");
    assert_eq!(
        shown(&[("k.w", "import m; ‸open(1);"), module]),
        "function open(xp color) | Opens it."
    );
    assert_eq!(labels(&[("k.w", "import m; ‸"), module])[..2], ["open", "min"]);
    assert_eq!(labels(&[("k.w", "import ‸"), module]), ["m", "arch_hdr"]);
}

#[test]
fn the_layout_and_the_checker_add_what_is_not_written() {
    let layout = ("bench.paint", "code(tile() 'k [N:B*2])");
    let source = "\u{feff}u32 param N; // items\nsp u[N+2][2]; let i in [0, N); let c in [0, 2);
        function half(sp x) { return x / 2; } iterator walk = ∀c u[0][c];
        main { ∀i u[i][0] <- half(walk[]); }";
    for (place, wanted) in [
        ("N+2", "items. In this run it is 8."),
        ("u[i]", "In this run it has 10 × 2 elements."),
        ("i in", "Its type is `u32`."),
        ("i][0]", "Its type is `u32`."),
        ("c in", "Its type is `xp`."),
        ("half(walk", "Its result is `sp`."),
        ("walk[]", "Its elements are `sp`."),
    ] {
        let text = source.replacen(place, &format!("‸{place}"), 1);
        assert_eq!(ask(&[("k.w", &text), layout], hover).unwrap().text, wanted, "{place}");
    }
    let twice = ("bench.paint", "hstack(code(tile() 'k [N:1]) code(tile() 'k [N:2]))");
    assert_eq!(shown(&[("k.w", "xp param ‸N;"), twice]), "xp param N | In this run it is 1 or 2.");
    assert_eq!(shown(&[("reference.w", "wide param ‸B;")]), "wide param B | In this run it is 4.");
}

#[test]
fn directives_and_registers_are_explained() {
    assert_eq!(ask(&[("k.w", "[[a(1), vectorize.‸iter(j)]]")], hover).unwrap().range, 8..22);
    assert!(kernel("#pragma uthread ‸enable off\n{ }").contains("microthreads"));
    assert!(kernel("#pragma ‸teardown on { }").contains("teardown handler"));
    assert!(kernel("u16 t address(‸0x7b31);").contains("timestamp"));
    assert_eq!(kernel("u16 t = ‸0x7fff;"), "");
}

#[test]
fn completion_works_in_unfinished_code() {
    assert_eq!(
        names("sp a; function f(xp p) { sp b; ∀i in [0, 4) { b <- ‸"),
        ["i", "b", "p", "f", "a"]
    );
    assert_eq!(names("main { ∀i in [0, 4) x[‸ }"), ["i"]);
    assert_eq!(names("main { x <- (\n sp b;\n fo\n xp c; ‸ }"), ["c", "b"]);
    assert_eq!(names("function f() { sp b; {\nfunction g() { ‸ }"), ["g", "f"]);
    assert_eq!(names("sp x; main { xp x; ‸ sp later; }"), ["x"]);
}

#[test]
fn completion_starts_at_the_word() {
    let start = |text| ask(&[("k.w", text)], complete).map(|(start, _)| start);
    assert_eq!(start("x <- Δt‸a"), Some(5));
    assert_eq!(start("x <- ‸"), Some(5));
    assert_eq!(start("[[vectorize.‸"), Some(2));
    assert_eq!(start("/* a */‸"), Some(7));
    for text in ["// a‸", "/* ‸ */", "/* a ‸", "print(\"a‸\")", "print(\"a ‸", "x <- 1‸"]
    {
        assert_eq!(start(text), None, "{text}");
    }
}

#[test]
fn each_kind_of_program_is_offered_its_own_words() {
    let has = |file, word: &str| labels(&[(file, "‸")]).contains(&word.to_owned());
    assert!(has("reference.w", "expect") && has("reference.w", "wide") && has("k.w", "socket"));
    assert!(!has("k.w", "expect") && !has("k.w", "wide") && !has("reference.w", "socket"));
    assert!(has("k.w", "fifo"));
}
