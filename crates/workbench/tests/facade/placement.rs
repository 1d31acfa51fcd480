//! Paint's arrays and transports, judged by what arrives where.

use fabricscope_model::VerdictKind::Rejected;

use crate::project::Project;

const SPEAK: &str = "xp param K; sp socket tx; main { tx[] <- K; }";
const LISTEN: &str = "sp socket rx; sp got; main { got <- rx[]; }";

fn laid_out(layout: &str) -> Project {
    let keep = "sp param K; sp k = K;";
    Project::new(&[
        ("bench.paint", layout),
        ("speak.w", SPEAK),
        ("listen.w", LISTEN),
        ("keep.w", keep),
    ])
}

/// Three speakers in a column, a gap with `between` on it, and three listeners that lie higher.
fn transported(colors: &str, between: &str) -> Project {
    laid_out(&format!(
        "{colors}
        let rows = range(0 3)
        let from = arrayplace(tile() : paint(c [C>]) : code('speak [tx:c K:@i + 1]) rows [i:rows])
        from : terminal('out 'data CENTER c [3] [3] 1)
        from : name('from)
        let to = rect(4 0 1 3) : paint(d [>C]) : code('listen [rx:d])
        to : terminal('in 'data CENTER d [3] [3] 1)
        to : name('to)
        union(from to {between} transport('from.out 'to.in 'link))"
    ))
}

#[test]
fn each_copy_of_an_array_has_its_own_params() {
    let layout = "let ys = range(1 4)
        arrayplace(tile() : code('keep [K:@y * 0.5 + @tag]) ys [y:ys tag:[10 20 30]]) : name('all)";
    assert_eq!(laid_out(layout).run(&["all.k"]).finishes().values("all.k"), [10.5, 21.0, 31.5]);
}

#[test]
fn a_transport_joins_each_end_to_its_own() {
    let run = transported("let c = color() let d = c", "").run(&["to.got"]).finishes();
    assert_eq!((run.values("to.got"), run.hops), (vec![1.0, 2.0, 3.0], 12));
}

#[test]
fn a_transport_changes_color_on_the_way() {
    let run = transported("let c = color() let d = color()", "").run(&["to.got"]).finishes();
    assert_eq!(run.values("to.got"), [1.0, 2.0, 3.0]);
}

#[test]
fn a_transport_goes_round_what_is_in_its_way() {
    let wall = "rect(2 2 1 1) : paint(c [U>C]) rect(0 0 5 5)";
    let run = transported("let c = color() let d = c", wall).run(&["to.got"]).finishes();
    assert_eq!(run.values("to.got"), [1.0, 2.0, 3.0]);
    assert!(run.hops > 12);
}

#[test]
fn a_transport_with_no_way_is_refused_at_its_line() {
    let run = transported("let c = color() let d = c", "rect(2 0 1 3) : paint(c [C>U])").run(&[]);
    assert_eq!(run.ends(Rejected).warnings(), ["no-route bench.paint:9"]);
}

#[test]
fn a_half_rule_merges_with_a_full_one() {
    let layout = "let c = color()
        let middle = tile() : paint(c [L>R]) : paint(c [>C]) : code('listen [rx:c]) : name('middle)
        let last = tile() : paint(c [L>C]) : code('listen [rx:c]) : name('last)
        hstack(tile() : paint(c [C>R]) : code(\"speak\" [tx:c K:7]) middle last)";
    let run = laid_out(layout).run(&["middle.got", "last.got"]).finishes();
    assert_eq!([run.values("middle.got"), run.values("last.got")], [[7.0], [7.0]]);
}

#[test]
fn a_half_rule_that_nothing_completes_discards() {
    let project =
        Project::row(&[(&["a [C>]"], "xp done; main { ∀i in [0, 99) a[] <- 1.0; done <- 1; }")]);
    assert_eq!(project.run(&["p0.done"]).finishes().values("p0.done"), [1.0]);
}

#[test]
fn regions_are_values_and_overlapping_ones_merge() {
    let layout = "(* The code comes from one region, and the rules from another. *)
        define wired(r c) { r : paint(c [L|L>CR|R]) }
        let c = color()
        let bare = rect(1 0 7 / 2 5 // 4)
        let copy = bare
        copy : code('listen [rx:c])
        union(name(copy 'edge-row.left) wired(bare (c)) tile(1 0) : paint(c [L>])
            tile() : paint(c [C>R]) : code('speak [tx:c K:3]) rect(0 0 0 9))";
    let run = laid_out(layout).run(&["edge-row.left.got"]).finishes();
    assert_eq!(run.values("edge-row.left.got"), [3.0; 3]);
}
