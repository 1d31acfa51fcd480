//! What is said of a program before it runs.

use fabricscope_model::Pe;
use fabricscope_source::{LocatedDiagnostic, Spot};
use fabricscope_workbench::Session;

use crate::project::Project;
use crate::tutorial::{original, variant};

const HALO: &str = "11-grid-of-blocks";
const LOOP: &str = "space-filling-route";
const EXCHANGE: &str = "variable-length-exchange";
const STEPS: &str = "vector-step";

const SEND: &str = "main { a[] <- 1:sp; }";
const RECEIVE: &str = "sp x; main { x <- a[]; }";

fn lints(project: &Project) -> Vec<LocatedDiagnostic> {
    let (listing, mut found) = fabricscope_workbench::listing(&project.files, &project.options);
    assert!(listing.is_some(), "{found:#?}");
    found.retain(|it| !["fixed-color", "not-vectorized"].contains(&&*it.code));
    found
}

fn text<'a>(project: &'a Project, lint: &LocatedDiagnostic) -> &'a str {
    let (start, end) = lint.span.unwrap();
    &project.files[lint.file.as_ref().unwrap()][start as usize..end as usize]
}

/// Each lint as its code and the text that it underlines.
#[track_caller]
fn assert_lints(project: &Project, wanted: &[&str]) -> Vec<LocatedDiagnostic> {
    let found = lints(project);
    let brief = found.iter().map(|it| format!("{} {}", it.code, text(project, it)));
    assert_eq!(brief.collect::<Vec<_>>(), wanted, "{found:#?}");
    found
}

fn codes(project: &Project) -> Vec<String> {
    lints(project).into_iter().map(|it| it.code).collect()
}

#[test]
fn correct_lessons_raise_none() {
    for id in [HALO, LOOP, EXCHANGE, STEPS] {
        let project = original(id);
        for row in fabricscope_workbench::rows(&project.files).unwrap() {
            assert_lints(&project.clone().on_row(&row.name), &[]);
        }
    }
    for (id, name) in [
        (HALO, "serial"),
        (HALO, "hot-top"),
        (LOOP, "two-per-lap"),
        (LOOP, "short-loop"),
        (EXCHANGE, "guarded-buffer"),
        (EXCHANGE, "always-open"),
        (STEPS, "shorter-tail"),
        (STEPS, "index-array"),
    ] {
        assert_lints(&variant(id, name), &[]);
    }
}

#[test]
fn the_lessons_pitfalls_are_seen_before_the_run() {
    for (id, name, code) in [
        (HALO, "half-precision", "two-values-a-wavelet"),
        (HALO, "one-statement", "element-loop"),
        (HALO, "rules-on-union", "edge-rule-on-union"),
        (HALO, "ninth-arm", "too-many-arms"),
        (HALO, "serial-moat", "unreachable"),
        (LOOP, "no-ring", "switch-never-returns"),
        (LOOP, "flip", "flip-outputs-differ"),
        (EXCHANGE, "narrow-count", "width-mismatch"),
        (STEPS, "short-scratch", "out-of-bounds"),
        (STEPS, "lane-as-index", "lane-as-index"),
    ] {
        let mut found = codes(&variant(id, name));
        found.dedup();
        assert_eq!(found, [code], "{name}");
    }
    assert!(codes(&variant(LOOP, "odd-by-odd")).contains(&"route-dead-end".to_owned()));
    let unfixed = codes(&variant(EXCHANGE, "unfixed-color"));
    assert!(unfixed.iter().any(|it| it == "color-never-opened" || it == "unfixed-color"));
}

#[test]
fn a_turned_input_breaks_both_rules_and_each_points_to_the_other() {
    let project = Project::row(&[(&["a [C>R]"], SEND), (&["a [U>C]"], RECEIVE)]);
    let found = assert_lints(&project, &["route-dead-end [C>R]", "input-faces-nothing [U>C]"]);
    assert_eq!(
        found[0].message,
        "PE (0, 0) sends color a right, but PE (1, 0) takes it from above"
    );
    assert_eq!(found[0].related[0].span, found[1].span.unwrap());
    assert_eq!(found[0].spots, [Spot { x: 0, y: 0, side: Some('R'), color: Some(0) }]);
    assert_eq!(found[1].spots, [Spot { x: 1, y: 0, side: Some('U'), color: Some(0) }]);
}

