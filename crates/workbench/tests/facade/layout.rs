//! Where a layout, its kernels and the options meet.

use fabricscope_model::VerdictKind::Rejected;

use crate::halo::halo;
use crate::project::Project;

#[test]
fn mistakes_between_files_are_reported_where_they_are_written() {
    for (old, new, error) in [
        ("[B:B T:T", "[B:a T:T", "param-type bench.paint:38"),
        ("T:T a:a", "T:T a:3", "param-type bench.paint:38"),
        ("'block", "'blocks", "missing-file bench.paint:37"),
        ("paint(b [R|RXC])", "paint(a [R|RXC])", "route-conflict bench.paint:23"),
        ("moats(0 1 1 H)", "moats(1 1 1 H)", "code-conflict bench.paint:44"),
    ] {
        let run = halo().edit("bench.paint", old, new).run(&[]).ends(Rejected);
        assert_eq!(run.warnings(), [error]);
    }
}

#[test]
fn a_misspelt_socket_is_both_unused_and_unbound() {
    let run = halo().edit("bench.paint", "T:T a:a", "T:T aa:a").run(&[]);
    assert_eq!(run.warnings(), ["unused-binding bench.paint:38", "unbound-socket bench.paint:37"]);
}

#[test]
fn wrong_options_say_what_would_be_right() {
    let mut short_data = halo();
    short_data.options.load.insert("grid.u".to_owned(), vec![0; 10]);
    for (run, code, hint) in [
        (halo().on_row("tutorail").run(&[]), "unknown-row", "`tutorial`"),
        (halo().run(&["u"]), "unknown-symbol", "`grid.u`"),
        (halo().set("CYCLES=-1").run(&[]), "bad-cycle-cap", "--cycles"),
        (short_data.run(&[]), "data-size", "sp grid.u[y=2][x=2][n=6][m=6]"),
        (halo().set("B=76 W=1000 H=1000").run(&[]), "run-too-large", "fewer PEs"),
    ] {
        let run = run.ends(Rejected);
        assert_eq!(run.warnings(), [code]);
        assert!(run.diagnostics[0].hint.as_ref().unwrap().contains(hint), "{:?}", run.diagnostics);
    }
}

#[test]
fn a_region_of_several_pieces_counts_its_pes_in_one_dimension() {
    let project = Project::new(&[
        ("bench.paint", "name(code(union(rect(0 0 2 1) rect(5 1 1 1)) 'where []) 'all)"),
        (
            "where.w",
            "xp place[2] address(0x7c45); xp at[n=2]; main { ∀i in [0, 2) at[i] <- place[i]; }",
        ),
    ]);
    let run = project.run(&["all.at"]).finishes();
    assert_eq!(run.0.symbols["all.at"].dims, [("pe".to_owned(), 3), ("n".to_owned(), 2)]);
    assert_eq!(run.values("all.at"), [0.0, 0.0, 0.0, 1.0, 1.0, 5.0]);
}

#[test]
fn values_that_json_has_no_number_for_are_text() {
    let kernel = "sp x[4], zero; u64 big;
        main { x[0] <- 1.0 / zero; x[1] <- zero / zero; x[2] <- -zero; x[3] <- 0.1; big <- big - 1; }";
    let run = Project::single(kernel).run(&["pe.x", "pe.big"]).finishes();
    let json = |symbol: &str| serde_json::to_string(&run.0.symbols[symbol].values).unwrap();
    assert_eq!(json("pe.x"), r#"["Infinity","NaN",-0.0,0.10000000149011612]"#);
    assert_eq!(json("pe.big"), r#"["18446744073709551615"]"#);
}
