//! A color's whole route, from the plan.

use fabricscope_model::{Course, Ending, Pe, Plan, Port};
use fabricscope_workbench::Session;

use crate::project::Project;
use crate::tutorial::{original, variant};

const LOOP: &str = "space-filling-route";

fn plan(project: &Project) -> Plan {
    Session::build(&project.files, &project.options).unwrap().plan()
}

fn layout(text: &str) -> Plan {
    plan(&Project::new(&[("bench.paint", &format!("let c = color() {text}"))]))
}

fn course(plan: &Plan, through: Option<Pe>) -> Course {
    Course::of(plan, plan.colors[0].color, through).unwrap()
}

#[test]
fn the_loop_closes_from_whichever_pe_it_is_asked() {
    let plan = plan(&original(LOOP).set("NX=5 NY=4"));
    let whole = course(&plan, None);
    assert_eq!((whole.hops, whole.pes.len(), whole.links.len()), (20, 20, 20));
    assert!(whole.closes && whole.forks.is_empty());
    assert!(plan.area.pes().all(|pe| course(&plan, Some(pe)) == whole));
    assert!(whole.sentence(&plan).contains("runs 20 hops from PE (0, 0), over 20 PEs, and closes"));
}

#[test]
fn an_odd_by_odd_loop_has_a_dead_end() {
    let plan = plan(&variant(LOOP, "odd-by-odd"));
    let broken = course(&plan, Some(Pe::new(0, 0)));
    assert!(!broken.closes && broken.pes.len() == 5, "{broken:?}");
    assert!(matches!(broken.ends[..], [(_, Ending::DeadEnd(_))]));
    assert!(broken.sentence(&plan).contains("is not a loop. It has a dead end at PE"));
}

#[test]
fn a_colorpair_is_followed_across_its_swaps() {
    let plan = plan(&original("11-grid-of-blocks"));
    let a = plan.colors.iter().find(|info| info.name == "a").unwrap().color;
    let hop = Course::of(&plan, a, Some(Pe::new(1, 1))).unwrap();
    assert_eq!((hop.hops, &hop.ends[..]), (1, &[(Pe::new(2, 1), Ending::Core)][..]));
    assert_eq!((hop.links[0].port, hop.links[0].color), (Port::Right, a.partner()));
}

#[test]
fn a_multicast_forks_at_every_pe_but_the_last() {
    let plan = layout("hstack(paint(tile() c [C>R]) paint(rect(0 0 4 1) c [L>CR|R]))");
    let tree = course(&plan, Some(Pe::new(3, 0)));
    assert_eq!((tree.pes[0], tree.hops, tree.forks.len()), (Pe::new(0, 0), 4, 3));
    assert!(tree.sentence(&plan).contains("with 3 forks, to 4 cores"));
}

#[test]
fn of_the_pes_that_take_turns_the_farthest_has_the_longest_route() {
    let plan =
        layout("vstackrep(hstack(paint(tile() c [R>C]) paint(rect(0 0 499 1) c [C>L ; R>L])) 200)");
    let longest = course(&plan, None);
    assert_eq!((longest.pes[0], longest.hops), (Pe::new(499, 0), 499));
    assert_eq!(course(&plan, Some(Pe::new(7, 3))).hops, 7);
}

#[test]
fn a_ring_without_a_core_closes_and_a_pe_without_the_color_has_no_route() {
    let plan = layout(
        "union(paint(tile(0 0) c [U>R]) paint(tile(1 0) c [L>U]) paint(tile(1 1) c [D>L])
               paint(tile(0 1) c [R>D]) tile(2 0))",
    );
    for ring in [course(&plan, None), course(&plan, Some(Pe::new(1, 1)))] {
        assert!(ring.closes && ring.hops == 4 && ring.ends.is_empty(), "{ring:?}");
    }
    assert_eq!(Course::of(&plan, plan.colors[0].color, Some(Pe::new(2, 0))), None);
}