#[test]
fn each_break_in_a_row_has_its_lint() {
    type Row<'a> = &'a [(&'a [&'a str], &'a str)];
    let relay = "sp x; main { x <- a[]; a[] <- x; }";
    let cases: [(Row, &[&str]); 9] = [
        (&[(&["a [C>L]"], SEND)], &["route-dead-end [C>L]"]),
        (&[(&["a [C>R]"], SEND), (&["a [L>C]"], "")], &["route-dead-end [L>C]"]),
        (&[(&["a [C>]"], SEND)], &[]),
        (&[(&[], SEND)], &["socket-without-route a:a"]),
        (&[(&["a [L>R]"], RECEIVE)], &["socket-without-route a:a"]),
        (&[(&["a [C>R]"], "main {}"), (&["a [L>C]"], RECEIVE)], &["no-sender a[]"]),
        (&[(&["a [C>R]"], SEND), (&["a [L>C]"], relay)], &["two-inputs [L>C]"]),
        (
            &[(&["a [C>R]"], SEND), (&["a [L>C]"], RECEIVE), (&["a [C>L]"], SEND)],
            &["two-inputs [L>C]"],
        ),
        (
            &[(&["a [C>R]"], SEND), (&["a [L>C ; tip]"], RECEIVE)],
            &["color-never-opened [L>C ; tip]"],
        ),
    ];
    for (row, wanted) in cases {
        assert_lints(&Project::row(row), wanted);
    }
}

#[test]
fn a_way_that_only_a_condition_or_a_switch_could_take_may_lead_nowhere() {
    let scatter: &[&str] = &["a [L>C ; L>R ; pop=adv]"];
    let sender = "main { a[] <- 1:sp; a[] <- control(0x09409249); a[] <- 2:sp; }";
    let row = [(&["a [C>R]"][..], sender), (scatter, RECEIVE), (scatter, RECEIVE)];
    Project::row(&row).run(&[]).finishes();

    let guarded = "xp x[1] address(0x7c46); sp v; main { if (x[0] == 0) a[] <- v; else v <- b[]; }";
    let layout = "let a = color() let b = color() let r = rect(0 0 2 1)
        r : paint(b [CXR]) r : paint(a [LXC]) r : colorpair(a b) code(r 'pe [a:a b:a])";
    let kernel = format!("socket a, b; {guarded}");
    Project::new(&[("bench.paint", layout), ("pe.w", &kernel)]).run(&[]).finishes();
}

#[test]
fn a_conditional_send_that_can_arrive_nowhere_is_a_dead_end() {
    let kernel = "xp n; main { if (n > 0) a[] <- 1:sp; }";
    assert_lints(&Project::row(&[(&["a [C>U]"], kernel)]), &["route-dead-end [C>U]"]);
}

#[test]
fn a_program_that_writes_its_routes_is_trusted() {
    let router = "xp route[24] address(0x7c00); main { route[0] <- 0x0002; }";
    let row = [(&["a [C>R]"][..], SEND), (&["a [U>D]"], router), (&["a [L>C]"], RECEIVE)];
    Project::row(&row).run(&[]).finishes();
}

#[test]
fn a_layout_without_kernels_is_judged_by_its_rules() {
    let bare = |rule| Project::row(&[(&["a [C>R]"], ""), (&[rule], "")]);
    assert_lints(&bare("a [L>C]"), &[]);
    assert_lints(&bare("a [R>C]"), &["route-dead-end [C>R]", "input-faces-nothing [R>C]"]);
}

#[test]
fn one_mistake_on_many_pes_is_one_lint() {
    let layout = "let c = color() code(paint(rect(0 0 300 200) c [C>U]) 'pe [a:c])";
    let project = Project::new(&[("bench.paint", layout), ("pe.w", &format!("socket a; {SEND}"))]);
    let found = assert_lints(&project, &["route-dead-end [C>U]", "two-inputs [C>U]"]);
    assert!(found[0].message.ends_with("(and at 299 more places)"), "{}", found[0].message);
    assert_eq!(found[1].spots.len(), 256);
}

#[test]
fn a_seam_is_marked_where_the_rectangles_meet() {
    let found = lints(&variant(HALO, "rules-on-union"));
    let mut spots = found.iter().flat_map(|it| &it.spots);
    assert!(found.iter().all(|it| it.spots.len() == 4));
    assert!(spots.all(|it| matches!((it.x, it.side), (1, Some('R')) | (2, Some('L')))));
    let unchosen = "let c = color() setif(1 tile() paint(hstackrep(tile() 3) c [L|L>C]))";
    assert_lints(&Project::new(&[("bench.paint", unchosen)]), &[]);
}

#[test]
fn ranges_are_checked_against_arrays_only_where_they_are_sure() {
    for (body, count) in [
        ("∀i in [0, 9) v[i] <- 1;", 1),
        ("∀i in [0, 8) v[i] <- v[i-1];", 1),
        ("∀i in [0, 4) ∀j in [0, 3) v[2*i+j] <- 1;", 1),
        ("if (n > 0) ∀i in [0, 9) v[i] <- 1;", 1),
        ("fill(9);", 1),
        ("fill(8);", 0),
        ("∀i in [0, 8) v[7-i] <- v[i-i];", 0),
        ("∀i in [0, 8) if (i > 0) v[i] <- v[i-1];", 0),
        ("∀i in [0, 8) v[i] <- i < 7 ? v[i+1] : 0;", 0),
        ("∀i in [0, 8) ∀j in [0, 7-i) v[i+1] <- 1;", 0),
        ("∀i in [0, 16) v[i%8] <- 1;", 0),
        ("∀i in [9, 9) v[i] <- 1;", 0),
        ("stop();", 0),
    ] {
        let kernel = format!(
            "xp v[8], n;
             function fill(xp count) {{ ∀i in [0, count) v[i] <- 1; }}
             function stop() {{ ∀i in [0, 99) {{ if (i == 8) return; v[i] <- 1; }} }}
             main {{ {body} }}"
        );
        assert_eq!(codes(&Project::single(&kernel)), vec!["out-of-bounds"; count], "{body}");
    }
}

#[test]
fn a_range_may_span_all_whole_numbers() {
    let kernel = "xp v[4]; main { ∀i in [9223372036854775808, 4) v[i] <- 1; }";
    assert_eq!(codes(&Project::single(kernel)), ["out-of-bounds"]);
}

#[test]
fn arms_may_not_share_one_direction_of_a_socket() {
    let block = |arms| Project::single(&format!("sp socket a, b; sp x, y; parallel {{ {arms} }}"));
    assert_lints(&block("a[] <- x; y <- a[];"), &[]);
    let racing = block("{ a[] <- x; a[] <- x; } x <- a[]; y <- a[];");
    assert_eq!(assert_lints(&racing, &["shared-socket a[]"])[0].related.len(), 1);
}

#[test]
fn a_clock_that_nothing_starts_is_named_once() {
    let stamps = "u16 tsc[1] address(0x7b30); u16 t[2]; main { t[0] <- tsc[0]; t[1] <- tsc[0]; }";
    assert_lints(&Project::single(stamps), &["clock-not-enabled tsc[0]"]);
}

#[test]
fn each_route_knows_the_line_of_its_rule() {
    let project = Project::row(&[(&["b [C>R]", "a [C>R]"], ""), (&["a [C>R]", "b [C>R]"], "")]);
    let plan = Session::build(&project.files, &project.options).unwrap().plan();
    let lines =
        |x| plan.tile(Pe::new(x, 0)).unwrap().rules.iter().map(|it| it.line).collect::<Vec<_>>();
    assert_eq!([lines(0), lines(1)], [[4, 3], [6, 7]]);
}

#[test]
fn a_long_loop_that_just_misses_its_vector_instruction_says_why() {
    let causes = |body: &str| {
        let kernel = format!(
            "sp x[32], y[32], all; xp row address(0x7c45); let i in [0, 32); main {{ {body} }}"
        );
        lints(&Project::single(&kernel)).into_iter().map(|it| it.message).collect::<Vec<_>>()
    };
    for (body, cause) in [
        ("sp sum; ∀i sum += x[i]; all <- sum;", "adds to a local variable"),
        ("∀i y[i] <- x[i] / 3.0;", "divides"),
        ("∀i y[i] <- x[i] * 3.0 + 1.0;", "does several operations"),
    ] {
        assert_eq!(
            causes(body),
            [format!("this statement {cause}, so its loop runs one element at a time")]
        );
    }
    for body in ["∀i all += x[i];", "∀i y[i] <- i * 2.0;", "∀i in [0, 4) y[i] <- x[i] / 3.0;"]
    {
        assert_eq!(causes(body), [""; 0], "{body}");
    }
}

#[test]
fn a_pe_s_own_row_may_index_a_vector_instruction() {
    let kernel =
        "sp x[32], y[1][32]; xp row address(0x7c45); main { ∀i in [0, 32) y[row][i] <- x[i]; }";
    assert!(!Project::single(kernel).mnemonics().iter().any(|it| it.starts_with('j')));
}

#[test]
fn work_that_stands_before_a_transfer_is_noted() {
    let (work, send) = ("∀i in [0, 8) x[i] <- 1.0;", "a[] <- 2.0;");
    let codes = |arms: [&str; 2]| {
        let sender = format!("sp x[8]; main {{ parallel {{ {} }} }}", arms.join(" "));
        codes(&Project::row(&[(&["a [C>R]"], &sender), (&["a [L>C]"], RECEIVE)]))
    };
    assert_eq!(codes([work, send]), ["late-transfer"]);
    assert_eq!(codes([send, work]), [""; 0]);
}
